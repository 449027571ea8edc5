package dev.loopscope.host.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.StepChange;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests execution orders that depend on script load time or worker startup time. */
class LoadingRaceTest {
  private static final String PAGE_TEMPLATE =
      """
      <script>%s</script>
      <script src="b.js"></script>
      <!-- loopscope: file b.js "console.log('b')" -->
      """;
  private static final String WORKER_TEMPLATE =
      """
      const worker = new Worker(URL.createObjectURL(new Blob(['postMessage(1); postMessage(2)'])));
      worker.onmessage = (event) => console.log(event.data);
      setTimeout(() => console.log('timer'), %d);
      """;

  @Test
  void recordsRaceBetweenBlockingScriptAndZeroDelayTimer() {
    String pageSource = PAGE_TEMPLATE.formatted("setTimeout(() => console.log('a'))");
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(pageSource)))
        .containsExactly("a", "b");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(Directive.toggleFlip(pageSource, 1))))
        .containsExactly("b", "a");
  }

  @Test
  void recordsRaceBetweenFirstWorkerMessageAndShortTimer() {
    String source = WORKER_TEMPLATE.formatted(15);
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("1", "2", "timer");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInBrowser(Directive.toggleFlip(source, 1))))
        .containsExactly("timer", "1", "2");
  }

  @Test
  void recordsNoRaceForLongTimer() {
    for (String source :
        List.of(
            WORKER_TEMPLATE.formatted(500),
            PAGE_TEMPLATE.formatted("setTimeout(() => console.log('a'), 500)"))) {
      assertThat(
              TestRecorder.getChanges(
                  TestRecorder.recordInBrowser(source), StepChange.RaceDetected.class))
          .isEmpty();
    }
  }
}
