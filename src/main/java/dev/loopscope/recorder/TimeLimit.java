package dev.loopscope.recorder;

import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.ResourceLimits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The time limit of one run. It charges the worker's CPU time from when the engine has loaded, so
 * that a busy machine does not end a short run.
 */
final class TimeLimit {
  /** The result of a check. */
  enum Status {
    WITHIN_LIMIT,
    CPU_TIME_EXCEEDED,
    REAL_TIME_EXCEEDED
  }

  private final Duration cpuTimeLimit;
  private @Nullable Duration initialCpuTime;

  TimeLimit(RecordingBudget budget) {
    long multiplier = budget.maxOperations() / RecordingBudget.STANDARD.maxOperations();
    cpuTimeLimit = ResourceLimits.STANDARD_TIME_LIMIT.multipliedBy(Math.clamp(multiplier, 1, 1000));
  }

  Duration getCpuTimeLimit() {
    return cpuTimeLimit;
  }

  Duration getRealTimeLimit() {
    return cpuTimeLimit.multipliedBy(ResourceLimits.REAL_TIME_FACTOR);
  }

  /**
   * Checks one sample. {@code cpuTime} is the total of the worker process and {@code realTime} the
   * duration of this run. The compiler and collector threads can make CPU time pass faster than
   * real time, so both must reach the limit.
   */
  Status checkSample(boolean isEngineLoaded, Duration cpuTime, Duration realTime) {
    if (initialCpuTime == null || !isEngineLoaded) {
      initialCpuTime = cpuTime;
    }
    if (cpuTime.minus(initialCpuTime).compareTo(cpuTimeLimit) >= 0
        && realTime.compareTo(cpuTimeLimit) >= 0) {
      return Status.CPU_TIME_EXCEEDED;
    }
    return realTime.compareTo(getRealTimeLimit()) >= 0
        ? Status.REAL_TIME_EXCEEDED
        : Status.WITHIN_LIMIT;
  }
}
