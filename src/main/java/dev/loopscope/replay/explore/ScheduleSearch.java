package dev.loopscope.replay.explore;

import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange.RaceDetected;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A best-first search over the tree of a run's race decisions.
 *
 * <p>A flip can create or remove later races, so each schedule is recorded to find its own. Races
 * are numbered in the order in which they occur, and a child diverges from its parent only after
 * the race at which that parent diverged. Each schedule is thus recorded exactly once. Recordings
 * omit variables, and only the best replay is retained.
 */
public final class ScheduleSearch {
  private final Replay initialReplay;
  private final ScheduleRecorder recorder;
  private final SearchLimits limits;
  private final Function<Replay, Evaluation> evaluator;
  private final long startNanos = System.nanoTime();
  private final CompletableFuture<SearchResult> resultFuture = new CompletableFuture<>();
  private final Queue<SearchNode> openNodes =
      new PriorityQueue<>(
          Comparator.<SearchNode>comparingInt(node -> -node.score())
              .thenComparingInt(node -> node.flippedRaces().size())
              .thenComparingInt(node -> -node.untriedRaces().getLast().stepIndex()));
  private SearchResult bestResult;
  private int scheduleCount;

  /**
   * How closely a run matches the search goal.
   *
   * @param isMatch whether the run satisfies the goal, which ends the search
   * @param score higher for a run whose children should be recorded earlier
   * @param firstStepIndex the first step at which flipping a race could improve the score
   * @param lastStepIndex the last such step
   */
  public record Evaluation(boolean isMatch, int score, int firstStepIndex, int lastStepIndex) {
    public static final Evaluation UNREACHABLE = new Evaluation(false, -1, 0, -1);

    /** Returns the evaluation of a run that is no match, and all of whose races are relevant. */
    public static Evaluation ofScore(int score) {
      return new Evaluation(false, score, 0, Integer.MAX_VALUE);
    }
  }

  /**
   * The best-scoring run.
   *
   * @param flippedRaces the races at which it diverges from its ancestors, in order
   * @param isExhaustive whether it satisfies the goal or no schedule remained
   */
  public record SearchResult(
      Replay replay,
      Evaluation evaluation,
      List<IndexedChange<RaceDetected>> flippedRaces,
      boolean isExhaustive) {
    /** Returns the race at which this run diverges from the initial run. */
    public Optional<IndexedChange<RaceDetected>> findFirstFlippedRace() {
      return flippedRaces.stream().findFirst();
    }
  }

  /** A recorded schedule that has a child for each of {@code untriedRaces}. */
  private record SearchNode(
      Schedule schedule,
      int score,
      List<IndexedChange<RaceDetected>> flippedRaces,
      Deque<IndexedChange<RaceDetected>> untriedRaces) {}

  private ScheduleSearch(
      Replay replay,
      ScheduleRecorder recorder,
      SearchLimits limits,
      Function<Replay, Evaluation> evaluator) {
    initialReplay = replay;
    this.recorder = recorder;
    this.limits = limits;
    this.evaluator = evaluator;
    bestResult = new SearchResult(replay, evaluator.apply(replay), List.of(), true);
  }

  /**
   * Starts a search that passes {@code replay}, and then each other schedule, to {@code evaluator}.
   */
  public static ScheduleSearch startSearch(
      Replay replay,
      ScheduleRecorder recorder,
      SearchLimits limits,
      Function<Replay, Evaluation> evaluator) {
    var search = new ScheduleSearch(replay, recorder, limits, evaluator);
    search.addResult(search.bestResult);
    search.continueSearch();
    return search;
  }

  /** Starts a search that performs at most {@code maxRecordingCount} recordings. */
  public static ScheduleSearch startSearch(
      Replay replay,
      ScheduleRecorder recorder,
      int maxRecordingCount,
      Function<Replay, Evaluation> evaluator) {
    return startSearch(
        replay, recorder, SearchLimits.ofRecordingCount(replay, maxRecordingCount), evaluator);
  }

  /**
   * Returns a future of {@code mapper} applied to the search result. Cancelling it stops the
   * search.
   */
  public <T> CompletableFuture<T> mapResult(Function<SearchResult, T> mapper) {
    return composeResult(
        searchResult -> CompletableFuture.completedFuture(mapper.apply(searchResult)));
  }

  /** Like {@link #mapResult}, for a {@code mapper} that needs further recordings. */
  public <T> CompletableFuture<T> composeResult(
      Function<SearchResult, CompletableFuture<T>> mapper) {
    CompletableFuture<T> mappedFuture = resultFuture.thenCompose(mapper);
    var unused = mappedFuture.whenComplete((value, exception) -> resultFuture.cancel(false));
    return mappedFuture;
  }

  /** Records schedules in a loop, so that a synchronous recorder does not deepen the stack. */
  private void continueSearch() {
    while (!resultFuture.isDone()) {
      if (openNodes.isEmpty() || isLimitReached()) {
        resultFuture.complete(
            new SearchResult(
                bestResult.replay(),
                bestResult.evaluation(),
                bestResult.flippedRaces(),
                openNodes.isEmpty()));
        return;
      }
      CompletableFuture<Void> recording = recordNextSchedule().exceptionally(this::failSearch);
      if (!recording.isDone()) {
        var unused = recording.thenRun(this::continueSearch).exceptionally(this::failSearch);
        return;
      }
    }
  }

  private @Nullable Void failSearch(Throwable exception) {
    resultFuture.completeExceptionally(exception);
    return null;
  }

  private boolean isLimitReached() {
    return scheduleCount >= limits.maxScheduleCount()
        || Duration.ofNanos(System.nanoTime() - startNanos).compareTo(limits.maxDuration()) >= 0;
  }

  private CompletableFuture<Void> recordNextSchedule() {
    SearchNode parent = openNodes.remove();
    IndexedChange<RaceDetected> race = parent.untriedRaces().removeLast();
    if (!parent.untriedRaces().isEmpty()) {
      openNodes.add(parent);
    }
    var flippedRaces = Stream.concat(parent.flippedRaces().stream(), Stream.of(race)).toList();
    RecordingRequest request = initialReplay.getRequest();
    String source = parent.schedule().divergeAt(race.change()).applyTo(request.source());
    return recorder
        .recordSnippet(request.withVariant(source, initialReplay.getHostType()).withoutVariables())
        .thenAccept(
            replay ->
                addResult(new SearchResult(replay, evaluator.apply(replay), flippedRaces, true)));
  }

  private void addResult(SearchResult result) {
    scheduleCount++;
    Evaluation evaluation = result.evaluation();
    if (evaluation.isMatch()) {
      resultFuture.complete(result);
      return;
    }
    if (evaluation.score() > bestResult.evaluation().score()) {
      bestResult = result;
    }
    int divergenceNumber =
        result.flippedRaces().isEmpty() ? 0 : result.flippedRaces().getLast().change().raceNumber();
    Deque<IndexedChange<RaceDetected>> untriedRaces =
        result.replay().getRaces().stream()
            .filter(race -> race.change().raceNumber() > divergenceNumber)
            .filter(race -> race.stepIndex() >= evaluation.firstStepIndex())
            .filter(race -> race.stepIndex() <= evaluation.lastStepIndex())
            .collect(Collectors.toCollection(ArrayDeque::new));
    if (!untriedRaces.isEmpty()) {
      openNodes.add(
          new SearchNode(
              Schedule.of(result.replay()),
              evaluation.score(),
              result.flippedRaces(),
              untriedRaces));
    }
  }
}
