package dev.loopscope.replay;

import dev.loopscope.trace.TraceStep;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * The snapshots of a range of steps, in order. Each is derived from the previous one, which is much
 * cheaper than seeking to it.
 *
 * @param startIndex the zero-based index of the first step
 * @param endIndex the index after the last step
 */
public record SnapshotRange(Replay replay, int startIndex, int endIndex)
    implements Iterable<StepSnapshot> {
  @Override
  public Iterator<StepSnapshot> iterator() {
    var snapshotBuilder =
        new SnapshotBuilder(
            replay.getHostType(), startIndex == 0 ? null : replay.getSnapshot(startIndex - 1));
    return IntStream.range(startIndex, endIndex)
        .mapToObj(stepIndex -> applyStep(snapshotBuilder, stepIndex))
        .iterator();
  }

  private StepSnapshot applyStep(SnapshotBuilder snapshotBuilder, int stepIndex) {
    TraceStep step = replay.getStep(stepIndex);
    snapshotBuilder.apply(step, change -> {});
    return snapshotBuilder.buildSnapshot(stepIndex, step);
  }
}
