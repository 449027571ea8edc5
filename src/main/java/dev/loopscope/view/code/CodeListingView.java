package dev.loopscope.view.code;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.code.LineWrapper.Row;
import dev.loopscope.view.theme.Theme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import javafx.css.PseudoClass;
import javafx.geometry.Dimension2D;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/**
 * A fixed-size, syntax-highlighted code listing for exported images. It uses the largest font size
 * at which all of the source fits. If none fits, it scrolls to the current line.
 */
public final class CodeListingView extends Pane {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  /** The candidate font sizes, as multiples of the base font size. */
  private static final List<Double> FONT_SCALES = List.of(1.28, 1.2, 1.14, 1.07, 1.0, 0.93);

  private static final double PREFERRED_FONT_SCALE = 1.07;

  /** The advance width of a JetBrains Mono character. */
  private static final double CHARACTER_WIDTH_EM = 0.6;

  private static final double LINE_HEIGHT_EM = 1.46;
  private static final double GUTTER_WIDTH_EM = 1.9;
  private static final double PADDING_EM = 0.6;

  /** Keeps the row after the current row visible. */
  private static final int LOOKAHEAD_ROW_COUNT = 1;

  private final String file;
  private final String source;
  private final List<String> lines;
  private final LineTokenizer tokenizer;
  private final List<Integer> lineStartStates =
      new ArrayList<>(List.of(LineTokenizer.INITIAL_STATE));
  private final int lineNumberDigitCount;
  private final Dimension2D size;
  private final double fontSize;
  private final List<Row> rows;
  private final List<RowView> rowViews = new ArrayList<>();
  private int firstVisibleRowIndex;

  /**
   * Creates a listing of {@code size} pixels for the spans of {@code file}. {@code baseFontSize} is
   * the surrounding text's font size in pixels.
   */
  public CodeListingView(String file, String source, Dimension2D size, double baseFontSize) {
    this.file = file;
    this.source = source;
    this.size = size;
    lines = List.of(source.split("\n", -1));
    tokenizer = new LineTokenizer(SourceScanner.isHtml(source));
    lineNumberDigitCount = Math.max(2, Integer.toString(lines.size()).length());
    List<Double> candidateFontSizes =
        FONT_SCALES.stream().map(factor -> Math.rint(2 * factor * baseFontSize) / 2).toList();
    fontSize =
        candidateFontSizes.stream()
            .filter(this::fitsWithoutWrapping)
            .findFirst()
            .orElse(candidateFontSizes.getLast());
    rows = LineWrapper.wrapLines(source, getColumnCount(fontSize));
    getStyleClass().add("code-area");
    setStyle("-fx-font-size: " + fontSize + "px;");
    setPrefSize(size.getWidth(), size.getHeight());
  }

  /**
   * Returns the width in em at which no line of {@code source} wraps at {@code
   * PREFERRED_FONT_SCALE}, which is legible on a projector.
   */
  public static double computeUnwrappedWidth(String source) {
    int maxLineColumns =
        source
            .lines()
            .map(String::stripTrailing)
            .mapToInt(LineWrapper::getDisplayWidth)
            .max()
            .orElse(0);
    return PREFERRED_FONT_SCALE
        * (GUTTER_WIDTH_EM + PADDING_EM + CHARACTER_WIDTH_EM * (maxLineColumns + 3));
  }

  /** Returns the total height of all rows in pixels. */
  public double getContentHeight() {
    return rows.size() * getLineHeight(fontSize);
  }

  /** Highlights the current span of {@code snapshot} and marks the lines with pending callbacks. */
  public void showSnapshot(StepSnapshot snapshot) {
    SourceSpan span = snapshot.step().span().restrictToFile(file);
    if (span.exists()) {
      scrollToRow(BinarySearch.findPrefix(rows, Row::start, span.start()).size() - 1);
    }
    if (rowViews.isEmpty()) {
      rows.stream()
          .skip(firstVisibleRowIndex)
          .limit(getRowCapacity(fontSize))
          .map(RowView::new)
          .forEach(rowViews::add);
      getChildren().setAll(rowViews);
    }
    Map<Integer, CardLocation> pendingLines =
        findPendingLines(snapshot, cardSpan -> cardSpan.restrictToFile(file));
    rowViews.forEach(rowView -> rowView.updateMarkers(span, pendingLines.get(rowView.row.line())));
  }

  @Override
  protected void layoutChildren() {
    for (int i = 0; i < rowViews.size(); i++) {
      rowViews
          .get(i)
          .resizeRelocate(0, i * getLineHeight(fontSize), size.getWidth(), getLineHeight(fontSize));
    }
  }

  /** Returns whether all of the source fits at {@code fontSizePixels} without wrapping. */
  private boolean fitsWithoutWrapping(double fontSizePixels) {
    long lineCount = source.stripTrailing().lines().count();
    return lineCount <= getRowCapacity(fontSizePixels)
        && LineWrapper.wrapLines(source, getColumnCount(fontSizePixels)).size() <= lineCount;
  }

  private int getColumnCount(double fontSizePixels) {
    return (int)
            ((size.getWidth() / fontSizePixels - GUTTER_WIDTH_EM - PADDING_EM) / CHARACTER_WIDTH_EM)
        - lineNumberDigitCount;
  }

  private int getRowCapacity(double fontSizePixels) {
    return (int) (size.getHeight() / getLineHeight(fontSizePixels));
  }

  private static double getLineHeight(double fontSizePixels) {
    return Math.rint(LINE_HEIGHT_EM * fontSizePixels);
  }

