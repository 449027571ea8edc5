package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.browser.css.SelectorList;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.StepChange;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Finds elements, and records a step when a lookup by the snippet matches nothing. */
final class ElementFinder {
  /** In a directive, separates the selector of a shadow host from a selector in its shadow tree. */
  static final String SHADOW_COMBINATOR = " >>> ";

  private static final int MAX_SUGGESTION_COUNT = 8;

  private final DocumentContext dom;
  private final Set<String> queriedSelectors = new HashSet<>();
  private final Set<String> suggestedSelectors = new HashSet<>();

  ElementFinder(DocumentContext dom) {
    this.dom = dom;
  }

  /** Compiles {@code selector} for a {@code methodName} such as {@code Element.matches}. */
  SelectorList compileSelector(String selector, String methodName) {
    try {
      return new SelectorList(selector);
    } catch (SelectorList.UnsupportedSelectorException e) {
      throw dom.agent.abortAsUnsupported(requireNonNull(e.getMessage()));
    } catch (IllegalArgumentException e) {
      throw dom.createDomException(
          "SyntaxError", methodName, "'" + selector + "' is not a valid selector.");
    }
  }

  @Nullable Element findFirst(Element root, String selector, String methodName) {
    Element match =
        findMatches(root, compileSelector(selector, methodName)).findFirst().orElse(null);
    recordLookup(root, selector, match != null);
    return match;
  }

  List<Element> findAll(Element root, String selector, String methodName) {
    List<Element> matches = findMatches(root, compileSelector(selector, methodName)).toList();
    recordLookup(root, selector, !matches.isEmpty());
    return matches;
  }

  private Stream<Element> findMatches(Element root, SelectorList selector) {
    String id = selector.getRequiredId();
    return id != null && dom.isInDocumentTree(root) && !dom.idIndex.isDuplicated(id)
        ? Stream.ofNullable(dom.idIndex.findElement(id))
            .filter(
                element ->
                    DomMutator.isInclusiveAncestor(root, element.parentNode())
                        && selector.matchesElement(element, root))
        : selector.findMatchingDescendants(root);
  }

  @Nullable Element findById(Element root, String id) {
    Element match =
        id.isEmpty()
            ? null
            : root.equals(dom.document) ? dom.idIndex.findElement(id) : root.getElementById(id);
    recordLookup(root, "#" + id, match != null);
    return match;
  }

  /**
   * Returns the first of {@code elements} whose {@code id} or {@code name} attribute equals {@code
   * name}.
   */
  static Optional<DomElement> findByIdOrName(List<DomElement> elements, String name) {
    return elements.stream()
        .filter(
            element ->
                !name.isEmpty() && (element.id().equals(name) || element.attr("name").equals(name)))
        .findFirst();
  }

  /**
   * Reports a failed lookup only if it is the first for {@code selector}. A failure after an
   * earlier match is not an error.
   */
  void recordLookup(Element root, String selector, boolean hasMatch) {
    if (root.equals(dom.document)
        && suggestedSelectors.size() < MAX_SUGGESTION_COUNT
        && queriedSelectors.add(selector)
        && !hasMatch) {
      ElementDirectiveHandler.generateMarkup(selector)
          .ifPresent(unused -> reportFailedLookup(selector));
    }
  }

  private void reportFailedLookup(String selector) {
    Element sourceElement = dom.page.findSourceElement(selector);
    if (sourceElement == null) {
      suggestElementDirective(selector);
      dom.agent.getStepRecorder().recordStep(PageText.LOOKUP_NONE.withArguments(selector));
    } else if (dom.page.isUnparsed(sourceElement)) {
      dom.agent.getStepRecorder().recordStep(PageText.LOOKUP_EARLY.withArguments(selector));
    }
  }

  /**
   * Adds a suggested {@code element} directive to the next step if nothing in the snippet's HTML
   * matches {@code selector}.
   */
  void suggestElementDirective(String selector) {
    ElementDirectiveHandler.generateMarkup(selector)
        .filter(
            unused ->
                dom.page.findSourceElement(selector) == null && suggestedSelectors.add(selector))
        .ifPresent(
            markup ->
                dom.agent
                    .getStepRecorder()
                    .addChange(
                        new StepChange.ResourceMissing(
                            PageText.MISSING_ELEMENT.withArguments(selector),
                            "element " + markup)));
  }

  /**
   * Returns the first match of a directive's {@code selector} under {@code root}, or else in a
   * shadow tree there.
   */
  static @Nullable DomElement findAcrossShadowRoots(Element root, String selector) {
    String[] components = selector.split(SHADOW_COMBINATOR, 2);
    var selectorList = new SelectorList(components[0]);
    DomElement match =
        (DomElement)
            Stream.concat(
                    Stream.of(root),
                    ShadowRootApi.streamElements(root)
                        .map(DomElement::getShadowRoot)
                        .filter(Objects::nonNull))
                .flatMap(selectorList::findMatchingDescendants)
                .findFirst()
                .orElse(null);
    if (match == null || components.length == 1) {
      return match;
    }
    return match.shadowRoot == null ? null : findAcrossShadowRoots(match.shadowRoot, components[1]);
  }
}
