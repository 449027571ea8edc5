package dev.loopscope.ui.chrome;

import dev.loopscope.view.StyleClasses;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Shows one node at a time above the dimmed window, and restores the focus when closed. */
public final class ModalOverlay extends StackPane {
  private final ShortcutDispatcher shortcutDispatcher;
  private Subscription activeSubscription = Subscription.EMPTY;

  public ModalOverlay(ShortcutDispatcher shortcutDispatcher) {
    this.shortcutDispatcher = shortcutDispatcher;
    getStyleClass().add("overlay");
    setVisible(false);
    setOnMousePressed(
        event -> {
          if (equals(event.getTarget())) {
            close();
          }
        });
  }

  public Subscription showContent(Node content) {
    close();
    Node previousFocusOwner = getScene().getFocusOwner();
    var dialogPane = StyleClasses.withStyleClasses(new StackPane(content), "panel", "modal-dialog");
    dialogPane.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    dialogPane.setMinSize(0, 0);
    setBackgroundContentDisabled(true);
    getChildren().setAll(dialogPane);
    setVisible(true);
    content.requestFocus();
    activeSubscription =
        shortcutDispatcher.addEscapeHandler(this::close).and(() -> hideContent(previousFocusOwner));
    return () -> {
      if (getChildren().contains(dialogPane)) {
        close();
      }
    };
  }

  private void close() {
    activeSubscription.unsubscribe();
    activeSubscription = Subscription.EMPTY;
  }

  private void hideContent(@Nullable Node previousFocusOwner) {
    getChildren().clear();
    setVisible(false);
    setBackgroundContentDisabled(false);
    if (previousFocusOwner != null) {
      previousFocusOwner.requestFocus();
    }
  }

  /**
   * Disables or enables the content behind the overlay, so that focus traversal stays inside the
   * overlay.
   */
  private void setBackgroundContentDisabled(boolean disabled) {
    getParent().getChildrenUnmodifiable().getFirst().setDisable(disabled);
  }
}
