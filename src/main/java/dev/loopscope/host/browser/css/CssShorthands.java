package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between shorthand properties and their longhands. */
public final class CssShorthands {
  static final List<String> SIDES = List.of("top", "right", "bottom", "left");

  /** The shorthands that declarations are merged into, in order of preference. */
  static final List<String> SERIALIZED_SHORTHANDS =
      List.of(
          "border",
          "border-width",
          "border-style",
          "border-color",
          "border-top",
          "border-right",
          "border-bottom",
          "border-left",
          "border-image",
          "border-radius",
          "margin",
          "padding",
          "inset",
          "gap",
          "overflow",
          "outline",
          "flex",
          "flex-flow",
          "transition",
          "background",
          "list-style",
          "text-decoration",
          "margin-inline",
          "margin-block",
          "padding-inline",
          "padding-block",
          "place-items",
          "place-content",
          "place-self");

  private static final Pattern POSITIONAL_SHORTHAND =
      Pattern.compile(
          "(?:scroll-)?(?:margin|padding|inset)(?:-inline|-block)?|border-(?:width|style|color|radius)|gap|overflow|place-\\w+");
  private static final Pattern UNORDERED_SHORTHAND =
      Pattern.compile(
          "border(?:-top|-right|-bottom|-left|-(?:inline|block)-(?:start|end))?|outline|flex-flow|list-style|text-decoration|background");
  private static final Pattern BORDER_SHORTHAND =
      Pattern.compile("border(?:-top|-right|-bottom|-left)?");

  /** The width, style and color of a border that omits them, in the order of its serialization. */
  private static final List<String> BORDER_DEFAULTS = List.of("medium", "none", "currentcolor");

  private static final List<String> TRANSITION_DEFAULTS =
      List.of("all", "0s", "ease", "0s", "normal");

  private CssShorthands() {}

  /**
   * Returns the longhand values of {@code components}, or null if it is invalid. MODEL: a longhand
   * is absent from the result if that part of the grammar of {@code shorthand} is not implemented.
   */
  static @Nullable Map<String, String> expandValue(
      CssProperty shorthand, List<CssToken> components, boolean quirksMode) {
    String name = shorthand.name();
    if (components.isEmpty() || !CssValues.isWellFormed(components)) {
      return null;
    }
    if (POSITIONAL_SHORTHAND.matcher(name).matches()) {
      return components.stream().anyMatch(token -> token.isDelimiter('/'))
          ? Map.of()
          : expandPositional(shorthand.longhands(), components, quirksMode);
    }
    return switch (name) {
      case "transition" -> expandTransition(shorthand.longhands(), components);
      case "flex" -> expandFlex(shorthand.longhands(), components);
      case "border" -> expandBorder(shorthand, components);
      case "border-top", "border-right", "border-bottom", "border-left" ->
          expandBorderSide(shorthand, components);
      case "border-image" ->
          components.size() == 1 && components.getFirst().getKeyword().equals("none")
              ? getInitialValues(shorthand)
              : Map.of();
      case "background" -> expandBackground(components);
      case "font" -> expandFont(components);
      case "white-space" -> expandWhiteSpace(components.getFirst().getKeyword());
      case "list-style" ->
          expandUnordered(
              List.of("list-style-position", "list-style-type", "list-style-image"), components);
      default ->
          UNORDERED_SHORTHAND.matcher(name).matches()
              ? expandUnordered(shorthand.longhands(), components)
              : Map.of();
    };
  }

  /** Returns the longhands of {@code shorthand} in the order in which Chromium declares them. */
  static List<String> listDeclaredLonghands(CssProperty shorthand) {
    return shorthand.name().equals("border")
        ? Stream.of("border-width", "border-style", "border-color", "border-image")
            .flatMap(name -> CssProperty.getByName(name).longhands().stream())
            .toList()
        : shorthand.longhands();
  }

  private static Map<String, String> getInitialValues(CssProperty shorthand) {
    return shorthand.longhands().stream()
        .collect(
            Collectors.toMap(
                longhand -> longhand, longhand -> CssProperty.getByName(longhand).initialValue()));
  }

  private static @Nullable String parseComponent(String longhand, CssToken component) {
    return CssValues.parseValue(CssProperty.getByName(longhand), List.of(component), false);
  }

  private static @Nullable Map<String, String> expandPositional(
      List<String> longhands, List<CssToken> components, boolean quirksMode) {
    var values = new HashMap<String, String>();
    List<CssToken> sideComponents = expandToFourSides(components);
    for (int i = 0; i < longhands.size(); i++) {
      String value =
          CssValues.parseValue(
              CssProperty.getByName(longhands.get(i)), List.of(sideComponents.get(i)), quirksMode);
      if (value == null || components.size() > longhands.size()) {
        return null;
      }
      values.put(longhands.get(i), value);
    }
    return values;
  }

  /** Expands one to four {@code sideValues} to the top, right, bottom and left values. */
  public static <T> List<T> expandToFourSides(List<T> sideValues) {
    return IntStream.range(0, SIDES.size())
        .mapToObj(
            index ->
                sideValues.get(index < sideValues.size() ? index : index % 2 % sideValues.size()))
        .toList();
  }

