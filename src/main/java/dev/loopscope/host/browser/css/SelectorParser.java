package dev.loopscope.host.browser.css;

import dev.loopscope.host.browser.css.ComplexSelector.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one complex selector: https://drafts.csswg.org/selectors/#grammar. An invalid one throws
 * {@link IllegalArgumentException}.
 */
final class SelectorParser {
  private static final int ID_SPECIFICITY = 1_000_000;
  private static final int CLASS_SPECIFICITY = 1_000;
  private static final Set<String> LEGACY_PSEUDO_ELEMENTS =
      Set.of("before", "after", "first-line", "first-letter");
  private static final Set<String> PSEUDO_ELEMENTS =
      Set.of(
          "backdrop",
          "cue",
          "details-content",
          "file-selector-button",
          "highlight",
          "marker",
          "part",
          "placeholder",
          "selection",
          "slotted",
          "target-text");

  private final List<CssToken> tokens;
  private final SelectorDependencies dependencies;
  private final List<ComplexSelector> parentSelectors;
  private int index;
  private int specificity;
  private boolean matchesHost;
  private @Nullable String requiredId;
  private @Nullable String unsupportedPseudoClass;

  private SelectorParser(
      List<CssToken> tokens,
      SelectorDependencies dependencies,
      List<ComplexSelector> parentSelectors) {
    this.tokens = tokens;
    this.dependencies = dependencies;
    this.parentSelectors = parentSelectors;
  }

  /**
   * Parses a selector list. {@code parentSelectors} are those of the enclosing style rule, if any.
   */
  static List<ComplexSelector> parseList(
      List<CssToken> tokens,
      SelectorDependencies dependencies,
      List<ComplexSelector> parentSelectors) {
    var selectors = new ArrayList<ComplexSelector>();
    for (List<CssToken> item : CssToken.splitAtCommas(tokens)) {
      var parser = new SelectorParser(item, dependencies, parentSelectors);
      boolean isRelative =
          !parentSelectors.isEmpty()
              && !CssToken.containsToken(item, token -> token.isDelimiter('&'));
      selectors.add(
          parser.parseSelector(isRelative ? parser.includeSelectors(parentSelectors) : null));
    }
    return selectors;
  }

  /** Parses all tokens, as a selector relative to {@code anchor} unless that is null. */
  private ComplexSelector parseSelector(@Nullable Condition anchor) {
    skipWhitespace();
    Condition condition = anchor != null ? anchor : parseCompound();
    int adjacentCount = 0;
    for (boolean requiresCompound = anchor != null;
        skipWhitespace() || requiresCompound;
        requiresCompound = false) {
      char combinator =
          skipDelimiter('>') ? '>' : skipDelimiter('+') ? '+' : skipDelimiter('~') ? '~' : ' ';
      adjacentCount += combinator == '+' ? 1 : 0;
      dependencies.precedingSiblingCount =
          Math.max(
              dependencies.precedingSiblingCount,
              combinator == '~' ? Integer.MAX_VALUE : adjacentCount);
      skipWhitespace();
      condition = combineConditions(condition, matchesHost, combinator, parseCompound());
    }
    return new ComplexSelector(
        condition, specificity, requiredId, unsupportedPseudoClass, matchesHost);
  }

  private static Condition combineConditions(
      Condition left, boolean isLeftHost, char combinator, Condition right) {
    UnaryOperator<@Nullable Element> getNext =
        combinator == '+' || combinator == '~' ? Element::previousElementSibling : Element::parent;
    boolean isTransitive = combinator == ' ' || combinator == '~';
    return (element, context) -> {
      if (!right.matches(element, context)) {
        return false;
      }
      // The names of the document and of a fragment start with "#".
      for (Element other = getNext.apply(element);
          other != null && (isLeftHost || !other.normalName().startsWith("#"));
          other = isTransitive ? getNext.apply(other) : null) {
        if (left.matches(other, context)) {
          return true;
        }
      }
      return false;
    };
  }

  private Condition parseCompound() {
    requiredId = null;
    matchesHost = false;
    Condition compound = parseSimpleSelector(true);
    while (index < tokens.size()
        && tokens.get(index).type() != CssToken.Type.WHITESPACE
        && !List.of(">", "+", "~").contains(tokens.get(index).source())) {
      Condition left = compound;
      Condition right = parseSimpleSelector(false);
      compound =
          (element, context) -> left.matches(element, context) && right.matches(element, context);
    }
    return compound;
  }

