package dev.loopscope.replay.findings;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.findings.RunEffects.Effect;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a result that differs between two schedules, other than the order or its side effects. */
record ResultComparison(RunEffects effects, RunEffects otherEffects, Reordering reordering) {
  /** The error of a duration that is computed from two readings of a millisecond clock. */
  private static final double CLOCK_TOLERANCE_MILLIS = 2;

  enum Kind {
    /** Only the first run has an uncaught error. */
    ERROR,
    /** Only the other run has one. */
    OTHER_ERROR,
    VARIABLE,
    PAGE,
    LINE
  }

  /** {@code variableName} is empty unless {@code kind} is {@code VARIABLE}. */
  record Difference(Kind kind, String variableName, Effect effect, Effect otherEffect) {
    Difference(Kind kind, Effect effect, Effect otherEffect) {
      this(kind, "", effect, otherEffect);
    }

    String joinTexts() {
      return effect.text() + "\n" + otherEffect.text();
    }
  }

  Optional<Difference> findDifference() {
    if (reordering.isEmpty() || reordering.isDeliberate()) {
      return Optional.empty();
    }
    Optional<Effect> error = effects.findUncaughtError();
    Optional<Effect> otherError = otherEffects.findUncaughtError();
    if (error.isPresent() || otherError.isPresent()) {
      Effect effect = error.or(() -> otherError).orElseThrow();
      return Optional.of(
              new Difference(error.isPresent() ? Kind.ERROR : Kind.OTHER_ERROR, effect, effect))
          .filter(unused -> error.isPresent() != otherError.isPresent())
          .filter(unused -> !ResultTexts.reportsRace(effect.text().lines().findFirst().orElse("")));
    }
    List<Difference> lines = findChangedLines();
    List<Difference> variables = findChangedVariables();
    Optional<Difference> page = findChangedPageText();
    if (Stream.of(lines.stream(), variables.stream(), page.stream())
        .flatMap(differences -> differences)
        .anyMatch(this::reportsRace)) {
      return Optional.empty();
    }
    boolean keepsFirstValue = variables.stream().anyMatch(this::isAssignedOnce);
    return variables.stream()
        .filter(variable -> isOverwritten(variable) && isDifferentValue(variable))
        .findFirst()
        .or(() -> page.filter(difference -> !keepsFirstValue && isDifferentPage(difference)))
        .or(() -> lines.stream().filter(line -> isDifferentLine(line, keepsFirstValue)).findFirst())
        .or(this::findDifferentBranch);
  }

  /** Returns whether the name, or a changed part of the text, reports who won a race. */
  private boolean reportsRace(Difference difference) {
    return ResultTexts.reportsRace(
        difference.kind() == Kind.VARIABLE ? difference.variableName() : difference.joinTexts());
  }

  private List<Difference> findChangedVariables() {
    var differences = new ArrayList<Difference>();
    effects
        .getWritesByVariable()
        .forEach(
            (name, writes) -> {
              List<Effect> otherWrites = otherEffects.getWritesByVariable().get(name);
              if (otherWrites != null
                  && !writes.getLast().text().equals(otherWrites.getLast().text())) {
                differences.add(
                    new Difference(Kind.VARIABLE, name, writes.getLast(), otherWrites.getLast()));
              }
            });
    return differences;
  }

  /** Returns whether each run overwrites the final value of the other, so the last write wins. */
  private boolean isOverwritten(Difference variable) {
    return streamWrites(effects, variable).anyMatch(variable.otherEffect().text()::equals)
        && streamWrites(otherEffects, variable).anyMatch(variable.effect().text()::equals);
  }

  /** Returns whether the same code assigns it once in each run, as a guard for a winner does. */
  private boolean isAssignedOnce(Difference variable) {
    return streamWrites(effects, variable).count() == 1
        && streamWrites(otherEffects, variable).count() == 1
        && !reordering.isOverAt(variable.effect().stepIndex(), variable.otherEffect().stepIndex());
  }

  /** Streams the values of {@code variable} after its initial one. */
  private static Stream<String> streamWrites(RunEffects runEffects, Difference variable) {
    return runEffects
        .getWritesByVariable()
        .getOrDefault(variable.variableName(), List.of())
        .stream()
        .skip(1)
        .map(Effect::text);
  }

  private boolean differsOnlyInDurations(String text, String otherText) {
    double[] numbers = ResultTexts.findNumbers(text);
    double[] otherNumbers = ResultTexts.findNumbers(otherText);
    return numbers.length == otherNumbers.length
        && IntStream.range(0, numbers.length)
            .filter(index -> numbers[index] != otherNumbers[index])
            .allMatch(
                index ->
                    Math.max(numbers[index], otherNumbers[index]) > 2 * CLOCK_TOLERANCE_MILLIS
                        && effects.isOperationDuration(numbers[index])
                        && otherEffects.isOperationDuration(otherNumbers[index]));
  }

  private Optional<Difference> findChangedPageText() {
    Optional<Effect> text = findExclusiveText(effects, otherEffects);
    Optional<Effect> otherText = findExclusiveText(otherEffects, effects);
    return text.flatMap(effect -> otherText.map(other -> new Difference(Kind.PAGE, effect, other)));
  }

