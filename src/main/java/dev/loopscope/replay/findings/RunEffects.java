package dev.loopscope.replay.findings;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.trace.VariableScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run leaves behind: its top-level variables, its page text and its console lines. */
final class RunEffects {
  private final Replay replay;
  private final Map<String, List<Effect>> writesByVariable = new LinkedHashMap<>();
  private final Map<SourceSpan, Integer> stepCountsByStatement = new HashMap<>();
  private final Set<String> topLevelNames = new HashSet<>();
  private List<Effect> pageTexts = List.of();

  /** A {@code text} that the statement at {@code span} printed or stored. */
  record Effect(String text, SourceSpan span, int stepIndex) {
    static Effect of(ConsoleLine line) {
      return new Effect(line.text(), line.span(), line.stepIndex());
    }
  }

  RunEffects(Replay replay) {
    this.replay = replay;
    // A callback whose body is an expression has no statement step.
    replay.getJobExecutions().stream()
        .map(job -> job.card().callSite())
        .filter(SourceSpan::exists)
        .forEach(callSite -> stepCountsByStatement.merge(callSite, 1, Integer::sum));
    boolean hasAllVariables =
        replay.getRequest().hasVariablesAt(0)
            && replay.getRequest().hasVariablesAt(replay.getStepCount() - 1);
    // A step with no span reports what the code at the previous span has changed.
    SourceSpan span = SourceSpan.NONE;
    for (int stepIndex = 0; stepIndex < replay.getStepCount(); stepIndex++) {
      TraceStep step = replay.getStep(stepIndex);
      if (step.threadId() != 0) {
        continue;
      }
      if (step.span().exists()) {
        span = step.span();
        if (step.changes().stream().allMatch(RunEffects::isStatementEffect)) {
          stepCountsByStatement.merge(span, 1, Integer::sum);
        }
      }
      for (StepChange change : step.changes()) {
        if (change instanceof StepChange.ScopesChanged scopes && hasAllVariables) {
          addWrites(scopes.scopes(), span, stepIndex);
        } else if (change instanceof StepChange.PageChanged page) {
          updatePageTexts(page.body(), span, stepIndex);
        }
      }
    }
  }

  /**
   * A function sees the top level of a module as its outermost closure scope, which has the name of
   * the file.
   */
  private void addWrites(List<VariableScope> scopes, SourceSpan span, int stepIndex) {
    if (scopes.isEmpty()) {
      return;
    }
    VariableScope scope = scopes.getLast();
    List<String> names = scope.variables().stream().map(VariableScope.Variable::name).toList();
    if (scope.kind() == VariableScope.Kind.GLOBAL) {
      topLevelNames.addAll(names);
    } else if (scope.kind() != VariableScope.Kind.CLOSURE
        || !scope.name().equals(replay.getRequest().toBaseName())
        || !topLevelNames.containsAll(names)) {
      return;
    }
    for (VariableScope.Variable variable : scope.variables()) {
      String value = variable.value();
      if (value != null) {
        List<Effect> writes =
            writesByVariable.computeIfAbsent(variable.name(), unused -> new ArrayList<>());
        if (writes.isEmpty() || !writes.getLast().text().equals(value)) {
          writes.add(new Effect(value, span, stepIndex));
        }
      }
    }
  }

  private static boolean isStatementEffect(StepChange change) {
    return change instanceof StepChange.ScopesChanged || change instanceof StepChange.PageChanged;
  }

  private void updatePageTexts(DomSnapshotNode body, SourceSpan span, int stepIndex) {
    var effectsByText = new HashMap<String, Effect>();
    pageTexts.forEach(effect -> effectsByText.put(effect.text(), effect));
    pageTexts =
        streamTexts(body)
            .map(text -> effectsByText.getOrDefault(text, new Effect(text, span, stepIndex)))
            .toList();
  }

  private static Stream<String> streamTexts(DomSnapshotNode node) {
    return Stream.concat(
        Stream.of(node.text().strip()).filter(text -> !text.isEmpty()),
        node.children().stream().flatMap(RunEffects::streamTexts));
  }

  /** Returns the successive values of each top-level variable, if the run recorded them all. */
  Map<String, List<Effect>> getWritesByVariable() {
    return writesByVariable;
  }

  /** Returns the texts of the final page, in document order. */
  List<Effect> getPageTexts() {
    return pageTexts;
  }

  /** Returns the console lines by the statement that printed them, in order of first output. */
  Map<SourceSpan, List<ConsoleLine>> groupLinesByStatement() {
    return replay.getConsoleLines().stream()
        .collect(Collectors.groupingBy(ConsoleLine::span, LinkedHashMap::new, Collectors.toList()));
  }

  Optional<Effect> findUncaughtError() {
    return replay.getConsoleLines().stream()
        .filter(line -> line.level().equals("uncaught"))
        .findFirst()
        .map(
            line ->
                new Effect(
                    line.text(),
                    line.span().exists()
                        ? line.span()
                        : requireNonNull(replay.getRunResult()).span(),
                    line.stepIndex()));
  }

  String joinConsoleText() {
    return replay.getConsoleLines().stream()
        .map(ConsoleLine::text)
        .collect(Collectors.joining("\n"));
  }

  /** Returns whether an operation took about {@code millis}, or ran that long after the start. */
  boolean isOperationDuration(double millis) {
    return CausalHistory.of(replay).getOperations().stream()
        .filter(operation -> !operation.executions().isEmpty())
        .flatMap(
            operation -> {
              long endNanos = operation.executions().getFirst().startNanos();
              return Stream.of(endNanos, endNanos - operation.start().nanos());
            })
        .anyMatch(
            nanos ->
                Math.abs(nanos / (double) UnitConversions.NANOS_PER_MILLISECOND - millis) <= 1);
  }

  long getTimeNanos(Effect effect) {
    return replay.getStep(effect.stepIndex()).timeNanos();
  }

  /** Returns whether {@code other} executed each statement as often as this run did. */
  boolean hasSameStatements(RunEffects other) {
    return stepCountsByStatement.equals(other.stepCountsByStatement);
  }
}
