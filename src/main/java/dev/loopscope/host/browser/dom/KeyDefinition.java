package dev.loopscope.host.browser.dom;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A key of a US keyboard: https://w3c.github.io/uievents-key/ */
record KeyDefinition(String name, String code, int keyCode) {
  private static final List<KeyDefinition> NAMED_KEYS =
      List.of(
          createNamedKey("Backspace", 8),
          createNamedKey("Tab", 9),
          createNamedKey("Enter", 13),
          createNamedKey("Escape", 27),
          new KeyDefinition(" ", "Space", 32),
          createNamedKey("PageUp", 33),
          createNamedKey("PageDown", 34),
          createNamedKey("End", 35),
          createNamedKey("Home", 36),
          createNamedKey("ArrowLeft", 37),
          createNamedKey("ArrowUp", 38),
          createNamedKey("ArrowRight", 39),
          createNamedKey("ArrowDown", 40),
          createNamedKey("Delete", 46),
          new KeyDefinition("Shift", "ShiftLeft", 16),
          new KeyDefinition("Control", "ControlLeft", 17),
          new KeyDefinition("Alt", "AltLeft", 18),
          new KeyDefinition("Meta", "MetaLeft", 91),
          new KeyDefinition(",", "Comma", 188),
          new KeyDefinition("-", "Minus", 189),
          new KeyDefinition(".", "Period", 190),
          new KeyDefinition("/", "Slash", 191));
  private static final Map<String, String> ALIASES =
      Map.of("\n", "Enter", "\b", "Backspace", "\t", "Tab", "ctrl", "Control", "esc", "Escape");

  private static KeyDefinition createNamedKey(String name, int keyCode) {
    return new KeyDefinition(name, name, keyCode);
  }

  /**
   * Parses a {@code combination} such as {@code Control+s}. Returns an empty list if any key is
   * unknown.
   */
  static List<KeyDefinition> parseCombination(String combination) {
    List<Optional<KeyDefinition>> keys =
        Stream.of(combination.split("(?<=\\w)\\+(?=.)", -1)).map(KeyDefinition::of).toList();
    return keys.contains(Optional.empty())
        ? List.of()
        : keys.stream().map(Optional::orElseThrow).toList();
  }

  /** Returns the key whose name or character is {@code text}. */
  static Optional<KeyDefinition> of(String text) {
    String name = ALIASES.getOrDefault(text.toLowerCase(Locale.ROOT), text);
    String upperCaseName = name.toUpperCase(Locale.ROOT);
    if (name.matches("[a-zA-Z0-9]")) {
      return Optional.of(
          new KeyDefinition(
              name,
              (name.matches("\\d") ? "Digit" : "Key") + upperCaseName,
              upperCaseName.charAt(0)));
    }
    return NAMED_KEYS.stream()
        .filter(key -> key.name.equalsIgnoreCase(name) || key.code.equalsIgnoreCase(name))
        .findFirst()
        .or(() -> Optional.of(new KeyDefinition(name, "", 0)).filter(KeyDefinition::isCharacter));
  }

  boolean isCharacter() {
    return name.codePointCount(0, name.length()) == 1;
  }

  boolean hasName(String keyName) {
    return name.equals(keyName);
  }
}
