package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.causality.ExecutionRange;

/** The range of a run from {@code start} to {@code end}. */
public record RunRange(RunPoint start, RunPoint end) {
  static RunRange of(ExecutionRange execution) {
    return new RunRange(
        new RunPoint(execution.startStepIndex(), execution.startNanos()),
        new RunPoint(execution.endStepIndex(), execution.endNanos()));
  }

  public long getDurationNanos() {
    return end.nanos() - start.nanos();
  }
}
