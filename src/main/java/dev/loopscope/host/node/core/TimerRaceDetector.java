package dev.loopscope.host.node.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.text.NodeText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.UnitConversions;
import java.util.Collection;

/**
 * Detects timer orderings that are nondeterministic in Node. Its clock advances in whole
 * milliseconds at unpredictable instants, and its first output takes a few milliseconds.
 */
final class TimerRaceDetector {
  /** MODEL: the milliseconds that a first {@code console.log} may take to open standard output. */
  private static final int FIRST_OUTPUT_MILLIS = 5;

  /** The time between two calls from which the real clock often enters the next millisecond. */
  private static final long MIN_SLOW_CALL_NANOS = 50 * UnitConversions.NANOS_PER_MICROSECOND;

  private final Agent agent;
  private final LibuvEventLoop loop;

  TimerRaceDetector(Agent agent, LibuvEventLoop loop) {
    this.agent = agent;
    this.loop = loop;
  }

  /**
   * Decides whether the first of {@code timers}, which are almost due, run before the immediates
   * and I/O. MODEL: timers in their last millisecond run first on the loop's first iteration,
   * because startup is slow, but not on later iterations, which take microseconds.
   */
  void resolveRaceWithOtherWork(
      Collection<NodeTimer> timers, long nowMillis, boolean isFirstIteration) {
    NodeTimer timer = timers.iterator().next();
    long remainingMillis = timer.getExpiryMillis() - nowMillis;
    if (remainingMillis < 1
        || remainingMillis > getJitterMillis(timer, agent.getConsole().hasOutput())
        || timer.raceWithWorkRecorded
        || !loop.hasWorkBefore(timer.getDueNanos())) {
      return;
    }
    timers.stream()
        .takeWhile(otherTimer -> otherTimer.getExpiryMillis() == timer.getExpiryMillis())
        .forEach(otherTimer -> otherTimer.raceWithWorkRecorded = true);
    loop.enterPhase(LoopPhase.TIMERS);
    TextKey captionKey =
        remainingMillis > 1
            ? NodeText.RACE_OUTPUT
            : isFirstIteration ? NodeText.RACE_START : NodeText.RACE_ITERATION;
    boolean timerRunsFirst =
        (isFirstIteration && remainingMillis == 1)
            != agent.getStepRecorder().recordRace(captionKey.toText());
    agent
        .getStepRecorder()
        .recordStep(
            (timerRunsFirst ? NodeText.RACE_DUE : NodeText.RACE_EARLY).toText(), timer.getJob());
    if (timerRunsFirst) {
      agent.getClock().advanceBy(timer.getDueNanos() - agent.getClock().getNanos());
    }
  }

  /**
   * Returns true if {@code timer} races with {@code competingTimer} and the race is flipped. A
   * timer that expires just before one that was set earlier runs second if the real clock advanced
   * between the two calls.
   */
  boolean resolveRaceBetweenTimers(NodeTimer competingTimer, NodeTimer timer) {
    long leadMillis = competingTimer.getExpiryMillis() - timer.getExpiryMillis();
    if (timer.raceWithTimerRecorded
        || leadMillis < 1
        || leadMillis > getJitterMillis(competingTimer, timer.startedAfterFirstOutput)
        || competingTimer.getStartNanos() > timer.getStartNanos()) {
      return false;
    }
    timer.raceWithTimerRecorded = true;
    loop.enterPhase(LoopPhase.TIMERS);
    boolean flipped =
        agent
            .getStepRecorder()
            .recordRace((leadMillis > 1 ? NodeText.RACE_OUTPUT : NodeText.RACE_TIMERS).toText());
    agent
        .getStepRecorder()
        .recordStep(
            NodeText.RACE_FIRST.withArguments((flipped ? timer : competingTimer).getJob().getId()),
            (flipped ? competingTimer : timer).getJob());
    return flipped;
  }

  /**
   * Returns true if {@code timer} loses a race with the loop's other work. It has the duration of
   * {@code previousTimer}, which just ran, but is not due yet if the real clock advanced between
   * the two calls. A gap in the job ids shows a call that scheduled other work.
   */
  boolean resolveRaceWithinList(NodeTimer previousTimer, NodeTimer timer, long nowMillis) {
    if (timer.raceWithPreviousTimerRecorded || timer.getExpiryMillis() < nowMillis) {
      return false;
    }
    long deadlineNanos = agent.getClock().getNanos() + UnitConversions.NANOS_PER_MILLISECOND;
    boolean followsRequire = timer.requiredModuleCount != previousTimer.requiredModuleCount;
    boolean followsSlowCall =
        timer.startedAfterFirstOutput != previousTimer.startedAfterFirstOutput
            || followsRequire
            || timer.getStartNanos() - previousTimer.getStartNanos() >= MIN_SLOW_CALL_NANOS;
    boolean isRace =
        followsSlowCall
            ? loop.hasWorkBefore(deadlineNanos)
            : timer.getJob().getId() > previousTimer.getJob().getId() + 1
                && loop.hasIoBefore(deadlineNanos);
    if (!isRace) {
      return false;
    }
    timer.raceWithPreviousTimerRecorded = true;
    // Loading a module usually takes longer than a millisecond, so it reverses the default.
    boolean isDeferred =
        agent.getStepRecorder().recordRace(NodeText.RACE_EQUAL_TIMERS.toText()) != followsRequire;
    agent
        .getStepRecorder()
        .recordStep(
            (isDeferred ? NodeText.RACE_EARLY : NodeText.RACE_SAME_PHASE).toText(), timer.getJob());
    return isDeferred;
  }

  /**
   * Returns the maximum number of milliseconds by which the real time elapsed since {@code timer}
   * was set may exceed the virtual time.
   */
  private static int getJitterMillis(NodeTimer timer, boolean hasPrinted) {
    return hasPrinted
            && !timer.startedAfterFirstOutput
            && timer.durationMillis <= 1 + FIRST_OUTPUT_MILLIS
        ? FIRST_OUTPUT_MILLIS
        : 1;
  }
}
