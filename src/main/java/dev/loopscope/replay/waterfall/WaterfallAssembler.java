package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;

/** Orders linked rows depth-first and converts them to an immutable {@link Waterfall}. */
final class WaterfallAssembler {
  /** Below this duration, the cost of starting tasks dominates the time that the snippet waits. */
  private static final long MIN_TIMED_NANOS = 5 * UnitConversions.NANOS_PER_MILLISECOND;

  /** Many waits can share the row list of one combinator, which is converted only once. */
  private final IdentityHashMap<List<RowNode>, List<Integer>> indicesByRowList =
      new IdentityHashMap<>();

  private WaterfallAssembler() {}

  /** Assembles {@code nodes}, which are in start order with each parent before its children. */
  static Waterfall assembleWaterfall(Replay replay, List<RowNode> nodes) {
    List<RowNode> orderedNodes = orderDepthFirst(nodes);
    for (RowNode node : orderedNodes.reversed()) {
      node.subtreeEnd = RunPoint.getLater(node.subtreeEnd, node.end);
      if (node.parent != null) {
        node.parent.descendantCount += node.descendantCount + 1;
        node.parent.subtreeEnd = RunPoint.getLater(node.parent.subtreeEnd, node.subtreeEnd);
      }
    }
    List<WaterfallRow> rows =
        orderedNodes.stream().map(new WaterfallAssembler()::createRow).toList();
    var activities = EnumSet.noneOf(Activity.class);
    var end = RunPoint.START;
    for (WaterfallRow row : rows) {
      activities.addAll(row.ranges().keySet());
      RunPoint rowEnd = row.lifetime().end();
      end =
          new RunPoint(
              Math.max(end.stepIndex(), rowEnd.stepIndex()), Math.max(end.nanos(), rowEnd.nanos()));
    }
    return new Waterfall(
        replay,
        rows,
        end,
        rows.stream().noneMatch(WaterfallAssembler::takesTime),
        Collections.unmodifiableSet(activities),
        rows.stream().anyMatch(WaterfallRow::unawaited),
        rows.stream().mapToInt(WaterfallRow::depth).max().orElse(0),
        listActivations(rows));
  }

  /** A pending row does not count its end, which is merely the last step. */
  private static boolean takesTime(WaterfallRow row) {
    RunPoint lastEvent =
        row.outcome().status() == RowOutcome.Status.PENDING
            ? row.getRanges(Activity.RUNNING).stream()
                .map(RunRange::end)
                .reduce(row.lifetime().start(), RunPoint::getLater)
            : row.lifetime().end();
    return lastEvent.nanos() >= MIN_TIMED_NANOS;
  }

  /** Uses an explicit stack, because a recursive timer nests as deeply as the run is long. */
  private static List<RowNode> orderDepthFirst(List<RowNode> nodes) {
    var stack = new ArrayDeque<RowNode>();
    for (RowNode node : nodes) {
      if (node.parent == null) {
        stack.addLast(node);
      } else {
        node.depth = node.parent.depth + 1;
        node.parent.children.add(node);
      }
    }
    var orderedNodes = new ArrayList<RowNode>(nodes.size());
    while (!stack.isEmpty()) {
      RowNode node = stack.pop();
      node.index = orderedNodes.size();
      orderedNodes.add(node);
      node.children.reversed().forEach(stack::push);
    }
    return orderedNodes;
  }

  private WaterfallRow createRow(RowNode node) {
    node.ranges.replaceAll(
        (activity, ranges) ->
            ranges.size() == 1
                ? List.of(ranges.getFirst())
                : ranges.stream()
                    .sorted(Comparator.comparingInt(range -> range.start().stepIndex()))
                    .toList());
    return new WaterfallRow(
        node.index,
        node.parent == null ? WaterfallRow.NONE : node.parent.index,
        node.depth,
        node.descendantCount,
        node.label,
        node.detail,
        node.span,
        new RunRange(RunPoint.of(node.start), node.end),
        node.subtreeEnd,
        Collections.unmodifiableMap(node.ranges),
        node.waits.isEmpty() ? List.of() : node.waits.stream().map(this::createWait).toList(),
        node.outcome,
        node.unawaited);
  }

  private PromiseWait createWait(RowNode.Wait wait) {
    TracePoint wakeUp = wait.reaction().wakeUp();
    RowNode waker = wait.waker();
    List<RowNode> awaitedRows = wait.awaitedRows();
    return new PromiseWait(
        wait.promiseLabel(),
        wait.reaction().card().getDisplaySpan(),
        RunPoint.of(wait.reaction().registration()),
        wakeUp == null ? null : RunPoint.of(wakeUp),
        awaitedRows.size() > 1
            ? indicesByRowList.computeIfAbsent(awaitedRows, WaterfallAssembler::getIndices)
            : getIndices(awaitedRows),
        waker == null ? WaterfallRow.NONE : waker.index);
  }

  private static List<Integer> getIndices(List<RowNode> nodes) {
    return nodes.stream().map(node -> node.index).sorted().toList();
  }

  private static List<Waterfall.Activation> listActivations(List<WaterfallRow> rows) {
    var activations = new ArrayList<Waterfall.Activation>();
    for (WaterfallRow row : rows) {
      activations.add(new Waterfall.Activation(row.lifetime().start().stepIndex(), row.index()));
      for (RunRange range : row.getRanges(Activity.RUNNING)) {
        activations.add(new Waterfall.Activation(range.start().stepIndex(), row.index()));
      }
    }
    activations.sort(Comparator.comparingInt(Waterfall.Activation::stepIndex));
    return Collections.unmodifiableList(activations);
  }
}