  private Condition parseSimpleSelector(boolean allowsType) {
    CssToken token = readToken();
    if (allowsType && token.isDelimiter('*')) {
      return skipDelimiter('|') ? parseSimpleSelector(true) : (element, context) -> true;
    }
    if (allowsType && token.type() == CssToken.Type.IDENTIFIER) {
      specificity++;
      String tagName = token.getKeyword();
      return (element, context) -> element.normalName().equals(tagName);
    }
    if (token.type() == CssToken.Type.HASH) {
      requireSyntax(
          CssTokenizer.tokenize(token.source().substring(1)).getFirst().type()
              == CssToken.Type.IDENTIFIER);
      specificity += ID_SPECIFICITY;
      requiredId = token.text();
      return createAttributeCondition("id", token.text()::equals);
    }
    if (token.isDelimiter('&')) {
      return parentSelectors.isEmpty() ? PseudoClasses::isScope : includeSelectors(parentSelectors);
    }
    if (token.isDelimiter(':')) {
      return parsePseudoSelector();
    }
    specificity += CLASS_SPECIFICITY;
    if (token.type() == CssToken.Type.BRACKETS) {
      return parseAttributeSelector(CssToken.removeWhitespace(token.children()));
    }
    CssToken className = readToken();
    requireSyntax(token.isDelimiter('.') && className.type() == CssToken.Type.IDENTIFIER);
    return createAttributeCondition(
        "class", value -> AttributeMatchers.containsWord(value, className.text()));
  }

  private Condition createAttributeCondition(String name, Predicate<String> valuePredicate) {
    dependencies.attributeNames.add(name);
    return (element, context) ->
        element.attributesSize() > 0
            && element.attributes().hasKeyIgnoreCase(name)
            && valuePredicate.test(element.attributes().getIgnoreCase(name));
  }

  private Condition parseAttributeSelector(List<CssToken> components) {
    requireSyntax(
        !components.isEmpty() && components.getFirst().type() == CssToken.Type.IDENTIFIER);
    String name = components.getFirst().getKeyword();
    if (components.size() == 1) {
      return createAttributeCondition(name, value -> true);
    }
    int valueIndex = components.get(1).isDelimiter('=') ? 2 : 3;
    requireSyntax(valueIndex < components.size());
    CssToken expected = components.get(valueIndex);
    String flag = CssToken.joinSource(components.subList(valueIndex + 1, components.size()));
    requireSyntax(
        (expected.type() == CssToken.Type.STRING || expected.type() == CssToken.Type.IDENTIFIER)
            && (flag.isEmpty() || flag.equalsIgnoreCase("i")));
    return createAttributeCondition(
        name,
        AttributeMatchers.createMatcher(
            name,
            CssToken.joinSource(components.subList(1, valueIndex)),
            expected.text(),
            !flag.isEmpty()));
  }

