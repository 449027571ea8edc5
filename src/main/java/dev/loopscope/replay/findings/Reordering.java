package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.HostOperation;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.SourceSpan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How the operations of two schedules of one snippet differ in order. Ids are specific to a run, so
 * a card or promise is identified by its call site and its occurrence index there.
 */
final class Reordering {
  private static final Set<String> FIRST_WINS_COMBINATORS = Set.of("Promise.race", "Promise.any");

  private final RunOrder order;
  private final RunOrder otherOrder;

  /** The operations from the first to the last that changes its position, in each run's order. */
  private final List<Identity> reordered;

  private final List<Identity> otherReordered;

  private record Identity(SourceSpan callSite, int occurrenceIndex) {}

  /** The order of one run. */
  static final class RunOrder {
    private final Map<Identity, HostOperation> operations;

    /** For each promise that the first of several events settles, the job that settled it. */
    private final Map<Identity, Identity> settlingJobs = new HashMap<>();

    RunOrder(Replay replay) {
      CausalHistory history = CausalHistory.of(replay);
      operations =
          indexByCallSite(history.getOperations(), operation -> operation.card().callSite());
      var identitiesByCardId = new HashMap<Integer, Identity>();
      indexByCallSite(
              Stream.concat(
                      history.getOperations().stream().map(HostOperation::card),
                      history.getReactions().stream().map(Reaction::card))
                  .toList(),
              Card::callSite)
          .forEach((identity, card) -> identitiesByCardId.put(card.id(), identity));
      indexByCallSite(history.getPromises(), promise -> promise.creation().span())
          .forEach(
              (identity, promise) -> {
                TracePoint settlement = promise.settlement();
                if (settlement != null && isSettledByFirstEvent(promise)) {
                  int cardId = settlement.jobCardId();
                  history
                      .findReaction(cardId)
                      .map(Reaction::card)
                      .or(() -> history.findOperation(cardId).map(HostOperation::card))
                      .map(card -> identitiesByCardId.get(card.id()))
                      .ifPresent(job -> settlingJobs.put(identity, job));
                }
              });
    }

    private static boolean isSettledByFirstEvent(PromiseHistory promise) {
      return promise.kind() == PromiseKind.CONSTRUCTOR
          || (promise.kind() == PromiseKind.COMBINATOR
              && (promise.state() == PromiseState.REJECTED
                  || FIRST_WINS_COMBINATORS.contains(promise.label())));
    }

    private static <T> Map<Identity, T> indexByCallSite(
        List<T> items, Function<T, SourceSpan> callSiteGetter) {
      var countsByCallSite = new HashMap<SourceSpan, Integer>();
      var itemsByIdentity = new LinkedHashMap<Identity, T>();
      for (T item : items) {
        SourceSpan callSite = callSiteGetter.apply(item);
        itemsByIdentity.put(
            new Identity(callSite, countsByCallSite.merge(callSite, 1, Integer::sum)), item);
      }
      return itemsByIdentity;
    }

    /** Returns the step at which the operation first ran, or {@code MAX_VALUE} if it did not. */
    private int getExecutionIndex(Identity identity) {
      HostOperation operation = operations.get(identity);
      return operation == null || operation.executions().isEmpty()
          ? Integer.MAX_VALUE
          : operation.executions().getFirst().startStepIndex();
    }

    private boolean isCancelled(Identity identity) {
      HostOperation operation = operations.get(identity);
      return operation != null && operation.removal() != null && operation.executions().isEmpty();
    }

    private List<Identity> sortByExecution(List<Identity> identities) {
      return identities.stream().sorted(Comparator.comparingInt(this::getExecutionIndex)).toList();
    }
  }

  Reordering(RunOrder order, RunOrder otherOrder) {
    this.order = order;
    this.otherOrder = otherOrder;
    List<Identity> common =
        order.operations.keySet().stream().filter(otherOrder.operations::containsKey).toList();
    List<Identity> sequence = order.sortByExecution(common);
    List<Identity> otherSequence = otherOrder.sortByExecution(common);
    int startIndex = 0;
    int endIndex = common.size();
    while (startIndex < endIndex
        && sequence.get(startIndex).equals(otherSequence.get(startIndex))) {
      startIndex++;
    }
    while (startIndex < endIndex
        && sequence.get(endIndex - 1).equals(otherSequence.get(endIndex - 1))) {
      endIndex--;
    }
    reordered = sequence.subList(startIndex, endIndex);
    otherReordered = otherSequence.subList(startIndex, endIndex);
  }

  /**
   * Returns whether the code asks which event comes first: another job settles a {@code
   * Promise.race} or a promise that several callbacks can resolve, or only one run cancels an
   * operation, as a timeout does.
   */
  boolean isDeliberate() {
    return order.settlingJobs.entrySet().stream()
            .anyMatch(
                entry ->
                    !otherOrder
                        .settlingJobs
                        .getOrDefault(entry.getKey(), entry.getValue())
                        .equals(entry.getValue()))
        || order.operations.keySet().stream()
            .filter(otherOrder.operations::containsKey)
            .anyMatch(identity -> order.isCancelled(identity) != otherOrder.isCancelled(identity));
  }

  /** Returns whether every reordered operation has started by each run's step index. */
  boolean isOverAt(int stepIndex, int otherStepIndex) {
    return stepIndex >= order.getExecutionIndex(reordered.getLast())
        && otherStepIndex >= otherOrder.getExecutionIndex(otherReordered.getLast());
  }

  /** Returns whether the operations have the same order in both runs. */
  boolean isEmpty() {
    return reordered.isEmpty();
  }

  /** Returns the first run's first reordered operation, preferring one that is not a timer. */
  Optional<HostOperation> findRacingOperation() {
    return reordered.stream()
        .map(order.operations::get)
        .filter(operation -> BugFinder.isUserCode(operation.card().callSite()))
        .min(Comparator.comparing(operation -> operation.card().kind() == Card.Kind.TIMER));
  }
}
