package dev.loopscope.view.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange.*;
import dev.loopscope.view.TestTraceBuilder;
import dev.loopscope.view.ViewTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimelineViewTest extends ViewTestBase {
  private TimelineView timelineView;

  @BeforeEach
  void showTimelineView() throws TimeoutException {
    timelineView = showView(() -> new TimelineView(TextLocalizer.ENGLISH), 1240, 64);
  }

  @Test
  void labelsLongTasksMissedFramesAndIdleTime() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            requestAnimationFrame(function draw() {});
            queueMicrotask(function tidy() { Math.random(); });
            const start = Date.now();
            while (Date.now() - start < 1000);
            setTimeout(function ring() {}, 500);
            """);
    runAndLayout(() -> timelineView.setReplay(replay));
    assertThat(getVisibleTexts(".future > .bar-label"))
        .satisfiesExactly(
            barLabel -> assertThat(barLabel).isEqualTo("long task, 1000 ms · script"),
            barLabel -> assertThat(barLabel).endsWith(" ms idle"),
            barLabel -> assertThat(barLabel).isEqualTo("ring"),
            barLabel -> assertThat(barLabel).isEqualTo("tidy"),
            barLabel -> assertThat(barLabel).startsWith("no frame for 99"),
            barLabel -> assertThat(barLabel).isEqualTo("draw"));
  }

  @Test
  void seeksOnPlayheadClickAndDragsToBothEnds() {
    Replay replay = TestTraceBuilder.createPopulatedBrowserTrace().buildReplay();
    var seekIndices = new ArrayList<Integer>();
    runAndLayout(
        () -> {
          timelineView.setReplay(replay);
          timelineView.setStepIndex(4);
          timelineView.setOnSeek(seekIndices::add);
        });
    drag(findVisibleNodes(".playhead").getFirst())
        .moveTo(timelineView.localToScreen(1235, 30))
        .dropTo(timelineView.localToScreen(5, 30));
    assertThat(seekIndices).startsWith(4).contains(replay.getStepCount() - 1).endsWith(0);
  }

  @Test
  void downsamplesLongRunWithoutDroppingIsolatedTask() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    for (int i = 0; i < 20_000; i++) {
      Card job = trace.createCard(Card.Kind.TASK, "job", "");
      trace
          .addStep(new FramesPopped(1))
          .addStep(
              trace.addCard(job, i == 12_345 ? CardLocation.TASK : CardLocation.MICROTASK),
              trace.dequeueCard(job));
    }
    List<TimelineLayout.Bar> bars =
        new TimelineLayout(
                new TimelineTracks(trace.buildReplay()), TextLocalizer.ENGLISH, 0, 1000, 14)
            .getBars();
    assertThat(bars)
        .hasSizeLessThan(1000)
        .filteredOn(bar -> bar.trackIndex() == 0)
        .extracting(TimelineLayout.Bar::startX)
        .containsExactly(0.0, 617.0);
  }
}
