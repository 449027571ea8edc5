package dev.loopscope.export;

import dev.loopscope.course.LessonFile;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.PageViewText;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.ConsoleRowView;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.code.CodeListingView;
import dev.loopscope.view.page.PaintedPageView;
import dev.loopscope.view.theme.Theme;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * The left column of a slide: the code above the console, and the page preview if the run has one.
 * The panel sizes are computed once for the whole run.
 */
final class SlideCodeColumn extends Region {
  private static final double GAP_EM = 0.65;

  private static final double HEADER_HEIGHT_EM = 2.4;
  private static final double BOTTOM_PADDING_EM = 0.45;
  private static final double CONSOLE_ROW_HEIGHT_EM = 1.85;
  private static final int MIN_CONSOLE_ROWS = 2;

  /** The fraction of the column's height that the console may take at the expense of the code. */
  private static final double CONSOLE_HEIGHT_FRACTION = 0.38;

  /** The scale of the page preview next to the console. */
  private static final double PAGE_SCALE = 0.85;

  private final Replay replay;
  private final TextLocalizer localizer;
  private final double em;
  private final Label positionLabel = StyleClasses.withStyleClasses(new Label(), "muted");
  private final Label omittedCountLabel = StyleClasses.withStyleClasses(new Label(), "muted");
  private final VBox codePanel;
  private final VBox consolePanel;
  private final VBox consoleRowsBox = StyleClasses.withStyleClasses(new VBox(), "row-list");
  private final Label titleLabel = new Label();
  private final Map<String, CodeListingView> listingsByFile = new HashMap<>();
  private @Nullable Dimension2D listingSize;
  private String visibleFile = SourceSpan.MAIN_FILE;
  private @Nullable PaintedPageView pageView;
  private int printedLineCount;

  SlideCodeColumn(Replay replay, TextLocalizer localizer, double em) {
    this.replay = replay;
    this.localizer = localizer;
    this.em = em;

    codePanel = StyleClasses.withStyleClasses(createPanel(titleLabel, positionLabel), "editor");
    consolePanel = createPanel(new Label(localizer.getText(UiText.TAB_CONSOLE)), omittedCountLabel);
    consolePanel.getChildren().add(consoleRowsBox);
    consoleRowsBox.setMinHeight(0);
    getChildren().addAll(codePanel, consolePanel);
    setMinWidth(USE_PREF_SIZE);
  }

  /**
   * Displays {@code snapshot}. The column must already be sized, and steps must be passed in
   * ascending order.
   */
  void showStep(StepSnapshot snapshot) {
    listingSize = listingSize == null ? layoutPanels() : listingSize;
    showListing(snapshot, listingSize);
    if (pageView != null) {
      pageView.showSnapshot(snapshot, consolePanel.getWidth() - 2 * GAP_EM * em);
    }
    int stepIndex = snapshot.index();
    positionLabel.setText(
        localizer.getText(
            UiText.POSITION,
            UnitConversions.formatCount(stepIndex + 1),
            UnitConversions.formatCount(replay.getStepCount())));
    showConsole(stepIndex);
  }

  /** Shows the file of the step. A step with no span keeps the previous file. */
  private void showListing(StepSnapshot snapshot, Dimension2D size) {
    SourceSpan span = snapshot.step().span();
    visibleFile = span.exists() ? span.file() : visibleFile;
    CodeListingView listingView =
        listingsByFile.computeIfAbsent(
            visibleFile,
            file -> new CodeListingView(file, getDisplayedCode(replay, file), size, em));
    if (listingView.getParent() == null) {
      listingView.setMinHeight(0);
      codePanel.getChildren().removeIf(CodeListingView.class::isInstance);
      codePanel.getChildren().add(listingView);
    }
    listingView.showSnapshot(snapshot);
    String fileName =
        visibleFile.equals(SourceSpan.MAIN_FILE) ? replay.getRequest().fileName() : visibleFile;
    titleLabel.setText(
        fileName + " · " + localizer.getText(DisplayNames.getHostName(replay.getHostType())));
  }

  /** Returns the main file of {@code replay} and the user's other source files. */
  static Stream<String> streamDisplayedCode(Replay replay) {
    return Stream.concat(
            Stream.of(SourceSpan.MAIN_FILE),
            replay.getLoadedSources().stream()
                .map(StepChange.SourceLoaded::file)
                .filter(file -> !file.contains("node_modules/")))
        .map(file -> getDisplayedCode(replay, file));
  }

  /**
   * Returns the text of {@code file} without its {@code file} directives and trailing lesson
   * comment, which would displace the code. The offsets of the code are unchanged.
   */
  private static String getDisplayedCode(Replay replay, String file) {
    String source = replay.getSourceText(file);
    String code = LessonFile.parse(source).code().stripTrailing();
    var displayedCode = new StringBuilder(source.startsWith(code) ? code : source);
    for (Directive directive : Directive.parseAll(displayedCode.toString())) {
      if (directive.name().equals("file")) {
        SourceSpan span = directive.span();
        displayedCode.replace(span.start(), span.end(), " ".repeat(span.end() - span.start()));
      }
    }
    return displayedCode.toString().stripTrailing();
  }

