package dev.loopscope.host.browser.css;

import java.util.List;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Compound selectors joined by combinators.
 *
 * @param specificity the three counts of https://drafts.csswg.org/selectors/#specificity-rules as
 *     one number
 * @param requiredId an ID that a matching element must have, or null
 * @param unsupportedPseudoClass the first pseudo-class that is not simulated, or null. {@code
 *     condition} assumes that it matches
 * @param matchesHost whether the last compound selector has {@code :host}
 */
record ComplexSelector(
    Condition condition,
    int specificity,
    @Nullable String requiredId,
    @Nullable String unsupportedPseudoClass,
    boolean matchesHost) {
  /** The elements that {@code :scope} and the start of a {@code :has()} argument refer to. */
  record MatchContext(@Nullable Element scope, @Nullable Element anchor) {
    static final MatchContext STYLE_SHEET = new MatchContext(null, null);
  }

  interface Condition {
    boolean matches(Element element, MatchContext context);
  }

  static boolean matchesAny(
      List<ComplexSelector> selectors, Element element, MatchContext context) {
    for (ComplexSelector selector : selectors) {
      if (selector.condition.matches(element, context)) {
        return true;
      }
    }
    return false;
  }
}
