package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row under construction, linked to other rows by reference because it has no index yet. */
final class RowNode {
  final LocalizableText label;
  final LocalizableText detail;
  final SourceSpan span;
  final TracePoint start;
  final List<RowNode> children = new ArrayList<>();
  final List<Wait> waits = new ArrayList<>();
  final Map<Activity, List<RunRange>> ranges = new EnumMap<>(Activity.class);

  @Nullable RowNode parent;
  RunPoint end;
  RowOutcome outcome = RowOutcome.of(RowOutcome.Status.SUCCEEDED);
  boolean unawaited;

  int index;
  int depth;
  int descendantCount;
  RunPoint subtreeEnd = RunPoint.START;

  /** The unindexed form of a {@link PromiseWait}. */
  record Wait(
      Reaction reaction, String promiseLabel, List<RowNode> awaitedRows, @Nullable RowNode waker) {}

  RowNode(LocalizableText label, LocalizableText detail, SourceSpan span, TracePoint start) {
    this.label = label;
    this.detail = detail;
    this.span = span;
    this.start = start;
    end = RunPoint.of(start);
  }

  /** Adds {@code range}, and extends {@code end} to include it. */
  void addRange(Activity activity, RunRange range) {
    if (activity == Activity.RUNNING || range.end().stepIndex() > range.start().stepIndex()) {
      ranges.computeIfAbsent(activity, key -> new ArrayList<>(1)).add(range);
    }
    end = RunPoint.getLater(end, range.end());
  }
}
