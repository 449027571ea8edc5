package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.frame.MaterializedFrame;
import dev.loopscope.engine.numeric.Activation;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.UnitConversions;

/**
 * Adds work that the interpreter skips to the fold of {@code callFrame}. MODEL: a step that is
 * recorded meanwhile shows no frame above it.
 */
record TracedActivation(StepEmitter stepEmitter, CallFrame callFrame, boolean isOutermostLoop)
    implements Activation {
  /**
   * The minimum virtual duration of an endless loop. It continues until the timers within {@link
   * #MAX_ENDLESS_LOOP_NANOS} have expired.
   */
  private static final long MIN_ENDLESS_LOOP_NANOS = 1_000 * UnitConversions.NANOS_PER_MILLISECOND;

  private static final long MAX_ENDLESS_LOOP_NANOS = 10_000 * UnitConversions.NANOS_PER_MILLISECOND;

  @Override
  public MaterializedFrame getFrame() {
    return requireNonNull(callFrame.locals);
  }

  @Override
  public int getRemainingDepth() {
    // Outside a fold, each call has steps of its own.
    return stepEmitter.isFolding() ? ExecutionTracer.MAX_STACK_DEPTH - callFrame.depth : 0;
  }

  @Override
  public void reportProgress(long iterationCount, long callCount) {
    callFrame.iterationCount += isOutermostLoop ? iterationCount : 0;
    stepEmitter.addFoldedCalls(callCount);
  }

  /**
   * Advances the clock and then aborts the run. A worker's loop continues while other agents have
   * work, because one may terminate the worker.
   */
  void simulateEndlessLoop(Agent agent) {
    VirtualClock clock = agent.getClock();
    long minEndNanos = clock.getNanos() + MIN_ENDLESS_LOOP_NANOS;
    long maxEndNanos = clock.getNanos() + MAX_ENDLESS_LOOP_NANOS;
    while (clock.getNanos() < (agent.hasOnlyRepeatingWork() ? minEndNanos : maxEndNanos)) {
      long limitNanos =
          clock.getNanos() < minEndNanos ? minEndNanos - clock.getNanos() : MIN_ENDLESS_LOOP_NANOS;
      long durationNanos = Math.clamp(clock.getNextEventNanos() - clock.getNanos(), 1, limitNanos);
      reportProgress(durationNanos, 0); // MODEL: an iteration takes one nanosecond.
      clock.advanceBy(durationNanos);
    }
    throw agent.abortAsEndless();
  }
}
