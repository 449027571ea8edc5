package dev.loopscope.replay.explain;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepAnnotation;
import java.util.Optional;

/**
 * Explains why a job ran before a later card. It follows the later card's causes back to the card
 * that was competing when the job was dequeued, and passes those two to a {@link
 * SchedulingRuleResolver}.
 */
final class CompetingJobResolver {
  private final CausalityIndex causalityIndex;
  private final JobExecution job;
  private final CardHistory laterHistory;
  private final int jobCardId;

  CompetingJobResolver(CausalityIndex causalityIndex, JobExecution job, CardHistory laterHistory) {
    this.causalityIndex = causalityIndex;
    this.job = job;
    this.laterHistory = laterHistory;
    jobCardId = job.card().id();
  }

  OrderExplanation explainOrder() {
    OrderExplanation explanation = findRule();
    if (explanation.rule() != SchedulingRule.QUEUE_ORDER
        || job.sourceQueue() != CardLocation.MICROTASK) {
      return explanation;
    }
    return causalityIndex
        .streamJobsBackward(laterHistory.transitions().getLast().stepIndex(), job.threadId())
        .findFirst()
        .filter(laterJob -> laterJob.card().equals(laterHistory.card()))
        .flatMap(
            laterJob ->
                new HiddenJobExplainer(causalityIndex).explainDelay(explanation, job, laterJob))
        .orElse(explanation);
  }

  private OrderExplanation findRule() {
    if (isScript(job.card()) && isScript(laterHistory.card())) {
      return OrderExplanation.of(
          SchedulingRule.PAGE_ORDER,
          jobCardId,
          laterHistory.getCardId(),
          job.stepIndex(),
          job.sourceQueue());
    }
    if (isScript(job.card())
        && laterHistory.card().kind() != Card.Kind.AWAIT
        && isRegisteredAfterJobStart()) {
      return OrderExplanation.of(
          SchedulingRule.SCRIPT_FIRST,
          jobCardId,
          laterHistory.getCardId(),
          causalityIndex.replay.getEndStepIndex(job),
          CardLocation.STACK);
    }
    CardHistory competitor = laterHistory;
    while (competitor.findQueueAt(job.stepIndex()).isEmpty()) {
      Optional<JobExecution> enclosingJob = causalityIndex.findEnclosingJob(competitor);
      if (enclosingJob.isPresent() && enclosingJob.get().stepIndex() <= job.stepIndex()) {
        return prependDependency(competitor, explainSameIteration(competitor));
      }
      Optional<JobExecution> causingJob =
          enclosingJob.isPresent()
              ? enclosingJob
              : causalityIndex.findCausingJob(competitor, job.stepIndex());
      if (causingJob.isEmpty() || causingJob.get().threadId() != job.threadId()) {
        break;
      }
      if (causingJob.get().equals(job)) {
        return prependDependency(competitor, explainScheduledByJob(competitor));
      }
      competitor = causalityIndex.getHistory(causingJob.get().card());
    }
    return prependDependency(competitor, compareWithCompetitor(job, competitor));
  }

  /**
   * Returns whether the later card was registered after the script started. A card registered
   * earlier could have run before a page's second script, so it needs a more specific rule.
   */
  private boolean isRegisteredAfterJobStart() {
    return laterHistory.getRegistration().stepIndex() >= job.stepIndex();
  }

  /**
   * Compares {@code selectedJob} with {@code competitor}. If the job belongs to the loop iteration
   * of an earlier job and {@code competitor} was already pending then, the earlier job determines
   * the order.
   */
  private OrderExplanation compareWithCompetitor(JobExecution selectedJob, CardHistory competitor) {
    int pendingSinceIndex = causalityIndex.getPendingSinceIndex(competitor);
    Optional<JobExecution> enclosingJob =
        causalityIndex.findEnclosingJob(causalityIndex.getHistory(selectedJob.card()));
    int waitStartIndex =
        competitor.waitsForHost()
            ? pendingSinceIndex
            : competitor
                .findEnqueueTransition()
                .map(CardTransition::stepIndex)
                .orElse(pendingSinceIndex);
    if (enclosingJob.isPresent() && waitStartIndex < enclosingJob.get().stepIndex()) {
      return compareWithCompetitor(enclosingJob.get(), competitor)
          .withLeadingEntry(
              createContainmentEntry(
                  TeachingText.ENTRY_SAME_TASK, selectedJob, enclosingJob.get()));
    }
    var ruleResolver = new SchedulingRuleResolver(causalityIndex, selectedJob, competitor);
    boolean needsLoopIteration =
        competitor
            .findEnqueueTransition()
            .map(CardTransition::location)
            .map(location -> !location.isDrainedAfterCallback())
            .orElse(competitor.waitsForHost());
    if (!selectedJob.sourceQueue().isDrainedAfterCallback()
        || !needsLoopIteration
        || pendingSinceIndex > selectedJob.stepIndex()) {
      return ruleResolver.resolveRule();
    }
    JobExecution rootJob = causalityIndex.findRootJob(selectedJob);
    boolean isNextEventOfSameSource =
        !competitor.isTimer()
            && rootJob.card().parentId() != 0
            && rootJob.card().parentId() == competitor.card().parentId();
    if (pendingSinceIndex >= rootJob.stepIndex() || isNextEventOfSameSource) {
      return ruleResolver.explainDrainPriority();
    }
    boolean isReadyTask =
        competitor.equals(laterHistory)
            && competitor.findQueueAt(selectedJob.stepIndex()).isPresent();
    return isReadyTask || !isInCheckpointAfter(selectedJob, rootJob)
        ? ruleResolver.resolveRule()
        : compareWithCompetitor(rootJob, competitor)
            .withLeadingEntry(
                createContainmentEntry(TeachingText.ENTRY_FOLLOWS, selectedJob, rootJob));
  }

