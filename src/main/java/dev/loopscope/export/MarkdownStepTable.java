package dev.loopscope.export;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.SnapshotRange;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.StepTableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * Formats a run as a Markdown table, with a row for each step and a column for each pane that the
 * run uses.
 */
public final class MarkdownStepTable {
  /** The maximum number of card labels in one cell. Additional cards are shown as a count. */
  private static final int MAX_CARDS_PER_CELL = 6;

  private static final Set<CardLocation> NON_QUEUE_LOCATIONS =
      EnumSet.of(CardLocation.STACK, CardLocation.APIS, CardLocation.WAITING);
  private static final Set<CardLocation> BROWSER_QUEUES =
      EnumSet.of(CardLocation.MICROTASK, CardLocation.TASK);
  private static final Set<CardLocation> NODE_QUEUES =
      EnumSet.of(
          CardLocation.NEXT_TICK,
          CardLocation.MICROTASK,
          CardLocation.TIMERS,
          CardLocation.PENDING,
          CardLocation.POLL,
          CardLocation.CHECK,
          CardLocation.CLOSE);

  private final Replay replay;
  private final TextLocalizer localizer;
  private final List<Column> columns = new ArrayList<>();

  private record Column(String title, Function<StepSnapshot, String> cellFormatter) {}

  public MarkdownStepTable(Replay replay, TextLocalizer localizer) {
    this.replay = replay;
    this.localizer = localizer;
    addColumn(StepTableText.STEP, snapshot -> Integer.toString(snapshot.index() + 1));
    addColumn(StepTableText.LINE, MarkdownStepTable::formatLineNumber);
    addColumn(
        StepTableText.TIME,
        snapshot -> UnitConversions.formatDuration(snapshot.step().timeNanos()));
    if (replay.getStepCount() > 0
        && replay.getSnapshot(replay.getStepCount() - 1).threads().size() > 1) {
      addColumn(StepTableText.THREAD, this::formatThreadName);
    }
    if (replay.getHostType() == HostType.NODE) {
      addColumn(StepTableText.PHASE, snapshot -> snapshot.getActiveThread().getPhase().getId());
    }
    addColumn(StepTableText.CAPTION, this::formatCaption);
    replay.getUsedLocations().stream()
        .sorted()
        .forEach(
            location ->
                addColumn(
                    DisplayNames.getPaneTitle(replay.getHostType(), location),
                    snapshot -> formatPane(snapshot.getActiveThread(), location)));
    addColumn(StepTableText.PRINTED, MarkdownStepTable::formatConsoleOutput);
  }

  /**
   * Returns the standard queues of the host of {@code replay}, and any other queues that it uses.
   */
  public static List<CardLocation> getQueueLocations(Replay replay) {
    var queues =
        EnumSet.copyOf(replay.getHostType() == HostType.NODE ? NODE_QUEUES : BROWSER_QUEUES);
    queues.addAll(replay.getUsedLocations());
    queues.removeAll(NON_QUEUE_LOCATIONS);
    return List.copyOf(queues);
  }

  /**
   * Writes the steps from the 0-based {@code startIndex}, inclusive, to {@code endIndex},
   * exclusive. If the range reaches the end of an unfinished run, the run result's message follows
   * the table.
   */
  public void write(int startIndex, int endIndex, Appendable out) throws IOException {
    write(startIndex, endIndex, stepIndex -> true, out);
  }

  /** Writes the steps in the range that {@code stepFilter} accepts. */
  void write(int startIndex, int endIndex, IntPredicate stepFilter, Appendable out)
      throws IOException {
    if (startIndex < endIndex) {
      out.append(formatRow(Column::title)).append(formatRow(column -> "---"));
      for (StepSnapshot snapshot : new SnapshotRange(replay, startIndex, endIndex)) {
        if (stepFilter.test(snapshot.index())) {
          out.append(formatRow(column -> column.cellFormatter().apply(snapshot)));
        }
      }
      RunResult runResult = replay.getRunResult();
      if (endIndex == replay.getStepCount() && runResult != null && runResult.message() != null) {
        out.append("\n> ")
            .append(
                MarkdownEscaper.formatStyledText(
                    localizer.localizeStyled(runResult.message(), replay)))
            .append('\n');
      }
    }
  }

  private void addColumn(TextKey titleKey, Function<StepSnapshot, String> cellFormatter) {
    columns.add(new Column(MarkdownEscaper.escapeText(localizer.getText(titleKey)), cellFormatter));
  }

  private String formatRow(Function<Column, String> cellFormatter) {
    return columns.stream().map(cellFormatter).collect(joining(" | ", "| ", " |\n"));
  }

  private static String formatLineNumber(StepSnapshot snapshot) {
    SourceSpan span = snapshot.step().span();
    String filePrefix = span.inMainFile() ? "" : MarkdownEscaper.escapeText(span.file()) + ":";
    return span.exists() ? filePrefix + span.line() : "";
  }

  private String formatThreadName(StepSnapshot snapshot) {
    ThreadSnapshot thread = snapshot.getActiveThread();
    return MarkdownEscaper.escapeText(
        thread.id() == 0 ? localizer.getText(StepTableText.MAIN_THREAD) : thread.name());
  }

  private String formatCaption(StepSnapshot snapshot) {
    var caption =
        new StringBuilder(
            MarkdownEscaper.formatStyledText(localizer.localizeCaption(replay, snapshot)));
    for (StepChange change : snapshot.step().changes()) {
      if (change instanceof StepChange.RaceDetected race) {
        caption
            .append(MarkdownEscaper.LINE_BREAK)
            .append("**" + localizer.getText(StepTableText.RACE) + "** ");
        caption.append(
            MarkdownEscaper.formatStyledText(localizer.localizeStyled(race.reason(), replay)));
      }
    }
    return caption.toString();
  }

  /**
   * Formats the cards of {@code location}: a queue from its head, or the call stack from its
   * bottom. A deep stack is truncated to its top frames.
   */
  private String formatPane(ThreadSnapshot thread, CardLocation location) {
    if (location != CardLocation.STACK) {
      Collection<QueuedCard> cards = thread.getCards(location);
      return String.join(", ", formatLabels(cards.iterator(), QueuedCard::label, cards.size()));
    }
    var labels =
        formatLabels(
            thread.frames().iterator(), frame -> frame.card().label(), thread.frames().size());
    return String.join(" › ", labels.reversed());
  }

  private <T> List<String> formatLabels(
      Iterator<T> iterator, Function<T, LocalizableText> labelExtractor, int totalCount) {
    var labels = new ArrayList<String>();
    while (iterator.hasNext() && labels.size() < MAX_CARDS_PER_CELL) {
      labels.add(
          MarkdownEscaper.formatCode(
              localizer.localizePlain(labelExtractor.apply(iterator.next()))));
    }
    if (totalCount > MAX_CARDS_PER_CELL) {
      labels.add("+" + UnitConversions.formatCount(totalCount - MAX_CARDS_PER_CELL));
    }
    return labels;
  }

  private static String formatConsoleOutput(StepSnapshot snapshot) {
    var lines = new StringJoiner(MarkdownEscaper.LINE_BREAK);
    for (StepChange change : snapshot.step().changes()) {
      if (change instanceof StepChange.OutputPrinted printed) {
        lines.add(MarkdownEscaper.formatCode(printed.text()));
      }
    }
    return lines.toString();
  }
}
