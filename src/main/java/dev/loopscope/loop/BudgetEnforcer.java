package dev.loopscope.loop;

import static java.util.Objects.requireNonNull;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.UnitConversions;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Enforces the {@link RecordingBudget} on one agent and reports the cause when it is exhausted. */
final class BudgetEnforcer {
  private static final int MAX_THREADS = 32;

  /** The number of compiled operations that are allowed for each interpreted one. */
  private static final int COMPILED_BUDGET_FACTOR = 100;

  private static final int MAX_CONSOLE_ENTRIES = 250_000;
  private static final int MAX_CONSOLE_CHARS = 32_000_000;

  /**
   * The number of consecutive microtasks or ticks above which an exhausted budget is reported as
   * starvation.
   */
  private static final int STARVATION_THRESHOLD = 1_000;

  private final Agent agent;
  private final RecordingBudget budget;
  private boolean isDisabled;
  private int consoleEntryCount;
  private long consoleCharCount;
  private long compiledOperationCount;
  private long drainedJobCount;
  private @Nullable CardLocation drainingLocation;
  private int lastJobId;

  BudgetEnforcer(Agent agent) {
    this.agent = agent;
    budget = agent.scheduler.budget;
  }

  /** Disables the step and operation limits so that the final steps of a run can be recorded. */
  void disableLimits() {
    isDisabled = true;
  }

  void onJobStarted(Job job, boolean isDraining) {
    drainedJobCount = isDraining ? drainedJobCount + 1 : 0;
    drainingLocation = isDraining ? requireNonNull(job.getSlot()).location() : null;
    lastJobId = job.getId();
  }

  void checkRunActive() {
    if (agent.scheduler.isFinished()) {
      throw new RunAbortedException(null);
    }
  }

  void checkLimits() {
    checkRunActive();
    if (!isDisabled && agent.getClock().getOperationCount() > budget.maxOperations()) {
      throw abortRun(describeLimit(Limit.OPERATIONS), true);
    }
    checkStepLimit();
  }

  void checkStepLimit() {
    if (!isDisabled
        && agent.getTraceBuffer().getWeightedStepCount()
                + agent.getStepRecorder().getPendingChangeCount()
            > budget.maxSteps()) {
      throw abortRun(
          drainedJobCount > STARVATION_THRESHOLD
              ? describeLimit(Limit.MICROTASKS)
              : CoreText.LIMIT_STEPS.toText(),
          budget.maxSteps() < RecordingBudget.STANDARD.maxSteps());
    }
  }

  void chargeCompiledOperations(long operationCount) {
    checkRunActive();
    compiledOperationCount += operationCount;
    if (!isDisabled && compiledOperationCount / COMPILED_BUDGET_FACTOR > budget.maxOperations()) {
      throw abortRun(describeLimit(Limit.OPERATIONS), true);
    }
  }

  void checkThreadLimit() {
    if (agent.scheduler.liveAgents.size() > MAX_THREADS) {
      throw abortRun(CoreText.LIMIT_THREADS.withArguments(MAX_THREADS), false);
    }
  }

  boolean hasPrinted() {
    return consoleEntryCount > 0;
  }

  void onOutputPrinted(String text) {
    consoleCharCount += text.length();
    if (consoleCharCount > MAX_CONSOLE_CHARS || ++consoleEntryCount > MAX_CONSOLE_ENTRIES) {
      LocalizableText outputLimitMessage =
          CoreText.LIMIT_OUTPUT.withArguments(
              UnitConversions.formatCount(MAX_CONSOLE_ENTRIES),
              UnitConversions.formatCount(MAX_CONSOLE_CHARS));
      throw abortRun(
          drainedJobCount > STARVATION_THRESHOLD
              ? describeLimit(Limit.MICROTASKS)
              : outputLimitMessage,
          false);
    }
  }

  /**
   * Returns the message for {@code limit}, or for microtask or tick starvation if {@code
   * drainedJobCount} exceeds {@link #STARVATION_THRESHOLD}.
   */
  LocalizableText describeLimit(Limit limit) {
    return formatMessage(
        drainedJobCount <= STARVATION_THRESHOLD
            ? limit
            : drainingLocation == CardLocation.NEXT_TICK ? Limit.TICKS : Limit.MICROTASKS);
  }

  /** Aborts the run because the queue that is being drained is proved never to become empty. */
  RunAbortedException abortEndlessDrain() {
    return abortRun(
        formatMessage(
            drainingLocation == CardLocation.NEXT_TICK
                ? Limit.ENDLESS_TICKS
                : Limit.ENDLESS_MICROTASKS),
        true);
  }

  private LocalizableText formatMessage(Limit limit) {
    Job starvedJob = findStarvedJob();
    return starvedJob == null
        ? limit.message.withArguments(lastJobId)
        : limit.starvationMessage.withArguments(lastJobId, starvedJob.getId());
  }

  /** Returns the oldest job that is queued but cannot run, or null. */
  private @Nullable Job findStarvedJob() {
    return agent.queues.stream()
        .filter(queue -> queue.getLocation() != drainingLocation)
        .map(JobQueue::peek)
        .filter(job -> job != null && !job.isUntraced())
        .min(Comparator.comparingInt(Job::getId))
        .orElse(null);
  }

  RunAbortedException abortRun(LocalizableText message, boolean isExtendable) {
    return agent.abortRun(
        new RunResult(
            RunResult.Outcome.LIMIT, message, agent.getCurrentSpan(), null, isExtendable));
  }

  /** The limits whose message has a variant that names a starved job. */
  enum Limit {
    ENDLESS(CoreText.LIMIT_ENDLESS, CoreText.LIMIT_ENDLESS_STARVING),

    OPERATIONS(CoreText.LIMIT_OPERATIONS, CoreText.LIMIT_OPERATIONS_STARVING),
    ENDLESS_MICROTASKS(
        CoreText.LIMIT_ENDLESS_MICROTASKS, CoreText.LIMIT_ENDLESS_MICROTASKS_STARVING),
    ENDLESS_TICKS(CoreText.LIMIT_ENDLESS_TICKS, CoreText.LIMIT_ENDLESS_TICKS_STARVING),
    MICROTASKS(CoreText.LIMIT_MICROTASKS, CoreText.LIMIT_MICROTASKS_STARVING),
    TICKS(CoreText.LIMIT_TICKS, CoreText.LIMIT_TICKS_STARVING);

    private final CoreText message;
    private final CoreText starvationMessage;

    Limit(CoreText message, CoreText starvationMessage) {
      this.message = message;
      this.starvationMessage = starvationMessage;
    }
  }
}
