package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.HostOperation;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.RejectionReport;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.replay.findings.PromiseSiteIndex.Occurrence;
import dev.loopscope.text.AwaitRuleText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.PromiseUse;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reports a promise that was discarded or used as a value. The syntax tree supplies the candidates
 * as {@link PromiseUse} facts, and the run must confirm each.
 */
abstract class UnawaitedPromiseRule implements Rule {
  /** A shorter wait is a zero-delay timer, which ordering puzzles use on purpose. */
  private static final long MIN_WAIT_NANOS = 2 * UnitConversions.NANOS_PER_MILLISECOND;

  /** The number of promise jobs through which a settlement is traced back to I/O. */
  private static final int MAX_CAUSE_DEPTH = 16;

  /** Returns whether this rule reports {@code use}. */
  abstract boolean appliesTo(PromiseUse use);

  /** Returns the finding for the confirmed {@code occurrences} of one site, which are not empty. */
  abstract Finding createFinding(List<Occurrence> occurrences, PromiseSiteIndex index);

  @Override
  public final List<Finding> findBugs(Replay replay) {
    PromiseSiteIndex index = PromiseSiteIndex.of(replay);
    List<Occurrence> candidates =
        index.occurrences.stream().filter(occurrence -> appliesTo(occurrence.use())).toList();
    if (candidates.isEmpty()) {
      return List.of();
    }
    CausalHistory history = CausalHistory.of(replay);
    Set<Integer> exemptIds = findExemptPromiseIds(history);
    return candidates.stream()
        .filter(occurrence -> isConfirmed(occurrence, history, exemptIds))
        .collect(Collectors.groupingBy(Occurrence::use, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(occurrences -> createFinding(occurrences, index))
        .toList();
  }

  /**
   * Returns the promises that may be discarded without this finding: a reported rejection has its
   * own rule, and an async call that settles another's promise is awaited through that.
   */
  private static Set<Integer> findExemptPromiseIds(CausalHistory history) {
    var promiseIds = new HashSet<Integer>();
    history.getRejectionReports().stream().map(RejectionReport::promiseId).forEach(promiseIds::add);
    for (PromiseHistory promise : history.getPromises()) {
      TracePoint settlement = promise.settlement();
      if (promise.kind() == PromiseKind.CONSTRUCTOR
          && settlement != null
          && settlement.asyncCallId() != promise.creation().asyncCallId()) {
        promiseIds.add(settlement.asyncCallId());
      }
    }
    return promiseIds;
  }

  private static boolean isConfirmed(
      Occurrence occurrence, CausalHistory history, Set<Integer> exemptIds) {
    PromiseHistory promise = occurrence.promise();
    boolean isDiscarded = !promise.isHandled() && !exemptIds.contains(promise.id());
    boolean hasValue =
        promise.state() == PromiseState.FULFILLED && !promise.value().equals("undefined");
    boolean hasWaited = hasWaited(occurrence, history);
    return switch (occurrence.use().type()) {
      // A direct call of an async function never returns anything but a promise.
      case TESTED ->
          !promise.isHandled()
              || (promise.kind() == PromiseKind.ASYNC_CALL
                  && promise.creation().span().end() == occurrence.use().span().end());
      case PROPERTY_READ, UNPACKED, COMPUTED, CONVERTED, ARRAY_AWAITED -> !promise.isHandled();
      case ACCUMULATED -> true;
      case LOGGED -> isDiscarded && hasValue && (hasWaited || occurrence.callerId() != 0);
      case STORED ->
          isDiscarded && hasValue && (hasWaited || promise.kind() == PromiseKind.ASYNC_CALL);
      case VALUE_NOT_RETURNED -> isDiscarded && (hasValue || hasWaited);
      case DISCARDED_BEFORE_READ ->
          isDiscarded
              && (hasWaited
                  || (!occurrence.use().arrayMethod().isEmpty() && hasSuspended(promise, history)));
      case DELAY_DISCARDED, DISCARDED, COMPLETION_NOT_RETURNED -> isDiscarded && hasWaited;
    };
  }

  private static boolean hasSuspended(PromiseHistory promise, CausalHistory history) {
    return !history.getReactionsFor(promise.id()).isEmpty();
  }

  /** Returns whether the promise settled only after a timer's delay or I/O. */
  private static boolean hasWaited(Occurrence occurrence, CausalHistory history) {
    TracePoint settlement = occurrence.promise().settlement();
    boolean isLate =
        settlement != null && settlement.nanos() - occurrence.nanos() >= MIN_WAIT_NANOS;
    for (int depth = 0; settlement != null && depth < MAX_CAUSE_DEPTH; depth++) {
      Reaction reaction = history.findReaction(settlement.jobCardId()).orElse(null);
      if (reaction == null) {
        return settlement.jobCardId() != occurrence.promise().creation().jobCardId()
            && history
                .findOperation(settlement.jobCardId())
                .map(HostOperation::card)
                .filter(
                    card ->
                        isLate || card.kind() == Card.Kind.IO || card.kind() == Card.Kind.NETWORK)
                .isPresent();
      }
      TracePoint wakeUp = reaction.wakeUp();
      settlement =
          wakeUp != null && wakeUp.stepIndex() > occurrence.promise().creation().stepIndex()
              ? wakeUp
              : null;
    }
    return isLate && settlement != null;
  }

  /** Returns the sentence that says what the code at {@code useSpan} did with the promise. */
  static LocalizableText describeUse(Occurrence occurrence) {
    PromiseUse use = occurrence.use();
    AwaitRuleText template =
        switch (use.type()) {
          case TESTED -> AwaitRuleText.USE_TESTED;
          case PROPERTY_READ -> AwaitRuleText.USE_PROPERTY_READ;
          case UNPACKED -> AwaitRuleText.USE_UNPACKED;
          case COMPUTED -> AwaitRuleText.USE_COMPUTED;
          case CONVERTED -> AwaitRuleText.USE_CONVERTED;
          case LOGGED -> AwaitRuleText.USE_LOGGED;
          case STORED -> AwaitRuleText.USE_STORED;
          case ARRAY_AWAITED -> AwaitRuleText.USE_ARRAY_AWAITED;
          case ACCUMULATED -> AwaitRuleText.USE_ACCUMULATED;
          case DISCARDED_BEFORE_READ -> AwaitRuleText.USE_STALE_READ;
          case VALUE_NOT_RETURNED -> AwaitRuleText.USE_UNDEFINED;
          case DELAY_DISCARDED, DISCARDED, COMPLETION_NOT_RETURNED -> AwaitRuleText.USE_CONTINUED;
        };
    return template.withArguments(use.useSpan().toLineText(), use.name());
  }

  /** Returns the sentence that says how and when {@code promise} settled. */
  static LocalizableText describeSettlement(PromiseHistory promise) {
    TracePoint settlement = promise.settlement();
    if (settlement == null) {
      return AwaitRuleText.STILL_PENDING.toText();
    }
    AwaitRuleText template =
        promise.state() == PromiseState.REJECTED
            ? AwaitRuleText.REJECTED
            : promise.value().equals("undefined")
                ? AwaitRuleText.FINISHED
                : AwaitRuleText.FULFILLED;
    return template.withArguments(formatDuration(settlement.nanos()), promise.value());
  }

  /** Returns the finding at the first of {@code occurrences}, with its creation and settlement. */
  static Finding assembleFinding(
      RuleId rule,
      List<Occurrence> occurrences,
      PromiseSiteIndex index,
      LocalizableText title,
      LocalizableText message,
      LocalizableText fix) {
    Occurrence first = occurrences.getFirst();
    PromiseUse use = first.use();
    PromiseHistory promise = first.promise();
    int stepIndex = promise.creation().stepIndex();
    var evidence = new ArrayList<Finding.Evidence>();
    evidence.add(
        new Finding.Evidence(
            AwaitRuleText.CREATED.withArguments(promise.id(), formatDuration(first.nanos())),
            use.span(),
            stepIndex));
    index
        .findStepIndex(use.useSpan(), stepIndex)
        .ifPresent(
            useStepIndex ->
                evidence.add(
                    new Finding.Evidence(
                        AwaitRuleText.REACHED.withArguments(
                            use.useSpan().toLineText(),
                            formatDuration(index.getStepNanos(useStepIndex))),
                        use.useSpan(),
                        useStepIndex)));
    TracePoint settlement = promise.settlement();
    if (settlement != null) {
      evidence.add(
          new Finding.Evidence(
              describeSettlement(promise),
              settlement.span().exists() ? settlement.span() : use.span(),
              settlement.stepIndex()));
    }
    evidence.sort(Comparator.comparingInt(Finding.Evidence::stepIndex));
    return new Finding(rule, use.span(), stepIndex, title, message, fix)
        .withEvidence(evidence)
        .withOccurrenceCount(use.arrayMethod().isEmpty() ? occurrences.size() : 1);
  }

  /** Returns the sentence that says when the last promise of {@code use} settled. */
  static LocalizableText describeLastSettlement(PromiseUse use, PromiseSiteIndex index) {
    List<Occurrence> occurrences =
        index.occurrences.stream().filter(occurrence -> occurrence.use().equals(use)).toList();
    long lastNanos = 0;
    for (Occurrence occurrence : occurrences) {
      TracePoint settlement = occurrence.promise().settlement();
      if (settlement == null) {
        return AwaitRuleText.SOME_PENDING.toText();
      }
      lastNanos = Math.max(lastNanos, settlement.nanos());
    }
    return AwaitRuleText.LAST_SETTLED.withArguments(formatDuration(lastNanos), occurrences.size());
  }
}
