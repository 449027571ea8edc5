package dev.loopscope.view.waterfall;

import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.RowDescriber;
import dev.loopscope.replay.waterfall.RunPoint;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.replay.waterfall.WaterfallRow;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.view.FontSizeProbe;
import dev.loopscope.view.Stylesheets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Displays a {@link Waterfall} at one step. Only the visible rows have nodes, so the cost of a
 * frame does not depend on the number of rows.
 */
public final class WaterfallView extends Region {
  /** The magnification of one zoom command. */
  public static final double ZOOM_FACTOR = 1.6;

  private static final double PREF_WIDTH_EM = 56;
  private static final double MIN_WIDTH_EM = 44;
  private static final double MAX_FONT_SCALE = 1.25;

  /** The font shrinks by at most this factor, and only if all rows then fit. */
  private static final double MIN_FONT_SCALE = 0.8;

  private static final double MIN_ROW_HEIGHT_EM = 1.5;
  private static final double MAX_ROW_HEIGHT_EM = 2.5;
  private static final double MAX_LABEL_FRACTION = 0.38;
  private static final double MAX_OUTCOME_FRACTION = 0.35;
  private static final double MAX_OUTCOME_WIDTH_EM = 10.5;
  private static final double MIN_INDENT_EM = 0.4;
  private static final double MAX_INDENT_EM = 1.1;

  /** The label column is sized for this many leading rows. */
  private static final int MEASURED_ROW_COUNT = 200;

  private final FontSizeProbe fontSizeProbe = new FontSizeProbe(this::requestLayout);
  private final WaterfallChart chart = new WaterfallChart();
  private final WaterfallFooter footer = new WaterfallFooter();
  private final ScrollBar scrollBar = new ScrollBar();
  private final ObjectProperty<AxisUnit> axisUnit = new SimpleObjectProperty<>(AxisUnit.TIME);

  private TextLocalizer localizer;
  private IntConsumer onSeek = stepIndex -> {};
  private Consumer<@Nullable WaterfallRow> onRowSelected = row -> {};
  private @Nullable Waterfall waterfall;
  private RowOutline outline = new RowOutline(List.of());
  private WaterfallAxis axis = new WaterfallAxis(AxisUnit.TIME, RunPoint.START);
  private RunPoint playhead = RunPoint.START;
  private @Nullable WaterfallRow selectedRow;
  private @Nullable ChartState drawnState;
  private double labelWidthEm;
  private double outcomeWidthEm;
  private int rowIndexToReveal = WaterfallRow.NONE;
  private boolean seeking;

