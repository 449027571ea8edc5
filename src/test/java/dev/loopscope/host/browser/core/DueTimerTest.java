package dev.loopscope.host.browser.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import org.junit.jupiter.api.Test;

class DueTimerTest {
  @Test
  void reportsZeroDelayTimerQueuedBeforeExpiredTimer() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            setTimeout(function late() {}, 5);
            const end = Date.now() + 20;
            while (Date.now() < end);
            setTimeout(function zero() {});
            """);
    int stepIndex =
        TestRecorder.formatPanesByStep(replay)
            .indexOf("stack[script, setTimeout] task[zero, late]");
    assertThat(TestRecorder.getCaption(replay, stepIndex))
        .contains("ahead of a timer that is already due");
  }
}
