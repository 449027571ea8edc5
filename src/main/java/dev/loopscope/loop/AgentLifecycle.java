package dev.loopscope.loop;

import dev.loopscope.text.CoreText;
import dev.loopscope.trace.StepChange;
import java.util.function.Consumer;

/** Starts the workers of one agent, and terminates that agent. */
public final class AgentLifecycle {
  private final Agent agent;

  AgentLifecycle(Agent agent) {
    this.agent = agent;
  }

  /** Starts a worker agent that runs {@code body}, with its clock set to this agent's time. */
  public Agent startWorker(String name, Consumer<Agent> body) {
    agent.budgetEnforcer.checkThreadLimit();
    Agent worker = agent.scheduler.startAgent(agent.getClock().getNanos(), body);
    worker.getStepRecorder().addChange(new StepChange.ThreadStarted(name));
    return worker;
  }

  /**
   * Terminates this agent at {@code timeNanos}, even during a job. Java {@code finally} blocks
   * still run.
   */
  public void terminateAt(long timeNanos) {
    Runnable abort =
        () -> {
          throw new RunAbortedException(null);
        };
    agent.getClock().scheduleAt(timeNanos, abort);
  }

  /** Records the last step of a worker that exits before the run ends. */
  void recordExit() {
    agent.budgetEnforcer.disableLimits();
    agent.setCallStack(CallStack.NONE);
    agent.getStepRecorder().addChange(new StepChange.ThreadEnded());
    agent.getStepRecorder().recordStep(CoreText.THREAD_EXITED.toText());
  }
}
