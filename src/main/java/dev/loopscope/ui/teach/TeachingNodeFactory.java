package dev.loopscope.ui.teach;

import dev.loopscope.replay.StyledText;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.Locale;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Factory methods for the nodes that the teaching views share. */
final class TeachingNodeFactory {
  private TeachingNodeFactory() {}

  static Label createWrappingLabel(String text, String... styleClasses) {
    var label = StyleClasses.withStyleClasses(new Label(text), styleClasses);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Creates a single-line label that is truncated if it does not fit. */
  static Label createSingleLineLabel(String text, String... styleClasses) {
    var label = StyleClasses.withStyleClasses(new Label(text), styleClasses);
    label.setMinWidth(0);
    return label;
  }

  /** Creates a label that is never truncated. */
  static Label createFixedWidthLabel(String text, String... styleClasses) {
    var label = StyleClasses.withStyleClasses(new Label(text), styleClasses);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  static TextFlow createTextFlow(StyledText styledText, String... styleClasses) {
    TextFlow textFlow =
        StyleClasses.withStyleClasses(StyledTextRenderer.createTextFlow(styledText), styleClasses);
    textFlow.setMinHeight(Region.USE_PREF_SIZE);
    for (Node textNode : textFlow.getChildren()) {
      // Insert a no-break space between a number and its unit.
      ((Text) textNode)
          .setText(((Text) textNode).getText().replaceAll("(?<=\\d) (?=m?s(?![a-z]))", "\u00A0"));
    }
    return textFlow;
  }

  static VBox createColumn(String styleClass, Node... children) {
    return StyleClasses.withStyleClasses(new VBox(children), styleClass);
  }

  static HBox createRow(Node... children) {
    return StyleClasses.withStyleClasses(new HBox(children), "teaching-row");
  }

  /**
   * Configures {@code node} to take an equal share of its row's width, regardless of its content.
   */
  static <T extends Region> T growHorizontally(T node) {
    node.setMinWidth(0);
    node.setPrefWidth(0);
    node.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(node, Priority.ALWAYS);
    return node;
  }

  /** Configures {@code node} to take the remaining height of its column. */
  static <T extends Region> T growVertically(T node) {
    node.setMinHeight(0);
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  /** Wraps {@code content} in a vertical scroll pane that keeps the focused row visible. */
  static ScrollPane createScrollPane(Region content) {
    var scrollPane = StyleClasses.withStyleClasses(new ScrollPane(content), "teaching-scroll-pane");
    scrollPane.setFitToWidth(true);
    scrollPane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    content.addEventHandler(
        SelectableRow.FOCUSED, event -> scrollIntoView(scrollPane, (Node) event.getTarget()));
    return scrollPane;
  }

  private static void scrollIntoView(ScrollPane scrollPane, Node node) {
    Node content = scrollPane.getContent();
    Bounds nodeBounds = content.sceneToLocal(node.localToScene(node.getLayoutBounds()));
    double viewportHeight = scrollPane.getViewportBounds().getHeight();
    double scrollRange = content.getLayoutBounds().getHeight() - viewportHeight;
    if (scrollRange > 0 && viewportHeight > 0) {
      double scrollOffset =
          Math.max(scrollPane.getVvalue() * scrollRange, nodeBounds.getMaxY() - viewportHeight);
      scrollPane.setVvalue(Math.min(scrollOffset, nodeBounds.getMinY()) / scrollRange);
    }
  }

  static Button createCloseButton(TeachingContext context) {
    return ControlFactory.setIconOnly(
        ControlFactory.createButton(
            context.getSession().getLocalizer(), UiText.CLOSE, context.getModeManager()::closeMode),
        "close");
  }

  /**
   * Creates a button that also fires on Enter, because Space may be bound to the playback controls.
   */
  static Button createButton(
      TeachingContext context, TextKey labelKey, Runnable action, String styleClass) {
    Button button =
        ControlFactory.createButton(
            context.getSession().getLocalizer(), labelKey, action, styleClass);
    button.setId(labelKey.getId().toLowerCase(Locale.ROOT).replaceAll("[._]", "-"));
    button.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            button.fire();
          }
        });
    return button;
  }
}
