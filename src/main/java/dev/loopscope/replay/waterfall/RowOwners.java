package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.ReactionType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps jobs, trace points and promises to the rows that they belong to. A job with no row of its
 * own, such as a hidden job, belongs to the row that registered it.
 */
final class RowOwners {
  private final CausalHistory history;
  private final Map<Integer, RowNode> rowsByCardId = new HashMap<>();
  private final Map<Integer, RowNode> rowsByPromiseId = new HashMap<>();
  private final Map<Integer, Optional<RowNode>> settlersByPromiseId = new HashMap<>();
  private final Map<Integer, List<RowNode>> inputRowsByPromiseId = new HashMap<>();

  RowOwners(CausalHistory history) {
    this.history = history;
  }

  void assignCard(int cardId, @Nullable RowNode row) {
    if (row != null) {
      rowsByCardId.putIfAbsent(cardId, row);
    }
  }

  void assignPromise(int promiseId, RowNode row) {
    rowsByPromiseId.put(promiseId, row);
  }

  @Nullable RowNode findByCard(int cardId) {
    return rowsByCardId.get(cardId);
  }

  @Nullable RowNode findByPromise(int promiseId) {
    return rowsByPromiseId.get(promiseId);
  }

  /** Returns the row whose code runs at {@code point}. */
  @Nullable RowNode findByPoint(TracePoint point) {
    return point.asyncCallId() == 0
        ? findByCard(point.jobCardId())
        : findByPromise(point.asyncCallId());
  }

  /** Returns the row that settles {@code promiseId}, following adoptions and hidden jobs. */
  @Nullable RowNode findSettler(int promiseId) {
    var visitedIds = new HashSet<Integer>();
    RowNode settler = null;
    for (int id = promiseId; id != 0 && visitedIds.add(id); ) {
      Optional<RowNode> cachedSettler = settlersByPromiseId.get(id);
      settler = cachedSettler == null ? findByPromise(id) : cachedSettler.orElse(null);
      if (settler != null || cachedSettler != null) {
        break;
      }
      PromiseHistory promise = history.getPromise(id);
      TracePoint settlement = promise.settlement();
      id = promise.adoptedPromiseId();
      if (id == 0 && settlement != null) {
        id =
            history
                .findReaction(settlement.asyncCallId() == 0 ? settlement.jobCardId() : 0)
                .filter(reaction -> reaction.type() != ReactionType.AWAIT)
                .filter(reaction -> findByPromise(reaction.targetPromiseId()) == null)
                .map(Reaction::promiseId)
                .orElse(0);
        settler = id == 0 ? findByPoint(settlement) : null;
      }
    }
    for (int id : visitedIds) {
      settlersByPromiseId.put(id, Optional.ofNullable(settler));
    }
    return settler;
  }

  /** Returns the settlers of the inputs of a combinator, or the settler of any other promise. */
  List<RowNode> findAwaitedRows(int promiseId) {
    if (history.getPromise(promiseId).kind() != PromiseKind.COMBINATOR) {
      return Stream.ofNullable(findSettler(promiseId)).toList();
    }
    return inputRowsByPromiseId.computeIfAbsent(
        promiseId,
        id ->
            history.getReactionsFor(id).stream()
                .flatMap(input -> Stream.ofNullable(findSettler(input.promiseId())))
                .distinct()
                .toList());
  }
}
