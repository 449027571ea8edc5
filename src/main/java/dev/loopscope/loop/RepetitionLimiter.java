package dev.loopscope.loop;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;

/**
 * Aborts a run in which only repeating work remains: early if {@link TerminationAnalysis} proves
 * that the work is endless, and otherwise when its budget is exhausted.
 */
final class RepetitionLimiter {
  /** The multiplier of {@code baseLimit} for work that may terminate. */
  private static final int TERMINABLE_LIMIT_FACTOR = 500;

  /** The ratio of the limit for an endless microtask chain to the limit for a task chain. */
  private static final int MICROTASKS_PER_TASK = 50;

  /** The chain depth of endless work. The tasks that it schedules inherit a greater depth. */
  private static final int ENDLESS_DEPTH = 1 << 30;

  private final Agent agent;
  private final int baseLimit;

  /** The number of consecutive tasks that started with only repeating work left. */
  private int repetitionCount;

  /** The number of those tasks since the last one that belonged to a chain that may terminate. */
  private int endlessRepetitionCount;

  private LocalizableText endlessMessage = LocalizableText.EMPTY;

  RepetitionLimiter(Agent agent) {
    this.agent = agent;
    baseLimit = agent.scheduler.budget.maxRepetitions();
  }

  /**
   * Returns whether a chain of {@code generation} tasks, each scheduled by the previous, counts as
   * repeating.
   */
  boolean isRepeatingChain(int generation) {
    return generation > baseLimit;
  }

  void onTaskStarted(Job job) {
    boolean isInterval = job.getCard().parentId() != 0 && job.getCard().kind() == Card.Kind.TIMER;
    boolean isLongChain = isRepeatingChain(job.generation);
    if (!isInterval && !isLongChain) {
      repetitionCount = 0;
      endlessRepetitionCount = 0;
      return;
    }
    if (isLongChain || endlessRepetitionCount >= baseLimit) {
      if (isInterval
          ? !canStopWork() && !agent.terminationAnalysis.canClearInterval()
          : isEndless(job)) {
        markChainEndless(isInterval ? CoreText.LIMIT_INTERVAL : CoreText.LIMIT_CHAIN, job);
      } else if (job.generation < ENDLESS_DEPTH || canStopWork()) {
        endlessRepetitionCount = 0;
      }
    }
    if (!agent.hasOnlyRepeatingWork()) {
      return;
    }
    if (++endlessRepetitionCount > baseLimit) {
      throw agent.budgetEnforcer.abortRun(endlessMessage, true);
    }
    long maxRepetitions = (long) baseLimit * TERMINABLE_LIMIT_FACTOR;
    if (++repetitionCount > maxRepetitions) {
      throw agent.budgetEnforcer.abortRun(
          CoreText.LIMIT_REPETITIONS.withArguments(
              job.getId(), UnitConversions.formatCount(maxRepetitions)),
          true);
    }
  }

  void onMicrotaskStarted(Job job) {
    if (job.microtaskDepth > (long) baseLimit * MICROTASKS_PER_TASK && isEndless(job)) {
      throw agent.budgetEnforcer.abortEndlessDrain();
    }
    if (isRepeatingChain(agent.getJobRunner().taskChainDepth) && isEndless(job)) {
      markChainEndless(CoreText.LIMIT_CHAIN, job);
    }
  }

  private void markChainEndless(CoreText messageKey, Job job) {
    agent.getJobRunner().taskChainDepth = ENDLESS_DEPTH;
    endlessMessage = messageKey.withArguments(job.getId());
  }

  private boolean isEndless(Job job) {
    return !canStopWork()
        && (agent.terminationAnalysis.isInEndlessCycle(job.getCard().callSite())
            || isInEndlessExchange(job));
  }

  private boolean isInEndlessExchange(Job job) {
    return job.getCard().kind() == Card.Kind.MESSAGE
        && agent.scheduler.liveAgents.stream()
            .allMatch(liveAgent -> liveAgent.terminationAnalysis.repliesToEveryMessage());
  }

  private boolean canStopWork() {
    return agent.scheduler.liveAgents.stream()
        .anyMatch(liveAgent -> liveAgent.terminationAnalysis.canStopWork());
  }
}
