package dev.loopscope.host.browser.css;

import dev.loopscope.host.browser.css.ComplexSelector.MatchContext;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The selector list of a DOM query. */
public final class SelectorList {
  private final List<ComplexSelector> selectors;

  /**
   * Thrown for a valid selector that is not supported. The message is the unsupported pseudo-class.
   */
  public static final class UnsupportedSelectorException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    UnsupportedSelectorException(String pseudoClass) {
      super(pseudoClass);
    }
  }

  /** Throws {@link IllegalArgumentException} if {@code selectorText} is not a valid selector. */
  public SelectorList(String selectorText) {
    selectors =
        SelectorParser.parseList(
            CssTokenizer.tokenize(selectorText), new SelectorDependencies(), List.of());
    for (ComplexSelector selector : selectors) {
      if (selector.unsupportedPseudoClass() != null) {
        throw new UnsupportedSelectorException(selector.unsupportedPseudoClass());
      }
    }
  }

  /** Returns whether {@code selectorText} is a valid, supported selector. */
  public static boolean isValid(String selectorText) {
    try {
      return !new SelectorList(selectorText).selectors.isEmpty();
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Returns whether {@code element} matches, where {@code :scope} is {@code scope}. */
  public boolean matchesElement(Element element, Element scope) {
    return ComplexSelector.matchesAny(selectors, element, new MatchContext(scope, null));
  }

  /** Returns the matching descendants of {@code scope} in tree order. */
  public Stream<Element> findMatchingDescendants(Element scope) {
    return scope.stream().skip(1).filter(element -> matchesElement(element, scope));
  }

  /** Returns an ID that every matching element has, or null. */
  public @Nullable String getRequiredId() {
    return selectors.size() == 1 ? selectors.getFirst().requiredId() : null;
  }

  int getSpecificity() {
    return selectors.getFirst().specificity();
  }
}
