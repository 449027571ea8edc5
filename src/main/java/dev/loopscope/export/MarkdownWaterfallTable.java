package dev.loopscope.export;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.PromiseWait;
import dev.loopscope.replay.waterfall.RowOutcome;
import dev.loopscope.replay.waterfall.RunRange;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.replay.waterfall.WaterfallRow;
import dev.loopscope.text.StepTableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.LabelText;
import java.util.List;
import java.util.stream.Stream;

/** Formats a waterfall as a Markdown table, with one line for each of its rows. */
public final class MarkdownWaterfallTable {
  private static final int MAX_INDENT_LEVELS = 12;
  private static final int MAX_WAITS_PER_CELL = 6;

  private final TextLocalizer localizer;

  public MarkdownWaterfallTable(TextLocalizer localizer) {
    this.localizer = localizer;
  }

  /**
   * Returns the lines of the table as of {@code stepIndex}. A row that starts later is omitted, and
   * a row that ends later has no end and no result.
   */
  public Stream<String> streamLines(Waterfall waterfall, int stepIndex) {
    List<String> titles =
        Stream.<TextKey>of(
                WaterfallText.COLUMN_NAME,
                StepTableText.LINE,
                WaterfallText.COLUMN_START,
                WaterfallText.COLUMN_END,
                WaterfallText.COLUMN_DURATION,
                WaterfallText.COLUMN_WAITS,
                WaterfallText.COLUMN_RESULT)
            .map(localizer::getText)
            .toList();
    return Stream.concat(
            Stream.of(titles, titles.stream().map(title -> "---").toList()),
            waterfall.rows().stream()
                .filter(row -> row.hasStartedAt(stepIndex))
                .map(row -> formatCells(row, stepIndex)))
        .map(cells -> cells.stream().collect(joining(" | ", "| ", " |")));
  }

  private List<String> formatCells(WaterfallRow row, int stepIndex) {
    RunRange lifetime = row.lifetime();
    boolean hasOutcome = row.hasEndedAt(stepIndex);
    boolean hasEnded = hasOutcome && row.outcome().status() != RowOutcome.Status.PENDING;
    SourceSpan span = row.span();
    return List.of(
        "&emsp;".repeat(Math.min(row.depth(), MAX_INDENT_LEVELS))
            + (MarkdownEscaper.formatCode(localizer.localizePlain(row.label()))
                    + " "
                    + MarkdownEscaper.escapeText(localizer.localizePlain(row.detail())))
                .strip(),
        span.exists() && span.inMainFile()
            ? Integer.toString(span.line())
            : MarkdownEscaper.escapeText(localizer.localizePlain(span.toLineLabel())),
        UnitConversions.formatDuration(lifetime.start().nanos()),
        hasEnded ? UnitConversions.formatDuration(lifetime.end().nanos()) : "",
        hasEnded ? UnitConversions.formatDuration(lifetime.getDurationNanos()) : "",
        formatWaits(row.getWaitsAt(stepIndex)),
        LabelText.joinWithDots(
            hasOutcome ? MarkdownEscaper.escapeText(row.outcome().format(localizer)) : "",
            row.unawaited() ? localizer.getText(WaterfallText.UNAWAITED) : ""));
  }

  private static String formatWaits(List<PromiseWait> waits) {
    List<String> labels =
        waits.stream().map(PromiseWait::promiseLabel).filter(label -> !label.isEmpty()).toList();
    return labels.stream()
            .limit(MAX_WAITS_PER_CELL)
            .map(MarkdownEscaper::formatCode)
            .collect(joining(", "))
        + (labels.size() > MAX_WAITS_PER_CELL ? ", +" + (labels.size() - MAX_WAITS_PER_CELL) : "");
  }
}
