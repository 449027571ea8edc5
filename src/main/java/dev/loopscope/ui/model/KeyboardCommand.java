package dev.loopscope.ui.model;

import dev.loopscope.text.TextKey;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCombination;

/**
 * A command with keyboard shortcuts. It is listed in the shortcut help dialog.
 *
 * @param groupKey the text key of its heading in the dialog
 * @param nameKey the text key of its name
 * @param shortcuts its key combinations. An unmodified key that would insert text or move the caret
 *     works only outside text inputs.
 */
public record KeyboardCommand(
    TextKey groupKey, TextKey nameKey, List<KeyCombination> shortcuts, Runnable action) {
  /**
   * Creates a command, parsing {@code shortcuts} with {@link KeyCombination#valueOf}: {@code
   * "Shortcut+O"}, {@code "Page Down"}.
   */
  public static KeyboardCommand of(
      TextKey groupKey, TextKey nameKey, Runnable action, String... shortcuts) {
    return new KeyboardCommand(
        groupKey, nameKey, Stream.of(shortcuts).map(KeyCombination::valueOf).toList(), action);
  }

  /** Formats {@code keyCombination} in the platform's notation. */
  public static String formatKeyCombination(KeyCombination keyCombination) {
    return keyCombination.getDisplayText().replace("↵", "Enter");
  }
}
