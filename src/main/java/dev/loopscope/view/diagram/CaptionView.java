package dev.loopscope.view.diagram;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.StepChange.RaceDetected;
import dev.loopscope.view.FontSizeProbe;
import dev.loopscope.view.LabelText;
import dev.loopscope.view.StyledTextRenderer;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/**
 * Displays the caption of a step. Its height is constant during a run and fits the longest race
 * caption. Any other long caption is displayed in a smaller font.
 */
public final class CaptionView extends Region {
  private static final double MIN_HEIGHT_EM = 3.5;
  private static final double MAX_HEIGHT_EM = 6.5;
  private static final double MARGIN_EM = 0.55;

  /** The maximum width of the race bar, which reduces the width available to the caption. */
  private static final double RACE_BAR_WIDTH_EM = 11.5;

  /** The font sizes to try, in order, as multiples of the inherited font size. */
  private static final List<Double> FONT_SCALES = List.of(1.25, 1.12, 1.0, 0.88, 0.76);

  private final FontSizeProbe fontSizeProbe = new FontSizeProbe(this::requestLayout);
  private final TextFlow captionFlow = new TextFlow();
  private final TextFlow longestRaceFlow = new TextFlow();
  private final RaceBar raceBar = new RaceBar();
  private final Rectangle clip = new Rectangle();
  private TextLocalizer localizer;
  private Runnable redrawAction = this::clear;
  private @Nullable IntConsumer onFlip;
  private @Nullable Runnable onExplore;
  private @Nullable Replay measuredReplay;

  public CaptionView(TextLocalizer localizer) {
    this.localizer = localizer;
    getStyleClass().add("caption-view");
    captionFlow.setManaged(false);
    longestRaceFlow.setManaged(false);
    longestRaceFlow.setVisible(false);
    getChildren().addAll(fontSizeProbe, captionFlow, longestRaceFlow, raceBar);
    setClip(clip);
    setAccessibleRole(AccessibleRole.TEXT);
    clear();
  }

  public void setLocalizer(TextLocalizer localizer) {
    this.localizer = localizer;
    measuredReplay = null;
    redrawAction.run();
  }

  public void showStep(Replay replay, StepSnapshot snapshot) {
    if (!replay.equals(measuredReplay)) {
      measuredReplay = replay;
      StyledTextRenderer.setContent(
          longestRaceFlow, RaceCaption.findLongestCaption(localizer, replay));
    }
    List<RaceDetected> races = RaceCaption.getRaces(snapshot.step());
    if (races.isEmpty()) {
      showText(localizer.localizeCaption(replay, snapshot));
    } else {
      showText(RaceCaption.buildCaption(localizer, replay, snapshot));
      raceBar.setVisible(true);
      setAccessibleText(
          LabelText.joinWithDots(
              raceBar.showRaces(localizer, races, onFlip, onExplore), getAccessibleText()));
    }
    redrawAction = () -> showStep(replay, snapshot);
  }

  /** Displays {@code styledText} instead of a step's caption. */
  public void showText(StyledText styledText) {
    redrawAction = () -> showText(styledText);
    StyledTextRenderer.setContent(captionFlow, styledText);
    setAccessibleText(styledText.toPlainText());
    raceBar.setVisible(false);
    requestLayout();
  }

  public void clear() {
    showText(new StyledText(List.of()));
  }

  /**
   * Sets the listener that receives the number of the race to flip. The flip button is hidden until
   * a listener is set.
   */
  public void setOnFlip(IntConsumer listener) {
    onFlip = listener;
    redrawAction.run();
  }

  /** Sets the action of the Explore link, which is hidden until then. */
  public void setOnExplore(Runnable action) {
    onExplore = action;
    redrawAction.run();
  }

  @Override
  public Orientation getContentBias() {
    return Orientation.HORIZONTAL;
  }

  @Override
  protected double computeMinWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefWidth(double height) {
    return DiagramLayout.MIN_WIDTH * fontSizeProbe.getFontSize();
  }

  @Override
  protected double computeMinHeight(double width) {
    return computePrefHeight(width);
  }

  @Override
  protected double computePrefHeight(double width) {
    double availableWidth =
        width - (RACE_BAR_WIDTH_EM + 3 * MARGIN_EM) * fontSizeProbe.getFontSize();
    double raceHeightEm =
        availableWidth > 0
            ? longestRaceFlow.prefHeight(availableWidth) / fontSizeProbe.getFontSize()
            : 0;
    double heightEm = Math.clamp(raceHeightEm, MIN_HEIGHT_EM, MAX_HEIGHT_EM);
    return snappedTopInset()
        + Math.ceil(heightEm * fontSizeProbe.getFontSize())
        + snappedBottomInset();
  }

  @Override
  protected void layoutChildren() {
    clip.setWidth(getWidth());
    clip.setHeight(getHeight());
    double margin = Math.rint(MARGIN_EM * fontSizeProbe.getFontSize());
    double left = snappedLeftInset() + margin;
    double right = getWidth() - snappedRightInset() - margin;
    if (raceBar.isVisible()) {
      double width = Math.ceil(raceBar.prefWidth(-1));
      raceBar.resizeRelocate(right - width, 0, width, getHeight());
      right -= width + margin;
    }
    double height = fitFontSize(right - left);
    captionFlow.resizeRelocate(
        left, Math.max(0, Math.rint((getHeight() - height) / 2)), right - left, height);
  }

  /**
   * Applies the largest font size at which the caption fits in {@code width}, and returns the
   * caption's height.
   */
  private double fitFontSize(double width) {
    for (double fontScale : FONT_SCALES) {
      captionFlow.setStyle("-fx-font-size: " + fontScale * fontSizeProbe.getFontSize() + "px;");
      captionFlow.applyCss();
      if (captionFlow.prefHeight(width) <= getHeight() + 2) {
        break;
      }
    }
    return captionFlow.prefHeight(width);
  }
}
