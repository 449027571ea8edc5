package dev.loopscope.loop;

import dev.loopscope.trace.UnitConversions;
import java.time.Instant;
import java.util.Map;

/**
 * The virtual time of one agent, in nanoseconds since the snippet started. It is independent of
 * wall-clock time.
 */
public final class VirtualClock {
  public static final long NEVER = Long.MAX_VALUE;

  /** The simulated wall-clock time at the start of every run. */
  public static final long EPOCH_MILLIS = Instant.parse("2025-01-01T12:00:00Z").toEpochMilli();

  /** The maximum number of operations between two budget checks. */
  private static final long BUDGET_CHECK_INTERVAL = 50_000;

  private static final int BASE_COST_READ_COUNT = 3_000;
  private static final long BASE_READ_COST_NANOS = 25;
  private static final long READ_COST_INCREMENT_NANOS = 20;
  private static final long MAX_READ_COST_NANOS = 250 * UnitConversions.NANOS_PER_MICROSECOND;

  final ClockEventQueue eventQueue = new ClockEventQueue();
  private final Agent agent;
  private long nowNanos;
  private long timeOriginNanos;
  private long skippedNanos;
  private long nextCheckNanos;
  private long readCount;
  private long sleepDeadlineNanos = -1;
  private boolean isFiringEvents;

  VirtualClock(Agent agent, long startNanos) {
    this.agent = agent;
    nowNanos = startNanos;
    skippedNanos = startNanos;
  }

  public long getNanos() {
    return nowNanos;
  }

  /** Returns the time from which {@code performance.now()} and other timestamps count. */
  public long getTimeOriginNanos() {
    return timeOriginNanos;
  }

  /** Sets the time origin to the current time. */
  public void resetTimeOrigin() {
    timeOriginNanos = nowNanos;
  }

  /**
   * Advances the clock by one operation. MODEL: a statement or a call takes one nanosecond, which
   * approximates V8.
   */
  public void countOperation() {
    if (++nowNanos >= nextCheckNanos) {
      runChecks();
    }
  }

  /**
   * Returns the time as observed by the snippet. MODEL: after {@link #BASE_COST_READ_COUNT} reads
   * with no idle period, each read costs more, so that a busy-wait loop finishes in few iterations.
   */
  public long readNanos() {
    long extraCostNanos =
        Math.max(0, ++readCount - BASE_COST_READ_COUNT) * READ_COST_INCREMENT_NANOS;
    advanceBy(Math.min(BASE_READ_COST_NANOS + extraCostNanos, MAX_READ_COST_NANOS));
    return nowNanos;
  }

  /**
   * Advances the clock by {@code durationNanos} of busy time, firing the events that become due.
   */
  public void advanceBy(long durationNanos) {
    long endNanos = nowNanos + durationNanos;
    if (endNanos < nextCheckNanos || isFiringEvents) {
      skipTo(endNanos);
      return;
    }
    while (nowNanos < endNanos) {
      sleepUntil(endNanos);
      runChecks();
    }
  }

  /**
   * Schedules {@code action} at {@code timeNanos}. It fires even while the call stack is not empty,
   * so it may move cards and record steps but must not run snippet code. Any agent may call this
   * method.
   */
  public ClockEvent scheduleAt(long timeNanos, Runnable action) {
    return scheduleEvent(
        timeNanos,
        agent.repetitionLimiter.isRepeatingChain(agent.getJobRunner().taskChainDepth),
        action);
  }

  /**
   * Schedules {@code action} at {@code timeNanos} for inherently repeating work, such as an
   * interval.
   */
  public ClockEvent scheduleRepeatingAt(long timeNanos, Runnable action) {
    return scheduleEvent(timeNanos, true, action);
  }

  /** Returns the time of the next clock event, or {@link #NEVER}. */
  public long getNextEventNanos() {
    return eventQueue.getNextTimeNanos();
  }

  private ClockEvent scheduleEvent(long timeNanos, boolean isRepeating, Runnable action) {
    ClockEvent clockEvent =
        eventQueue.add(timeNanos, agent.getJobRunner().taskChainDepth, isRepeating, action);
    clockEvent.asyncContext = agent.getAsyncContext().getStores();
    agent.scheduler.onClockEventScheduled(timeNanos);
    return clockEvent;
  }

  long getOperationCount() {
    return nowNanos - skippedNanos;
  }

  /** Returns the time at which this agent next has work. */
  long getWakeNanos() {
    return sleepDeadlineNanos < 0
        ? nowNanos
        : Math.max(nowNanos, Math.min(sleepDeadlineNanos, eventQueue.getNextTimeNanos()));
  }

  /**
   * Advances to {@code deadlineNanos} or the next clock event, whichever is earlier. Returns false
   * if both are {@link #NEVER}.
   */
  boolean sleepUntil(long deadlineNanos) {
    sleepDeadlineNanos = deadlineNanos;
    agent.scheduler.yieldToEarliestAgent(agent);
    long wakeNanos = getWakeNanos();
    sleepDeadlineNanos = -1;
    if (wakeNanos != NEVER) {
      skipTo(wakeNanos);
    }
    return wakeNanos != NEVER;
  }

  void resetReadCount() {
    readCount = 0;
  }

  void requestCheckBy(long timeNanos) {
    nextCheckNanos = Math.min(nextCheckNanos, timeNanos);
  }

  /** Yields to agents with an earlier time, checks the budget and fires the events that are due. */
  void runChecks() {
    if (isFiringEvents) {
      return;
    }
    agent.scheduler.yieldToEarliestAgent(agent);
    agent.budgetEnforcer.checkLimits();
    fireDueEvents();
    nextCheckNanos =
        Math.min(
            Math.min(nowNanos + BUDGET_CHECK_INTERVAL, eventQueue.getNextTimeNanos()),
            agent.scheduler.getTimeSliceEndNanos(agent));
  }

  private void fireDueEvents() {
    int savedGeneration = agent.getJobRunner().taskChainDepth;
    Map<Object, Object> savedContext = agent.getAsyncContext().getStores();
    isFiringEvents = true;
    while (eventQueue.getNextTimeNanos() <= nowNanos) {
      ClockEvent clockEvent = eventQueue.removeFirst();
      agent.getJobRunner().taskChainDepth = clockEvent.generation;
      agent.getAsyncContext().setStores(clockEvent.asyncContext);
      clockEvent.action.run();
    }
    isFiringEvents = false;
    agent.getJobRunner().taskChainDepth = savedGeneration;
    agent.getAsyncContext().setStores(savedContext);
  }

  private void skipTo(long timeNanos) {
    skippedNanos += timeNanos - nowNanos;
    nowNanos = timeNanos;
  }
}
