package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.RejectionReport;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.replay.findings.Finding.Evidence;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.RejectionText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows each rejection that the host reported back to its {@code throw}. */
final class UnhandledRejectionRule implements Rule {
  private static final int MAX_LISTED_PROMISES = 4;

  /** Why the handlers near a rejection did not receive it, and the matching fix. */
  private record Diagnosis(LocalizableText cause, RejectionText fix) {
    Diagnosis(RejectionText causeKey, SourceSpan span, RejectionText fix) {
      this(causeKey.withArguments(span.toLineText()), fix);
    }
  }

  @Override
  public List<Finding> findBugs(Replay replay) {
    if (!replay.hasUnhandledRejection()) {
      return List.of();
    }
    CausalHistory history = CausalHistory.of(replay);
    var originIds = new HashMap<Integer, Integer>();
    var findingsByOrigin = new HashMap<SourceSpan, Finding>();
    var findings = new ArrayList<Finding>();
    for (RejectionReport report : history.getRejectionReports()) {
      // Only the first occurrence is displayed, so the others need no explanation of their own.
      PromiseHistory origin =
          history.getPromise(findOriginId(history, report.promiseId(), originIds));
      SourceSpan span = getSpans(origin).findFirst().orElse(SourceSpan.NONE);
      findings.add(
          span.exists()
              ? findingsByOrigin.computeIfAbsent(
                  span, unused -> createFinding(replay, history, report))
              : createFinding(replay, history, report));
    }
    return findings;
  }

  /** Returns the promise at which the rejection of {@code promiseId} began, using {@code cache}. */
  private static int findOriginId(
      CausalHistory history, int promiseId, Map<Integer, Integer> cache) {
    var visitedIds = new ArrayList<Integer>();
    int id = promiseId;
    while (!cache.containsKey(id) && history.getPromise(id).rejectionSourceId() != 0) {
      visitedIds.add(id);
      id = history.getPromise(id).rejectionSourceId();
    }
    int originId = cache.getOrDefault(id, id);
    visitedIds.forEach(visitedId -> cache.put(visitedId, originId));
    return originId;
  }

  /**
   * Returns those of the settlement and creation spans of {@code promise} that are in user code.
   */
  private static Stream<SourceSpan> getSpans(PromiseHistory promise) {
    return Stream.of(getSettlement(promise).span(), promise.creation().span())
        .filter(BugFinder::isUserCode);
  }

  private static TracePoint getSettlement(PromiseHistory promise) {
    return requireNonNullElse(promise.settlement(), promise.creation());
  }

  private static Finding createFinding(
      Replay replay, CausalHistory history, RejectionReport report) {
    List<PromiseHistory> path =
        Stream.iterate(
                report.promiseId(), id -> id != 0, id -> history.getPromise(id).rejectionSourceId())
            .map(history::getPromise)
            .toList()
            .reversed();
    PromiseHistory origin = path.getFirst();
    TracePoint rejection = getSettlement(origin);
    Diagnosis diagnosis =
        findLateHandler(history, path.getLast())
            .or(() -> findBypassedTry(replay, history, report, path))
            .or(() -> findEarlierHandler(history, origin))
            .or(() -> findSiblingHandler(history, path))
            .orElse(
                new Diagnosis(
                    (path.getLast().kind() == PromiseKind.FINALLY
                            ? RejectionText.CAUSE_FINALLY
                            : RejectionText.CAUSE_NO_HANDLER)
                        .withArguments(
                            path.getLast().label(), path.getLast().creation().span().toLineText()),
                    RejectionText.FIX_ADD_CATCH));
    return new Finding(
            RuleId.UNHANDLED_REJECTION,
            path.stream()
                .flatMap(UnhandledRejectionRule::getSpans)
                .findFirst()
                .orElse(SourceSpan.NONE),
            rejection.stepIndex(),
            RejectionText.TITLE.toText(),
            RejectionText.MESSAGE.withArguments(
                origin.label(),
                origin.value(),
                formatDuration(rejection.nanos()),
                diagnosis.cause()),
            diagnosis.fix().toText())
        .withEvidence(describePath(path, report));
  }

  private static List<Evidence> describePath(List<PromiseHistory> path, RejectionReport report) {
    var evidence = new ArrayList<Evidence>();
    for (int index = 0; index < path.size(); index++) {
      PromiseHistory promise = path.get(index);
      boolean isLast = index == path.size() - 1;
      if (index < MAX_LISTED_PROMISES || isLast) {
        boolean hasOwnLine = index == 0 || promise.kind() == PromiseKind.ASYNC_CALL;
        evidence.add(
            new Evidence(
                index == 0
                    ? RejectionText.PATH_START.withArguments(promise.label(), promise.id())
                    : index > MAX_LISTED_PROMISES
                        ? RejectionText.PATH_SKIP.withArguments(
                            promise.label(), promise.id(), index - MAX_LISTED_PROMISES)
                        : RejectionText.PATH_NEXT.withArguments(promise.label(), promise.id()),
                hasOwnLine
                    ? getSpans(promise).findFirst().orElse(SourceSpan.NONE)
                    : promise.creation().span(),
                getSettlement(promise).stepIndex()));
      }
    }
    evidence.add(
        new Evidence(
            RejectionText.PATH_END.withArguments(report.promiseId()),
            path.getLast().creation().span(),
            report.point().stepIndex()));
    return evidence;
  }

