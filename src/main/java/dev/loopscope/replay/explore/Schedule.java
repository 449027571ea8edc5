package dev.loopscope.replay.explore;

import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.ExploreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange.RaceDetected;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One outcome for each race of a run.
 *
 * @param flippedNumbers the numbers of the flipped races, in ascending order
 */
public record Schedule(List<Integer> flippedNumbers) {
  private static final String DIRECTIVE_NAME = "flip";

  public static Schedule of(Replay replay) {
    return new Schedule(
        replay.getRaces().stream()
            .map(IndexedChange::change)
            .filter(RaceDetected::flipped)
            .map(RaceDetected::raceNumber)
            .sorted()
            .toList());
  }

  /** Returns whether two runs differ in nothing but their schedules. */
  public static boolean isSameProgram(Replay first, Replay second) {
    var unflipped = new Schedule(List.of());
    return first.getHostType() == second.getHostType()
        && first.getRequest().fileName().equals(second.getRequest().fileName())
        && Set.copyOf(first.getLoadedSources()).equals(Set.copyOf(second.getLoadedSources()))
        && unflipped
            .applyTo(first.getRequest().source())
            .stripTrailing()
            .equals(unflipped.applyTo(second.getRequest().source()).stripTrailing());
  }

  /**
   * Returns the schedule that equals this one before {@code race}, and decides {@code race} the
   * other way. Later flips are dropped, because their numbers then denote other races.
   */
  Schedule divergeAt(RaceDetected race) {
    return new Schedule(
        Stream.concat(
                flippedNumbers.stream().filter(number -> number < race.raceNumber()),
                race.flipped() ? Stream.empty() : Stream.of(race.raceNumber()))
            .toList());
  }

  /** Returns the directives that select this schedule, such as {@code flip 2}. */
  public List<String> toDirectives() {
    return flippedNumbers.stream().map(number -> DIRECTIVE_NAME + " " + number).toList();
  }

  /**
   * Returns {@code source} with this schedule's directives instead of its own. A directive that
   * precedes other text is replaced by spaces, so that all schedules have the same spans.
   */
  public String applyTo(String source) {
    var text = new StringBuilder(source);
    for (Directive directive : Directive.parseAll(source).reversed()) {
      SourceSpan span = directive.span();
      if (!directive.name().equals(DIRECTIVE_NAME)) {
        continue;
      }
      if (text.substring(span.end()).isBlank()) {
        text.setLength(span.start());
      } else {
        text.replace(span.start(), span.end(), " ".repeat(span.end() - span.start()));
      }
    }
    String result = text.toString();
    for (String directive : toDirectives()) {
      result = Directive.appendTo(result, directive);
    }
    return result;
  }

  /** Returns {@link #toDirectives} as one line of text. */
  public LocalizableText describeDirectives() {
    return flippedNumbers.isEmpty()
        ? ExploreText.NO_FLIP.toText()
        : LocalizableText.ofLiteral(String.join(", ", toDirectives()));
  }
}
