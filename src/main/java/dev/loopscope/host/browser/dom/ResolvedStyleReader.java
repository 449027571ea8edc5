package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.css.BoxModel;
import dev.loopscope.host.browser.css.ComputedStyle;
import dev.loopscope.host.browser.css.CssProperty;
import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.browser.css.CssShorthands;
import dev.loopscope.host.browser.css.CssTransform;
import dev.loopscope.host.browser.css.CssValues;
import dev.loopscope.host.browser.css.LayoutEngine;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The values of {@code getComputedStyle}: https://drafts.csswg.org/cssom/#resolved-values */
record ResolvedStyleReader(DomElement element) {
  /** The user agent's styles of these elements are simulated only for {@code BASIC_PROPERTY}. */
  private static final Set<String> PARTLY_STYLED_ELEMENTS =
      Set.of(
          "button",
          "input",
          "select",
          "option",
          "textarea",
          "progress",
          "meter",
          "table",
          "td",
          "th",
          "tr",
          "fieldset",
          "legend",
          "dialog",
          "details",
          "summary",
          "hr",
          "img",
          "video",
          "canvas",
          "iframe",
          "svg",
          "pre",
          "code",
          "kbd",
          "samp");

  private static final Pattern BASIC_PROPERTY =
      Pattern.compile(
          "display|visibility|opacity|position|transform|color|width|height|top|right|bottom|left|z-index|float|pointer-events|(?:margin|padding|transition|animation|font-(?:size|weight|style)|-).*");
  private static final Pattern LAYOUT_PROPERTY =
      Pattern.compile("width|height|(?:margin-|padding-)?(?:top|right|bottom|left)");

  String readProperty(CssProperty property) {
    if (!element.dom.isConnected(element)) {
      return "";
    }
    if (!property.isShorthand()) {
      return readLonghand(CssProperty.toPhysicalName(property.name()));
    }
    String value =
        CssShorthands.serializeComputedValue(
            property, longhand -> readLonghand(CssProperty.toPhysicalName(longhand)));
    if (value == null) {
      throw abortRead(property.name());
    }
    return value;
  }

  private String readLonghand(String name) {
    DocumentContext dom = element.dom;
    ComputedStyle startStyle = dom.transitionController.findStartStyle(element, name);
    if (startStyle != null && !startStyle.getValue(name).contains("%")) {
      return name.equals("transform")
          ? readTransform(startStyle)
          : startStyle.getResolvedValue(name);
    }
    dom.flushStylesForRead(element, name::equals);
    ComputedStyle style = dom.getCascade().getComputedStyle(element);
    String unsupportedFeature = style.getUnsupportedFeature(name);
    if (unsupportedFeature != null) {
      throw abortRead(name + " (" + unsupportedFeature + ")");
    }
    if ((name.endsWith("-origin") && !name.startsWith("--"))
        || (PARTLY_STYLED_ELEMENTS.contains(element.normalName())
            && !style.isDeclaredByAuthor(name)
            && !BASIC_PROPERTY.matcher(name).matches())) {
      throw abortRead(name);
    }
    if (name.equals("transform")) {
      return readTransform(style);
    }
    return LAYOUT_PROPERTY.matcher(name).matches()
        ? dom.geometryReader.readValue(
            "getComputedStyle(…)." + name,
            () -> findUsedValue(name).map(CssValues::formatPixels).orElse(style.getValue(name)))
        : style.getResolvedValue(name);
  }

  private String readTransform(ComputedStyle style) {
    String value = style.getValue("transform");
    CssRect box =
        value.equals("none") ? null : element.dom.getLayout().getBorderBox(element).orElse(null);
    if (box == null) {
      return "none";
    }
    CssTransform matrix = CssTransform.parse(value, box);
    if (matrix == null) {
      throw abortRead("transform (3D)");
    }
    return matrix.toString();
  }

  /** Returns the value that layout gives {@code name}, or empty if its computed value applies. */
  private Optional<Double> findUsedValue(String name) {
    LayoutEngine layout = element.dom.getLayout();
    BoxModel model = layout.getBoxModel(element).orElse(null);
    if (model == null || model.style().getDisplay().equals("inline")) {
      return Optional.empty();
    }
    CssRect box = layout.getBorderBox(element).orElseThrow();
    CssRect size =
        model.style().getValue("box-sizing").equals("border-box")
            ? box
            : layout.getContentBox(element);
    String side = name.substring(name.indexOf('-') + 1);
    return switch (name.split("-", -1)[0]) {
      case "width" -> Optional.of(size.width());
      case "height" -> Optional.of(size.height());
      case "padding" -> Optional.of(model.padding().getSide(side));
      case "margin" -> Optional.of(layout.getUsedMargin(element, side));
      default -> layout.findUsedInset(element, side);
    };
  }

  private RuntimeException abortRead(String description) {
    return element.dom.agent.abortAsUnsupported("getComputedStyle(…)." + description);
  }
}
