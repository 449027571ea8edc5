package dev.loopscope.replay.findings;

import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The promises that stuck reactions depend on, traversed down to their roots and cycles. */
final class WaitGraph {
  /** Bounds the work for each root, of which a long chain of waits can have many. */
  private static final int MAX_PATH_LENGTH = 12;

  private final Replay replay;
  private final CausalHistory history;
  private final Set<Integer> visitedPromiseIds = new HashSet<>();
  private final Map<SourceSpan, List<Root>> rootsBySite = new LinkedHashMap<>();
  private final List<List<Reaction>> cycles = new ArrayList<>();

  /**
   * A pending promise that waits for no other.
   *
   * @param waits the reaction on {@code promise}, then the one on the promise that it settles, and
   *     so on
   */
  record Root(PromiseHistory promise, List<Reaction> waits) {
    /** Returns the last of the {@code waits} that is an {@code await}, or else the last. */
    Reaction getOutermostCall() {
      return waits.reversed().stream()
          .filter(wait -> wait.type() == ReactionType.AWAIT)
          .findFirst()
          .orElse(waits.getLast());
    }
  }

  WaitGraph(Replay replay, CausalHistory history, List<Reaction> stuckReactions) {
    this.replay = replay;
    this.history = history;
    var awaitedIds = new HashSet<Integer>();
    stuckReactions.forEach(reaction -> awaitedIds.add(reaction.promiseId()));
    // The outermost waits go first, so that each root has its whole path.
    stuckReactions.stream()
        .filter(reaction -> !awaitedIds.contains(reaction.targetPromiseId()))
        .forEach(this::visitDependencies);
    stuckReactions.forEach(this::visitDependencies);
  }

  /** Returns the roots, grouped by the code that created them. */
  Collection<List<Root>> getRootsBySite() {
    return rootsBySite.values();
  }

  /**
   * Returns the reactions of each cycle, in which each waits for the promise that the next settles.
   */
  List<List<Reaction>> getCycles() {
    return cycles;
  }

  /** Searches depth first, with an explicit stack because a chain can be very long. */
  private void visitDependencies(Reaction start) {
    var path = new ArrayList<Reaction>();
    var pathIndexesByPromiseId = new HashMap<Integer, Integer>();
    var iterators = new ArrayDeque<Iterator<Reaction>>();
    iterators.push(List.of(start).iterator());
    while (!iterators.isEmpty()) {
      if (!iterators.getFirst().hasNext()) {
        iterators.pop();
        if (!path.isEmpty()) {
          pathIndexesByPromiseId.remove(path.removeLast().promiseId());
        }
        continue;
      }
      Reaction wait = iterators.getFirst().next();
      Integer cycleIndex = pathIndexesByPromiseId.get(wait.promiseId());
      if (cycleIndex != null) {
        var cycle =
            new ArrayList<>(
                path.subList(cycleIndex + 1, Math.min(path.size(), cycleIndex + MAX_PATH_LENGTH)));
        cycle.add(wait);
        cycles.add(cycle);
      } else if (visitedPromiseIds.add(wait.promiseId())) {
        pathIndexesByPromiseId.put(wait.promiseId(), path.size());
        path.add(wait);
        List<Reaction> dependencies = getPendingWaits(wait.promiseId());
        if (dependencies.isEmpty()) {
          addRoot(history.getPromise(wait.promiseId()), path);
        }
        iterators.push(dependencies.iterator());
      }
    }
  }

  private List<Reaction> getPendingWaits(int promiseId) {
    return history.getReactionsFor(promiseId).stream()
        .filter(reaction -> reaction.wakeUp() == null && reaction.promiseId() != 0)
        .toList();
  }

  private void addRoot(PromiseHistory promise, List<Reaction> path) {
    rootsBySite
        .computeIfAbsent(promise.creation().span(), unused -> new ArrayList<>())
        .add(new Root(promise, path.reversed().stream().limit(MAX_PATH_LENGTH).toList()));
  }

  /**
   * Returns the waits of the calls that got through the function that created {@code roots}, such
   * as a mutex's {@code acquire}, and now wait in it. The result is empty unless there are several.
   */
  List<Reaction> findLockHolders(List<Root> roots) {
    PromiseHistory firstPromise = roots.getFirst().promise();
    if (roots.size() < 2 || firstPromise.kind() != PromiseKind.CONSTRUCTOR) {
      return List.of();
    }
    SourceSpan siteSpan = firstPromise.creation().span();
    SourceSpan functionSpan =
        replay.getSnapshot(firstPromise.creation().stepIndex()).getMainThread().frames().stream()
            .map(FrameSnapshot::card)
            .filter(card -> card.kind() == Card.Kind.FUNCTION)
            .map(Card::sourceSpan)
            .filter(span -> containsStart(span, siteSpan))
            .findFirst()
            .orElse(SourceSpan.NONE);
    var isHolderByCallId = new HashMap<Integer, Boolean>();
    List<Reaction> holders =
        roots.stream()
            .flatMap(
                root ->
                    root.waits().stream()
                        .filter(wait -> wait.type() == ReactionType.AWAIT)
                        .filter(
                            wait ->
                                isHolderByCallId.computeIfAbsent(
                                    wait.targetPromiseId(),
                                    callId -> hasPassed(callId, wait, functionSpan)))
                        .limit(1))
            .distinct()
            .toList();
    return holders.size() < 2 ? List.of() : holders;
  }

  /**
   * Returns whether {@code callId} completed an await, on another line than {@code wait}, of a
   * promise from the function at {@code functionSpan}.
   */
  private boolean hasPassed(int callId, Reaction wait, SourceSpan functionSpan) {
    return callId != 0
        && history.getReactionsFor(callId).stream()
            .filter(reaction -> reaction.wakeUp() != null && reaction.promiseId() != 0)
            .filter(reaction -> !reaction.card().callSite().equals(wait.card().callSite()))
            .map(Reaction::promiseId)
            .anyMatch(
                promiseId ->
                    containsStart(functionSpan, history.getPromise(promiseId).creation().span())
                        || history
                            .findAsyncCall(promiseId)
                            .filter(call -> call.functionSpan().equals(functionSpan))
                            .isPresent());
  }

  private static boolean containsStart(SourceSpan outer, SourceSpan inner) {
    return outer.file().equals(inner.file())
        && outer.start() <= inner.start()
        && inner.start() < outer.end();
  }
}
