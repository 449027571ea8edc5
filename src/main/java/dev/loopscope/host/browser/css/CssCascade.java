package dev.loopscope.host.browser.css;

import dev.loopscope.host.browser.css.ComplexSelector.MatchContext;
import dev.loopscope.host.browser.css.StyleSheetParser.StyleRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Computes and caches each element's style from the user agent defaults, the page's style sheets
 * and its {@code style} attribute. An instance is valid until a style sheet or the viewport
 * changes.
 */
public final class CssCascade {
  private static final int MAX_SHARED_STYLE_COUNT = 2_000;
  private static final Map<String, CssDeclarationBlock> USER_AGENT_BLOCKS =
      new ConcurrentHashMap<>();
  private static final List<String> USER_AGENT_ROWS =
      ResourceTableReader.readLines(CssCascade.class, "user-agent-styles.txt");
  private static final Set<String> ELEMENTS_WITH_SIZE_ATTRIBUTES =
      Set.of("img", "canvas", "video", "iframe", "svg");

  final Viewport viewport;
  final boolean quirksMode;

  /** Whether a computed style has used {@code inherit} for a property that is not inherited. */
  boolean hasExplicitInheritance;

  /** Whether a shadow host has been styled. MODEL: each mutation then discards all styles. */
  boolean hasShadowTrees;

  private final StyleSheetParser sheets;
  private final Function<Element, List<String>> styleReader;
  private final Map<List<String>, StyleSheetParser> shadowSheetsByText = new HashMap<>();
  private final IdentityHashMap<Element, StyleSheetParser> sheetsByShadowRoot =
      new IdentityHashMap<>();
  private final IdentityHashMap<Element, ComputedStyle> stylesByElement = new IdentityHashMap<>();
  private final Map<CascadeInputs, ComputedStyle> stylesByInputs = new HashMap<>();

  /**
   * The cache key of a computed style. Elements with equal inputs, such as the items of a long
   * list, share one style.
   *
   * @param sizeHints the {@code width} and {@code height} attributes as declarations
   */
  record CascadeInputs(
      ComputedStyle parentStyle,
      CssDeclarationBlock userAgentStyle,
      String sizeHints,
      List<StyleRule> rules,
      String inlineStyle) {}

  /**
   * {@code styleReader} returns the text of the style sheets in the tree of a document or a shadow
   * root.
   */
  public CssCascade(
      Document document,
      Function<Element, List<String>> styleReader,
      Viewport viewport,
      boolean quirksMode) {
    this.styleReader = styleReader;
    this.viewport = viewport;
    this.quirksMode = quirksMode;
    sheets = parseSheets(styleReader.apply(document));
  }

  private StyleSheetParser parseSheets(List<String> styleSheets) {
    var parser = new StyleSheetParser(viewport, quirksMode);
    styleSheets.forEach(parser::parseStyleSheet);
    parser.rules.sort(
        Comparator.comparingInt(StyleRule::layerRank)
            .thenComparingInt(rule -> rule.selector().specificity()));
    return parser;
  }

  private StyleSheetParser getShadowSheets(Element shadowRoot) {
    hasShadowTrees = true;
    return sheetsByShadowRoot.computeIfAbsent(
        shadowRoot,
        root -> shadowSheetsByText.computeIfAbsent(styleReader.apply(root), this::parseSheets));
  }

  SelectorDependencies getDependencies() {
    return sheets.dependencies;
  }

  Set<String> getAnimatedProperties(String keyframesName) {
    return Stream.concat(Stream.of(sheets), shadowSheetsByText.values().stream())
        .flatMap(
            parser ->
                parser.propertiesByKeyframesName.getOrDefault(keyframesName, Set.of()).stream())
        .collect(Collectors.toSet());
  }

