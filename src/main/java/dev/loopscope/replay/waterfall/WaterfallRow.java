package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.Map;

/**
 * A script, an async call, a callback or a host operation.
 *
 * @param index the position in {@link Waterfall#rows}
 * @param parentIndex the index of the row that started it, or {@link #NONE}
 * @param descendantCount the number of rows nested under it, which directly follow it
 * @param label its name, such as {@code fetchUser(2)} or {@code setTimeout · 100 ms}
 * @param detail the name of its callback, or empty
 * @param span the call that started it
 * @param lifetime the range from its start to its outcome
 * @param subtreeEnd the latest end of this row and its descendants
 * @param ranges the disjoint, ordered ranges of each activity that it has
 * @param unawaited whether it settles a promise that nothing awaits or handles
 */
public record WaterfallRow(
    int index,
    int parentIndex,
    int depth,
    int descendantCount,
    LocalizableText label,
    LocalizableText detail,
    SourceSpan span,
    RunRange lifetime,
    RunPoint subtreeEnd,
    Map<Activity, List<RunRange>> ranges,
    List<PromiseWait> waits,
    RowOutcome outcome,
    boolean unawaited) {
  /** The index that refers to no row. */
  public static final int NONE = -1;

  public List<RunRange> getRanges(Activity activity) {
    return ranges.getOrDefault(activity, List.of());
  }

  public boolean hasStartedAt(int stepIndex) {
    return lifetime.start().stepIndex() <= stepIndex;
  }

  public boolean hasEndedAt(int stepIndex) {
    return lifetime.end().stepIndex() <= stepIndex;
  }

  public boolean isActiveAt(Activity activity, int stepIndex) {
    List<RunRange> startedRanges =
        BinarySearch.findPrefix(getRanges(activity), range -> range.start().stepIndex(), stepIndex);
    return !startedRanges.isEmpty() && stepIndex < startedRanges.getLast().end().stepIndex();
  }

  /** Returns the waits that have started at {@code stepIndex}. */
  public List<PromiseWait> getWaitsAt(int stepIndex) {
    return BinarySearch.findPrefix(waits, wait -> wait.start().stepIndex(), stepIndex);
  }
}
