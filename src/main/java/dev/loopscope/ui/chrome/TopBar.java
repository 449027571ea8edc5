package dev.loopscope.ui.chrome;

import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.theme.Theme;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * Displays the logo, the features' toolbar items and the document name. It is hidden in
 * presentation mode.
 */
public final class TopBar extends HBox {
  private final HBox leftToolbar = StyleClasses.withStyleClasses(new HBox(), "toolbar");
  private final HBox rightToolbar = StyleClasses.withStyleClasses(new HBox(), "toolbar");

  public TopBar(WindowSession session) {
    getStyleClass().add("top-bar");
    var logo =
        StyleClasses.withStyleClasses(
            new Label("Loopscope", new ImageView(Theme.loadIcons().getLast())), "logo");
    var logoImageView = (ImageView) logo.getGraphic();
    logoImageView.setPreserveRatio(true);
    logoImageView.fitHeightProperty().bind(logo.fontProperty().map(font -> font.getSize() * 1.4));
    logo.setMinWidth(USE_PREF_SIZE);

    var nameLabel = StyleClasses.withStyleClasses(new Label(), "muted");
    nameLabel.textProperty().bind(session.getDocument().nameProperty());
    Label unsavedLabel =
        ControlFactory.createLabel(session.getLocalizer(), UiText.FILE_UNSAVED, "muted");
    session
        .getDocument()
        .modifiedProperty()
        .subscribe(modified -> LayoutSupport.setVisibleAndManaged(unsavedLabel, modified));
    var titleBox =
        StyleClasses.withStyleClasses(new HBox(nameLabel, unsavedLabel), "document-name");
    titleBox.setMinWidth(0);
    titleBox.setPrefWidth(0);
    HBox.setHgrow(titleBox, Priority.ALWAYS);

    getChildren().addAll(logo, leftToolbar, titleBox, rightToolbar);
    session
        .presentingProperty()
        .subscribe(presenting -> LayoutSupport.setVisibleAndManaged(this, !presenting));
  }

  public void addLeftItem(Node item) {
    leftToolbar.getChildren().add(item);
  }

  public void addRightItem(Node item) {
    rightToolbar.getChildren().add(item);
  }
}
