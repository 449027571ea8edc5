package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.causality.TracePoint;

/** A position in a run, as both a step index and a virtual time. */
public record RunPoint(int stepIndex, long nanos) {
  public static final RunPoint START = new RunPoint(0, 0);

  static RunPoint of(TracePoint point) {
    return new RunPoint(point.stepIndex(), point.nanos());
  }

  static RunPoint getLater(RunPoint first, RunPoint second) {
    return second.stepIndex > first.stepIndex ? second : first;
  }
}
