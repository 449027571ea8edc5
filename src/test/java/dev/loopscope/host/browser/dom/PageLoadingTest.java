package dev.loopscope.host.browser.dom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The races and unsupported outcomes of a page, which a case file cannot express. */
class PageLoadingTest {
  private static final String FLIP_FIRST_RACE = "\n// loopscope: flip 1";

  @Test
  void marksRaceBetweenInsertedScriptsWithNoStatedDelay() {
    String source =
        """
        // loopscope: file a.js "console.log('a')"
        // loopscope: file b.js "console.log('b')"
        for (const src of ['a.js', 'b.js']) {
          document.head.append(Object.assign(document.createElement('script'), { src }));
        }
        """;
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("a", "b");
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source + FLIP_FIRST_RACE)))
        .containsExactly("b", "a");
  }

  @Test
  void marksRaceBetweenZeroTimerAndEndOfLoading() {
    String source =
        """
        setTimeout(() => console.log('timer'));
        addEventListener('load', () => console.log('load'));
        """;
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("timer", "load");
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source + FLIP_FIRST_RACE)))
        .containsExactly("load", "timer");
  }

  @Test
  void marksNoRaceWhenArrivalOrderIsUnobservable() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            <!doctype html>
            <link rel="stylesheet" href="a.css"><link rel="stylesheet" href="b.css">
            <script defer src="b.js"></script>
            <script src="a.js"></script>
            <img src="a.png"><img src="b.png">
            <!-- loopscope: file a.js "console.log('a')" -->
            <!-- loopscope: file b.js "console.log('b')" -->
            """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
    assertThat(replay.getRaces()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<iframe></iframe><script>frames[0].postMessage(1)</script>",
        "<a href=\"javascript:'text'\">a</a><script>document.links[0].click()</script>",
        "<div contenteditable id=a>x</div><!-- loopscope: type #a \"y\" -->",
        "<input id=a value=x><!-- loopscope: key Home on #a -->\n<!-- loopscope: type #a \"y\" -->",
        "<input id=a type=time step=900 value=10:00><script>a.checkValidity()</script>"
      })
  void endsAsUnsupportedWhenResultIsNotSimulated(String source) {
    assertThat(TestRecorder.recordInBrowser(source).getRunResult().outcome())
        .isEqualTo(RunResult.Outcome.UNSUPPORTED);
  }
}
