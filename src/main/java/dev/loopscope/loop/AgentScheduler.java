package dev.loopscope.loop;

import static java.util.Objects.requireNonNull;

import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Schedules the main agent and its workers. Each agent has a Java thread, but only the one with the
 * earliest virtual time runs, so a run never depends on operating system scheduling.
 */
public final class AgentScheduler {
  /** The Java stack size, sufficient for the maximum call depth of a snippet. */
  private static final long STACK_SIZE_BYTES = 256L << 20;

  /** MODEL: the maximum virtual time by which a busy agent may lead the other agents. */
  private static final long TIME_SLICE_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;

  final TraceBuffer traceBuffer;
  final RecordingBudget budget;

  final List<Agent> liveAgents = new ArrayList<>();
  private final List<Thread> startedThreads = new ArrayList<>();
  private final AtomicReference<@Nullable RunResult> runResult = new AtomicReference<>();
  private @Nullable Throwable failure;

  public AgentScheduler(TraceBuffer traceBuffer, RecordingBudget budget) {
    this.traceBuffer = traceBuffer;
    this.budget = budget;
  }

  /** Runs {@code mainBody} on the main agent to completion, then stops the remaining workers. */
  public RunResult run(Function<Agent, RunResult> mainBody) throws InterruptedException {
    startAgent(0, agent -> finishRun(mainBody.apply(agent))).runPermit.release();
    for (int i = 0; i < startedThreads.size(); i++) {
      startedThreads.get(i).join();
    }
    if (failure != null) {
      throw new IllegalStateException(failure);
    }
    return requireNonNull(runResult.get());
  }

  /** Finishes the run with {@code result}, unless it is already finished. Thread-safe. */
  public void finishRun(RunResult result) {
    runResult.compareAndSet(null, result);
  }

  boolean isFinished() {
    return runResult.get() != null;
  }

  Agent startAgent(long startNanos, Consumer<Agent> body) {
    var agent = new Agent(this, startedThreads.size(), startNanos);
    var thread = new Thread(null, () -> runAgent(agent, body), "snippet", STACK_SIZE_BYTES);
    thread.setDaemon(true);
    liveAgents.add(agent);
    startedThreads.add(thread);
    onClockEventScheduled(startNanos);
    thread.start();
    return agent;
  }

  private void runAgent(Agent agent, Consumer<Agent> body) {
    agent.runPermit.acquireUninterruptibly();
    try {
      try {
        agent.budgetEnforcer.checkLimits();
        body.accept(agent);
      } catch (RunAbortedException abortException) {
        if (abortException.getResult() != null) {
          finishRun(abortException.getResult());
        }
      }
      if (!isFinished()) {
        agent.getLifecycle().recordExit();
      }
    } catch (RuntimeException | Error e) {
      failure = e;
      finishRun(RunResult.FINISHED);
    } finally {
      liveAgents.remove(agent);
      if (!liveAgents.isEmpty()) {
        findEarliestAgent(liveAgents.getFirst()).runPermit.release();
      }
    }
  }

  /**
   * Blocks until no other agent has an earlier virtual time than {@code agent}. If all agents are
   * sleeping indefinitely, the main agent resumes.
   */
  void yieldToEarliestAgent(Agent agent) {
    if (liveAgents.size() > 1 && !isFinished()) {
      boolean isSleepingIndefinitely = agent.getClock().getWakeNanos() == VirtualClock.NEVER;
      Agent nextAgent = findEarliestAgent(isSleepingIndefinitely ? liveAgents.getFirst() : agent);
      if (nextAgent != agent) {
        nextAgent.runPermit.release();
        agent.runPermit.acquireUninterruptibly();
      }
    }
    agent.budgetEnforcer.checkRunActive();
  }

  private Agent findEarliestAgent(Agent preferredAgent) {
    Agent earliestAgent = preferredAgent;
    for (Agent otherAgent : liveAgents) {
      if (otherAgent.getClock().getWakeNanos() < earliestAgent.getClock().getWakeNanos()) {
        earliestAgent = otherAgent;
      }
    }
    return earliestAgent;
  }

  long getTimeSliceEndNanos(Agent agent) {
    long endNanos = VirtualClock.NEVER;
    for (Agent otherAgent : liveAgents) {
      long wakeNanos = otherAgent.getClock().getWakeNanos();
      if (otherAgent != agent && wakeNanos != VirtualClock.NEVER) {
        endNanos =
            Math.min(
                endNanos, wakeNanos + (otherAgent.getJobRunner().isBusy() ? TIME_SLICE_NANOS : 0));
      }
    }
    return endNanos;
  }

  void onClockEventScheduled(long timeNanos) {
    for (Agent agent : liveAgents) {
      agent.getClock().requestCheckBy(timeNanos);
    }
  }
}
