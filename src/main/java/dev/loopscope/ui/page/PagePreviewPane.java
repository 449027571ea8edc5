package dev.loopscope.ui.page;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.PageViewText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.page.PageControlFactory;
import dev.loopscope.view.page.PageRenderer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A titled preview of the page. */
final class PagePreviewPane extends VBox {
  private static final PseudoClass UNPAINTED = PseudoClass.getPseudoClass("unpainted");
  private static final DomSnapshotNode EMPTY_BODY =
      new DomSnapshotNode("body", "html", "", Map.of(), Map.of(), List.of());

  /** The title's font size at which one CSS pixel equals one window pixel. */
  private static final double BASE_FONT_SIZE = 14.5;

  private final ObservableLocalizer localizer;
  private final TextKey titleKey;

  private final Label titleLabel = StyleClasses.withStyleClasses(new Label(), "page-title");
  private final ScrollPane scrollPane =
      StyleClasses.withStyleClasses(new ScrollPane(), "page-viewport");
  private final Consumer<String> directiveConsumer;
  private final Runnable pauseAction;
  private DomSnapshotNode body = EMPTY_BODY;
  private @Nullable RenderState renderedState;

  private record RenderState(
      DomSnapshotNode body, double width, double scale, TextLocalizer localizer) {}

  PagePreviewPane(
      ObservableLocalizer localizer,
      String previewName,
      TextKey titleKey,
      Consumer<String> directiveConsumer,
      Runnable pauseAction) {
    this.localizer = localizer;

    this.titleKey = titleKey;
    this.directiveConsumer = directiveConsumer;
    this.pauseAction = pauseAction;
    setId("page-" + previewName);
    getStyleClass().add("page-preview");
    getChildren().addAll(titleLabel, scrollPane);
    setPrefWidth(0);
    setMinWidth(0);
    HBox.setHgrow(this, Priority.ALWAYS);
    VBox.setVgrow(scrollPane, Priority.ALWAYS);
    scrollPane.setFitToWidth(true);
    scrollPane.setFitToHeight(true);
    scrollPane.setMinHeight(0);
    scrollPane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    widthProperty().subscribe(this::renderPage);
    titleLabel.fontProperty().subscribe(this::renderPage);
  }

  /**
   * Displays {@code page}. {@code hasUnpaintedChanges} indicates that it differs from the last
   * painted frame.
   */
  void showPage(@Nullable DomSnapshotNode page, boolean hasUnpaintedChanges, boolean disabled) {
    body = requireNonNullElse(page, EMPTY_BODY);
    titleLabel.setText(
        localizer
            .getCurrent()
            .getText(hasUnpaintedChanges ? PageViewText.DOM_UNPAINTED : titleKey));
    pseudoClassStateChanged(UNPAINTED, hasUnpaintedChanges);
    setDisable(disabled);
    renderPage();
  }

  private void renderPage() {
    var requestedState =
        new RenderState(
            body,
            getWidth(),
            titleLabel.getFont().getSize() / BASE_FONT_SIZE,
            localizer.getCurrent());
    if (!requestedState.equals(renderedState)) {
      renderedState = requestedState;
      var renderer =
          new PageRenderer(
              requestedState.scale,
              requestedState.localizer,
              new PageControlFactory(directiveConsumer, pauseAction));
      scrollPane.setContent(renderer.renderPage(body, requestedState.width));
    }
  }
}
