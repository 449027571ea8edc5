package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.css.CssCascade.CascadeInputs;
import dev.loopscope.host.browser.css.CssDeclarationBlock.Declaration;
import dev.loopscope.host.browser.css.StyleSheetParser.StyleRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes one style from the declarations that apply:
 * https://drafts.csswg.org/css-cascade/#value-stages
 */
final class StyleResolver {
  private static final Map<String, Double> FONT_SIZE_KEYWORDS =
      Map.of(
          "xx-small",
          9.0,
          "x-small",
          10.0,
          "small",
          13.0,
          "medium",
          16.0,
          "large",
          18.0,
          "x-large",
          24.0,
          "xx-large",
          32.0,
          "xxx-large",
          48.0);
  private static final Map<String, String> LINE_WIDTH_KEYWORDS =
      Map.of("thin", "1px", "medium", "3px", "thick", "5px");

  private final CssCascade cascade;
  private final CascadeInputs inputs;
  private final ComputedStyle parentStyle;
  private final Map<String, Declaration> declarations = new HashMap<>();
  private final Map<String, String> values;
  private final Map<String, String> unsupportedFeatures = new HashMap<>();
  private final Set<String> authorProperties = new HashSet<>();
  private final Set<String> startedProperties = new HashSet<>();
  private double fontSize;

  StyleResolver(CssCascade cascade, CascadeInputs inputs) {
    this.cascade = cascade;
    this.inputs = inputs;
    parentStyle = inputs.parentStyle();
    values = new HashMap<>(parentStyle.getInheritedValues());
    fontSize = parentStyle.getFontSize();
    parentStyle.unsupportedFeatures.forEach(
        (name, feature) -> {
          if (CssProperty.getByName(name).hasTrait("inherited")) {
            unsupportedFeatures.put(name, feature);
          }
        });
  }

  ComputedStyle computeStyle() {
    collectDeclarations();
    computeProperty("font-size");
    fontSize = ComputedStyle.evaluateText(values.getOrDefault("font-size", "16px"), 0);
    computeProperty("color");
    declarations.keySet().forEach(this::computeProperty);
    adjustDependentValues();
    values
        .entrySet()
        .removeIf(
            entry -> entry.getValue().equals(CssProperty.getByName(entry.getKey()).initialValue()));
    return new ComputedStyle(
        values,
        authorProperties,
        unsupportedFeatures,
        parentStyle.equals(ComputedStyle.INITIAL) ? fontSize : parentStyle.rootFontSize);
  }

  private void collectDeclarations() {
    inputs.userAgentStyle().getDeclarations().forEach(declarations::put);
    applyDeclarations(new CssDeclarationBlock(inputs.sizeHints(), true), false, null);
    var inlineStyle = new CssDeclarationBlock(inputs.inlineStyle(), cascade.quirksMode);
    var rules = new ArrayList<>(inputs.rules());
    for (boolean isImportant : List.of(false, true)) {
      rules.forEach(
          rule -> applyDeclarations(rule.declarations(), isImportant, rule.unsupportedFeature()));
      applyDeclarations(inlineStyle, isImportant, null);
      // Among important declarations, an earlier layer wins.
      rules.sort(Comparator.comparingInt(StyleRule::layerRank).reversed());
    }
  }

  private void applyDeclarations(
      CssDeclarationBlock block, boolean isImportant, @Nullable String unsupportedFeature) {
    block
        .getDeclarations()
        .forEach(
            (longhand, declaration) -> {
              if (declaration.isImportant() != isImportant) {
                return;
              }
              String name = CssProperty.toPhysicalName(longhand);
              if (unsupportedFeature != null) {
                unsupportedFeatures.put(name, unsupportedFeature);
                return;
              }
              unsupportedFeatures.remove(name);
              authorProperties.add(name);
              declarations.put(
                  name,
                  declaration.value().startsWith("revert")
                      ? inputs
                          .userAgentStyle()
                          .getDeclarations()
                          .getOrDefault(name, new Declaration("unset", false, null, ""))
                      : declaration);
            });
  }

  /** Computes the declared property {@code name} once. In a cycle of variables it has no value. */
  private void computeProperty(String name) {
    Declaration declaration = declarations.get(name);
    if (declaration == null || !startedProperties.add(name)) {
      return;
    }
    CssProperty property = CssProperty.getByName(name);
    values.remove(name);
    String specifiedValue = getSpecifiedValue(property, declaration);
    if (specifiedValue.isEmpty() && declaration.shorthand() != null) {
      unsupportedFeatures.put(name, declaration.shorthand().name());
    } else if (specifiedValue.equals("inherit")
        || (specifiedValue.equals("unset") && property.hasTrait("inherited"))) {
      cascade.hasExplicitInheritance |= !property.hasTrait("inherited");
      values.put(name, parentStyle.getValue(name));
    } else if (!CssValues.GLOBAL_KEYWORDS.contains(specifiedValue)) {
      values.put(
          name, property.isCustom() ? specifiedValue : computeValue(property, specifiedValue));
    }
  }

