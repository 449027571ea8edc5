package dev.loopscope.replay.explore;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.Exploration.Status;
import dev.loopscope.replay.explore.ScheduleSearch.Evaluation;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange.OutputPrinted;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Collects the distinct outputs of all schedules of a snippet. */
public final class OutputExplorer {
  private final SearchLimits limits;
  private final Consumer<Exploration> progressListener;
  private final Map<List<OutputPrinted>, DistinctOutput> outputsByLines = new LinkedHashMap<>();

  /** Shares equal lines between outputs, which mostly differ only in their order. */
  private final Map<OutputPrinted, OutputPrinted> internedLines = new HashMap<>();

  private int scheduleCount;
  private boolean hasTruncatedRun;

  private OutputExplorer(SearchLimits limits, Consumer<Exploration> progressListener) {
    this.limits = limits;
    this.progressListener = progressListener;
  }

  /**
   * Searches from the ended run {@code replay}, and calls {@code progressListener} after each
   * schedule. Cancelling the returned future stops the search.
   */
  public static CompletableFuture<Exploration> exploreOutputs(
      Replay replay,
      ScheduleRecorder recorder,
      SearchLimits limits,
      Consumer<Exploration> progressListener) {
    var explorer = new OutputExplorer(limits, progressListener);
    return ScheduleSearch.startSearch(replay, recorder, limits, explorer::addRun)
        .mapResult(result -> explorer.createExploration(explorer.getStatus(result.isExhaustive())));
  }

  /** Scores a run with a new output higher, since its children more often have new ones too. */
  private Evaluation addRun(Replay replay) {
    RunResult runResult = requireNonNull(replay.getRunResult());
    scheduleCount++;
    hasTruncatedRun |=
        runResult.outcome() != RunResult.Outcome.FINISHED
            && runResult.outcome() != RunResult.Outcome.CRASHED;
    List<OutputPrinted> lines =
        DistinctOutput.collectLines(replay).stream()
            .map(line -> internedLines.computeIfAbsent(line, newLine -> newLine))
            .toList();
    var schedule = Schedule.of(replay);
    DistinctOutput knownOutput = outputsByLines.get(lines);
    if (knownOutput == null
        || schedule.flippedNumbers().size() < knownOutput.schedule().flippedNumbers().size()) {
      outputsByLines.put(lines, new DistinctOutput(lines, schedule, runResult));
    }
    progressListener.accept(createExploration(Status.RUNNING));
    return Evaluation.ofScore(knownOutput == null ? 1 : 0);
  }

  private Status getStatus(boolean isExhaustive) {
    if (isExhaustive) {
      return hasTruncatedRun ? Status.TRUNCATED_RUN : Status.COMPLETE;
    }
    return scheduleCount >= limits.maxScheduleCount() ? Status.SCHEDULE_LIMIT : Status.TIME_LIMIT;
  }

  private Exploration createExploration(Status status) {
    return new Exploration(List.copyOf(outputsByLines.values()), scheduleCount, status, limits);
  }
}
