package dev.loopscope.replay.explain;

import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.text.CauseText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names the code whose hidden promise jobs let one microtask overtake another. */
final class HiddenJobExplainer {
  private static final int MAX_CHECKPOINT_JOBS = 2_000;
  private static final int MAX_LISTED_CAUSES = 4;

  /** The change that resolves a promise with another is at most this far from the adoption's. */
  private static final int MAX_RESOLUTION_STEP_DISTANCE = 2;

  private final CausalityIndex causalityIndex;
  private final Replay replay;
  private final CausalHistory history;

  /** The code at {@code span} that creates hidden jobs, through the API {@code apiName}. */
  private record Cause(SchedulingRule rule, CauseText key, SourceSpan span, String apiName) {}

  HiddenJobExplainer(CausalityIndex causalityIndex) {
    this.causalityIndex = causalityIndex;
    replay = causalityIndex.replay;
    history = CausalHistory.of(replay);
  }

  /**
   * Returns a replacement for {@code queueOrder}, the explanation of why {@code earlierJob}
   * precedes {@code laterJob}, if the two would swap without the hidden jobs of their checkpoint.
   */
  Optional<OrderExplanation> explainDelay(
      OrderExplanation queueOrder, JobExecution earlierJob, JobExecution laterJob) {
    List<JobExecution> jobs =
        causalityIndex
            .streamJobsBackward(laterJob.stepIndex(), laterJob.threadId())
            .takeWhile(job -> job.sourceQueue() == CardLocation.MICROTASK)
            .limit(MAX_CHECKPOINT_JOBS)
            .toList()
            .reversed();
    if (!jobs.contains(earlierJob)
        || !new MicrotaskOrderModel(causalityIndex, jobs, job -> findCause(job.card()).isPresent())
            .runsBefore(laterJob, earlierJob)) {
      return Optional.empty();
    }
    var sharedJobs = new HashSet<>(findCausingJobs(earlierJob, jobs.getFirst()));
    var jobsByCause =
        findCausingJobs(laterJob, jobs.getFirst()).stream()
            .filter(job -> !sharedJobs.contains(job) && findCause(job.card()).isPresent())
            .collect(
                Collectors.groupingBy(
                    job -> findCause(job.card()).orElseThrow(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Cause> causes =
        jobsByCause.keySet().stream()
            .sorted(Comparator.comparingInt((Cause cause) -> -countJobs(jobsByCause, cause)))
            .limit(MAX_LISTED_CAUSES)
            .toList();
    if (causes.isEmpty()) {
      return Optional.empty();
    }
    var entries = new ArrayList<ExplanationEntry>();
    jobsByCause.forEach(
        (cause, hiddenJobs) -> {
          if (causes.contains(cause)) {
            entries.add(createCauseEntry(cause, hiddenJobs));
          }
        });
    SchedulingRule rule = causes.getFirst().rule();
    entries.add(
        new ExplanationEntry(
            rule.describeApplication(earlierJob.card().id(), laterJob.card().id()),
            earlierJob.stepIndex(),
            CardLocation.MICROTASK));
    return Optional.of(
        new OrderExplanation(
            rule, queueOrder.selectedCardId(), queueOrder.competingCardId(), entries));
  }

  private static int countJobs(Map<Cause, List<JobExecution>> jobsByCause, Cause cause) {
    return jobsByCause.getOrDefault(cause, List.of()).size();
  }

  /** Returns the jobs from {@code firstJob} on that each queued the next, up to {@code job}. */
  private List<JobExecution> findCausingJobs(JobExecution job, JobExecution firstJob) {
    return causalityIndex.streamCausingJobs(job, firstJob.stepIndex()).toList().reversed();
  }

  private static ExplanationEntry createCauseEntry(Cause cause, List<JobExecution> hiddenJobs) {
    LocalizableText cost =
        switch (hiddenJobs.size()) {
          case 1 -> CauseText.COST_ONE.toText();
          case 2 -> CauseText.COST_TWO.toText();
          default -> CauseText.COST_MANY.withArguments(hiddenJobs.size());
        };
    return new ExplanationEntry(
        cause.key().withArguments(describeLocation(cause.span()), cost, cause.apiName()),
        hiddenJobs.getFirst().stepIndex(),
        CardLocation.MICROTASK,
        hiddenJobs.getFirst().card().id());
  }

  /** Returns the line of {@code span}. The code of a worker's blob or a package may have none. */
  static LocalizableText describeLocation(SourceSpan span) {
    return span.exists() ? span.toLineText() : CauseText.UNKNOWN_LINE.toText();
  }

  private Optional<Cause> findCause(Card card) {
    if (card.kind() != Card.Kind.HIDDEN || card.targetPromiseId() == 0) {
      return Optional.empty();
    }
    PromiseHistory target = history.getPromise(card.targetPromiseId());
    return switch (card.reactionType()) {
      case null -> Optional.of(getAdoptionCause(target, card.id()));
      case ADOPTION ->
          history
              .findReaction(card.id())
              .map(reaction -> getAdoptionCause(target, reaction.registration().jobCardId()));
      // The job that passes on the original result settles a promise that finally's own adopts.
      case FINALLY ->
          history.getReactionsOn(target.id()).stream()
              .filter(reaction -> reaction.type() == ReactionType.ADOPTION)
              .map(Reaction::card)
              .findFirst()
              .flatMap(this::findCause);
      case THEN, THEN_CATCH, CATCH ->
          Optional.of(createCause(SchedulingRule.SKIPPED_HANDLER, CauseText.SKIPPED, target));
      case COMBINATOR ->
          Optional.of(createCause(SchedulingRule.COMBINATOR_DELAY, CauseText.COMBINED, target));
      case AWAIT, INTERNAL -> Optional.empty();
    };
  }

  private Cause getAdoptionCause(PromiseHistory promise, int adoptionCardId) {
    if (promise.kind() == PromiseKind.FINALLY) {
      return createCause(SchedulingRule.FINALLY_DELAY, CauseText.FINALLY, promise);
    }
    SourceSpan span = findResolutionSpan(promise, adoptionCardId);
    return switch (promise.kind()) {
      case THEN, CATCH ->
          new Cause(SchedulingRule.RETURNED_PROMISE, CauseText.RETURNED, span, promise.label());
      case ASYNC_CALL -> new Cause(SchedulingRule.ASYNC_RETURN, CauseText.ASYNC_RETURNED, span, "");
      default -> new Cause(SchedulingRule.PROMISE_ADOPTION, CauseText.ADOPTED, span, "");
    };
  }

  private static Cause createCause(SchedulingRule rule, CauseText key, PromiseHistory promise) {
    return new Cause(rule, key, promise.creation().span(), promise.label());
  }

  /** Returns the {@code return} or {@code resolve} call that made {@code promise} adopt another. */
  private SourceSpan findResolutionSpan(PromiseHistory promise, int adoptionCardId) {
    return replay.getCardTransitions(adoptionCardId).stream()
        .limit(1)
        .flatMapToInt(
            transition ->
                IntStream.rangeClosed(
                    transition.stepIndex(), transition.stepIndex() + MAX_RESOLUTION_STEP_DISTANCE))
        .filter(stepIndex -> stepIndex < replay.getStepCount())
        .mapToObj(replay::getStep)
        .flatMap(step -> step.changes().stream())
        .map(
            change ->
                change instanceof StepChange.PromiseStateChanged changed
                        && changed.promiseId() == promise.id()
                        && changed.state() == PromiseState.FOLLOWING
                    ? changed.span()
                    : SourceSpan.NONE)
        .filter(SourceSpan::exists)
        .findFirst()
        .orElse(promise.creation().span());
  }
}