  /** Assigns each component to the first unassigned one of {@code longhands} that accepts it. */
  private static @Nullable Map<String, String> expandUnordered(
      List<String> longhands, List<CssToken> components) {
    var values = new HashMap<String, String>();
    for (CssToken component : components) {
      int assignedCount = values.size();
      for (int i = 0; i < longhands.size() && values.size() == assignedCount; i++) {
        values.computeIfAbsent(longhands.get(i), longhand -> parseComponent(longhand, component));
      }
      if (values.size() == assignedCount) {
        String line =
            values.containsKey("text-decoration-line")
                ? parseComponent("text-decoration-line", component)
                : null;
        if (line == null) {
          return null;
        }
        values.merge("text-decoration-line", " " + line, String::concat);
      }
    }
    longhands.forEach(longhand -> values.putIfAbsent(longhand, "initial"));
    return values;
  }

  private static @Nullable Map<String, String> expandBorderSide(
      CssProperty side, List<CssToken> components) {
    Map<String, String> values = expandUnordered(side.longhands(), components);
    for (int i = 0; values != null && i < BORDER_DEFAULTS.size(); i++) {
      values.replace(side.longhands().get(i), "initial", BORDER_DEFAULTS.get(i));
    }
    return values;
  }

  private static @Nullable Map<String, String> expandBorder(
      CssProperty border, List<CssToken> components) {
    Map<String, String> topValues =
        expandBorderSide(CssProperty.getByName("border-top"), components);
    if (topValues == null) {
      return null;
    }
    var values = new HashMap<String, String>();
    border
        .longhands()
        .forEach(
            longhand ->
                values.put(
                    longhand,
                    topValues.getOrDefault(
                        longhand.replaceFirst("right|bottom|left", "top"),
                        CssProperty.getByName(longhand).initialValue())));
    return values;
  }

  private static @Nullable Map<String, String> expandBackground(List<CssToken> components) {
    if (components.size() == 1) {
      return expandUnordered(CssProperty.getByName("background").longhands(), components);
    }
    return Map.of(
        "background-color",
        components.stream()
            .filter(CssColors::isColor)
            .findFirst()
            .map(color -> CssValues.serializeTokens(List.of(color)))
            .orElse("initial"));
  }

  private static @Nullable Map<String, String> expandFlex(
      List<String> longhands, List<CssToken> components) {
    boolean isNone = components.size() == 1 && components.getFirst().getKeyword().equals("none");
    Map<String, String> values =
        expandUnordered(longhands, isNone ? CssTokenizer.parseComponents("0 0 auto") : components);
    if (values != null) {
      values.replaceAll(
          (longhand, value) ->
              !value.equals("initial") ? value : longhand.equals("flex-basis") ? "0%" : "1");
    }
    return values;
  }

  private static @Nullable Map<String, String> expandFont(List<CssToken> components) {
    for (int sizeIndex = 0; sizeIndex < components.size() - 1; sizeIndex++) {
      String size = parseComponent("font-size", components.get(sizeIndex));
      Map<String, String> values =
          size == null
              ? null
              : expandUnordered(
                  List.of("font-style", "font-weight", "font-variant-caps", "font-stretch"),
                  components.subList(0, sizeIndex));
      if (size != null && values != null) {
        boolean hasLineHeight =
            components.get(sizeIndex + 1).isDelimiter('/') && sizeIndex + 3 < components.size();
        values.put("font-size", size);
        values.put(
            "line-height",
            hasLineHeight
                ? CssValues.serializeTokens(List.of(components.get(sizeIndex + 2)))
                : "normal");
        values.put(
            "font-family",
            CssValues.serializeTokens(
                components.subList(sizeIndex + (hasLineHeight ? 3 : 1), components.size())));
        return values;
      }
    }
    return null;
  }

  private static @Nullable Map<String, String> expandWhiteSpace(String keyword) {
    String collapse =
        switch (keyword) {
          case "normal", "nowrap" -> "collapse";
          case "pre", "pre-wrap" -> "preserve";
          case "pre-line" -> "preserve-breaks";
          case "break-spaces" -> keyword;
          default -> null;
        };
    return collapse == null
        ? null
        : Map.of(
            "white-space-collapse",
            collapse,
            "text-wrap-mode",
            keyword.equals("pre") || keyword.equals("nowrap") ? "nowrap" : "wrap");
  }

  private static @Nullable Map<String, String> expandTransition(
      List<String> longhands, List<CssToken> components) {
    var lists = new HashMap<String, String>();
    // The property name comes last, because it accepts any identifier.
    var matchingOrder = new ArrayList<>(longhands);
    Collections.rotate(matchingOrder, -1);
    for (List<CssToken> item : CssToken.splitAtCommas(components)) {
      Map<String, String> values = expandTransitionItem(matchingOrder, item);
      if (values == null) {
        return null;
      }
      for (int i = 0; i < longhands.size(); i++) {
        String value = values.getOrDefault(longhands.get(i), "initial");
        lists.merge(
            longhands.get(i),
            value.equals("initial") ? TRANSITION_DEFAULTS.get(i) : value,
            (list, next) -> list + ", " + next);
      }
    }
    return lists;
  }