  private void scrollToRow(int rowIndex) {
    int visibleRowCount = getRowCapacity(fontSize);
    if (rowIndex < firstVisibleRowIndex
        || rowIndex + LOOKAHEAD_ROW_COUNT >= firstVisibleRowIndex + visibleRowCount) {
      firstVisibleRowIndex =
          Math.clamp(
              (long) rowIndex - visibleRowCount / 3, 0, Math.max(0, rows.size() - visibleRowCount));
      rowViews.clear();
    }
  }

  private TextFlow createHighlightedText(Row row) {
    var textFlow = StyleClasses.withStyleClasses(new TextFlow(), "paragraph-text");
    textFlow.setMinWidth(USE_PREF_SIZE);
    int runStart = row.lineStart();
    for (LineTokenizer.StyleRun styleRun :
        tokenizer.tokenizeLine(lines.get(row.line() - 1), getLineStartState(row.line()))) {
      int startOffset = Math.max(runStart, row.start());
      int endOffset = Math.min(runStart + styleRun.length(), row.end());
      if (startOffset < endOffset) {
        textFlow
            .getChildren()
            .add(
                StyleClasses.withStyleClasses(
                    new Text(getDisplayText(startOffset, endOffset)),
                    "text",
                    styleRun.styleClass()));
      }
      runStart += styleRun.length();
    }
    return textFlow;
  }

  /** Returns the number of displayed characters in {@code row} before the source {@code offset}. */
  private int getColumnIndex(Row row, int offset) {
    return getDisplayText(row.start(), Math.clamp(offset, row.start(), row.end())).length();
  }

  private String getDisplayText(int startOffset, int endOffset) {
    return source
        .substring(startOffset, endOffset)
        .replace("\t", " ".repeat(LineWrapper.TAB_WIDTH));
  }

  private int getLineStartState(int line) {
    while (lineStartStates.size() < line) {
      lineStartStates.add(
          tokenizer.getEndState(lines.get(lineStartStates.size() - 1), lineStartStates.getLast()));
    }
    return lineStartStates.get(line - 1);
  }

  /** Displays one row: its gutter, its text and the highlight of the current span. */
  private final class RowView extends HBox {
    private final Row row;
    private final Region pendingMarker = new Region();
    private final HBox gutter;
    private final Path spanHighlight = StyleClasses.withStyleClasses(new Path(), "current-span");
    private final TextFlow textFlow;
    private SourceSpan currentSpan = SourceSpan.NONE;

    RowView(Row row) {
      this.row = row;
      textFlow = createHighlightedText(row);
      String lineNumberText = row.isContinuation() ? "" : Integer.toString(row.line());
      var lineNumberLabel =
          new Label(" ".repeat(lineNumberDigitCount - lineNumberText.length()) + lineNumberText);
      gutter =
          StyleClasses.withStyleClasses(
              new HBox(
                  pendingMarker, StyleClasses.withStyleClasses(lineNumberLabel, "gutter-number")),
              "gutter");
      gutter.setMinWidth(USE_PREF_SIZE);
      spanHighlight.setManaged(false);
      setSpacing(row.indent() * CHARACTER_WIDTH_EM * fontSize);
      getChildren().addAll(spanHighlight, gutter, textFlow);
    }

    void updateMarkers(SourceSpan span, @Nullable CardLocation pendingLocation) {
      currentSpan = span;
      boolean isCurrentLine = row.line() == currentSpan.line();
      StyleClasses.setStyleClasses(this, isCurrentLine ? "current-line" : "line");
      gutter.pseudoClassStateChanged(CURRENT, isCurrentLine);
      StyleClasses.setStyleClasses(
          pendingMarker,
          "pending-marker",
          Theme.getColorSchemeClass(requireNonNullElse(pendingLocation, CardLocation.STACK)));
      pendingMarker.setVisible(pendingLocation != null && !row.isContinuation());
      requestLayout();
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      int startColumn = getColumnIndex(row, currentSpan.start());
      int endColumn = getColumnIndex(row, currentSpan.end());
      spanHighlight
          .getElements()
          .setAll(
              startColumn < endColumn
                  ? textFlow.rangeShape(startColumn, endColumn)
                  : new PathElement[0]);
      spanHighlight.setLayoutX(textFlow.getLayoutX() + textFlow.snappedLeftInset());
      spanHighlight.setLayoutY(textFlow.snappedTopInset());
    }
  }

  /**
   * Maps each line with a waiting or queued callback to the location of its callback that is
   * closest to execution. {@code fileFilter} maps the spans of other files to {@link
   * SourceSpan#NONE}.
   */
  public static Map<Integer, CardLocation> findPendingLines(
      StepSnapshot snapshot, UnaryOperator<SourceSpan> fileFilter) {
    var locationsByLine = new HashMap<Integer, CardLocation>();
    for (ThreadSnapshot thread : snapshot.threads()) {
      for (CardLocation location : CardLocation.values()) {
        int previousLine = 0;
        for (QueuedCard queuedCard : thread.getCards(location)) {
          int line = fileFilter.apply(queuedCard.card().getDisplaySpan()).line();
          if (line != previousLine && queuedCard.card().kind() != Card.Kind.SCRIPT) {
            previousLine = line;
            locationsByLine.merge(
                previousLine,
                location,
                (existingLocation, newLocation) ->
                    existingLocation.isDrainedAfterCallback() ? existingLocation : newLocation);
          }
        }
      }
    }
    return locationsByLine;
  }
}
