package dev.loopscope.view.diagram;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.StepChange.RaceDetected;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;

/** Builds the caption of a step whose order is nondeterministic on the real host. */
final class RaceCaption {
  /** Large enough for any lesson, and small enough to format within one frame. */
  private static final int MAX_MEASURED_RACES = 30;

  private RaceCaption() {}

  static List<RaceDetected> getRaces(TraceStep step) {
    return step.changes().stream()
        .filter(RaceDetected.class::isInstance)
        .map(RaceDetected.class::cast)
        .toList();
  }

  /**
   * Returns the step's caption with its reason replaced by the reasons of its races, because the
   * default reason implies a fixed order. Multiple races are numbered as in their flip directives.
   */
  static StyledText buildCaption(TextLocalizer localizer, Replay replay, StepSnapshot snapshot) {
    var segments = new ArrayList<>(localizer.localizeCaption(replay, snapshot).segments());
    segments.removeIf(StyledText.Segment::isReason);
    List<RaceDetected> races = getRaces(snapshot.step());
    var raceNumbersByReason = new LinkedHashMap<LocalizableText, StringJoiner>();
    for (RaceDetected race : races) {
      raceNumbersByReason
          .computeIfAbsent(race.reason(), reason -> new StringJoiner(", ", "(", ") "))
          .add(Integer.toString(race.raceNumber()));
    }
    raceNumbersByReason.forEach(
        (reason, raceNumbers) -> {
          String separator = new StyledText(segments).toPlainText().endsWith(" ") ? "" : " ";
          segments.add(
              new StyledText.Segment(
                  races.size() > 1 ? separator + raceNumbers : separator, false, "", true));
          for (StyledText.Segment segment : localizer.localizeStyled(reason, replay).segments()) {
            segments.add(
                new StyledText.Segment(segment.text(), segment.isCode(), segment.colorId(), true));
          }
        });
    return new StyledText(segments);
  }

  /**
   * Returns the longest caption of the first {@code MAX_MEASURED_RACES} races, or empty text if
   * {@code replay} has no race.
   */
  static StyledText findLongestCaption(TextLocalizer localizer, Replay replay) {
    return replay.getRaces().stream()
        .limit(MAX_MEASURED_RACES)
        .map(race -> buildCaption(localizer, replay, replay.getSnapshot(race.stepIndex())))
        .max(Comparator.comparingInt(styledText -> styledText.toPlainText().length()))
        .orElse(new StyledText(List.of()));
  }
}
