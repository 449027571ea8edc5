package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.Replay;
import java.util.List;
import java.util.Set;

/**
 * The rows of a run. It is immutable, and any thread may read it.
 *
 * @param rows the rows in depth-first order; siblings are in start order
 * @param end the latest end of any row
 * @param instantaneous whether the rows take too little virtual time for a time axis to be useful
 * @param activities the activities that any row has
 * @param activations each start or resumption of a row, ordered by step
 */
public record Waterfall(
    Replay replay,
    List<WaterfallRow> rows,
    RunPoint end,
    boolean instantaneous,
    Set<Activity> activities,
    boolean hasUnawaitedRow,
    int maxDepth,
    List<Activation> activations) {
  /** The row at {@code rowIndex} starts or enters the call stack at {@code stepIndex}. */
  public record Activation(int stepIndex, int rowIndex) {}

  /**
   * Returns the waterfall of {@code replay}. The first call builds it, in time linear in the steps.
   */
  public static Waterfall of(Replay replay) {
    return replay.getOrCreateAnalysis(
        Waterfall.class,
        unused -> WaterfallAssembler.assembleWaterfall(replay, RowCollector.collectRows(replay)));
  }

  /** Returns the index of the row that last started or resumed at or before {@code stepIndex}. */
  public int findActiveRowIndex(int stepIndex) {
    List<Activation> prefix =
        BinarySearch.findPrefix(activations, Activation::stepIndex, stepIndex);
    return prefix.isEmpty() ? 0 : prefix.getLast().rowIndex();
  }

  /** Returns the index of the last step at or before the virtual time {@code nanos}, or 0. */
  public int findStepIndex(long nanos) {
    int low = 0;
    int high = replay.getStepCount() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (replay.getStep(middle).timeNanos() <= nanos) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
