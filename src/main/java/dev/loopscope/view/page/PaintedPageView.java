package dev.loopscope.view.page;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.view.Stylesheets;
import javafx.geometry.Pos;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A non-interactive view of the last painted frame of the page, clipped to its bounds, for exported
 * images.
 */
public final class PaintedPageView extends StackPane {
  private final PageRenderer renderer;
  private @Nullable DomSnapshotNode renderedPage;

  /** Creates the view. At a {@code scale} of 1, one CSS pixel equals one image pixel. */
  public PaintedPageView(TextLocalizer localizer, double scale) {
    renderer =
        new PageRenderer(scale, localizer, new PageControlFactory(directive -> {}, () -> {}));
    getStyleClass().add("page-viewport");
    getStylesheets().add(Stylesheets.getUrl(PaintedPageView.class, "page.css"));
    setAlignment(Pos.TOP_LEFT);
    setMinSize(0, 0);
    layoutBoundsProperty()
        .subscribe(bounds -> setClip(new Rectangle(bounds.getWidth(), bounds.getHeight())));
  }

  /** Returns whether {@code replay} has page content to display. */
  public static boolean isUsedBy(Replay replay) {
    DomSnapshotNode page = replay.getSnapshot(replay.getStepCount() - 1).page();
    return page != null
        && (!page.children().isEmpty() || SourceScanner.isHtml(replay.getRequest().source()));
  }

  /** Displays the painted page of {@code snapshot}, laid out for {@code width}. */
  public void showSnapshot(StepSnapshot snapshot, double width) {
    DomSnapshotNode paintedPage = snapshot.paintedPage();
    if (paintedPage != null && !paintedPage.equals(renderedPage)) {
      renderedPage = paintedPage;
      getChildren().setAll(renderer.renderPage(paintedPage, width));
    }
  }
}
