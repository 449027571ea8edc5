package dev.loopscope.ui.editor;

import dev.loopscope.text.UiText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.ui.model.BreakpointSet;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.view.theme.Theme;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Subscription;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/**
 * The editor gutter: line numbers, breakpoints and a marker on each line with a pending callback.
 */
public final class EditorGutter {
  private static final PseudoClass BREAKPOINT = PseudoClass.getPseudoClass("breakpoint");
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");
  private static final PseudoClass FINDING = PseudoClass.getPseudoClass("finding");

  private final BreakpointSet breakpoints;
  private final String path;
  private final ObservableLocalizer localizer;
  private final Set<GutterCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
  private final CodeArea codeArea;
  private Map<Integer, CardLocation> pendingLocations = Map.of();
  private Map<Integer, String> findingTitlesByLine = Map.of();
  private int currentLineNumber;
  private int errorLineNumber;

  EditorGutter(
      CodeArea codeArea, String path, BreakpointSet breakpoints, ObservableLocalizer localizer) {
    this.codeArea = codeArea;
    this.path = path;
    this.breakpoints = breakpoints;
    this.localizer = localizer;
    codeArea.setParagraphGraphicFactory(paragraphIndex -> new GutterCell(paragraphIndex + 1));
  }

  Subscription subscribeToBreakpoints() {
    return breakpoints.getLines(path).subscribe(this::refreshCells);
  }

  /** Updates the markers. {@code currentLine} and {@code errorLine} are 1-based, or 0 for none. */
  void setMarkers(Map<Integer, CardLocation> pendingLines, int currentLine, int errorLine) {
    pendingLocations = pendingLines;
    currentLineNumber = currentLine;
    errorLineNumber = errorLine;
    refreshCells();
  }

  /** Marks the 1-based lines that are keys of {@code titlesByLine}, each with that tooltip. */
  void setFindingTitles(Map<Integer, String> titlesByLine) {
    if (!titlesByLine.equals(findingTitlesByLine)) {
      findingTitlesByLine = titlesByLine;
      refreshCells();
    }
  }

  private void refreshCells() {
    cells.forEach(GutterCell::refreshCell);
  }

  private final class GutterCell extends HBox {
    private final int line;
    private final Region pendingMarker = new Region();
    private final Label lineNumberLabel = new Label();
    private @Nullable CardLocation displayedLocation;

    GutterCell(int line) {
      this.line = line;
      getStyleClass().add("gutter");
      lineNumberLabel.getStyleClass().add("gutter-number");
      pendingMarker.getStyleClass().add("pending-marker");
      getChildren().addAll(pendingMarker, lineNumberLabel);
      addEventHandler(
          MouseEvent.MOUSE_PRESSED,
          event -> {
            breakpoints.toggleBreakpoint(path, line);
            event.consume();
          });
      cells.add(this);
      refreshCell();
    }

    void refreshCell() {
      int digitCount = Math.max(2, Integer.toString(codeArea.getParagraphs().size()).length());
      String lineNumberText = Integer.toString(line);
      lineNumberLabel.setText(
          " ".repeat(Math.max(0, digitCount - lineNumberText.length())) + lineNumberText);
      pseudoClassStateChanged(BREAKPOINT, breakpoints.getLines(path).contains(line));
      pseudoClassStateChanged(CURRENT, line == currentLineNumber);
      pseudoClassStateChanged(ERROR, line == errorLineNumber);
      String findingTitle = findingTitlesByLine.get(line);
      pseudoClassStateChanged(FINDING, findingTitle != null);
      if (!Objects.equals(findingTitle, lineNumberLabel.getAccessibleHelp())) {
        lineNumberLabel.setAccessibleHelp(findingTitle);
        lineNumberLabel.setTooltip(findingTitle == null ? null : new Tooltip(findingTitle));
      }
      CardLocation pendingLocation = pendingLocations.get(line);
      pendingMarker.setVisible(pendingLocation != null);
      if (pendingLocation != null && pendingLocation != displayedLocation) {
        pendingMarker
            .getStyleClass()
            .setAll("pending-marker", Theme.getColorSchemeClass(pendingLocation));
        pendingMarker.setAccessibleText(
            localizer.getCurrent().getText(UiText.EDITOR_PENDING, line));
      }
      displayedLocation = pendingLocation;
    }
  }
}
