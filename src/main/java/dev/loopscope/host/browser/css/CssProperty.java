package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A CSS property of Chromium. A row of {@code properties.txt} is {@code name|alias|target}, {@code
 * name|shorthand|longhands} or {@code name|longhand|traits|initial value|keywords}.
 *
 * @param longhands the properties that a shorthand sets; empty for a longhand
 * @param traits the accepted value types, such as {@code length}, and the flags {@code negative},
 *     {@code inherited} and {@code compound} (a value can have several components)
 */
public record CssProperty(
    String name,
    List<String> longhands,
    Set<String> traits,
    String initialValue,
    Set<String> keywords) {
  private static final Map<String, String> ROWS_BY_NAME = new HashMap<>();
  private static final Map<String, CssProperty> PARSED_PROPERTIES = new ConcurrentHashMap<>();

  static {
    for (String row : ResourceTableReader.readLines(CssProperty.class, "properties.txt")) {
      ROWS_BY_NAME.put(row.substring(0, row.indexOf('|')), row);
    }
  }

  /** Returns the property for {@code name}, which can be an alias or a custom property, or null. */
  public static @Nullable CssProperty findByName(String name) {
    if (name.startsWith("--")) {
      return new CssProperty(name, List.of(), Set.of("inherited"), "", Set.of());
    }
    CssProperty property = PARSED_PROPERTIES.get(name);
    String row = property == null ? ROWS_BY_NAME.get(name.toLowerCase(Locale.ROOT)) : null;
    if (row != null) {
      String[] columns = row.split("\\|", -1);
      List<String> words = List.of(columns[2].split(" ", -1));
      property =
          switch (columns[1]) {
            case "alias" -> getByName(columns[2]);
            case "shorthand" -> new CssProperty(columns[0], words, Set.of(), "", Set.of());
            default ->
                new CssProperty(
                    columns[0],
                    List.of(),
                    Set.copyOf(words),
                    columns[3],
                    Set.of(columns[4].split(" ", -1)));
          };
      PARSED_PROPERTIES.put(columns[0], property);
    }
    return property;
  }

  public static CssProperty getByName(String name) {
    return requireNonNull(findByName(name), name);
  }

  public boolean isCustom() {
    return name.startsWith("--");
  }

  public boolean isShorthand() {
    return !longhands.isEmpty();
  }

  boolean hasTrait(String trait) {
    return traits.contains(trait);
  }

  /** Returns the longhands of a shorthand, or this property's own name. */
  public List<String> getAffectedLonghands() {
    return isShorthand() ? longhands : List.of(name);
  }

  /** Returns the physical longhand of a logical one in horizontal, left-to-right text. */
  public static String toPhysicalName(String name) {
    if (name.startsWith("--") || !(name.contains("inline") || name.contains("block"))) {
      return name;
    }
    String physicalName =
        name.replace("inline-start", "left")
            .replace("inline-end", "right")
            .replace("block-start", "top")
            .replace("block-end", "bottom")
            .replace("inline-size", "width")
            .replace("block-size", "height")
            .replace("inset-", "");
    return ROWS_BY_NAME.containsKey(physicalName) ? physicalName : name;
  }
}
