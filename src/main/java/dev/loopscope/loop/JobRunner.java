package dev.loopscope.loop;

import static java.util.Objects.requireNonNull;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the jobs of one agent on its call stack. */
public final class JobRunner {
  /** MODEL: the host's own overhead for starting a task. */
  private static final long TASK_OVERHEAD_NANOS = 20 * UnitConversions.NANOS_PER_MICROSECOND;

  /** MODEL: the host's own overhead for starting a microtask or a tick. */
  private static final long MICROTASK_OVERHEAD_NANOS = UnitConversions.NANOS_PER_MICROSECOND;

  /**
   * The length of the chain of tasks, each scheduled by the previous one, up to the running task.
   */
  int taskChainDepth;

  /** The length of the equivalent chain of microtasks and ticks; 0 during a task. */
  int microtaskChainDepth;

  private final Agent agent;
  private @Nullable Job runningJob;

  JobRunner(Agent agent) {
    this.agent = agent;
  }

  /**
   * Removes {@code job} from its location, records a step with {@code caption}, and runs the job in
   * its async context. An exception that it throws is reported as uncaught.
   */
  public void runJob(Job job, LocalizableText caption) {
    AsyncContext asyncContext = agent.getAsyncContext();
    Map<Object, Object> outerStores = asyncContext.getStores();
    asyncContext.enterJob(job);
    if (job.isUntraced()) {
      agent.getCallStack().runInFrame(null, job.action);
    } else {
      runTracedJob(job, caption);
    }
    asyncContext.setStores(outerStores);
  }

  public boolean isBusy() {
    return runningJob != null;
  }

  /** Returns the innermost running job, or null if the agent is not busy. */
  public @Nullable Job getRunningJob() {
    return runningJob;
  }

  private void runTracedJob(Job job, LocalizableText caption) {
    agent.getCallStack().popDispatcherFrame();
    boolean isMicrotask = requireNonNull(job.getSlot()).location().isDrainedAfterCallback();
    chargeBudget(job, isMicrotask);
    Card card = job.getCard();
    StepRecorder stepRecorder = agent.getStepRecorder();
    stepRecorder.addChange(new StepChange.CardDequeued(job.getId(), job.releaseSlot()));
    SourceSpan span =
        card.sourceSpan().exists() && card.kind() != Card.Kind.AWAIT
            ? card.sourceSpan()
            : card.callSite();
    stepRecorder.recordStep(caption, job.getId(), span, span, job.dequeueAnnotation);
    Job outerJob = runningJob;
    runningJob = job;
    Runnable action =
        () -> {
          agent.getClock().advanceBy(isMicrotask ? MICROTASK_OVERHEAD_NANOS : TASK_OVERHEAD_NANOS);
          job.action.run();
        };
    agent.getCallStack().runInFrame(card, action);
    runningJob = outerJob;
  }

  private void chargeBudget(Job job, boolean isMicrotask) {
    microtaskChainDepth = isMicrotask ? job.microtaskDepth : 0;
    if (isMicrotask) {
      agent.repetitionLimiter.onMicrotaskStarted(job);
    } else if (runningJob == null) {
      taskChainDepth = job.generation;
      agent.repetitionLimiter.onTaskStarted(job);
    }
    agent.budgetEnforcer.onJobStarted(job, isMicrotask);
  }
}
