package dev.loopscope.view.timeline;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.DiagramText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange.MarkType;
import dev.loopscope.trace.StepChange.TimelineMarked;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.LabelText;
import dev.loopscope.view.theme.Theme;
import dev.loopscope.view.timeline.TimelineTracks.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The timeline's bars at a given width. The cost is proportional to the width in pixels, not to the
 * step count.
 */
final class TimelineLayout {
  private static final int MAX_GAPS_PER_MARK_TYPE = 24;
  private static final double GAP_WIDTH_EM = 5.5;
  private static final double MIN_BAR_WIDTH = 3;

  /** A bar in a track, from {@code startX} to {@code endX} in pixels. */
  record Bar(int trackIndex, double startX, double endX, List<String> styleClasses, String label) {}

  private final TimelineTracks timelineTracks;
  private final TextLocalizer localizer;
  private final Replay replay;
  private final List<Track> visibleTracks;
  private final double em;
  private final TimelineAxis axis;
  private final List<Bar> bars = new ArrayList<>();

  TimelineLayout(
      TimelineTracks timelineTracks,
      TextLocalizer localizer,
      double left,
      double width,
      double em) {
    this.timelineTracks = timelineTracks;
    this.localizer = localizer;
    this.em = em;
    replay = timelineTracks.getReplay();
    visibleTracks = timelineTracks.getVisibleTracks();
    axis =
        new TimelineAxis(
            replay.getStepCount(), left, width, findGapStepIndices(), GAP_WIDTH_EM * em);
    for (Track track : visibleTracks) {
      downsampleItems(timelineTracks.getJobs(track), JobExecution::stepIndex)
          .forEach(job -> bars.add(createJobBar(track, job)));
    }
    for (MarkType markType : MarkType.values()) {
      downsampleItems(timelineTracks.getMarks(markType), IndexedChange::stepIndex)
          .forEach(mark -> createMarkBar(mark).ifPresent(bars::add));
    }
  }

  TimelineAxis getAxis() {
    return axis;
  }

  List<Bar> getBars() {
    return bars;
  }

  /** Returns the x coordinates of the races. */
  List<Double> getRacePositions() {
    return downsampleItems(replay.getRaces(), IndexedChange::stepIndex).stream()
        .map(race -> axis.getCenterX(race.stepIndex()))
        .toList();
  }

