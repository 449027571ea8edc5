package dev.loopscope.export;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.trace.RunResult;
import dev.loopscope.view.RunView;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import dev.loopscope.view.Stylesheets;
import dev.loopscope.view.code.CodeListingView;
import dev.loopscope.view.diagram.CaptionView;
import dev.loopscope.view.diagram.DiagramView;
import dev.loopscope.view.theme.Theme;
import dev.loopscope.view.timeline.TimelineView;
import dev.loopscope.view.waterfall.WaterfallView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextFlow;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Renders a step as an image, using the window's views in an offscreen scene. Must be used on the
 * JavaFX thread.
 */
public final class SlideScene {
  private static final double MIN_CODE_WIDTH_EM = 28;

  private static final double MAX_CODE_WIDTH_EM = 35;

  private final Replay replay;
  private final Scene scene;
  private final RunView view;
  private final DiagramView diagramView;
  private final WaterfallView waterfallView;
  private final CaptionView captionView;
  private final TimelineView timelineView;
  private final SlideCodeColumn codeColumn;
  private final TextFlow resultBanner =
      StyleClasses.withStyleClasses(new TextFlow(), "banner", "warning");

  public SlideScene(Replay replay, SlideStyle style) {
    this.replay = replay;
    TextLocalizer localizer = style.localizer();
    diagramView = new DiagramView(localizer);
    view = style.view();
    waterfallView = new WaterfallView(localizer);
    waterfallView.setWaterfall(view == RunView.WATERFALL ? Waterfall.of(replay) : null);
    captionView = new CaptionView(localizer);
    timelineView = StyleClasses.withStyleClasses(new TimelineView(localizer), "panel");
    timelineView.setReplay(replay);
    Optional.ofNullable(replay.getRunResult())
        .map(RunResult::message)
        .ifPresent(
            message ->
                StyledTextRenderer.setContent(
                    resultBanner, localizer.localizeStyled(message, replay)));
    double em = Theme.FONT_SIZE * style.size().getScale();
    double codeWidthEm =
        SlideCodeColumn.streamDisplayedCode(replay)
            .mapToDouble(CodeListingView::computeUnwrappedWidth)
            .max()
            .orElse(0);
    codeColumn = new SlideCodeColumn(replay, localizer, em);
    codeColumn.setPrefWidth(
        Math.ceil(em * Math.clamp(codeWidthEm, MIN_CODE_WIDTH_EM, MAX_CODE_WIDTH_EM)));
    scene = new Scene(createRoot(), style.size().width(), style.size().height());

    scene.getStylesheets().add(Stylesheets.getUrl(SlideScene.class, "slide.css"));
    style.theme().applyToScene(scene);
    Theme.applyZoom(scene, style.size().getScale());
  }

  /** Renders the step at the 0-based {@code stepIndex}. */
  public static Image renderStep(Replay replay, int stepIndex, SlideStyle style) {
    var slide = new SlideScene(replay, style);
    slide.showStep(stepIndex, false);
    return slide.takeSnapshot(null);
  }

  private Region getRunNode() {
    return view == RunView.WATERFALL ? waterfallView : diagramView;
  }

  private Region createRoot() {
    var contentRow = StyleClasses.withStyleClasses(new HBox(codeColumn, getRunNode()), "panes");
    contentRow.setMinHeight(0);
    contentRow.setPrefHeight(0);
    getRunNode().setPrefWidth(0);
    HBox.setHgrow(getRunNode(), Priority.ALWAYS);
    VBox.setVgrow(contentRow, Priority.ALWAYS);
    var footer = new StackPane(timelineView, resultBanner);
    footer.setMinHeight(Region.USE_PREF_SIZE);
    return StyleClasses.withStyleClasses(new VBox(contentRow, captionView, footer), "slide");
  }

  /**
   * Displays the step at {@code stepIndex}, and returns whether a card started to move to another
   * pane.
   */
  boolean showStep(int stepIndex, boolean animated) {
    StepSnapshot snapshot = replay.getSnapshot(stepIndex);
    diagramView.showStep(replay, snapshot, animated ? Duration.ONE : Duration.ZERO);
    waterfallView.showStep(snapshot);
    captionView.showStep(replay, snapshot);
    timelineView.setStepIndex(stepIndex);
    // Show the result banner on the last step, so that an aborted run is distinguishable from a
    // finished one.
    resultBanner.setVisible(
        stepIndex == replay.getStepCount() - 1 && !resultBanner.getChildren().isEmpty());
    if (codeColumn.getHeight() == 0) {
      scene.getRoot().applyCss();
      scene.getRoot().layout();
    }
    codeColumn.showStep(snapshot);
    getRunNode().layout();
    return diagramView.isCardInTransit();
  }

  /** Pauses the card animation at {@code timeFraction}, from 0 to 1. */
  void pauseAnimationAt(double timeFraction) {
    diagramView.pauseAnimationAt(timeFraction);
  }

  /** Renders the slide, into {@code reusableImage} if it is not {@code null}. */
  WritableImage takeSnapshot(@Nullable WritableImage reusableImage) {
    return scene.snapshot(reusableImage);
  }

  String getCaptionText() {
    return captionView.getAccessibleText();
  }

  List<PositionedText> getTextLines() {
    return Stream.of(captionView, resultBanner, codeColumn, getRunNode())
        .flatMap(node -> PositionedText.collectVisibleText(node).stream())
        .toList();
  }
}