  /**
   * Returns the value of {@code declaration} with variables substituted, or {@code unset} if that
   * makes it invalid.
   */
  private String getSpecifiedValue(CssProperty property, Declaration declaration) {
    boolean isPending = declaration.value().isEmpty();
    String text = isPending ? declaration.shorthandValue() : declaration.value();
    if (!text.contains("var(")) {
      return declaration.value();
    }
    String substituted = substituteVariables(CssTokenizer.tokenize(text));
    if (substituted == null) {
      return property.isCustom() ? "initial" : "unset";
    }
    return CssDeclarationBlock.parseValue(
            isPending ? requireNonNull(declaration.shorthand()) : property,
            CssTokenizer.tokenize(substituted),
            false,
            false)
        .entrySet()
        .stream()
        .filter(entry -> CssProperty.toPhysicalName(entry.getKey()).equals(property.name()))
        .map(entry -> entry.getValue().value())
        .findFirst()
        .orElse("unset");
  }

  private @Nullable String substituteVariables(List<CssToken> tokens) {
    var output = new StringBuilder();
    for (CssToken token : tokens) {
      String text;
      if (token.getFunctionName().equals("var")) {
        List<CssToken> nameTokens = CssToken.splitAtCommas(token.children()).getFirst();
        String name = CssToken.joinSource(nameTokens);
        computeProperty(name);
        text = values.get(name);
        if (text == null && nameTokens.size() < token.children().size()) {
          text =
              substituteVariables(
                  token.children().subList(nameTokens.size() + 1, token.children().size()));
        }
      } else if (token.containsToken(child -> child.getFunctionName().equals("var"))) {
        String arguments = substituteVariables(token.children());
        text = arguments == null ? null : token.text() + "(" + arguments + ")";
      } else {
        text = token.source();
      }
      if (text == null || output.length() > Short.MAX_VALUE) {
        return null;
      }
      output.append(text);
    }
    return output.toString();
  }

  private String computeValue(CssProperty property, String specifiedValue) {
    String name = property.name();
    if (name.equals("font-weight")) {
      return computeFontWeight(specifiedValue);
    }
    if (name.equals("color") && specifiedValue.equals("currentcolor")) {
      return parentStyle.getValue(name);
    }
    String value =
        CssValues.serializeTokens(
            CssTokenizer.tokenize(specifiedValue), token -> computeToken(property, token));
    return switch (name) {
      case "font-size" ->
          CssValues.formatPixels(
              switch (value) {
                case "larger" -> fontSize * 1.2;
                case "smaller" -> fontSize / 1.2;
                case "math" -> fontSize;
                default ->
                    FONT_SIZE_KEYWORDS.getOrDefault(
                        value, ComputedStyle.evaluateText(value, fontSize));
              });
      case "line-height" ->
          value.contains("%")
              ? CssValues.formatPixels(ComputedStyle.evaluateText(value, fontSize))
              : value;
      case "opacity" ->
          CssValues.formatNumber(Math.clamp(ComputedStyle.evaluateText(value, 1), 0, 1));
      case "box-shadow", "text-shadow" ->
          value.equals("none")
              ? value
              : CssShorthands.splitList(value).stream()
                  .map(shadow -> completeShadow(shadow, name.equals("box-shadow") ? 4 : 3))
                  .collect(Collectors.joining(", "));
      default -> name.endsWith("-width") ? LINE_WIDTH_KEYWORDS.getOrDefault(value, value) : value;
    };
  }

  private String completeShadow(String shadow, int lengthCount) {
    int missingCount = lengthCount - (shadow.split("px", -1).length - 1);
    return (shadow.startsWith("rgb") ? "" : values.getOrDefault("color", "rgb(0, 0, 0)") + " ")
        + shadow.replace(" inset", "")
        + " 0px".repeat(Math.max(0, missingCount))
        + (shadow.endsWith("inset") ? " inset" : "");
  }

