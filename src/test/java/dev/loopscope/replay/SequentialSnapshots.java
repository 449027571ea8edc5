package dev.loopscope.replay;

import dev.loopscope.trace.TraceStep;
import java.util.function.Consumer;

/** Builds the snapshots of a replay in order, applying each step only once. */
public final class SequentialSnapshots {
  private SequentialSnapshots() {}

  public static void forEachSnapshot(Replay replay, Consumer<StepSnapshot> action) {
    var builder = new SnapshotBuilder(replay.getHostType(), null);
    for (int stepIndex = 0; stepIndex < replay.getStepCount(); stepIndex++) {
      TraceStep step = replay.getStep(stepIndex);
      builder.apply(step, change -> {});
      action.accept(builder.buildSnapshot(stepIndex, step));
    }
  }
}
