package dev.loopscope.ui.chrome;

import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.util.Subscription;
import org.fxmisc.richtext.CodeArea;

/** Dispatches key events to commands, except for the keys that the focused control handles. */
public final class ShortcutDispatcher {
  private final Scene scene;
  private final List<CommandBinding> bindings = new ArrayList<>();
  private final Deque<Runnable> escapeHandlers = new ArrayDeque<>();

  private record CommandBinding(KeyboardCommand command, BooleanSupplier enabled) {}

  public ShortcutDispatcher(Scene scene) {
    this.scene = scene;
    scene.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (!hasFocusedControlPriority(event)) {
            dispatchKeyEvent(event);
          }
        });
    scene.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          // A button does not consume the Space press event, and fires on its release.
          boolean activatesButton =
              event.getCode() == KeyCode.SPACE && scene.getFocusOwner() instanceof ButtonBase;
          if (!isEditableTextFocused() && !activatesButton) {
            dispatchKeyEvent(event);
          }
        });
  }

  /**
   * Registers {@code command}. If two commands have the same shortcut, the later one takes
   * precedence.
   */
  public void addCommand(KeyboardCommand command, BooleanSupplier enabled) {
    bindings.add(new CommandBinding(command, enabled));
  }

  public Subscription addEscapeHandler(Runnable action) {
    escapeHandlers.push(action);
    return () -> escapeHandlers.remove(action);
  }

  /** Runs the most recently registered Escape handler. */
  public void runEscapeHandler() {
    if (!escapeHandlers.isEmpty()) {
      escapeHandlers.getFirst().run();
    }
  }

  List<KeyboardCommand> getCommands() {
    return bindings.stream().map(CommandBinding::command).toList();
  }

  private void dispatchKeyEvent(KeyEvent event) {
    if (isUnmodifiedKey(event) && isFocusWithin(node -> node instanceof ModalOverlay)) {
      return;
    }
    bindings.reversed().stream()
        .filter(
            binding ->
                binding.command().shortcuts().stream().anyMatch(shortcut -> shortcut.match(event)))
        .filter(binding -> binding.enabled().getAsBoolean())
        .findFirst()
        .ifPresent(
            binding -> {
              event.consume();
              binding.command().action().run();
            });
  }

  /**
   * Returns whether the focused control receives {@code event} before the commands. A control
   * focused by mouse has no priority, so Space starts playback after any click.
   */
  private boolean hasFocusedControlPriority(KeyEvent event) {
    if (isEditableTextFocused()) {
      return isUnmodifiedKey(event) || (event.isShortcutDown() && event.getCode() == KeyCode.V);
    }
    boolean isPageKey = event.getCode() == KeyCode.PAGE_UP || event.getCode() == KeyCode.PAGE_DOWN;
    return isUnmodifiedKey(event)
        && isFocusWithin(
            node ->
                (node.isFocusVisible() && !isPageKey)
                    || node.getStyleClass().contains(StyleClasses.KEY_CAPTURE_STYLE_CLASS));
  }

  private static boolean isUnmodifiedKey(KeyEvent event) {
    return !event.isShortcutDown()
        && !event.getCode().isFunctionKey()
        && event.getCode() != KeyCode.ESCAPE;
  }

  private boolean isEditableTextFocused() {
    return switch (scene.getFocusOwner()) {
      case TextInputControl field -> field.isEditable();
      case CodeArea codeArea -> codeArea.isEditable();
      case null, default -> false;
    };
  }

  private boolean isFocusWithin(Predicate<Node> predicate) {
    return Stream.iterate(scene.getFocusOwner(), Objects::nonNull, Node::getParent)
        .anyMatch(predicate);
  }
}
