package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the cascade and the layout of a document, and discards only the results that a mutation
 * affects.
 */
public final class StyleEngine {
  /**
   * The error of the second layout. It is not a sum of common sizes, so that it does not cancel
   * out.
   */
  private static final double PROBE_ERROR_PIXELS = 3 + 7 / 64.0;

  /** The attributes that the user agent's styles and the state pseudo-classes read. */
  private static final Set<String> STYLED_ATTRIBUTES =
      Set.of(
          "hidden",
          "type",
          "open",
          "width",
          "height",
          "href",
          "disabled",
          "required",
          "checked",
          "selected");

  private final Document document;
  private final Supplier<CssCascade> cascadeFactory;
  private final Map<Double, LayoutEngine> layoutsByError = new HashMap<>();
  private final Set<Element> parentsOfStaleChildren = new LinkedHashSet<>();

  /**
   * For each element whose style may have changed, whether those of its descendants may have too.
   */
  private final Map<Element, Boolean> restyledElements = new LinkedHashMap<>();

  private @Nullable CssCascade cascade;
  private double layoutError;

  /**
   * A measured {@code value}, which {@code isEstimate} if it depends on text or approximated
   * layout.
   */
  public record Measurement<T>(T value, boolean isEstimate) {}

  public StyleEngine(Document document, Supplier<CssCascade> cascadeFactory) {
    this.document = document;
    this.cascadeFactory = cascadeFactory;
    invalidateAll();
  }

  public CssCascade getCascade() {
    if (cascade == null) {
      cascade = cascadeFactory.get();
    }
    if (!parentsOfStaleChildren.isEmpty()) {
      parentsOfStaleChildren.forEach(this::invalidateSubtree);
      parentsOfStaleChildren.clear();
    }
    return cascade;
  }

  public LayoutEngine getLayout() {
    CssCascade currentCascade = getCascade();
    return layoutsByError.computeIfAbsent(
        layoutError,
        error ->
            new LayoutEngine(
                requireNonNullElse(document.firstElementChild(), document), currentCascade, error));
  }

  /** Runs {@code query} twice, the second time on a layout whose estimates are perturbed. */
  public <T> Measurement<T> measure(Supplier<T> query) {
    T value = query.get();
    layoutError = PROBE_ERROR_PIXELS;
    try {
      return new Measurement<>(value, !value.equals(query.get()));
    } finally {
      layoutError = 0;
    }
  }

  /**
   * Returns the elements restyled since the last call, each with whether its descendants are
   * included.
   */
  public Map<Element, Boolean> takeRestyledElements() {
    getCascade();
    var elements = new LinkedHashMap<>(restyledElements);
    restyledElements.clear();
    return elements;
  }

  /** Discards everything, after a change to a style sheet or the viewport. */
  public void invalidateAll() {
    cascade = null;
    layoutsByError.clear();
    parentsOfStaleChildren.clear();
    restyledElements.clear();
    restyledElements.put(document, true);
  }

  /** Handles a change of focus, hover or checkedness. */
  public void onElementStateChanged() {
    if (cascade != null
        && (cascade.hasShadowTrees || cascade.getDependencies().readsElementState)) {
      invalidateAll();
    }
  }

  public void onNodeInserted(Node node) {
    if (invalidateRelatives(node)) {
      layoutsByError.values().forEach(layout -> layout.markDirty(node));
      if (node instanceof Element element) {
        restyledElements.put(element, true);
      }
    }
  }

  public void onNodeRemoving(Node node) {
    if (invalidateRelatives(node)) {
      layoutsByError.values().forEach(layout -> layout.removeNode(node));
      if (node instanceof Element element) {
        discardStyles(element);
        restyledElements.remove(element);
      }
    }
  }

  public void onAttributeChanged(Element element, String name) {
    if (cascade == null) {
      return;
    }
    if (cascade.hasShadowTrees) {
      invalidateAll();
    } else if (STYLED_ATTRIBUTES.contains(name)
        || cascade.getDependencies().attributeNames.contains(name.toLowerCase(Locale.ROOT))) {
      if (invalidateRelatives(element)) {
        invalidateSubtree(element);
      }
    } else if (name.equals("style")) {
      invalidateInlineStyle(element, cascade);
    }
  }

  /** Keeps the results of the descendants if nothing that they can read has changed. */
  private void invalidateInlineStyle(Element element, CssCascade currentCascade) {
    ComputedStyle oldStyle = currentCascade.discardStyle(element);
    if (oldStyle != null
        && element.childrenSize() > 0
        && currentCascade.isEquivalentForChildren(
            oldStyle, currentCascade.getComputedStyle(element))) {
      layoutsByError.values().forEach(layout -> layout.markDirty(element));
      restyledElements.putIfAbsent(element, false);
    } else {
      if (oldStyle != null) {
        element.children().forEach(this::discardStyles);
      }
      invalidateSubtree(element);
    }
  }

  /**
   * Invalidates the elements whose selectors can read {@code node}. Returns false if nothing is
   * cached afterwards.
   */
  private boolean invalidateRelatives(Node node) {
    if (cascade == null) {
      return false;
    }
    SelectorDependencies dependencies = cascade.getDependencies();
    if (dependencies.readsDescendants
        || cascade.hasShadowTrees
        || !(node.parent() instanceof Element parent)
        || parent instanceof Document) {
      invalidateAll();
      return false;
    }
    if (dependencies.readsEmptiness && parent.childrenSize() <= 1) {
      parentsOfStaleChildren.add(parent);
    }
    if (node instanceof Element element) {
      invalidateSiblings(element, dependencies.precedingSiblingCount, Element::nextElementSibling);
      invalidateSiblings(
          element, dependencies.followingSiblingCount, Element::previousElementSibling);
    }
    return true;
  }

  private void invalidateSiblings(
      Element element, int count, UnaryOperator<@Nullable Element> getNext) {
    Element sibling = element;
    for (int i = 0; i < count && (sibling = getNext.apply(sibling)) != null; i++) {
      if (count == Integer.MAX_VALUE) {
        parentsOfStaleChildren.add(requireNonNull(element.parent()));
        return;
      }
      invalidateSubtree(sibling);
    }
  }

  private void invalidateSubtree(Element element) {
    discardStyles(element);
    restyledElements.put(element, true);
    for (LayoutEngine layout : layoutsByError.values()) {
      layout.discardDescendants(element);
      layout.markDirty(element);
    }
  }

  private void discardStyles(Element element) {
    if (requireNonNull(cascade).discardStyle(element) != null) {
      for (Element child = element.firstElementChild();
          child != null;
          child = child.nextElementSibling()) {
        discardStyles(child);
      }
    }
  }
}
