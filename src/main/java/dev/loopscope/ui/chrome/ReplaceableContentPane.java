package dev.loopscope.ui.chrome;

import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;

/** Shows a default node that can be temporarily replaced by another. */
public final class ReplaceableContentPane extends StackPane {
  public ReplaceableContentPane(Node defaultContent) {
    super(defaultContent);
    setMinSize(0, 0);
  }

  public boolean isContentReplaced() {
    return getChildren().size() > 1;
  }

  public Subscription replaceContent(Node replacement) {
    getChildren().add(replacement);
    updateChildVisibility();
    return () -> {
      getChildren().remove(replacement);
      updateChildVisibility();
    };
  }

  private void updateChildVisibility() {
    getChildren().forEach(child -> child.setVisible(child.equals(getChildren().getLast())));
  }
}