  private static Optional<Effect> findExclusiveText(RunEffects owner, RunEffects other) {
    Set<String> otherTexts =
        other.getPageTexts().stream().map(Effect::text).collect(Collectors.toSet());
    return owner.getPageTexts().stream()
        .filter(effect -> !otherTexts.contains(effect.text()))
        .findFirst();
  }

  private boolean isDifferentPage(Difference page) {
    return isDifferentValue(page)
        && reordering.isOverAt(page.effect().stepIndex(), page.otherEffect().stepIndex())
        && !ResultTexts.isPermutation(joinPageText(effects), joinPageText(otherEffects));
  }

  private static String joinPageText(RunEffects runEffects) {
    return runEffects.getPageTexts().stream().map(Effect::text).collect(Collectors.joining("\n"));
  }

  /** Returns the statements that print once in each run, with different texts. */
  private List<Difference> findChangedLines() {
    Map<SourceSpan, List<ConsoleLine>> otherLinesBySpan = otherEffects.groupLinesByStatement();
    var differences = new ArrayList<Difference>();
    effects
        .groupLinesByStatement()
        .forEach(
            (span, lines) -> {
              List<ConsoleLine> otherLines = otherLinesBySpan.getOrDefault(span, List.of());
              if (lines.size() == 1
                  && otherLines.size() == 1
                  && !lines.getFirst().text().equals(otherLines.getFirst().text())) {
                differences.add(
                    new Difference(
                        Kind.LINE, Effect.of(lines.getFirst()), Effect.of(otherLines.getFirst())));
              }
            });
    return differences;
  }

  /**
   * A line that is printed while the race is undecided reports progress, unless it lacks a value.
   */
  private boolean isDifferentLine(Difference line, boolean keepsFirstValue) {
    String text = line.effect().text();
    String otherText = line.otherEffect().text();
    if (ResultTexts.hasMissingValue(text) != ResultTexts.hasMissingValue(otherText)) {
      return true;
    }
    return !keepsFirstValue
        && !ResultTexts.mentionsOrder(line.joinTexts())
        && reordering.isOverAt(line.effect().stepIndex(), line.otherEffect().stepIndex())
        && isDifferentValue(line)
        && (ResultTexts.differInWords(text, otherText)
            || !ResultTexts.isPermutation(
                effects.joinConsoleText(), otherEffects.joinConsoleText()));
  }

  /**
   * A different number counts only if both runs execute the same statements, since otherwise it may
   * count them, and if it is no measurement.
   */
  private boolean isDifferentValue(Difference difference) {
    String text = difference.effect().text();
    String otherText = difference.otherEffect().text();
    if (ResultTexts.differInWords(text, otherText)) {
      return true;
    }
    double numberDifference = ResultTexts.subtractNumbers(text, otherText);
    double millisDifference =
        (effects.getTimeNanos(difference.effect())
                - otherEffects.getTimeNanos(difference.otherEffect()))
            / (double) UnitConversions.NANOS_PER_MILLISECOND;
    boolean followsClock =
        Math.abs(millisDifference) > CLOCK_TOLERANCE_MILLIS
            && Math.abs(numberDifference - millisDifference) <= CLOCK_TOLERANCE_MILLIS;
    return numberDifference != 0
        && !followsClock
        && !differsOnlyInDurations(text, otherText)
        && !ResultTexts.isPermutation(text, otherText)
        && !ResultTexts.mentionsMeasurement(difference.variableName() + " " + text)
        && effects.hasSameStatements(otherEffects);
  }

  /** Finds a line in each run whose statement the other run never reaches. */
  private Optional<Difference> findDifferentBranch() {
    List<ConsoleLine> lines = findExclusiveLines(effects, otherEffects);
    List<ConsoleLine> otherLines = findExclusiveLines(otherEffects, effects);
    if (lines.isEmpty() || otherLines.isEmpty()) {
      return Optional.empty();
    }
    ConsoleLine line = lines.getLast();
    ConsoleLine otherLine = otherLines.getLast();
    boolean isResult =
        line.level().equals("error") != otherLine.level().equals("error")
            || reordering.isOverAt(line.stepIndex(), otherLine.stepIndex());
    return isResult
            && ResultTexts.differInWords(line.text(), otherLine.text())
            && Stream.concat(lines.stream(), otherLines.stream())
                .noneMatch(exclusiveLine -> ResultTexts.mentionsOrder(exclusiveLine.text()))
        ? Optional.of(new Difference(Kind.LINE, Effect.of(line), Effect.of(otherLine)))
        : Optional.empty();
  }

  private static List<ConsoleLine> findExclusiveLines(RunEffects owner, RunEffects other) {
    Map<SourceSpan, List<ConsoleLine>> linesBySpan = owner.groupLinesByStatement();
    linesBySpan.keySet().removeAll(other.groupLinesByStatement().keySet());
    return linesBySpan.values().stream().map(List::getLast).toList();
  }
}