  private List<Integer> findGapStepIndices() {
    var idleMarks = timelineTracks.getMarks(MarkType.IDLE);
    var longTaskMarks = timelineTracks.getMarks(MarkType.LONG_TASK);
    return Stream.of(idleMarks, longTaskMarks)
        .filter(marks -> marks.size() <= MAX_GAPS_PER_MARK_TYPE)
        .flatMap(List::stream)
        .filter(
            mark ->
                mark.change().endNanos() - mark.change().startNanos()
                    >= UnitConversions.NANOS_PER_MILLISECOND / 2)
        .map(
            mark ->
                mark.change().markType() == MarkType.IDLE
                    ? mark.stepIndex()
                    : findMidpointStepIndex(mark))
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Returns the index of the step that crosses the midpoint of the long task {@code mark}. That
   * step is the busy loop, if there is one.
   */
  private int findMidpointStepIndex(IndexedChange<TimelineMarked> mark) {
    long midpointNanos = (mark.change().startNanos() + mark.change().endNanos()) / 2;
    int stepIndex = mark.stepIndex();
    int minStepIndex =
        Math.max(timelineTracks.findTaskStartIndex(mark), stepIndex - StepChunk.MAX_STEPS);
    while (stepIndex > minStepIndex && replay.getStep(stepIndex - 1).timeNanos() >= midpointNanos) {
      stepIndex--;
    }
    return stepIndex;
  }

  /**
   * Returns the first and the last of each group of {@code items} that start within {@code
   * MIN_BAR_WIDTH}. The last is kept because its bar may be wide.
   */
  private <T> List<T> downsampleItems(List<T> items, ToIntFunction<T> stepIndexExtractor) {
    var sampledItems = new ArrayList<T>();
    int itemIndex = 0;
    while (itemIndex < items.size()) {
      int firstStepIndex = stepIndexExtractor.applyAsInt(items.get(itemIndex));
      int lastCoveredStepIndex =
          Math.max(
              firstStepIndex,
              axis.findStepIndex(axis.getStartX(firstStepIndex) + MIN_BAR_WIDTH) - 1);
      int endIndex =
          BinarySearch.findPrefix(items, stepIndexExtractor, lastCoveredStepIndex).size();
      sampledItems.add(items.get(itemIndex));
      if (endIndex - 1 > itemIndex) {
        sampledItems.add(items.get(endIndex - 1));
      }
      itemIndex = endIndex;
    }
    return sampledItems;
  }

  private Bar createJobBar(Track track, JobExecution job) {
    CardLocation colorLocation =
        job.threadId() != 0
                || (job.phase() == LoopPhase.MAIN && !job.sourceQueue().isDrainedAfterCallback())
            ? CardLocation.STACK
            : job.sourceQueue();
    return createBar(
        track,
        job.stepIndex(),
        replay.getEndStepIndex(job),
        localizer.localizePlain(job.card().label()),
        "job",
        Theme.getColorSchemeClass(colorLocation));
  }

  /** Creates the bar of {@code mark}, which is recorded on the first step after its time range. */
  private Optional<Bar> createMarkBar(IndexedChange<TimelineMarked> mark) {
    int lastStepIndex = Math.max(0, mark.stepIndex() - 1);
    String durationText =
        UnitConversions.formatDuration(mark.change().endNanos() - mark.change().startNanos());
    return switch (mark.change().markType()) {
      case FRAME -> createFrameBar(lastStepIndex);
      case MISSED_FRAMES ->
          Optional.of(
              createBar(
                  Track.FRAMES,
                  timelineTracks.findTaskStartIndex(mark),
                  lastStepIndex,
                  localizer.getText(DiagramText.TIMELINE_MISSED_FRAMES, durationText),
                  "missed-frames"));
      case LONG_TASK ->
          timelineTracks
              .findTaskAt(mark)
              .map(task -> createLongTaskBar(task, lastStepIndex, durationText));
      case IDLE -> {
        double leftX = axis.getEndX(lastStepIndex);
        double rightX = axis.getStartX(mark.stepIndex());
        yield Optional.of(createIdleBar(leftX, rightX, durationText));
      }
    };
  }

  /** Creates the bar for the gap between two steps, from {@code leftX} to {@code rightX}. */
  private Bar createIdleBar(double leftX, double rightX, String durationText) {
    boolean narrow = Math.ceil(rightX - leftX) < GAP_WIDTH_EM * em;
    return new Bar(
        0,
        leftX,
        rightX,
        List.of("idle"),
        narrow ? durationText : localizer.getText(DiagramText.TIMELINE_IDLE, durationText));
  }

  /**
   * Creates the bar of a rendered frame, or returns empty if a callback's bar already covers {@code
   * stepIndex}.
   */
  private Optional<Bar> createFrameBar(int stepIndex) {
    return timelineTracks.isJobRunningAt(Track.FRAMES, stepIndex)
        ? Optional.empty()
        : Optional.of(
            createBar(
                Track.FRAMES,
                stepIndex,
                stepIndex,
                localizer.getText(DiagramText.TIMELINE_FRAME),
                "job",
                Theme.getColorSchemeClass(CardLocation.ANIMATION_FRAME)));
  }

  /**
   * Creates a long-task bar that also spans the microtasks of {@code task}, and removes the task's
   * regular bar.
   */
  private Bar createLongTaskBar(JobExecution task, int lastStepIndex, String durationText) {
    String label =
        LabelText.joinWithDots(
            localizer.getText(DiagramText.TIMELINE_LONG_TASK, durationText),
            localizer.localizePlain(task.card().label()));
    Bar bar =
        createBar(visibleTracks.getFirst(), task.stepIndex(), lastStepIndex, label, "long-task");
    bars.removeIf(
        otherBar -> otherBar.trackIndex == bar.trackIndex && otherBar.startX == bar.startX);
    return bar;
  }

  private Bar createBar(
      Track track, int firstStepIndex, int lastStepIndex, String label, String... styleClasses) {
    double startX = Math.rint(axis.getStartX(firstStepIndex));
    double endX = Math.max(startX + MIN_BAR_WIDTH, Math.rint(axis.getEndX(lastStepIndex)) - 2);
    return new Bar(visibleTracks.indexOf(track), startX, endX, List.of(styleClasses), label);
  }
}
