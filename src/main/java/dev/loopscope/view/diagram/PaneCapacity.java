package dev.loopscope.view.diagram;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.CardAdded;
import dev.loopscope.trace.StepChange.CardDequeued;
import dev.loopscope.trace.StepChange.CardMoved;
import dev.loopscope.trace.StepChange.CardRemoved;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceStep;
import java.util.EnumMap;
import java.util.Map;

/**
 * The card capacity that a run requires. The panes are sized from it, so their bounds are constant
 * during playback.
 *
 * @param peakCounts the maximum card count of each used location in the first {@code
 *     MAX_SAMPLED_STEPS} steps
 */
record PaneCapacity(HostType host, Map<CardLocation, Integer> peakCounts, int workerCount) {
  static final PaneCapacity EMPTY = new PaneCapacity(HostType.BROWSER, Map.of(), 0);

  /** Large enough for any lesson, and small enough to scan within one frame. */
  private static final int MAX_SAMPLED_STEPS = 2 * StepChunk.MAX_STEPS;

  static PaneCapacity of(Replay replay) {
    var peakCounts = new EnumMap<CardLocation, Integer>(CardLocation.class);
    // A card that enters and leaves a location within one step, such as Node's script, requires no
    // capacity.
    if (replay.getStepCount() > MAX_SAMPLED_STEPS) {
      replay.getUsedLocations().forEach(location -> peakCounts.put(location, 1));
    }
    var counts = new EnumMap<CardLocation, Integer>(CardLocation.class);
    for (int stepIndex = 0;
        stepIndex < Math.min(replay.getStepCount(), MAX_SAMPLED_STEPS);
        stepIndex++) {
      TraceStep step = replay.getStep(stepIndex);
      if (step.threadId() == 0) {
        step.changes().forEach(change -> updateCounts(change, counts));
        counts.forEach((location, count) -> peakCounts.merge(location, count, Math::max));
      }
    }
    peakCounts.values().removeIf(peakCount -> peakCount == 0);
    return new PaneCapacity(
        replay.getHostType(),
        peakCounts,
        replay.getSnapshot(replay.getStepCount() - 1).threads().size() - 1);
  }

  int getPeakCount(CardLocation location) {
    return peakCounts.getOrDefault(location, 0);
  }

  boolean isUsed(CardLocation location) {
    return getPeakCount(location) > 0;
  }

  private static void updateCounts(StepChange change, Map<CardLocation, Integer> counts) {
    switch (change) {
      case CardAdded added -> counts.merge(added.slot().location(), 1, Integer::sum);
      case CardMoved moved -> {
        counts.merge(moved.fromSlot().location(), -1, Integer::sum);
        counts.merge(moved.toSlot().location(), 1, Integer::sum);
      }
      case CardRemoved removed -> counts.merge(removed.fromSlot().location(), -1, Integer::sum);
      case CardDequeued dequeued -> {
        counts.merge(dequeued.fromSlot().location(), -1, Integer::sum);
        counts.merge(CardLocation.STACK, 1, Integer::sum);
      }
      case StepChange.FramePushed pushed -> counts.merge(CardLocation.STACK, 1, Integer::sum);
      case StepChange.FramesPopped popped ->
          counts.merge(CardLocation.STACK, -popped.frameCount(), Integer::sum);
      default -> {}
    }
  }
}