  private VBox createPanel(Label headingLabel, Label statusLabel) {
    statusLabel.setMinWidth(USE_PREF_SIZE);
    var header =
        new HBox(
            StyleClasses.withStyleClasses(headingLabel, "heading"),
            LayoutSupport.createSpacer(),
            statusLabel);
    header.setMinHeight(HEADER_HEIGHT_EM * em);
    var panel =
        StyleClasses.withStyleClasses(
            new VBox(StyleClasses.withStyleClasses(header, "header")), "panel");
    panel.setManaged(false);
    return panel;
  }

  /** Sizes the panels for the longest file, and returns the size of a listing. */
  private Dimension2D layoutPanels() {
    double gap = Math.rint(GAP_EM * em);
    boolean hasPage = PaintedPageView.isUsedBy(replay);
    long prefRowCount = hasPage ? getMaxRowCount() : Math.max(MIN_CONSOLE_ROWS, countConsoleRows());
    double prefConsoleHeight = getPanelInsetHeight() + CONSOLE_ROW_HEIGHT_EM * em * prefRowCount;
    double consoleHeight =
        Math.ceil(Math.min(prefConsoleHeight, CONSOLE_HEIGHT_FRACTION * getHeight()));
    var codeAreaSize =
        new Dimension2D(
            getContentWidth(getWidth()), getHeight() - gap - consoleHeight - getPanelInsetHeight());
    double contentHeight =
        streamDisplayedCode(replay)
            .mapToDouble(
                code ->
                    new CodeListingView(SourceSpan.MAIN_FILE, code, codeAreaSize, em)
                        .getContentHeight())
            .max()
            .orElse(0);
    double unusedHeight = Math.max(0, codeAreaSize.getHeight() - contentHeight);
    consoleHeight +=
        Math.floor(Math.clamp(prefConsoleHeight - consoleHeight, unusedHeight / 2, unusedHeight));
    double codeHeight = getHeight() - gap - consoleHeight;

    codePanel.resizeRelocate(0, 0, getWidth(), codeHeight);
    double width = hasPage ? Math.floor((getWidth() - gap) / 2) : getWidth();
    consolePanel.resizeRelocate(0, codeHeight + gap, width, consoleHeight);
    if (hasPage) {
      addPagePanel().resizeRelocate(getWidth() - width, codeHeight + gap, width, consoleHeight);
    }
    return codeAreaSize;
  }

  private Region addPagePanel() {
    pageView = new PaintedPageView(localizer, PAGE_SCALE * em / Theme.FONT_SIZE);
    VBox.setVgrow(pageView, Priority.ALWAYS);
    VBox.setMargin(pageView, new Insets(0, GAP_EM * em, GAP_EM * em, GAP_EM * em));
    VBox panel = createPanel(new Label(localizer.getText(PageViewText.PAINTED)), new Label());
    panel.getChildren().add(pageView);
    getChildren().add(panel);
    return panel;
  }

  /** Returns the height of a panel's header and bottom padding. */
  private double getPanelInsetHeight() {
    return (HEADER_HEIGHT_EM + BOTTOM_PADDING_EM) * em;
  }

  /** Returns {@code width} minus the horizontal insets of a panel. */
  private double getContentWidth(double width) {
    return width - codePanel.snappedLeftInset() - codePanel.snappedRightInset();
  }

  private int getMaxRowCount() {
    return (int) (getHeight() / CONSOLE_ROW_HEIGHT_EM / em);
  }

  private long countConsoleRows() {
    return replay.getConsoleLines().stream()
        .limit(getMaxRowCount())
        .map(line -> line.text().lines().count())
        .mapToLong(lineCount -> lineCount > 1 ? lineCount + 1 : 1)
        .sum();
  }

  /**
   * Displays as many of the latest console entries as fit, and the count of the omitted entries.
   */
  private void showConsole(int stepIndex) {
    List<ConsoleLine> lines = replay.getConsoleLinesAt(stepIndex);
    List<Node> visibleRows = consoleRowsBox.getChildren();
    for (int i = Math.max(printedLineCount, lines.size() - getMaxRowCount());
        i < lines.size();
        i++) {
      visibleRows.add(new ConsoleRowView(consolePanel.widthProperty()));
    }
    printedLineCount = lines.size();
    visibleRows.subList(0, Math.max(0, visibleRows.size() - getMaxRowCount())).clear();
    for (int i = 0; i < visibleRows.size(); i++) {
      var row = (ConsoleRowView) visibleRows.get(i);
      row.setMinHeight(0);
      row.showLine(
          localizer, replay, lines.get(printedLineCount - visibleRows.size() + i), stepIndex);
    }
    consoleRowsBox.applyCss();
    double width = getContentWidth(consolePanel.getWidth());
    while (visibleRows.size() > 1
        && consoleRowsBox.prefHeight(width) > consolePanel.getHeight() - getPanelInsetHeight()) {
      visibleRows.removeFirst();
    }
    int omittedCount = printedLineCount - visibleRows.size();
    omittedCountLabel.setText(
        omittedCount == 0
            ? ""
            : localizer.getText(
                ExportText.SLIDE_EARLIER, UnitConversions.formatCount(omittedCount)));
  }
}
