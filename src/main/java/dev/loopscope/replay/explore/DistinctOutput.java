package dev.loopscope.replay.explore;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange.OutputPrinted;
import java.util.List;

/**
 * One console output of a snippet.
 *
 * @param schedule the schedule with the fewest flips among those found to print {@code lines}
 * @param runResult the result of that schedule
 */
public record DistinctOutput(List<OutputPrinted> lines, Schedule schedule, RunResult runResult) {
  /** Returns the console entries of {@code replay}, by which outputs are distinguished. */
  public static List<OutputPrinted> collectLines(Replay replay) {
    return replay.getConsoleLines().stream()
        .map(line -> new OutputPrinted(line.level(), line.text()))
        .toList();
  }
}
