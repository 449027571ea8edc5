package dev.loopscope.host.node.net;

import dev.loopscope.host.node.core.LibuvEventLoop;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.UnitConversions;

/** Models the duration of one thread's socket system calls and the resulting races with timers. */
final class SocketLatencyModel {
  /**
   * MODEL: the duration of a socket system call. Node's first call takes longer because much of its
   * code is not yet compiled.
   */
  private static final long SYSCALL_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;

  private static final long FIRST_SYSCALL_NANOS = 5 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the maximum additional duration on a slower machine. */
  private static final long RACE_WINDOW_NANOS = 10 * UnitConversions.NANOS_PER_MILLISECOND;

  private final Agent agent;
  private final LibuvEventLoop loop;
  private long nextSyscallNanos = FIRST_SYSCALL_NANOS;
  private long lastRacedTimerMillis = -1;

  SocketLatencyModel(NodeEnvironment env) {
    agent = env.getAgent();
    loop = env.getLoop();
  }

  /**
   * Advances the clock by the duration of a system call whose effect the next poll phase observes.
   * A timer that expires during the call runs first, unless the timers phase is in progress. The
   * timers phase itself records the race for a timer in its last millisecond.
   */
  void simulateSyscall(LocalizableText caption, Job card) {
    long timerDueNanos = loop.getNextTimerNanos();
    long endNanos = agent.getClock().getNanos() + nextSyscallNanos;
    boolean isInRaceWindow =
        loop.getPhase() != LoopPhase.TIMERS
            && timerDueNanos > endNanos + UnitConversions.NANOS_PER_MILLISECOND
            && timerDueNanos < endNanos + RACE_WINDOW_NANOS;
    if (isInRaceWindow
        && timerDueNanos / UnitConversions.NANOS_PER_MILLISECOND != lastRacedTimerMillis) {
      lastRacedTimerMillis = timerDueNanos / UnitConversions.NANOS_PER_MILLISECOND;
      endNanos =
          agent.getStepRecorder().recordRace(IoText.RACE_SOCKET.toText())
              ? timerDueNanos
              : endNanos;
    }
    nextSyscallNanos = SYSCALL_NANOS;
    agent.getStepRecorder().recordStep(caption, card);
    agent.getClock().advanceBy(endNanos - agent.getClock().getNanos());
  }
}
