package dev.loopscope.ui.editor;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.code.CodeListingView;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.util.Subscription;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.Selection;
import org.fxmisc.richtext.SelectionImpl;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/**
 * Highlights the execution state in the editor of one file: the current span, pending callbacks and
 * the error span.
 */
final class ExecutionHighlighter {
  private static final List<String> CURRENT_LINE_STYLE = List.of("current-line");

  private final WindowSession session;
  private final FileEditor editor;
  private final String path;
  private final CodeArea codeArea;
  private final SyntaxHighlighter highlighter;
  private final EditorGutter gutter;
  private final Selection<?, ?, ?> currentSpanSelection;
  private final Selection<?, ?, ?> hoverSelection;
  private int highlightedLine;
  private boolean updateScheduled;

  ExecutionHighlighter(FileEditor editor, WindowSession session) {
    this.session = session;
    this.editor = editor;
    path = editor.getPath();
    codeArea = editor.getCodeArea();
    highlighter = editor.getHighlighter();
    gutter = new EditorGutter(codeArea, path, session.getBreakpoints(), session.getLocalizer());
    currentSpanSelection = createSelection("current-span");
    hoverSelection = createSelection("hovered-span");
    codeArea.plainTextChanges().subscribe(this::onTextChanged);
  }

  /** Keeps the highlights up to date until unsubscribed. */
  Subscription subscribeToRun() {
    return Subscription.combine(
        gutter.subscribeToBreakpoints(),
        session.getFindings().visibleReportProperty().subscribe(report -> scheduleUpdate()),
        session.getLocalizer().currentProperty().subscribe(localizer -> scheduleUpdate()),
        session.getPlayback().positionProperty().subscribe(position -> scheduleUpdate()),
        session.getPlayback().replayProperty().subscribe(replay -> scheduleUpdate()),
        session.getRecording().staleProperty().subscribe(stale -> scheduleUpdate()),
        session
            .highlightedSpanProperty()
            .subscribe(
                span ->
                    selectSpan(
                        hoverSelection, isStale() ? SourceSpan.NONE : restrictToFile(span))));
  }

  private SourceSpan restrictToFile(SourceSpan span) {
    return session.getDocument().getTabs().getTabPath(span).equals(path) ? span : SourceSpan.NONE;
  }

  private Selection<?, ?, ?> createSelection(String styleClass) {
    var selection =
        new SelectionImpl<>(
            styleClass, codeArea, shape -> shape.getStyleClass().setAll(styleClass));
    codeArea.addSelection(selection);
    return selection;
  }

  private void onTextChanged(PlainTextChange change) {
    var editPosition = codeArea.offsetToPosition(change.getPosition(), Bias.Forward);
    // A line break inserted at column 0 also moves that line down.
    boolean isAboveLine =
        editPosition.getMinor() == 0
            && isEmptyOrEndsWithWhitespace(change.getRemoved())
            && isEmptyOrEndsWithWhitespace(change.getInserted());
    int removedLineCount = countLineBreaks(change.getRemoved());
    int insertedLineCount = countLineBreaks(change.getInserted());
    session
        .getBreakpoints()
        .adjustForEdit(
            path,
            editPosition.getMajor() + (isAboveLine ? 0 : 1),
            removedLineCount,
            insertedLineCount);
    scheduleUpdate();
  }

  private static boolean isEmptyOrEndsWithWhitespace(String text) {
    return text.isEmpty() || text.stripTrailing().length() < text.length();
  }

  private static int countLineBreaks(String text) {
    return (int) text.chars().filter(character -> character == '\n').count();
  }

  /** Schedules an update for after the current edit, coalescing consecutive changes. */
  private void scheduleUpdate() {
    if (!updateScheduled) {
      updateScheduled = true;
      Platform.runLater(this::updateHighlights);
    }
  }

  private boolean isStale() {
    return session.getRecording().staleProperty().get();
  }

  private void updateHighlights() {
    updateScheduled = false;
    PlaybackPosition position =
        isStale() ? null : session.getPlayback().positionProperty().getValue();
    SourceSpan currentSpan =
        position == null ? SourceSpan.NONE : restrictToFile(position.snapshot().step().span());
    SourceSpan errorSpan = restrictToFile(getErrorSpan(session));
    selectSpan(currentSpanSelection, currentSpan);
    highlightLine(currentSpan.line());
    highlighter.setErrorSpan(errorSpan);
    FindingMarker.updateMarks(editor, gutter, session);
    gutter.setMarkers(
        position == null
            ? Map.of()
            : CodeListingView.findPendingLines(position.snapshot(), this::restrictToFile),
        currentSpan.line(),
        errorSpan.line());
  }

  static SourceSpan getErrorSpan(WindowSession session) {
    Replay replay =
        session.getRecording().staleProperty().get()
            ? null
            : session.getPlayback().replayProperty().getValue();
    RunResult runResult = replay == null ? null : replay.getRunResult();
    return runResult == null || runResult.outcome() == RunResult.Outcome.LIMIT
        ? SourceSpan.NONE
        : runResult.span();
  }

  private void selectSpan(Selection<?, ?, ?> selection, SourceSpan span) {
    int endOffset = Math.min(span.end(), codeArea.getLength());
    selection.selectRange(Math.min(span.start(), endOffset), endOffset);
  }

  private void highlightLine(int newLine) {
    int lineCount = codeArea.getParagraphs().size();
    if (newLine == highlightedLine) {
      return;
    }
    // An edit may have moved or copied the highlighted paragraph.
    IntStream paragraphIndexes =
        isStale() ? IntStream.range(0, lineCount) : IntStream.of(highlightedLine - 1);
    paragraphIndexes
        .filter(paragraphIndex -> paragraphIndex >= 0 && paragraphIndex < lineCount)
        .filter(
            paragraphIndex -> !codeArea.getParagraph(paragraphIndex).getParagraphStyle().isEmpty())
        .forEach(codeArea::clearParagraphStyle);
    highlightedLine = newLine;
    if (newLine > 0 && newLine <= lineCount) {
      codeArea.setParagraphStyle(newLine - 1, CURRENT_LINE_STYLE);
      if (!codeArea.isFocused() || session.getPlayback().getStepIndex() > 0) {
        codeArea.showParagraphInViewport(newLine - 1);
      }
    }
  }
}
