package dev.loopscope.host.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.FailureRule;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureInjectorTest {
  private static final String REQUESTS =
      """
      (async () => {
        for (const path of ['a', 'b', 'b?page=2', 'b', 'a']) {
          console.log(await fetch('https://a.example/' + path).then((r) => r.status, (e) => e.name));
        }
      })();
      """;

  private static Replay recordWithDirectives(HostType host, String... directives) {
    String source = Arrays.stream(directives).reduce(REQUESTS, Directive::appendTo);
    return TestRecorder.recordRequest(RecordingRequest.of("a.js", source, host));
  }

  @ParameterizedTest
  @EnumSource
  void failsFirstRequestsToAnyUrl(HostType host) {
    assertThat(TestRecorder.getConsoleLines(recordWithDirectives(host, "fail first 2 requests")))
        .containsExactly("TypeError", "TypeError", "200", "200", "200");
  }

  @ParameterizedTest
  @EnumSource
  void failsOneUrlWithStatusBeforeItsFetchRules(HostType host) {
    Replay replay =
        recordWithDirectives(
            host,
            "fail first 2 https://a.example/b with 503",
            "fetch https://a.example/b 201",
            "fetch https://a.example/b 202");
    assertThat(TestRecorder.getConsoleLines(replay))
        .containsExactly("200", "503", "503", "201", "200");
  }

  @Test
  void failsXmlHttpRequestAndHttpsGet() {
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(
                    """
                    // loopscope: fail first 1 /data
                    const request = new XMLHttpRequest();
                    request.onerror = () => console.log('error', request.status);
                    request.open('GET', '/data');
                    request.send();
                    """)))
        .containsExactly("error 0");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInNode(
                    """
                    // loopscope: fail first 1
                    require('https').get('https://a.example/').on('error', (e) => console.log(e.code));
                    """)))
        .containsExactly("ENOTFOUND");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail",
        "fail first two",
        "fail first 2 with 200",
        "fail first 2 with",
        "fail first 2 503"
      })
  void rejectsInvalidArgument(String directive) {
    assertThat(TestRecorder.getResultMessage(recordWithDirectives(HostType.BROWSER, directive)))
        .contains(FailureRule.EXAMPLE);
  }
}
