package dev.loopscope.host.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamStepsTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deliversSimulatedBodyInSeparateJobs(boolean isNode) {
    Replay replay =
        recordSnippet(
            isNode,
            """
        // loopscope: fetch https://example.com/events 200 quoted "one\\ntwo\\n"
        fetch('https://example.com/events').then(async (response) => {
          for await (const text of response.body.pipeThrough(new TextDecoderStream())) console.log(text.trim());
          console.log(response.bodyUsed);
        });
        """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("one", "two", "true");
    assertThat(TestRecorder.formatPanesByStep(replay))
        .anyMatch(panes -> panes.contains("body chunk 1 of 2"))
        .anyMatch(panes -> panes.contains("body chunk 2 of 2"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void failsBodyStreamWhenFetchIsAborted(boolean isNode) {
    Replay replay =
        recordSnippet(
            isNode,
            """
        // loopscope: fetch https://example.com/events 200 quoted "one\\ntwo\\n"
        const controller = new AbortController();
        fetch('https://example.com/events', { signal: controller.signal }).then(async (response) => {
          for await (const chunk of response.body) controller.abort();
        }).catch((error) => console.log(error.name));
        """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("AbortError");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sendsStreamBodyToSimulatedNetwork(boolean isNode) {
    Replay replay =
        recordSnippet(
            isNode,
            """
        const body = new Blob(['{"name":', '"Ada"}']).stream();
        fetch('https://example.com/users', { method: 'POST', body, duplex: 'half' })
          .then((response) => response.json()).then((user) => console.log(user.name));
        """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("Ada");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void explainsWriteAndBackpressure(boolean isNode) {
    Replay replay =
        recordSnippet(
            isNode,
            """
        const sink = { write: () => new Promise((resolve) => setTimeout(resolve, 10)) };
        new WritableStream(sink).getWriter().write('a');
        """);
    assertThat(String.join("\n", TestRecorder.getCaptions(replay)))
        .containsSubsequence(
            "queue is full",
            "write the next chunk",
            "its oldest chunk",
            "waits on promise",
            "has room again");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void recordsNoStepsForChunksThatReachNoCallback(boolean isNode) {
    String template =
        """
        new Blob([new Uint8Array(1)]).stream()%s.pipeTo(new WritableStream()).then(() => console.log('done'));
        """;
    Replay direct = recordSnippet(isNode, template.formatted(""));
    Replay transformed =
        recordSnippet(isNode, template.formatted(".pipeThrough(new TransformStream())"));
    assertThat(TestRecorder.getConsoleLines(transformed)).containsExactly("done");
    assertThat(TestRecorder.getCaptions(transformed))
        .hasSize(TestRecorder.getCaptions(direct).size() + 1);
  }

  private static Replay recordSnippet(boolean isNode, String source) {
    return isNode ? TestRecorder.recordInNode(source) : TestRecorder.recordInBrowser(source);
  }
}
