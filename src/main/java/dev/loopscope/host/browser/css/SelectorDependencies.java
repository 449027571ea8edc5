package dev.loopscope.host.browser.css;

import java.util.HashSet;
import java.util.Set;

/**
 * What parsed selectors read besides an element's ancestors, which decides what a mutation
 * invalidates.
 */
public final class SelectorDependencies {
  final Set<String> attributeNames = new HashSet<>();

  /** The largest distance of a preceding sibling that a match reads. */
  int precedingSiblingCount;

  /** The largest distance of a following sibling that a match reads. */
  int followingSiblingCount;

  boolean readsEmptiness;
  boolean readsDescendants;
  boolean readsElementState;
}
