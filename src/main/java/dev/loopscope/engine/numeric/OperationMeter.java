package dev.loopscope.engine.numeric;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.VirtualClock;

/**
 * Converts operations to virtual time. Compiled code advances the clock before it knows whether it
 * will bail out, so the operations that are then repeated must not advance it again.
 */
final class OperationMeter {
  private final Agent agent;
  private final VirtualClock clock;

  /** The number of operations that have advanced the clock but were discarded by a bailout. */
  private long prepaidCount;

  OperationMeter(Agent agent) {
    this.agent = agent;
    clock = agent.getClock();
  }

  void countInterpretedOperation() {
    if (prepaidCount == 0) {
      clock.countOperation();
    } else {
      prepaidCount--;
      agent.chargeCompiledOperations(1);
    }
  }

  /** Counts {@code operationCount} operations. A negative count records discarded ones. */
  void countOperations(long operationCount) {
    prepaidCount -= operationCount;
    if (prepaidCount < 0) {
      long durationNanos = -prepaidCount;
      prepaidCount = 0;
      clock.advanceBy(durationNanos);
    }
  }

  /** Returns the number of operations until the next clock event, from 1 to {@code maxCount}. */
  long getOperationsUntilEvent(long maxCount) {
    return Math.clamp(clock.getNextEventNanos() - clock.getNanos(), 1, maxCount);
  }
}
