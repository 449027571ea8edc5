package dev.loopscope.ui;

import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.Stylesheets;
import dev.loopscope.view.theme.Theme;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.geometry.Dimension2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCombination;
import javafx.stage.Stage;

/** Binds the window's title, theme, zoom and full-screen state to the session. */
final class WindowAppearanceBinder {
  private static final PseudoClass PRESENTING = PseudoClass.getPseudoClass("presenting");

  /** The reference size for presentation layout, which is scaled to the actual screen size. */
  private static final Dimension2D PRESENTATION_SIZE = new Dimension2D(960, 540);

  private static final Dimension2D MIN_WINDOW_SIZE = new Dimension2D(960, 600);

  private WindowAppearanceBinder() {}

  static void bindAppearance(Stage window, WindowSession session) {
    Scene scene = window.getScene();
    scene.getStylesheets().add(Stylesheets.getUrl(WindowAppearanceBinder.class, "window.css"));
    session.getPreferences().themeProperty().subscribe(theme -> theme.applyToScene(scene));
    var zoomBinding =
        Bindings.createDoubleBinding(
            () -> computeZoomFactor(scene, session),
            session.getPreferences().zoomProperty(),
            session.presentingProperty(),
            scene.widthProperty(),
            scene.heightProperty());
    zoomBinding.subscribe(factor -> Theme.applyZoom(scene, factor.doubleValue()));
    scene
        .getProperties()
        .put(
            WindowAppearanceBinder.class,
            zoomBinding); // Dependencies reference a binding only weakly.

    SnippetDocument document = session.getDocument();
    window.titleProperty().bind(document.nameProperty().map(name -> name + " – Loopscope"));
    window.getIcons().setAll(Theme.loadIcons());
    window.setMinWidth(MIN_WINDOW_SIZE.getWidth());
    window.setMinHeight(MIN_WINDOW_SIZE.getHeight());
    window.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
    window.setFullScreenExitHint("");
    session
        .presentingProperty()
        .subscribe(
            (wasPresenting, presenting) -> {
              scene.getRoot().pseudoClassStateChanged(PRESENTING, presenting);
              window.setFullScreen(presenting);
            });
  }

  private static double computeZoomFactor(Scene scene, WindowSession session) {
    double fitScale =
        Math.min(
            scene.getWidth() / PRESENTATION_SIZE.getWidth(),
            scene.getHeight() / PRESENTATION_SIZE.getHeight());
    return session.getPreferences().zoomProperty().getValue()
        * (session.presentingProperty().get() ? Math.max(1, fitScale) : 1);
  }
}
