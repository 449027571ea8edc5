package dev.loopscope.ui.page;

import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.text.PageViewText;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.HostType;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.Stylesheets;
import dev.loopscope.view.page.PaintedPageView;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * Shows the last painted frame of the page next to the current DOM. Both previews accept mouse and
 * keyboard input.
 */
public final class PageTab {
  private final PlaybackController playback;
  private final ObservableLocalizer localizer;
  private final PagePreviewPane paintedPreview;
  private final PagePreviewPane domPreview;
  private final Label hintLabel = StyleClasses.withStyleClasses(new Label(), "page-hint");
  private final Tab tab;
  private final WindowSession session;

  /**
   * The last directive added from a preview. {@code lastDirectiveStepIndex} is the step at which it
   * was added.
   */
  private String lastDirective = "";

  private int lastDirectiveStepIndex = -1;

  public PageTab(Workbench workbench) {
    session = workbench.getSession();
    playback = workbench.getPlayback();
    localizer = workbench.getLocalizer();
    paintedPreview =
        new PagePreviewPane(
            localizer, "painted", PageViewText.PAINTED, this::addInputDirective, playback::pause);
    domPreview =
        new PagePreviewPane(
            localizer, "dom", PageViewText.DOM, this::addInputDirective, playback::pause);
    var previewBox =
        StyleClasses.withStyleClasses(new HBox(paintedPreview, domPreview), "page-previews");
    VBox.setVgrow(previewBox, Priority.ALWAYS);
    var content = StyleClasses.withStyleClasses(new VBox(previewBox, hintLabel), "page-tab");
    content.getStylesheets().add(Stylesheets.getUrl(PaintedPageView.class, "page.css"));
    tab = workbench.addTab(PageViewText.TAB, content);
    Stream.<ObservableValue<?>>of(
            playback.positionProperty(), localizer.currentProperty(), tab.selectedProperty())
        .forEach(
            dependency -> dependency.addListener((observable, oldValue, newValue) -> updateView()));
  }

  private void updateView() {
    PlaybackPosition position = playback.positionProperty().getValue();
    if (!tab.isSelected() || position == null) {
      return;
    }
    boolean isBrowserHost = position.replay().getHostType() == HostType.BROWSER;
    StepSnapshot snapshot = position.snapshot();
    DomSnapshotNode page = snapshot.page();
    boolean hasUnpaintedChanges =
        page != null
            && (snapshot.paintedPage() == null
                ? !page.children().isEmpty()
                : !page.equals(snapshot.paintedPage()));
    paintedPreview.showPage(snapshot.paintedPage(), false, !isBrowserHost);
    domPreview.showPage(page, hasUnpaintedChanges, !isBrowserHost);
    boolean isDirectiveStep =
        position.getStepIndex() == lastDirectiveStepIndex
            && position.replay().getRequest().source().contains(lastDirective);
    hintLabel.setText(
        localizer
            .getCurrent()
            .getText(
                !isBrowserHost
                    ? PageViewText.NODE
                    : isDirectiveStep ? PageViewText.ADDED : PageViewText.HINT,
                lastDirective));
  }

  private void addInputDirective(String inputDirective) {
    PlaybackPosition position = playback.positionProperty().getValue();
    if (position != null) {
      lastDirective = inputDirective + InputTimeCalculator.formatTimeSuffix(position);
      lastDirectiveStepIndex = position.getStepIndex();
      session.addDirective(lastDirective);
    }
  }
}