  private boolean isInCheckpointAfter(JobExecution microtask, JobExecution task) {
    return !task.sourceQueue().isDrainedAfterCallback()
        && causalityIndex
            .streamJobsBackward(microtask.stepIndex(), microtask.threadId())
            .takeWhile(interveningJob -> interveningJob.stepIndex() > task.stepIndex())
            .allMatch(
                interveningJob ->
                    interveningJob.sourceQueue().isDrainedAfterCallback()
                        || interveningJob.phase() == LoopPhase.MICROTASK);
  }

  private OrderExplanation explainScheduledByJob(CardHistory competitor) {
    boolean isRegisteredBeforeJob = competitor.getRegistration().stepIndex() < job.stepIndex();
    SchedulingRule rule = SchedulingRule.RUN_TO_COMPLETION;
    if (isRegisteredBeforeJob
        && competitor.findFirstTransitionTo(CardLocation.WAITING).isPresent()) {
      rule = SchedulingRule.SETTLED_BY;
    } else if (competitor.card().kind() == Card.Kind.AWAIT) {
      rule = SchedulingRule.AWAIT_YIELDS;
    }
    CardTransition transition =
        isRegisteredBeforeJob
            ? competitor.findEnqueueTransition().orElseThrow()
            : competitor.getRegistration();
    CardLocation colorLocation = requireNonNull(transition.location());
    return OrderExplanation.of(
        rule,
        jobCardId,
        competitor.getCardId(),
        transition.stepIndex(),
        colorLocation,
        competitor.card().getDisplaySpan().toLineText());
  }

  /**
   * Explains a {@code competitor} that the browser invokes without queueing it, later in the same
   * loop iteration as the job.
   */
  private OrderExplanation explainSameIteration(CardHistory competitor) {
    int callStepIndex = competitor.transitions().getLast().stepIndex();
    String jobEventType = getEventTypeAt(job.stepIndex());
    String competitorEventType = getEventTypeAt(callStepIndex);
    SchedulingRule rule;
    if (causalityIndex.getPhaseChangeAt(callStepIndex).phase() == LoopPhase.MICROTASK) {
      rule = SchedulingRule.OBSERVER_BATCH;
    } else if (job.phase() == LoopPhase.MICROTASK) {
      rule = SchedulingRule.BETWEEN_LISTENERS;
    } else if (job.phase() == LoopPhase.RENDER) {
      rule = SchedulingRule.FRAME_STAGES;
    } else if (isScript(job.card()) || isScript(competitor.card())) {
      rule = SchedulingRule.PAGE_ORDER;
    } else {
      boolean areDifferentEvents =
          !jobEventType.isEmpty()
              && !competitorEventType.isEmpty()
              && !jobEventType.equals(competitorEventType);
      rule = areDifferentEvents ? SchedulingRule.EVENT_ORDER : SchedulingRule.LISTENER_ORDER;
    }
    return OrderExplanation.of(
        rule,
        jobCardId,
        competitor.getCardId(),
        job.stepIndex(),
        job.sourceQueue(),
        jobEventType,
        competitorEventType);
  }

  /**
   * Returns the type of the event whose listener is called at {@code stepIndex}, or the empty
   * string.
   */
  private String getEventTypeAt(int stepIndex) {
    return causalityIndex.replay.getStep(stepIndex).annotation()
            instanceof StepAnnotation.ListenerCalled(var eventType)
        ? eventType
        : "";
  }

  private OrderExplanation prependDependency(CardHistory competitor, OrderExplanation explanation) {
    if (laterHistory.equals(competitor)) {
      return explanation;
    }
    int stepIndex =
        laterHistory
            .findEnqueueTransition()
            .orElse(laterHistory.transitions().getLast())
            .stepIndex();
    var text =
        TeachingText.ENTRY_DEPENDS_ON.withArguments(
            laterHistory.getCardId(), competitor.getCardId());
    return explanation.withLeadingEntry(
        new ExplanationEntry(text, stepIndex, CardLocation.WAITING, competitor.getCardId()));
  }

  private static ExplanationEntry createContainmentEntry(
      TextKey key, JobExecution innerJob, JobExecution outerJob) {
    var text = key.withArguments(innerJob.card().id(), outerJob.card().id());
    return new ExplanationEntry(
        text, innerJob.stepIndex(), innerJob.sourceQueue(), outerJob.card().id());
  }

  private static boolean isScript(Card card) {
    return card.kind() == Card.Kind.SCRIPT;
  }
}