  private static @Nullable Map<String, String> expandTransitionItem(
      List<String> longhands, List<CssToken> item) {
    Map<Boolean, List<CssToken>> componentsByIsEasing =
        item.stream()
            .collect(
                Collectors.partitioningBy(
                    token ->
                        token.type() == CssToken.Type.FUNCTION && !CssMath.isMathFunction(token)));
    Map<String, String> values =
        expandUnordered(longhands, componentsByIsEasing.getOrDefault(false, List.of()));
    for (CssToken easing : componentsByIsEasing.getOrDefault(true, List.of())) {
      if (values != null) {
        values.put("transition-timing-function", CssValues.serializeTokens(List.of(easing)));
      }
    }
    return item.isEmpty() ? null : values;
  }

  /** Like {@link #serializeValue}, but omits the defaults that a declared border does not show. */
  static String serializeDeclaredValue(
      CssProperty shorthand, UnaryOperator<String> getLonghandValue) {
    if (shorthand.name().equals("border-image")
        && shorthand.longhands().stream()
            .allMatch(
                longhand ->
                    getLonghandValue
                        .apply(longhand)
                        .equals(CssProperty.getByName(longhand).initialValue()))) {
      return "none";
    }
    String value = serializeValue(shorthand, getLonghandValue);
    return BORDER_SHORTHAND.matcher(shorthand.name()).matches()
        ? CssValues.serializeTokens(
            CssTokenizer.parseComponents(value).stream()
                .filter(component -> !BORDER_DEFAULTS.contains(component.getKeyword()))
                .toList())
        : value;
  }

  /**
   * Returns the value of {@code shorthand} for the values of its longhands, or "" if it cannot
   * express them.
   */
  private static String serializeValue(
      CssProperty shorthand, UnaryOperator<String> getLonghandValue) {
    String name = shorthand.name();
    List<String> values = shorthand.longhands().stream().map(getLonghandValue).toList();
    if (values.contains("")) {
      return "";
    }
    if (CssValues.GLOBAL_KEYWORDS.contains(values.getFirst()) && Set.copyOf(values).size() == 1) {
      return values.getFirst();
    }
    if (POSITIONAL_SHORTHAND.matcher(name).matches()) {
      int count = values.size();
      while (count > 1 && values.get(count - 1).equals(values.get(count == 4 ? 1 : 0))) {
        count--;
      }
      return values.stream().anyMatch(CssValues.GLOBAL_KEYWORDS::contains)
          ? ""
          : String.join(" ", values.subList(0, count));
    }
    if (name.equals("border")) {
      Set<String> sideValues =
          SIDES.stream()
              .map(
                  side -> serializeValue(CssProperty.getByName("border-" + side), getLonghandValue))
              .collect(Collectors.toSet());
      return sideValues.size() == 1 ? sideValues.iterator().next() : "";
    }
    if (name.equals("transition")) {
      return serializeTransition(values);
    }
    if (name.equals("white-space")) {
      return Stream.of("normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces")
          .filter(
              keyword ->
                  Set.copyOf(requireNonNull(expandWhiteSpace(keyword)).values())
                      .equals(Set.copyOf(values)))
          .findFirst()
          .orElse("");
    }
    return name.equals("flex") || UNORDERED_SHORTHAND.matcher(name).matches()
        ? values.stream().filter(value -> !value.equals("initial")).collect(Collectors.joining(" "))
        : "";
  }

  /**
   * Returns the computed value of {@code shorthand}, or null if its serialization is not
   * implemented.
   */
  public static @Nullable String serializeComputedValue(
      CssProperty shorthand, UnaryOperator<String> getLonghandValue) {
    return shorthand
            .name()
            .matches(
                "(?:margin|padding|inset|border|place)(?!-image|-spacing).*|gap|overflow|flex.*|transition|white-space")
        ? serializeValue(shorthand, getLonghandValue)
        : shorthand.name().equals("text-decoration")
            ? getLonghandValue.apply("text-decoration-line")
            : null;
  }

  private static String serializeTransition(List<String> longhandValues) {
    List<List<String>> lists = longhandValues.stream().map(CssShorthands::splitList).toList();
    var items = new StringJoiner(", ");
    for (int itemIndex = 0; itemIndex < lists.getFirst().size(); itemIndex++) {
      var item = new StringJoiner(" ").setEmptyValue("all");
      for (int i = 0; i < lists.size(); i++) {
        String value = lists.get(i).get(itemIndex % lists.get(i).size());
        boolean precedesDelay =
            i == 1 && !lists.get(3).get(itemIndex % lists.get(3).size()).equals("0s");
        if (precedesDelay || !value.equals(TRANSITION_DEFAULTS.get(i))) {
          item.add(value);
        }
      }
      items.add(item.toString());
    }
    return items.toString();
  }

  static List<String> splitList(String value) {
    return CssToken.splitAtCommas(CssTokenizer.tokenize(value)).stream()
        .map(CssToken::joinSource)
        .toList();
  }
}
