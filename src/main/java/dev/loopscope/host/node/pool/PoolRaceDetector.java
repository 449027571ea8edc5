package dev.loopscope.host.node.pool;

import dev.loopscope.host.node.core.LibuvEventLoop;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.NodeText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Records the races whose outcome depends on the speed of a pool thread. MODEL: work may take from
 * half to twice its nominal duration, plus a few milliseconds.
 */
final class PoolRaceDetector {
  private static final long MAX_JITTER_NANOS = 4 * UnitConversions.NANOS_PER_MILLISECOND;

  /** The time by which work may be late, since the first call also starts the pool's threads. */
  private static final long MAX_DELAY_NANOS = 8 * UnitConversions.NANOS_PER_MILLISECOND;

  /**
   * Two work items may complete in either order if their end times differ by at most this value
   * plus a quarter of the duration of the first to end.
   */
  private static final long RACE_WINDOW_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;

  /** Work of at most this duration may complete before the loop reaches the poll phase. */
  private static final long MAX_SHORT_WORK_NANOS = 300 * UnitConversions.NANOS_PER_MICROSECOND;

  private final ThreadPoolClient poolClient;
  private final Agent agent;
  private final LibuvEventLoop loop;

  /** Maps each work item that lost a flipped race to the work item that must complete before it. */
  private final IdentityHashMap<PoolWorkItem, PoolWorkItem> predecessorByWork =
      new IdentityHashMap<>();

  private final Set<Job> jobsRacedWithLoop = new HashSet<>();

  /** The time of the last prepare phase. Work that completed before it is in its poll phase. */
  private long pollStartNanos;

  private long lastCheckedTimerMillis = -1;

  PoolRaceDetector(ThreadPoolClient poolClient) {
    this.poolClient = poolClient;
    agent = poolClient.env.getAgent();
    loop = poolClient.env.getLoop();
    loop.addPrepareCallback(this::resolveRacesWithImmediates);
    loop.addPrepareCallback(() -> pollStartNanos = agent.getClock().getNanos());
  }

  /**
   * Schedules a race check for long {@code work}, which may complete before a timer that is due in
   * the second half of its duration.
   */
  void onOperationStarted(PoolWorkItem work) {
    if (work.totalDurationNanos > MAX_JITTER_NANOS && work.isRunningLastOperation()) {
      agent
          .getClock()
          .scheduleAt(
              work.getExpectedEndNanos() - work.totalDurationNanos / 2,
              () -> resolveEarlyCompletionRace(work));
    }
  }

  /**
   * Resolves the races of {@code work}, which is about to complete. Returns true if its completion
   * was postponed.
   */
  boolean tryDelayCompletion(PoolWorkItem work) {
    PoolWorkItem predecessor = predecessorByWork.remove(work);
    if (predecessor != null && tryScheduleAfter(work, predecessor)) {
      return true;
    }
    Optional<PoolWorkItem> competingWork =
        poolClient.unfinishedWork.stream()
            .filter(otherWork -> areWithinRaceWindow(work, otherWork))
            .findFirst();
    if (predecessor != null && competingWork.isEmpty()) {
      // The callback of the predecessor may submit work, which then races with this work too.
      work.scheduleCompletion(agent.getClock().getNanos() + RACE_WINDOW_NANOS);
      return true;
    }
    return (competingWork.isPresent() && resolveRaceWithWork(work, competingWork.get()))
        || resolveLateCompletionRace(work);
  }

  private boolean areWithinRaceWindow(PoolWorkItem work, PoolWorkItem otherWork) {
    long gapNanos = otherWork.getExpectedEndNanos() - agent.getClock().getNanos();
    // The first call of an API is slow, so older work may have ended before this work was
    // submitted.
    long headStartNanos =
        otherWork.isRunningLastOperation() && otherWork.job.getId() < work.job.getId()
            ? MAX_JITTER_NANOS / 2
            : 0;
    return otherWork != work
        && poolClient.getThreadAllocator().getThreadCount() > 1
        && !poolClient.unfinishedWork.contains(predecessorByWork.get(otherWork))
        && (agent.getJobRunner().isBusy()
            ? otherWork.isRunningLastOperation()
            : !otherWork.isWaitingForThread())
        && gapNanos <= RACE_WINDOW_NANOS + headStartNanos + work.totalDurationNanos / 4;
  }

  private boolean resolveRaceWithWork(PoolWorkItem work, PoolWorkItem competingWork) {
    boolean flipped = agent.getStepRecorder().recordRace(IoText.RACE_JOBS.toText());
    agent
        .getStepRecorder()
        .recordStep(
            IoText.RACE_FIRST.withArguments((flipped ? work : competingWork).job.getId()),
            (flipped ? competingWork : work).job);
    return flipped && tryScheduleAfter(work, competingWork);
  }

  /**
   * Postpones {@code work} until after {@code predecessor}, and returns whether it did. A
   * predecessor that is waiting for a pool thread is not awaited, because {@code work} occupies
   * one.
   */
  private boolean tryScheduleAfter(PoolWorkItem work, PoolWorkItem predecessor) {
    boolean canDelay =
        poolClient.unfinishedWork.contains(predecessor) && !predecessor.isWaitingForThread();
    if (canDelay) {
      predecessorByWork.put(work, predecessor);
      work.scheduleCompletion(
          Math.max(
              predecessor.getExpectedEndNanos() + 1,
              agent.getClock().getNanos() + UnitConversions.NANOS_PER_MICROSECOND));
    }
    return canDelay;
  }

