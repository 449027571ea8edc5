package dev.loopscope.replay.causality;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.Card;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;

/**
 * The causal history of a run. It is immutable, and any thread may read it. An id of 0 means none,
 * and every list is in order of creation.
 */
public final class CausalHistory {
  private final List<PromiseHistory> promises;
  private final List<AsyncCall> asyncCalls;
  private final List<Reaction> reactions;
  private final List<HostOperation> operations;
  private final List<RejectionReport> rejectionReports;

  private final Replay replay;
  private final IdIndex<Reaction> reactionsByPromiseId;
  private final IdIndex<Reaction> reactionsByTargetId;
  private final IdIndex<Reaction> reactionsByCardId;
  private final IdIndex<HostOperation> operationsByCardId;
  private final IdIndex<AsyncCall> asyncCallsById;

  private static final class WeakCache {
    private WeakReference<CausalHistory> reference = new WeakReference<>(null);

    synchronized CausalHistory getHistory(Replay replay) {
      CausalHistory history = reference.get();
      if (history == null) {
        history = new CausalHistory(replay);
        reference = new WeakReference<>(history);
      }
      return history;
    }
  }

  private CausalHistory(Replay replay) {
    this.replay = replay;
    var builder = new CausalHistoryBuilder(replay);
    replay.forEachStep(builder::addStep);
    builder.endExecutions();
    promises = builder.buildPromises();
    asyncCalls = builder.buildAsyncCalls();
    reactions = builder.buildReactions();
    operations = builder.buildOperations();

    rejectionReports = List.copyOf(builder.rejectionReports);
    reactionsByPromiseId = new IdIndex<>(reactions, Reaction::promiseId);
    reactionsByTargetId = new IdIndex<>(reactions, Reaction::targetPromiseId);
    reactionsByCardId = new IdIndex<>(reactions, reaction -> reaction.card().id());
    operationsByCardId = new IdIndex<>(operations, operation -> operation.card().id());
    asyncCallsById = new IdIndex<>(asyncCalls, AsyncCall::id);
  }

  /**
   * Returns the history of {@code replay}. Building it reads every step. It is as large as the
   * replay, so it is shared only while a caller references it.
   */
  public static CausalHistory of(Replay replay) {
    return replay
        .getOrCreateAnalysis(WeakCache.class, unused -> new WeakCache())
        .getHistory(replay);
  }

  public List<AsyncCall> getAsyncCalls() {
    return asyncCalls;
  }

  /** Returns the async call whose result is {@code promiseId}. */
  public Optional<AsyncCall> findAsyncCall(int promiseId) {
    return asyncCallsById.findValue(promiseId);
  }

  public List<PromiseHistory> getPromises() {
    return promises;
  }

  /** Returns the promise with {@code promiseId}, which ranges from 1 to the number of promises. */
  public PromiseHistory getPromise(int promiseId) {
    return promises.get(promiseId - 1);
  }

  public List<Reaction> getReactions() {
    return reactions;
  }

  /** Returns the reaction of {@code cardId}, which may be the successor of its first card. */
  public Optional<Reaction> findReaction(int cardId) {
    return findByCardOrParent(reactionsByCardId, cardId);
  }

  /** Returns the reactions that awaited or handled {@code promiseId}. */
  public List<Reaction> getReactionsOn(int promiseId) {
    return reactionsByPromiseId.getValues(promiseId);
  }

  /**
   * Returns the reactions on which {@code promiseId} depends: the awaits of an async call, the
   * reaction behind a {@code then} result, the inputs of a combinator, or an adoption.
   */
  public List<Reaction> getReactionsFor(int promiseId) {
    return reactionsByTargetId.getValues(promiseId);
  }

  public List<HostOperation> getOperations() {
    return operations;
  }

  /** Returns the operation of {@code cardId}, which may be one invocation of it. */
  public Optional<HostOperation> findOperation(int cardId) {
    return findByCardOrParent(operationsByCardId, cardId);
  }

  public List<RejectionReport> getRejectionReports() {
    return rejectionReports;
  }

  private <T> Optional<T> findByCardOrParent(IdIndex<T> valuesByCardId, int cardId) {
    int id = cardId;
    while (id != 0 && valuesByCardId.getValues(id).isEmpty()) {
      id = replay.findCard(id).map(Card::parentId).orElse(0);
    }
    return valuesByCardId.findValue(id);
  }
}