  public ComputedStyle getComputedStyle(Element element) {
    ComputedStyle style = stylesByElement.get(element);
    if (style == null) {
      Element parent = FlatTree.getStyleParent(element);
      ComputedStyle parentStyle =
          parent == null || parent instanceof Document
              ? ComputedStyle.INITIAL
              : getComputedStyle(parent);
      if (stylesByInputs.size() > MAX_SHARED_STYLE_COUNT) {
        stylesByInputs.clear();
      }
      style =
          stylesByInputs.computeIfAbsent(
              collectInputs(element, parentStyle),
              inputs -> new StyleResolver(this, inputs).computeStyle());
      stylesByElement.put(element, style);
    }
    return style;
  }

  /**
   * Removes and returns the cached style of {@code element}. Without one, its descendants have
   * none.
   */
  @Nullable ComputedStyle discardStyle(Element element) {
    return stylesByElement.remove(element);
  }

  /**
   * Returns whether children have the same styles under a parent with {@code first} and with {@code
   * second}.
   */
  boolean isEquivalentForChildren(ComputedStyle first, ComputedStyle second) {
    return !hasExplicitInheritance
        && first.getDisplay().equals(second.getDisplay())
        && first.getInheritedValues().equals(second.getInheritedValues());
  }

  private CascadeInputs collectInputs(Element element, ComputedStyle parentStyle) {
    var matchingRules = new ArrayList<StyleRule>();
    Element shadowRoot = FlatTree.getShadowRoot(element);
    if (shadowRoot != null) {
      collectRules(getShadowSheets(shadowRoot), shadowRoot, matchingRules);
    }
    Element root = hasShadowTrees ? element.root() : element;
    collectRules(
        FlatTree.getHost(root) != null ? getShadowSheets(root) : sheets, element, matchingRules);
    String animatedStyle = element instanceof StyledElement styled ? styled.getAnimatedStyle() : "";
    String sizeHints =
        ELEMENTS_WITH_SIZE_ATTRIBUTES.contains(element.normalName())
            ? "width:" + element.attr("width") + ";height:" + element.attr("height")
            : "";
    return new CascadeInputs(
        parentStyle,
        getUserAgentStyle(element),
        sizeHints,
        matchingRules,
        animatedStyle.isEmpty()
            ? element.attr("style")
            : element.attr("style") + ";" + animatedStyle);
  }

  /**
   * Adds the rules that match {@code subject}. A shadow root stands for its host in {@code :host}
   * rules.
   */
  private static void collectRules(
      StyleSheetParser parser, Element subject, List<StyleRule> matchingRules) {
    boolean isShadowRoot = FlatTree.getHost(subject) != null;
    for (StyleRule rule : parser.rules) {
      if (rule.selector().matchesHost() == isShadowRoot
          && rule.selector().condition().matches(subject, MatchContext.STYLE_SHEET)) {
        matchingRules.add(rule);
      }
    }
  }

  private static CssDeclarationBlock getUserAgentStyle(Element element) {
    String type = element.nameIs("input") ? element.attr("type") : "";
    boolean isHidden =
        element.hasAttr("hidden")
            || type.equals("hidden")
            || (element.nameIs("dialog") && !element.hasAttr("open"));
    String name =
        type.equals("checkbox") || type.equals("radio")
            ? "[checkbox]"
            : element.hasAttr(":link") ? "[link]" : element.normalName();
    if (USER_AGENT_BLOCKS.size() > MAX_SHARED_STYLE_COUNT) {
      USER_AGENT_BLOCKS.clear();
    }
    return USER_AGENT_BLOCKS.computeIfAbsent(
        isHidden ? name + " hidden" : name,
        unused ->
            new CssDeclarationBlock(
                USER_AGENT_ROWS.stream()
                        .map(row -> row.split("\\|", 2))
                        .filter(columns -> AttributeMatchers.containsWord(columns[0], name))
                        .map(columns -> columns[1] + ";")
                        .collect(Collectors.joining())
                    + (isHidden ? "display: none" : ""),
                false));
  }
}
