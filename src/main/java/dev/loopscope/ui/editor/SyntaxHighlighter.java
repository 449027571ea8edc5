package dev.loopscope.ui.editor;

import dev.loopscope.trace.SourceSpan;
import dev.loopscope.view.code.LineTokenizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/**
 * Highlights only the lines near the viewport, so that the cost of a keystroke is independent of
 * the text length.
 */
final class SyntaxHighlighter {
  private static final int HIGHLIGHT_RADIUS_LINES = 150;

  private final CodeArea codeArea;
  private final List<Integer> lineStartStates =
      new ArrayList<>(List.of(LineTokenizer.INITIAL_STATE));
  private LineTokenizer tokenizer = new LineTokenizer(false);
  private boolean htmlMode;
  private int centerParagraphIndex;
  private SourceSpan errorSpan = SourceSpan.NONE;
  private Map<Integer, SourceSpan> findingSpansByLine = Map.of();

  SyntaxHighlighter(CodeArea codeArea) {
    this.codeArea = codeArea;
    codeArea
        .estimatedScrollYProperty()
        .addListener(observable -> Platform.runLater(this::onScrolled));
  }

  /** Updates the highlighting after an edit that starts in paragraph {@code paragraphIndex}. */
  void onTextEdited(int paragraphIndex, boolean isHtml) {
    int validStateCount = isHtml == htmlMode ? paragraphIndex + 1 : 1;
    if (isHtml != htmlMode) {
      htmlMode = isHtml;
      tokenizer = new LineTokenizer(htmlMode);
    }
    lineStartStates
        .subList(Math.min(validStateCount, lineStartStates.size()), lineStartStates.size())
        .clear();
    errorSpan = SourceSpan.NONE;
    findingSpansByLine = Map.of();
    centerParagraphIndex = codeArea.getCurrentParagraph();
    updateHighlighting();
  }

  /** Underlines {@code span} as an error, or clears the underline for {@code SourceSpan.NONE}. */
  void setErrorSpan(SourceSpan span) {
    if (!span.equals(errorSpan)) {
      errorSpan = span;
      updateHighlighting();
    }
  }

  /** Underlines the first line of each span of {@code spansByLine}, whose keys are 1-based. */
  void setFindingSpans(Map<Integer, SourceSpan> spansByLine) {
    if (!spansByLine.equals(findingSpansByLine)) {
      findingSpansByLine = spansByLine;
      updateHighlighting();
    }
  }

  private void onScrolled() {
    if (codeArea.getParagraphs().size() > HIGHLIGHT_RADIUS_LINES
        && !codeArea.getVisibleParagraphs().isEmpty()) {
      int firstVisibleIndex = codeArea.firstVisibleParToAllParIndex();
      if (Math.abs(firstVisibleIndex - centerParagraphIndex) > HIGHLIGHT_RADIUS_LINES / 3) {
        centerParagraphIndex = firstVisibleIndex;
        updateHighlighting();
      }
    }
  }

  private void updateHighlighting() {
    int endParagraphIndex =
        Math.min(codeArea.getParagraphs().size(), centerParagraphIndex + HIGHLIGHT_RADIUS_LINES);
    while (lineStartStates.size() < endParagraphIndex) {
      lineStartStates.add(
          tokenizer.getEndState(
              codeArea.getText(lineStartStates.size() - 1), lineStartStates.getLast()));
    }
    // Batches consecutive changed lines into one update, because the cost per update far exceeds
    // the cost per line.
    var changedLineSpans = new ArrayList<StyleSpans<Collection<String>>>();
    for (int paragraphIndex = Math.max(0, centerParagraphIndex - HIGHLIGHT_RADIUS_LINES);
        paragraphIndex < endParagraphIndex;
        paragraphIndex++) {
      StyleSpans<Collection<String>> spans = computeStyleSpans(paragraphIndex);
      if (spans.length() == 0
          ? changedLineSpans.isEmpty()
          : spans.equals(codeArea.getStyleSpans(paragraphIndex))) {
        flushStyleSpans(changedLineSpans, paragraphIndex);
      } else {
        changedLineSpans.add(spans);
      }
    }
    flushStyleSpans(changedLineSpans, endParagraphIndex);
  }

  private void flushStyleSpans(
      List<StyleSpans<Collection<String>>> changedLineSpans, int endParagraphIndex) {
    var spansBuilder = new StyleSpansBuilder<Collection<String>>();
    for (int lineIndex = 0; lineIndex < changedLineSpans.size(); lineIndex++) {
      spansBuilder.add(List.of(), lineIndex == 0 ? 0 : 1).addAll(changedLineSpans.get(lineIndex));
    }
    if (!changedLineSpans.isEmpty()) {
      codeArea.setStyleSpans(endParagraphIndex - changedLineSpans.size(), 0, spansBuilder.create());
      changedLineSpans.clear();
    }
  }

  private StyleSpans<Collection<String>> computeStyleSpans(int paragraphIndex) {
    String line = codeArea.getText(paragraphIndex);
    int markStart = 0;
    int markEnd = 0;
    boolean hasError = paragraphIndex == errorSpan.line() - 1;
    SourceSpan markedSpan = hasError ? errorSpan : findingSpansByLine.get(paragraphIndex + 1);
    if (markedSpan != null && !line.isEmpty()) {
      int lineStartOffset = codeArea.getAbsolutePosition(paragraphIndex, 0);
      markStart = Math.clamp((long) markedSpan.start() - lineStartOffset, 0, line.length() - 1);
      markEnd = Math.clamp((long) markedSpan.end() - lineStartOffset, markStart + 1, line.length());
    }
    var spansBuilder = new StyleSpansBuilder<Collection<String>>();
    int runStart = 0;
    for (LineTokenizer.StyleRun styleRun :
        tokenizer.tokenizeLine(line, lineStartStates.get(paragraphIndex))) {
      int runEnd = runStart + styleRun.length();
      int underlineStart = Math.clamp(markStart, runStart, runEnd);
      int underlineEnd = Math.clamp(markEnd, underlineStart, runEnd);
      List<String> styleClasses =
          styleRun.styleClass().isEmpty() ? List.of() : List.of(styleRun.styleClass());
      spansBuilder
          .add(styleClasses, underlineStart - runStart)
          .add(
              hasError ? List.of("error") : List.of(styleRun.styleClass(), "finding-mark"),
              underlineEnd - underlineStart)
          .add(styleClasses, runEnd - underlineEnd);
      runStart = runEnd;
    }
    return spansBuilder.create();
  }
}
