package dev.loopscope.host.browser.css;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the style rules of style sheets, with nesting, conditions and layers resolved. */
final class StyleSheetParser {
  /**
   * One selector with its declarations.
   *
   * @param layerRank the cascade layer's position in declaration order; highest outside of layers
   * @param unsupportedFeature the at-rule or pseudo-class that makes it unknown whether the rule
   *     applies, or null
   */
  record StyleRule(
      ComplexSelector selector,
      CssDeclarationBlock declarations,
      int layerRank,
      @Nullable String unsupportedFeature) {}

  /** What a rule takes from the rules around it. */
  private record Scope(
      List<ComplexSelector> selectors, String layerName, @Nullable String unsupportedAtRule) {}

  final List<StyleRule> rules = new ArrayList<>();
  final SelectorDependencies dependencies = new SelectorDependencies();
  final Map<String, Set<String>> propertiesByKeyframesName = new HashMap<>();
  private final List<String> layerNames = new ArrayList<>();
  private final Viewport viewport;
  private final boolean quirksMode;

  StyleSheetParser(Viewport viewport, boolean quirksMode) {
    this.viewport = viewport;
    this.quirksMode = quirksMode;
  }

  void parseStyleSheet(String text) {
    parseBlockContents(CssTokenizer.tokenize(text), new Scope(List.of(), "", null));
  }

  // https://drafts.csswg.org/css-syntax/#consume-block-contents
  private void parseBlockContents(List<CssToken> tokens, Scope scope) {
    CssDeclarationBlock declarations = null;
    var item = new ArrayList<CssToken>();
    for (int i = 0; i <= tokens.size(); i++) {
      CssToken token = i < tokens.size() ? tokens.get(i) : null;
      boolean isAtRule = !item.isEmpty() && item.getFirst().type() == CssToken.Type.AT_KEYWORD;
      if (token != null && token.type() == CssToken.Type.BRACES) {
        if (isAtRule) {
          parseAtRule(item, token.children(), scope);
        } else {
          parseStyleRule(item, token.children(), scope);
        }
        declarations = null;
        item = new ArrayList<>();
      } else if (token == null
          || (token.isDelimiter(';') && (isAtRule || !scope.selectors.isEmpty()))) {
        if (isAtRule) {
          parseAtRule(item, List.of(), scope);
        } else if (!item.isEmpty()) {
          declarations = declarations != null ? declarations : addRules(scope);
          declarations.addDeclaration(item);
        }
        item = new ArrayList<>();
      } else if (!item.isEmpty() || token.type() != CssToken.Type.WHITESPACE) {
        item.add(token);
      }
    }
  }

  /** Adds a rule for each selector of {@code scope}, and returns their empty declaration block. */
  private CssDeclarationBlock addRules(Scope scope) {
    var declarations = new CssDeclarationBlock("", quirksMode);
    int layerRank =
        scope.layerName.isEmpty() ? Integer.MAX_VALUE : layerNames.indexOf(scope.layerName);
    for (ComplexSelector selector : scope.selectors) {
      rules.add(
          new StyleRule(
              selector,
              declarations,
              layerRank,
              scope.unsupportedAtRule != null
                  ? scope.unsupportedAtRule
                  : selector.unsupportedPseudoClass()));
    }
    return declarations;
  }

  private void parseStyleRule(List<CssToken> prelude, List<CssToken> contents, Scope scope) {
    List<ComplexSelector> selectors;
    try {
      selectors = SelectorParser.parseList(prelude, dependencies, scope.selectors);
    } catch (IllegalArgumentException invalidSelector) {
      return;
    }
    parseBlockContents(contents, new Scope(selectors, scope.layerName, scope.unsupportedAtRule));
  }

  private void parseAtRule(List<CssToken> item, List<CssToken> contents, Scope scope) {
    String name = item.getFirst().text().toLowerCase(Locale.ROOT);
    List<CssToken> prelude = item.subList(1, item.size());
    switch (name) {
      case "media", "supports" -> {
        if (name.equals("media")
            ? viewport.matchesMediaQueryList(CssToken.joinSource(prelude))
            : CssCondition.evaluate(prelude, StyleSheetParser::isSupported)) {
          parseBlockContents(contents, scope);
        }
      }
      case "layer" -> {
        for (String layer : CssShorthands.splitList(CssToken.joinSource(prelude))) {
          String layerName = scope.layerName + "." + (layer.isEmpty() ? layerNames.size() : layer);
          layerNames.add(layerName);
          parseBlockContents(
              contents, new Scope(scope.selectors, layerName, scope.unsupportedAtRule));
        }
      }
      case "container", "scope", "starting-style" ->
          parseBlockContents(contents, new Scope(scope.selectors, scope.layerName, "@" + name));
      case "keyframes", "-webkit-keyframes" ->
          propertiesByKeyframesName.put(
              CssToken.joinSource(prelude),
              contents.stream()
                  .flatMap(
                      keyframe ->
                          new CssDeclarationBlock(CssToken.joinSource(keyframe.children()), false)
                              .getPropertyNames().stream())
                  .collect(Collectors.toSet()));
      default -> {}
    }
  }

  private static boolean isSupported(CssToken feature) {
    return feature.getFunctionName().equals("selector")
        ? SelectorList.isValid(CssToken.joinSource(feature.children()))
        : new CssDeclarationBlock("", false).addDeclaration(feature.children());
  }
}
