package dev.loopscope.ui.teach;

import java.util.List;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.AccessibleAction;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;

/**
 * A row that behaves as a button and can contain wrapping text. The Up and Down keys focus the
 * adjacent rows.
 */
final class SelectableRow extends HBox {
  /** Bubbles up from a row that has gained the focus. */
  static final EventType<Event> FOCUSED = new EventType<>(Event.ANY, "ROW_FOCUSED");

  private final Runnable action;

  SelectableRow(String styleClass, Runnable action, Node... children) {
    super(children);
    this.action = action;
    getStyleClass().addAll("selectable-row", styleClass);
    setFocusTraversable(true);
    setMinHeight(USE_PREF_SIZE);
    setAccessibleRole(AccessibleRole.BUTTON);
    setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            requestFocus();
            action.run();
          }
        });
    addEventHandler(KeyEvent.KEY_PRESSED, this::handleKeyPressed);
    focusedProperty().subscribe((oldValue, newValue) -> onFocusChanged(newValue));
  }

  void setPseudoClass(String pseudoClassName, boolean active) {
    pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClassName), active);
  }

  @Override
  public void executeAccessibleAction(AccessibleAction accessibleAction, Object... parameters) {
    if (accessibleAction == AccessibleAction.FIRE) {
      action.run();
    } else {
      super.executeAccessibleAction(accessibleAction, parameters);
    }
  }

  private void onFocusChanged(boolean focused) {
    if (focused) {
      fireEvent(new Event(FOCUSED));
    }
  }

  private void handleKeyPressed(KeyEvent event) {
    if (!equals(event.getTarget()) || event.isShiftDown() || event.isShortcutDown()) {
      return;
    }
    switch (event.getCode()) {
      case ENTER, SPACE -> action.run();
      case UP -> focusAdjacentRow(-1);
      case DOWN -> focusAdjacentRow(1);
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void focusAdjacentRow(int direction) {
    List<Node> focusableRows =
        getParent().getChildrenUnmodifiable().filtered(Node::isFocusTraversable);
    if (!focusableRows.isEmpty()) {
      focusableRows
          .get(Math.floorMod(focusableRows.indexOf(this) + direction, focusableRows.size()))
          .requestFocus();
    }
  }
}