  // https://drafts.csswg.org/css-fonts/#relative-weights
  private String computeFontWeight(String value) {
    double inherited = parentStyle.getNumber("font-weight");
    return switch (value) {
      case "normal" -> "400";
      case "bold" -> "700";
      case "bolder" ->
          CssValues.formatNumber(
              inherited < 350 ? 400 : inherited < 550 ? 700 : Math.max(900, inherited));
      case "lighter" ->
          CssValues.formatNumber(
              inherited < 550 ? Math.min(100, inherited) : inherited < 750 ? 400 : 700);
      default -> value;
    };
  }

  /** Returns {@code token} as an absolute length, time or color, or null if it is unchanged. */
  private @Nullable String computeToken(CssProperty property, CssToken token) {
    if (token.type() == CssToken.Type.NUMERIC) {
      return switch (CssMath.getUnitType(token.text())) {
        case "length" -> CssValues.formatPixels(convertToPixels(property, token));
        case "time" -> CssValues.formatNumber(CssMath.evaluate(token, 0)) + "s";
        default -> null;
      };
    }
    if (CssMath.isMathFunction(token)) {
      String expression =
          token.text()
              + "("
              + CssValues.serializeTokens(token.children(), child -> computeToken(property, child))
              + ")";
      double result = ComputedStyle.evaluateText(expression, Double.NaN);
      String unit =
          expression.contains("px")
              ? "px"
              : property.hasTrait("time")
                  ? "s"
                  : token.containsToken(
                          child -> child.type() == CssToken.Type.NUMERIC && !child.hasUnit(""))
                      ? "deg"
                      : "";
      return Double.isNaN(result) ? expression : CssValues.formatNumber(result) + unit;
    }
    String color = property.hasTrait("identifier") ? null : CssColors.toRgb(token);
    if (color == null
        && property.hasTrait("color")
        && CssColors.isColor(token)
        && !token.getKeyword().equals("currentcolor")) {
      unsupportedFeatures.put(property.name(), token.text());
    }
    return color;
  }

  private double convertToPixels(CssProperty property, CssToken length) {
    Viewport viewport = cascade.viewport;
    double pixels = CssMath.evaluate(length, 0);
    if (!Double.isNaN(pixels)) {
      return pixels;
    }
    return length.number()
        * switch (length.text().replaceFirst("^[sld]v", "v")) {
          case "em" -> fontSize;
          case "rem" ->
              parentStyle.equals(ComputedStyle.INITIAL) ? fontSize : parentStyle.rootFontSize;
          case "vw", "vi" -> viewport.width() / 100.0;
          case "vh", "vb" -> viewport.height() / 100.0;
          case "vmin" -> Math.min(viewport.width(), viewport.height()) / 100.0;
          case "vmax" -> Math.max(viewport.width(), viewport.height()) / 100.0;
          default -> {
            unsupportedFeatures.put(property.name(), length.text());
            yield fontSize / 2;
          }
        };
  }

  private void adjustDependentValues() {
    for (String side : CssShorthands.SIDES) {
      String widthName = "border-" + side + "-width";
      boolean hasBorder =
          !List.of("none", "hidden")
              .contains(values.getOrDefault("border-" + side + "-style", "none"));
      double width =
          hasBorder ? ComputedStyle.evaluateText(values.getOrDefault(widthName, "3px"), 0) : 0;
      values.put(widthName, CssValues.formatPixels(width > 0 ? Math.max(1, Math.floor(width)) : 0));
    }
    String overflowX = values.getOrDefault("overflow-x", "visible");
    String overflowY = values.getOrDefault("overflow-y", "visible");
    if (!overflowX.equals(overflowY) && !overflowX.equals("clip") && !overflowY.equals("clip")) {
      values.put("overflow-x", overflowX.replace("visible", "auto"));
      values.put("overflow-y", overflowY.replace("visible", "auto"));
    }
    // https://drafts.csswg.org/css-display/#transformations
    String parentDisplay = parentStyle.getValue("display");
    if (List.of("absolute", "fixed").contains(values.getOrDefault("position", "static"))
        || !values.getOrDefault("float", "none").equals("none")
        || parentDisplay.endsWith("flex")
        || parentDisplay.endsWith("grid")) {
      values.put(
          "display",
          values
              .getOrDefault("display", "inline")
              .replace("inline-", "")
              .replace("inline", "block"));
    }
    if (values.containsKey("animation-name") || unsupportedFeatures.containsKey("animation-name")) {
      Declaration animation =
          requireNonNullElse(
              declarations.get("animation-name"), new Declaration("", false, null, ""));
      for (CssToken token :
          CssTokenizer.tokenize(animation.value() + " " + animation.shorthandValue())) {
        cascade
            .getAnimatedProperties(token.text())
            .forEach(name -> unsupportedFeatures.put(name, "animation"));
      }
    }
  }
}
