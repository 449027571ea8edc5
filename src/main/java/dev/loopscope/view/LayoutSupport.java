package dev.loopscope.view;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** Creates, configures and measures nodes for the layout of their parent. */
public final class LayoutSupport {
  private LayoutSupport() {}

  /** Creates a region that fills the remaining width of an {@code HBox}. */
  public static Region createSpacer() {
    var spacer = new Region();
    HBox.setHgrow(spacer, Priority.ALWAYS);
    return spacer;
  }

  /** Creates a mouse-transparent label that its parent must size and position explicitly. */
  public static Label createUnmanagedLabel(String... styleClasses) {
    var label = StyleClasses.withStyleClasses(new Label(), styleClasses);
    label.setManaged(false);
    label.setMouseTransparent(true);
    return label;
  }

  /** Returns the preferred width of {@code label} in whole pixels, or 0 if its text is empty. */
  public static double measureLabelWidth(Label label) {
    return label.getText().isEmpty() ? 0 : Math.ceil(label.prefWidth(-1));
  }

  /** Shows {@code node}, or hides it and excludes it from layout. */
  public static void setVisibleAndManaged(Node node, boolean visible) {
    node.setVisible(visible);
    node.setManaged(visible);
  }

  /** Makes {@code label} fill the remaining width of its row and wrap its text. */
  public static void configureWrappingLabel(Label label) {
    label.setWrapText(true);
    label.setMinWidth(0);
    label.setPrefWidth(0);
    label.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(label, Priority.ALWAYS);
  }
}
