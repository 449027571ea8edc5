package dev.loopscope.replay.waterfall;

import static java.util.stream.Collectors.toSet;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.AsyncCall;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.ExecutionRange;
import dev.loopscope.replay.waterfall.RowOutcome.Status;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Derives outcomes from the console: an uncaught error, or the first line that a row printed. */
final class ConsoleOutcomes {
  private ConsoleOutcomes() {}

  private record CallExecution(AsyncCall call, ExecutionRange range) {}

  /** Sets the outcome of each row that threw, and of each that printed and has no result. */
  static void assignOutcomes(
      Replay replay, RowOwners owners, Map<Integer, RowNode> operationRowsByCardId) {
    CausalHistory history = CausalHistory.of(replay);
    // An unhandled rejection is already the outcome of the row whose promise was rejected.
    Set<Integer> rejectionStepIndices =
        history.getRejectionReports().stream()
            .map(report -> report.point().stepIndex())
            .collect(toSet());
    var upcomingExecutions = new ArrayDeque<>(listExecutions(history));
    var stacksByThreadId = new HashMap<Integer, Deque<CallExecution>>();
    for (ConsoleLine line : replay.getConsoleLines()) {
      while (!upcomingExecutions.isEmpty()
          && upcomingExecutions.getFirst().range().startStepIndex() <= line.stepIndex()) {
        CallExecution execution = upcomingExecutions.removeFirst();
        stacksByThreadId
            .computeIfAbsent(execution.call().start().threadId(), id -> new ArrayDeque<>())
            .push(execution);
      }
      Deque<CallExecution> stack =
          stacksByThreadId.computeIfAbsent(line.threadId(), id -> new ArrayDeque<>());
      while (!stack.isEmpty() && stack.getFirst().range().endStepIndex() <= line.stepIndex()) {
        stack.pop();
      }
      if (line.level().equals("uncaught")) {
        RowNode row = operationRowsByCardId.get(line.cardId());
        if (row != null && !rejectionStepIndices.contains(line.stepIndex())) {
          row.outcome = RowOutcome.of(Status.FAILED, line.text());
        }
        continue;
      }
      RowNode row =
          stack.isEmpty()
              ? owners.findByCard(line.cardId())
              : owners.findByPromise(stack.getFirst().call().id());
      if (row != null
          && row.outcome.equals(RowOutcome.of(Status.SUCCEEDED))
          && line.stepIndex() <= row.end.stepIndex()) {
        row.outcome = RowOutcome.of(Status.PRINTED, line.text());
      }
    }
  }

  private static List<CallExecution> listExecutions(CausalHistory history) {
    return history.getAsyncCalls().stream()
        .flatMap(call -> call.executions().stream().map(range -> new CallExecution(call, range)))
        .sorted(Comparator.comparingInt(execution -> execution.range().startStepIndex()))
        .toList();
  }
}