  public WaterfallView(TextLocalizer localizer) {
    this.localizer = localizer;
    getStyleClass().addAll("waterfall-view", "panel");
    getStylesheets().add(Stylesheets.getUrl(WaterfallView.class, "waterfall.css"));
    scrollBar.setOrientation(Orientation.VERTICAL);
    scrollBar.valueProperty().subscribe(this::requestLayout);
    getChildren().addAll(fontSizeProbe, chart, footer, scrollBar);
    setMinSize(0, 0);
    setPrefSize(0, 0);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TEXT);
    axisUnit.subscribe(this::resetAxis);
    new WaterfallInputHandler(this).installHandlers();
    setLocalizer(localizer);
  }

  public void setLocalizer(TextLocalizer localizer) {
    this.localizer = localizer;
    setAccessibleRoleDescription(localizer.getText(WaterfallText.NAME));
    setAccessibleHelp(localizer.getText(WaterfallText.HELP));
    if (waterfall != null) {
      footer.showLegend(waterfall, localizer);
      measureColumns(waterfall);
    }
    updateDescription();
  }

  /** Displays {@code newWaterfall}, or nothing if it is null, and resets the zoom and selection. */
  public void setWaterfall(@Nullable Waterfall newWaterfall) {
    waterfall = newWaterfall == null || newWaterfall.rows().isEmpty() ? null : newWaterfall;
    outline = new RowOutline(waterfall == null ? List.of() : waterfall.rows());
    drawnState = null;
    playhead = RunPoint.START;
    scrollBar.setValue(0);
    axisUnit.set(waterfall != null && waterfall.instantaneous() ? AxisUnit.STEPS : AxisUnit.TIME);
    resetAxis();
    selectRow(null);
    setLocalizer(localizer);
  }

  /** Moves the playhead to {@code snapshot}, and scrolls to the row that is active there. */
  public void showStep(StepSnapshot snapshot) {
    playhead = new RunPoint(snapshot.index(), snapshot.step().timeNanos());
    axis.reveal(playhead);
    if (waterfall != null && !seeking) {
      rowIndexToReveal = waterfall.findActiveRowIndex(snapshot.index());
    }
    updateDescription();
  }

  /** The unit of the axis. Each new waterfall resets it to the unit that suits its run. */
  public Property<AxisUnit> axisUnitProperty() {
    return axisUnit;
  }

  /** Sets the listener that receives the index of a step that the user requests. */
  public void setOnSeek(IntConsumer listener) {
    onSeek = listener;
  }

  /** Sets the listener that receives the selected row, or null if there is none. */
  public void setOnRowSelected(Consumer<@Nullable WaterfallRow> listener) {
    onRowSelected = listener;
  }

  /** Magnifies the axis by {@code factor}, around the playhead. */
  public void zoom(double factor) {
    zoom(factor, axis.toX(playhead));
  }

  void zoom(double factor, double anchorX) {
    axis.zoom(factor, anchorX);
    requestLayout();
  }

  /** Shows the whole run. */
  public void resetAxis() {
    axis = new WaterfallAxis(axisUnit.get(), waterfall == null ? RunPoint.START : waterfall.end());
    requestLayout();
  }

  void pan(double pixels) {
    axis.pan(pixels);
    requestLayout();
  }

  /** Scrolls down by {@code rowCount} rows, or up if it is negative. */
  public void scrollBy(double rowCount) {
    scrollBar.setValue(Math.clamp(scrollBar.getValue() + rowCount, 0, scrollBar.getMax()));
  }

  /** Selects and reveals {@code row}, or clears the selection if it is null. */
  public void selectRow(@Nullable WaterfallRow row) {
    if (row != null || selectedRow != null) {
      onRowSelected.accept(row);
    }
    selectedRow = row;
    rowIndexToReveal = row == null ? WaterfallRow.NONE : row.index();
    updateDescription();
  }

  @Nullable WaterfallRow getSelectedRow() {
    return selectedRow;
  }

  void setCollapsed(WaterfallRow row, boolean collapsed) {
    outline.setCollapsed(row, collapsed);
    if (selectedRow != null) {
      WaterfallRow listedRow =
          outline.getListedRows().get(outline.findPosition(selectedRow.index()));
      if (listedRow.index() != selectedRow.index()) {
        selectRow(listedRow);
      }
    }
    updateDescription();
  }

  /** Requests {@code stepIndex} without scrolling away from the row that the user acts on. */
  void seekToStep(int stepIndex) {
    seeking = true;
    onSeek.accept(stepIndex);
    seeking = false;
  }

  /** Returns the state of the last frame, or null if nothing is drawn. */
  @Nullable ChartState getDrawnState() {
    return drawnState;
  }

  private void updateDescription() {
    List<LocalizableText> sentences = List.of();
    var accessibleTexts = new ArrayList<String>();
    if (waterfall == null || selectedRow == null) {
      accessibleTexts.add(localizer.getText(WaterfallText.NAME));
    } else {
      sentences = RowDescriber.describeRow(waterfall, selectedRow, playhead.stepIndex());
      sentences.stream().map(localizer::localizePlain).forEach(accessibleTexts::add);

      if (outline.isCollapsed(selectedRow)) {
        accessibleTexts.add(localizer.getText(WaterfallText.ROW_COLLAPSED));
      }
      accessibleTexts.add(
          localizer.getText(
              WaterfallText.ROW_POSITION,
              selectedRow.index() + 1,
              waterfall.rows().size(),
              selectedRow.depth() + 1));
    }
    setAccessibleText(String.join(" ", accessibleTexts));
    footer.showDescription(sentences, localizer);
    requestLayout();
  }

  private void measureColumns(Waterfall measuredWaterfall) {
    labelWidthEm = 10;
    outcomeWidthEm = 4;
    for (WaterfallRow row : measuredWaterfall.rows().stream().limit(MEASURED_ROW_COUNT).toList()) {
      int labelColumns =
          countColumns(row.label())
              + Math.min(countColumns(row.detail()), 12)
              + (row.unawaited() ? 4 : 2);
      labelWidthEm =
          Math.max(
              labelWidthEm,
              ChartGeometry.ARROW_WIDTH_EM
                  + 0.5
                  + row.depth() * MAX_INDENT_EM
                  + labelColumns * ChartGeometry.CHARACTER_WIDTH_EM);
      // Only a row that ends late needs space to the right of the axis.
      if (row.lifetime().end().nanos() >= 0.8 * measuredWaterfall.end().nanos()
          || measuredWaterfall.instantaneous()) {
        outcomeWidthEm =
            Math.max(
                outcomeWidthEm,
                1.2
                    + (countColumns(row.outcome().toText()) + 2)
                        * ChartGeometry.CHARACTER_WIDTH_EM);
      }
    }
  }

  private int countColumns(LocalizableText text) {
    return LabelLayer.countColumns(localizer.localizePlain(text));
  }

  @Override
  protected void layoutChildren() {
    chart.setVisible(waterfall != null);
    footer.setVisible(waterfall != null);
    Insets insets = getInsets();
    double width = getWidth() - insets.getLeft() - insets.getRight();
    double height = getHeight() - insets.getTop() - insets.getBottom();
    if (waterfall == null || width <= 0 || height <= 0) {
      scrollBar.setVisible(false);
      return;
    }
    double footerHeight = Math.ceil(Math.max(footer.minHeight(width), footer.prefHeight(width)));
    footer.resizeRelocate(
        insets.getLeft(), insets.getTop() + height - footerHeight, width, footerHeight);
    ChartGeometry geometry = computeGeometry(waterfall, width, height - footerHeight);
    scrollBar.resizeRelocate(
        insets.getLeft() + geometry.width(),
        insets.getTop() + geometry.getTop(),
        scrollBar.prefWidth(-1),
        geometry.getBottom() - geometry.getTop());
    double outcomeWidth = Math.min(outcomeWidthEm, MAX_OUTCOME_WIDTH_EM) * geometry.em();
    double axisLeft = geometry.trackLeft() + 0.6 * geometry.em();
    double trackWidth = geometry.width() - axisLeft;
    axis.setBounds(
        axisLeft, trackWidth - Math.min(outcomeWidth, MAX_OUTCOME_FRACTION * trackWidth));
    String style = "-fx-font-size: " + geometry.em() + "px;";
    if (!style.equals(chart.getStyle())) {
      chart.setStyle(style);
      chart.applyCss();
    }
    chart.setLayoutX(snapPositionX(insets.getLeft()));
    chart.setLayoutY(snapPositionY(insets.getTop()));
    drawnState =
        new ChartState(waterfall, outline, axis, geometry, playhead, selectedRow, localizer);
    chart.drawChart(drawnState);
  }

  private ChartGeometry computeGeometry(Waterfall drawnWaterfall, double width, double height) {
    double em = computeFontSize(drawnWaterfall.rows().size(), width, height);
    int listedCount = outline.getListedRows().size();
    double rowsHeight = height - Math.round(ChartGeometry.HEADER_HEIGHT_EM * em);
    double rowHeight =
        Math.floor(
            Math.clamp(
                rowsHeight / drawnWaterfall.rows().size(),
                MIN_ROW_HEIGHT_EM * em,
                MAX_ROW_HEIGHT_EM * em));
    int rowCount = Math.clamp((int) (rowsHeight / rowHeight), 1, listedCount);
    updateScrollBar(listedCount, rowCount);
    double chartWidth = width - (scrollBar.isVisible() ? scrollBar.prefWidth(-1) : 0);
    double trackLeft = Math.round(Math.min(labelWidthEm * em, MAX_LABEL_FRACTION * width));
    double indent =
        Math.clamp(
            0.3 * trackLeft / Math.max(1, drawnWaterfall.maxDepth()),
            MIN_INDENT_EM * em,
            MAX_INDENT_EM * em);
    return new ChartGeometry(
        em,
        chartWidth,
        trackLeft,
        indent,
        rowHeight,
        (int) Math.round(scrollBar.getValue()),
        rowCount);
  }

  private double computeFontSize(int rowCount, double width, double height) {
    double inheritedSize = fontSizeProbe.getFontSize();
    double prefSize =
        Math.min(
            Math.clamp(width / PREF_WIDTH_EM, inheritedSize, inheritedSize * MAX_FONT_SCALE),
            width / MIN_WIDTH_EM);
    double fittingSize =
        height / (ChartGeometry.HEADER_HEIGHT_EM + 0.1 + rowCount * MIN_ROW_HEIGHT_EM);
    double size =
        fittingSize >= MIN_FONT_SCALE * Math.min(prefSize, inheritedSize)
            ? Math.min(prefSize, fittingSize)
            : Math.min(prefSize, inheritedSize);
    return Math.max(1, Math.floor(2 * size) / 2);
  }

  private void updateScrollBar(int listedCount, int rowCount) {
    int maxPosition = listedCount - rowCount;
    double firstPosition = scrollBar.getValue();
    if (rowIndexToReveal != WaterfallRow.NONE) {
      int position = outline.findPosition(rowIndexToReveal);
      long drawnPosition = Math.round(firstPosition);
      if (position < drawnPosition || position >= drawnPosition + rowCount) {
        int margin = Math.min(2, (rowCount - 1) / 2);
        firstPosition =
            position < drawnPosition ? position - margin : position - rowCount + 1 + margin;
      }
      rowIndexToReveal = WaterfallRow.NONE;
    }
    scrollBar.setVisible(maxPosition > 0);
    scrollBar.setMax(maxPosition);
    scrollBar.setVisibleAmount((double) maxPosition * rowCount / listedCount);
    scrollBar.setBlockIncrement(rowCount);
    scrollBar.setValue(Math.clamp(firstPosition, 0, maxPosition));
  }
}