  private static Optional<Diagnosis> findLateHandler(
      CausalHistory history, PromiseHistory promise) {
    return history.getReactionsOn(promise.id()).stream()
        .findFirst()
        .map(
            reaction ->
                new Diagnosis(
                    RejectionText.CAUSE_LATE_HANDLER.withArguments(
                        reaction.card().callSite().toLineText(),
                        formatDuration(reaction.registration().nanos())),
                    RejectionText.FIX_HANDLE_AT_ONCE));
  }

  private static Optional<Diagnosis> findBypassedTry(
      Replay replay, CausalHistory history, RejectionReport report, List<PromiseHistory> path) {
    Set<Integer> idsInTry = new HashSet<>();
    for (StepChange change : replay.getStep(report.point().stepIndex()).changes()) {
      if (change instanceof StepChange.RejectionCrossedTry(int promiseId)) {
        idsInTry.add(promiseId);
      }
    }
    for (PromiseHistory promise : path.reversed()) {
      if (idsInTry.contains(promise.id())) {
        List<Reaction> reactions = history.getReactionsOn(promise.id());
        SourceSpan span = promise.creation().span();
        if (reactions.stream().anyMatch(reaction -> reaction.type() == ReactionType.ADOPTION)) {
          return Optional.of(
              new Diagnosis(
                  RejectionText.CAUSE_RETURNED_FROM_TRY, span, RejectionText.FIX_RETURN_AWAIT));
        }
        if (reactions.isEmpty()) {
          boolean isCallback =
              history
                  .findAsyncCall(promise.id())
                  .filter(call -> call.isJobCallback() || !call.callingBuiltIn().isEmpty())
                  .isPresent();
          return Optional.of(
              isCallback
                  ? new Diagnosis(
                      RejectionText.CAUSE_CALLBACK_IN_TRY, span, RejectionText.FIX_TRY_IN_CALLBACK)
                  : new Diagnosis(
                      RejectionText.CAUSE_NOT_AWAITED_IN_TRY, span, RejectionText.FIX_AWAIT));
        }
      }
    }
    return Optional.empty();
  }

  /** Finds a handler in the same chain as {@code origin} that is not after it. */
  private static Optional<Diagnosis> findEarlierHandler(
      CausalHistory history, PromiseHistory origin) {
    int promiseId = origin.id();
    while (promiseId != 0) {
      Reaction reaction =
          history.getReactionsFor(promiseId).stream()
              .filter(
                  candidate ->
                      candidate.card().kind() == Card.Kind.REACTION || isHandler(candidate))
              .findFirst()
              .orElse(null);
      if (reaction == null) {
        break;
      }
      if (isHandler(reaction)) {
        boolean hasReceivedRejection =
            reaction.promiseId() != 0
                && history.getPromise(reaction.promiseId()).state() == PromiseState.REJECTED;
        RejectionText cause =
            promiseId != origin.id()
                ? RejectionText.CAUSE_CATCH_TOO_EARLY
                : hasReceivedRejection
                    ? RejectionText.CAUSE_HANDLER_THREW
                    : RejectionText.CAUSE_SAME_THEN;
        return Optional.of(
            new Diagnosis(cause, getHandlerSpan(reaction), RejectionText.FIX_CATCH_LAST));
      }
      promiseId = reaction.promiseId();
    }
    return Optional.empty();
  }

  /**
   * Finds a handler on a promise of {@code path} that the rejection also left by another branch.
   */
  private static Optional<Diagnosis> findSiblingHandler(
      CausalHistory history, List<PromiseHistory> path) {
    for (int index = 0; index < path.size() - 1; index++) {
      int nextId = path.get(index + 1).id();
      for (Reaction reaction : history.getReactionsOn(path.get(index).id())) {
        if (isHandler(reaction)) {
          return Optional.of(
              reaction.targetPromiseId() == nextId
                  ? new Diagnosis(
                      RejectionText.CAUSE_HANDLER_THREW,
                      getHandlerSpan(reaction),
                      RejectionText.FIX_CATCH_LAST)
                  : new Diagnosis(
                      RejectionText.CAUSE_OTHER_BRANCH,
                      getHandlerSpan(reaction),
                      RejectionText.FIX_CATCH_LAST));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isHandler(Reaction reaction) {
    return reaction.type() == ReactionType.CATCH || reaction.type() == ReactionType.THEN_CATCH;
  }

  /**
   * Returns the span of the callback, because a chained call's span starts with the whole chain.
   */
  private static SourceSpan getHandlerSpan(Reaction reaction) {
    SourceSpan callbackSpan = reaction.card().sourceSpan();
    return callbackSpan.line() >= reaction.card().callSite().line()
        ? callbackSpan
        : reaction.card().callSite();
  }
}