  private void resolveEarlyCompletionRace(PoolWorkItem work) {
    if (work.hasThread() && tryRegisterTimerRace(work.getExpectedEndNanos(), work)) {
      boolean flipped = agent.getStepRecorder().recordRace(IoText.RACE_TIMER.toText());
      if (flipped) {
        work.scheduleCompletion(agent.getClock().getNanos());
      }
      agent
          .getStepRecorder()
          .recordStep(
              (flipped ? IoText.RACE_BEFORE_TIMER : IoText.RACE_AFTER_TIMER).toText(), work.job);
    }
  }

  private boolean resolveLateCompletionRace(PoolWorkItem work) {
    if (!tryRegisterTimerRace(
        agent.getClock().getNanos() + work.totalDurationNanos + MAX_DELAY_NANOS, work)) {
      return false;
    }
    boolean flipped = agent.getStepRecorder().recordRace(IoText.RACE_TIMER.toText());
    if (flipped) {
      work.scheduleCompletion(loop.getNextTimerNanos() + UnitConversions.NANOS_PER_MILLISECOND / 2);
    }
    agent
        .getStepRecorder()
        .recordStep(
            (flipped ? IoText.RACE_AFTER_TIMER : IoText.RACE_BEFORE_TIMER).toText(), work.job);
    return flipped;
  }

  /**
   * Returns true, and registers the race, if {@code work} races with a timer due before {@code
   * deadlineNanos}. For a timer in its last millisecond, the timers phase records the race with the
   * first work. While the call stack is busy, both callbacks are queued and the phase order
   * decides.
   */
  private boolean tryRegisterTimerRace(long deadlineNanos, PoolWorkItem work) {
    long timerDueNanos = loop.getNextTimerNanos();
    long remainingNanos = timerDueNanos - agent.getClock().getNanos();
    long timerDueMillis = timerDueNanos / UnitConversions.NANOS_PER_MILLISECOND;
    boolean isFirstWork = timerDueMillis != lastCheckedTimerMillis;
    lastCheckedTimerMillis = timerDueMillis;
    return !agent.getJobRunner().isBusy()
        && remainingNanos > (isFirstWork ? UnitConversions.NANOS_PER_MILLISECOND : 0)
        && timerDueNanos < deadlineNanos
        && jobsRacedWithLoop.add(work.job);
  }

  private void resolveRacesWithImmediates() {
    for (PoolWorkItem work :
        loop.hasImmediates() ? List.copyOf(poolClient.unfinishedWork) : List.<PoolWorkItem>of()) {
      boolean isShort = work.totalDurationNanos <= MAX_SHORT_WORK_NANOS;
      if (work.isRunningLastOperation()
          && (isShort || (work.hasOneOperation && work.totalDurationNanos <= MAX_JITTER_NANOS / 2))
          && jobsRacedWithLoop.add(work.job)) {
        if (!resolveRaceWithImmediates(work, isShort)) {
          return;
        }
        advanceToEnd(work);
      }
    }
  }

  /** Records the race, and returns whether {@code work} completes before the immediates run. */
  private boolean resolveRaceWithImmediates(PoolWorkItem work, boolean isFirstByDefault) {
    boolean isFirst =
        isFirstByDefault
            != agent
                .getStepRecorder()
                .recordRace(
                    (isFirstByDefault ? IoText.RACE_IMMEDIATE : IoText.RACE_IMMEDIATE_FIRST)
                        .toText());
    agent
        .getStepRecorder()
        .recordStep(
            (isFirst ? IoText.RACE_BEFORE_POLL : IoText.RACE_AFTER_POLL).toText(), work.job);
    return isFirst;
  }

  private void advanceToEnd(PoolWorkItem work) {
    agent.getClock().advanceBy(work.getExpectedEndNanos() + 1 - agent.getClock().getNanos());
  }

  /**
   * Called when the callback of {@code work} has been queued. If that callback sets an immediate,
   * work that ends at nearly the same time may precede the immediate by sharing the poll phase.
   */
  void onWorkCompleted(PoolWorkItem work) {
    poolClient.unfinishedWork.stream()
        .filter(
            otherWork -> otherWork.isRunningLastOperation() && areWithinRaceWindow(work, otherWork))
        .findFirst()
        .ifPresent(
            otherWork ->
                loop.enqueueJob(
                    CardLocation.POLL,
                    agent.createUntracedJob(() -> resolveSharedPollRace(otherWork))));
  }

  private void resolveSharedPollRace(PoolWorkItem work) {
    if (!loop.hasImmediates()
        || work.job.getSlot() == null
        || work.completedNanos <= pollStartNanos
        || !resolveRaceWithImmediates(work, /* isFirstByDefault= */ false)) {
      return;
    }
    if (work.hasThread()) {
      advanceToEnd(work);
    }
    if (!poolClient.unfinishedWork.contains(work)) {
      loop.cancelJob(work.job);
      agent.getJobRunner().runJob(work.job.moveTo(CardLocation.POLL), NodeText.TAKE_POLL.toText());
    }
  }
}
