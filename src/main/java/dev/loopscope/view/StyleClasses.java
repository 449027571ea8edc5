package dev.loopscope.view;

import dev.loopscope.trace.CardLocation;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.Node;

/** Sets the style classes and pseudo-classes of nodes, and names those that several views share. */
public final class StyleClasses {
  /** The pseudo-class of a row that the current step changed. */
  public static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");

  /**
   * The style class of a node that receives unmodified keys, such as arrows, before the playback
   * shortcuts do.
   */
  public static final String KEY_CAPTURE_STYLE_CLASS = "key-capture";

  private StyleClasses() {}

  public static void setPseudoClass(Node node, String pseudoClass, boolean active) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), active);
  }

  /** Replaces the color scheme class of {@code node} with that of {@code location}. */
  public static void applyColorScheme(Node node, CardLocation location) {
    String schemeClass = Theme.getColorSchemeClass(location);
    if (!node.getStyleClass().contains(schemeClass)) {
      node.getStyleClass()
          .removeIf(styleClass -> styleClass.startsWith(Theme.getColorSchemeClass("")));
      node.getStyleClass().add(schemeClass);
    }
  }

  /** Adds {@code styleClasses} to {@code node} and returns {@code node}. */
  public static <T extends Node> T withStyleClasses(T node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  /**
   * Sets the style classes of {@code node} only if they differ, because any change reapplies CSS.
   */
  public static void setStyleClasses(Node node, String... styleClasses) {
    if (!List.of(styleClasses).equals(node.getStyleClass())) {
      node.getStyleClass().setAll(styleClasses);
    }
  }
}
