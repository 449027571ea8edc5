package dev.loopscope.host.browser.dom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CssTransitionTest {
  private static final String OPACITY_TRANSITION_SOURCE =
      """
      const box = document.body.appendChild(document.createElement('div'));
      box.id = 'box';
      box.offsetWidth;
      box.style.transition = 'opacity 1s';
      box.style.opacity = 0;
      """;

  @Test
  void showsTransitionCardFromStartFrameToEndFrame() {
    Replay replay = TestRecorder.recordInBrowser(OPACITY_TRANSITION_SOURCE);
    List<StepSnapshot> snapshotsWithCard =
        IntStream.range(0, replay.getStepCount())
            .mapToObj(replay::getSnapshot)
            .filter(
                snapshot ->
                    TestRecorder.getCardLabels(snapshot, CardLocation.APIS)
                        .contains("#box opacity"))
            .toList();
    assertThat(snapshotsWithCard.getFirst().getActiveThread().getPhase().getId())
        .isEqualTo("render");
    assertThat(TestRecorder.formatPanesByStep(replay).getLast()).isEmpty();
    assertThat(
            replay.getStep(replay.getStepCount() - 1).timeNanos()
                / UnitConversions.NANOS_PER_MILLISECOND)
        .isBetween(1_000L, 1_040L);
  }

  @Test
  void reportsReadOfIntermediateValueAsUnsupported() {
    Replay replay =
        TestRecorder.recordInBrowser(
            OPACITY_TRANSITION_SOURCE + "setTimeout(() => getComputedStyle(box).opacity, 500);");
    assertThat(TestRecorder.getResultMessage(replay)).contains("opacity during a transition");
  }
}