  private Condition parsePseudoSelector() {
    boolean isPseudoElement = skipDelimiter(':');
    CssToken token = readToken();
    requireSyntax(
        token.type() == CssToken.Type.IDENTIFIER || token.type() == CssToken.Type.FUNCTION);
    String name = token.text().toLowerCase(Locale.ROOT);
    if (LEGACY_PSEUDO_ELEMENTS.contains(name) || isPseudoElement) {
      requireSyntax(
          LEGACY_PSEUDO_ELEMENTS.contains(name)
              || PSEUDO_ELEMENTS.contains(name)
              || name.startsWith("-webkit-"));
      return (element, context) -> false;
    }
    if (name.equals("host")) {
      return parseHostSelector(token);
    }
    switch (token.getFunctionName()) {
      case "is", "where" -> {
        int outerSpecificity = specificity;
        Condition condition = includeSelectors(parseForgivingList(token.children()));
        specificity = name.equals("where") ? outerSpecificity : specificity;
        return condition;
      }
      case "not" -> {
        Condition condition = includeSelectors(parseArguments(token.children(), null));
        return unsupportedPseudoClass != null
            ? (element, context) -> true
            : (element, context) -> !condition.matches(element, context);
      }
      case "has" -> {
        dependencies.readsDescendants = true;
        boolean readsSiblings =
            token.children().stream()
                .anyMatch(child -> child.isDelimiter('+') || child.isDelimiter('~'));
        return PseudoClasses.createHasCondition(
            includeSelectors(
                parseArguments(
                    token.children(), (element, context) -> element.equals(context.anchor()))),
            readsSiblings);
      }
      case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type" -> {
        return parseNthArguments(name, token.children());
      }
      default -> {
        specificity += CLASS_SPECIFICITY;
        Condition condition =
            PseudoClasses.createCondition(
                token.type() == CssToken.Type.FUNCTION ? name + "()" : name, dependencies);
        if (condition == null && unsupportedPseudoClass == null) {
          unsupportedPseudoClass = ":" + name;
        }
        return condition != null ? condition : (element, context) -> true;
      }
    }
  }

  /** Returns a condition for {@code :host} or {@code :host()}, which the shadow root matches. */
  private Condition parseHostSelector(CssToken token) {
    specificity += CLASS_SPECIFICITY;
    matchesHost = true;
    Condition argument =
        token.type() == CssToken.Type.FUNCTION
            ? includeSelectors(parseArguments(token.children(), null))
            : (element, context) -> true;
    return (element, context) -> {
      Element host = FlatTree.getHost(element);
      return host != null && argument.matches(host, context);
    };
  }

  private Condition parseNthArguments(String name, List<CssToken> arguments) {
    specificity += CLASS_SPECIFICITY;
    int ofIndex =
        name.endsWith("child")
            ? arguments.stream().map(CssToken::getKeyword).toList().indexOf("of")
            : -1;
    return PseudoClasses.createNthCondition(
        name,
        CssToken.joinSource(ofIndex < 0 ? arguments : arguments.subList(0, ofIndex)),
        ofIndex < 0
            ? null
            : includeSelectors(
                parseArguments(arguments.subList(ofIndex + 1, arguments.size()), null)),
        dependencies);
  }

  private List<ComplexSelector> parseArguments(
      List<CssToken> arguments, @Nullable Condition anchor) {
    return CssToken.splitAtCommas(arguments).stream()
        .map(item -> new SelectorParser(item, dependencies, parentSelectors).parseSelector(anchor))
        .toList();
  }

  private List<ComplexSelector> parseForgivingList(List<CssToken> arguments) {
    var selectors = new ArrayList<ComplexSelector>();
    for (List<CssToken> item : CssToken.splitAtCommas(arguments)) {
      try {
        selectors.addAll(parseArguments(item, null));
      } catch (IllegalArgumentException invalidSelector) {
        // A forgiving list omits its invalid items.
      }
    }
    return selectors;
  }

  /**
   * Returns a condition that matches any of {@code selectors}, and adds their highest specificity.
   */
  private Condition includeSelectors(List<ComplexSelector> selectors) {
    matchesHost |= selectors.stream().anyMatch(ComplexSelector::matchesHost);
    specificity += selectors.stream().mapToInt(ComplexSelector::specificity).max().orElse(0);
    for (ComplexSelector selector : selectors) {
      unsupportedPseudoClass =
          unsupportedPseudoClass != null
              ? unsupportedPseudoClass
              : selector.unsupportedPseudoClass();
    }
    return (element, context) -> ComplexSelector.matchesAny(selectors, element, context);
  }

  private CssToken readToken() {
    requireSyntax(index < tokens.size());
    return tokens.get(index++);
  }

  private boolean skipDelimiter(char delimiter) {
    boolean matches = index < tokens.size() && tokens.get(index).isDelimiter(delimiter);
    index += matches ? 1 : 0;
    return matches;
  }

  /** Skips white space, and returns whether a token follows. */
  private boolean skipWhitespace() {
    while (index < tokens.size() && tokens.get(index).type() == CssToken.Type.WHITESPACE) {
      index++;
    }
    return index < tokens.size();
  }

  private void requireSyntax(boolean isValid) {
    if (!isValid) {
      throw new IllegalArgumentException("Invalid selector: " + CssToken.joinSource(tokens));
    }
  }
}
