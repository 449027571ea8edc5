package dev.loopscope.replay;

import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * An index of the promises of a run. It stores only the indices of the steps that create or change
 * each promise, and reads all other data from those steps.
 */
record PromiseIndex(PackedEventIndex.View stepsByPromiseId, int promiseCount) {
  private static final int MAX_LISTED_WAITERS = 8;

  List<PromiseSnapshot> getPromisesAt(Replay replay, StepSnapshot snapshot) {
    int createdCount =
        BinarySearch.findPrefix(
                createLazyList(promiseCount, promiseId -> promiseId),
                promiseId -> getStepIndices(promiseId).getFirst(),
                snapshot.index())
            .size();
    return createLazyList(
        createdCount, promiseId -> createPromiseSnapshot(replay, promiseId, snapshot));
  }

  StepChange.PromiseCreated getCreationChange(Replay replay, int promiseId) {
    return findLastChange(
            replay.getStep(getStepIndices(promiseId).getFirst()),
            StepChange.PromiseCreated.class,
            creation -> creation.promiseId() == promiseId)
        .orElseThrow();
  }

  private PromiseSnapshot createPromiseSnapshot(
      Replay replay, int promiseId, StepSnapshot snapshot) {
    StepChange.PromiseCreated creation = getCreationChange(replay, promiseId);
    TraceStep latestStep =
        replay.getStep(
            BinarySearch.findPrefix(
                    getStepIndices(promiseId), stepIndex -> stepIndex, snapshot.index())
                .getLast());
    var latestChange =
        findLastChange(
            latestStep,
            StepChange.PromiseStateChanged.class,
            change -> change.promiseId() == promiseId);
    var waitersByThread =
        snapshot.threads().stream().map(thread -> thread.getWaiters(promiseId)).toList();
    var listedWaiters =
        waitersByThread.stream()
            .flatMap(Collection::stream)
            .limit(MAX_LISTED_WAITERS)
            .map(QueuedCard::card)
            .toList();
    return new PromiseSnapshot(
        promiseId,
        creation.label(),
        creation.callSite(),
        latestChange.map(StepChange.PromiseStateChanged::state).orElse(PromiseState.PENDING),
        latestChange.map(StepChange.PromiseStateChanged::value).orElse(""),
        listedWaiters,
        waitersByThread.stream().mapToInt(Collection::size).sum());
  }

  private List<Integer> getStepIndices(int promiseId) {
    return stepsByPromiseId.getEvents(promiseId, fieldReader -> fieldReader.applyAsInt(0));
  }

  private static <T> Optional<T> findLastChange(
      TraceStep step, Class<T> type, Predicate<T> predicate) {
    return step.changes().reversed().stream()
        .filter(type::isInstance)
        .map(type::cast)
        .filter(predicate)
        .findFirst();
  }

  /**
   * Returns a list whose items {@code itemFactory} computes on access from the promise ID, which is
   * the index plus 1.
   */
  private static <T> List<T> createLazyList(int size, IntFunction<T> itemFactory) {
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return itemFactory.apply(Objects.checkIndex(index, size) + 1);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }
}
