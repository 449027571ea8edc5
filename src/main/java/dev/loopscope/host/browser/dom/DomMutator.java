package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.common.ConsoleApi;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.UnitConversions;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Performs every mutation of the DOM tree: https://dom.spec.whatwg.org/#mutation-algorithms */
final class DomMutator {
  private final DocumentContext dom;

  DomMutator(DocumentContext dom) {
    this.dom = dom;
  }

  /** Returns whether {@code ancestor} is {@code node} or one of its ancestors. */
  static boolean isInclusiveAncestor(Node ancestor, @Nullable Node node) {
    return streamInclusiveAncestors(node).anyMatch(ancestor::equals);
  }

  /** Returns {@code node} followed by its ancestors, nearest first. */
  static Stream<Node> streamInclusiveAncestors(@Nullable Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::parentNode);
  }

  /** Compares two elements of one tree by tree order. */
  static int compareTreeOrder(Element first, Element second) {
    return Arrays.compare(getIndexPath(first), getIndexPath(second));
  }

  private static int[] getIndexPath(Element element) {
    return Stream.iterate(element, Objects::nonNull, Element::parent).toList().reversed().stream()
        .mapToInt(Element::elementSiblingIndex)
        .toArray();
  }

  /** Returns the descendant elements of {@code scope} in tree order. */
  static Stream<DomElement> streamDescendants(Element scope) {
    return scope.stream().skip(1).map(DomElement.class::cast);
  }

  // https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
  Element ensurePreInsertionValidity(Node parent, List<Node> nodes, String methodName) {
    return ensureReplacementValidity(parent, nodes, List.of(), methodName);
  }

  /** Returns {@code parent} if {@code nodes} can replace {@code replacedNodes} in it, or throws. */
  Element ensureReplacementValidity(
      Node parent, List<Node> nodes, List<Node> replacedNodes, String methodName) {
    if (!(parent instanceof Element element)) {
      throw dom.createDomException(
          "HierarchyRequestError", methodName, "This node type does not support this method.");
    }
    if (nodes.stream().anyMatch(node -> ShadowRootApi.isInclusiveAncestor(node, parent))) {
      throw dom.createDomException(
          "HierarchyRequestError", methodName, "The new child element contains the parent.");
    }
    for (Node node : nodes) {
      if (node instanceof Document
          || (parent instanceof Document
              ? node instanceof TextNode
              : node instanceof DocumentType)) {
        throw dom.createDomException(
            "HierarchyRequestError",
            methodName,
            "Nodes of type '"
                + NodeApi.getNodeName(node)
                + "' may not be inserted inside nodes of type '"
                + NodeApi.getNodeName(parent)
                + "'.");
      }
    }
    if (parent.equals(dom.document)
        && dom.getDocumentElement() != null
        && !replacedNodes.contains(dom.getDocumentElement())
        && nodes.stream().anyMatch(Element.class::isInstance)) {
      throw dom.createDomException(
          "HierarchyRequestError", methodName, "Only one element on document allowed.");
    }
    return element;
  }

  /**
   * Inserts {@code nodes} before {@code referenceChild}, or appends them if it is null. A fragment
   * is replaced by its children.
   */
  void insertNodes(Element parent, List<Node> nodes, @Nullable Node referenceChild) {
    List<Node> addedNodes = spliceChildren(parent, nodes, List.of(), referenceChild);
    if (!addedNodes.isEmpty()) {
      dom.paintRecorder.recordMutation(
          parent,
          () ->
              addedNodes.size() == 1
                  ? PageText.CHANGE_ADDED.withArguments(
                      describeNode(addedNodes.getFirst()), DocumentContext.getDisplayName(parent))
                  : PageText.CHANGE_ADDED_MANY.withArguments(
                      UnitConversions.formatCount(addedNodes.size()),
                      DocumentContext.getDisplayName(parent)));
      runPostConnectionSteps(parent, addedNodes);
    }
    dom.customElements.invokeReactions();
  }

  void replaceNode(Node oldNode, List<Node> nodes) {
    Element parent = requireNonNull((Element) oldNode.parentNode());
    List<Node> addedNodes = spliceChildren(parent, nodes, List.of(oldNode), oldNode.nextSibling());
    dom.paintRecorder.recordMutation(
        parent,
        () ->
            (addedNodes.isEmpty() ? PageText.CHANGE_REMOVED : PageText.CHANGE_REPLACED)
                .withArguments(describeNode(oldNode), DocumentContext.getDisplayName(parent)));
    runPostConnectionSteps(parent, addedNodes);
    dom.customElements.invokeReactions();
  }

  void replaceChildren(Element parent, List<Node> nodes) {
    if (nodes.isEmpty() && parent.childNodeSize() == 0) {
      return;
    }
    List<Node> addedNodes = spliceChildren(parent, nodes, parent.childNodes(), null);
    dom.paintRecorder.recordMutation(
        parent,
        () ->
            (addedNodes.isEmpty() ? PageText.CHANGE_EMPTIED : PageText.CHANGE_CONTENT)
                .withArguments(
                    DocumentContext.getDisplayName(parent),
                    ConsoleApi.createExcerpt(MarkupConverter.serializeChildren(parent).strip())));
    runPostConnectionSteps(parent, addedNodes);
    dom.customElements.invokeReactions();
  }

  /** Appends a parsed {@code node} without recording a step, because the parser records its own. */
  void appendParsedNode(Element parent, Node node) {
    spliceChildren(parent, List.of(node), List.of(), null);
    dom.paintRecorder.requestRepaint();
    dom.mutationObservers.queueMicrotask();
    if (node instanceof DomElement element) {
      runInsertionSteps(element);
    }
    dom.customElements.invokeReactions();
  }

  private List<Node> spliceChildren(
      Element parent, List<Node> nodes, List<Node> removedNodes, @Nullable Node referenceChild) {
    removedNodes.forEach(this::blurBeforeRemoval);
    dom.transitionController.ensureInitialStyles();
    Node nextSibling = referenceChild;
    while (nextSibling != null && nodes.contains(nextSibling)) {
      nextSibling = nextSibling.nextSibling();
    }
    var uniqueNodes = new LinkedHashSet<Node>();
    for (Node node : nodes) {
      if (node instanceof DomElement fragment && fragment.isFragment()) {
        List<Node> children = fragment.childNodes();
        children.forEach(this::detachNode);
        dom.mutationObservers.queueChildListRecord(fragment, List.of(), children, null, null);
        uniqueNodes.addAll(children);
      } else {
        uniqueNodes.addLast(node);
        if (!parent.equals(node.parentNode()) || !removedNodes.contains(node)) {
          removeFromParent(node);
        }
      }
    }
    List<Node> addedNodes = List.copyOf(uniqueNodes);

    removedNodes.forEach(this::detachNode);
    Node previousSibling = nextSibling == null ? parent.lastChild() : nextSibling.previousSibling();
    for (Node node : addedNodes) {
      if (parent instanceof DomElement element) {
        element.insertChild(node, nextSibling);
      } else {
        parent.insertChildren(
            nextSibling == null ? parent.childNodeSize() : nextSibling.siblingIndex(), node);
      }
      dom.onNodeInserted(node);
      dom.customElements.onNodeInserted(node);
    }
    dom.mutationObservers.queueChildListRecord(
        parent, addedNodes, removedNodes, previousSibling, nextSibling);
    return addedNodes;
  }

  private void blurBeforeRemoval(Node node) {
    Node parent = node.parentNode();
    dom.focusController.onBeforeRemoval(node);
    if (!Objects.equals(parent, node.parentNode())) {
      throw dom.createDomException(
          "NotFoundError",
          "Node.removeChild",
          "The node to be removed is no longer a child of this node. Perhaps it was moved in a 'blur' event handler?");
    }
  }

  private void detachNode(Node node) {
    dom.onNodeRemoving(node);
    dom.customElements.onNodeRemoving(node);
    node.remove();
  }

  private void removeFromParent(Node node) {
    blurBeforeRemoval(node);
    if (node.parentNode() instanceof Element parent) {
      Node previousSibling = node.previousSibling();
      Node nextSibling = node.nextSibling();
      detachNode(node);
      dom.mutationObservers.queueChildListRecord(
          parent, List.of(), List.of(node), previousSibling, nextSibling);
      if (dom.isConnected(parent)) {
        dom.paintRecorder.requestRepaint();
      }
    }
  }

  // https://dom.spec.whatwg.org/#concept-node-post-connection-ext
  private void runPostConnectionSteps(Element parent, List<Node> addedNodes) {
    if (dom.isConnected(parent)) {
      List<DomElement> elements =
          addedNodes.stream()
              .filter(DomElement.class::isInstance)
              .flatMap(ShadowRootApi::streamElements)
              .toList();
      elements.forEach(this::runInsertionSteps);
      Stream.concat(Stream.of(parent), elements.stream())
          .filter(element -> element.nameIs("script"))
          .forEach(
              script ->
                  dom.customElements.runWithNewQueue(
                      () -> dom.scriptRunner.prepareInsertedScript((DomElement) script)));
    }
  }

  private void runInsertionSteps(DomElement element) {
    dom.idIndex.addElement(element);
    if (element.nameIs("style")) {
      dom.styleElements.add(element);
      dom.getStyleEngine().invalidateAll();
    }
    dom.page.getSubresourceLoader().loadIfNeeded(element);
  }

  /** Sets the attribute {@code name}, or removes it if {@code value} is null. */
  void setAttribute(DomElement element, String name, @Nullable String value) {
    dom.transitionController.ensureInitialStyles();
    String oldValue = getAttributeOrNull(element, name);
    String oldDisplayName = DocumentContext.getDisplayName(element);
    if (value != null) {
      element.attributes().put(name, value);
    } else if (oldValue != null) {
      element.attributes().remove(name);
      AttrApi.detachAttr(element, name, oldValue);
    } else {
      return;
    }
    if (name.equals("id")) {
      dom.idIndex.addElement(element);
    }
    dom.onAttributeChanged(element, name);
    dom.mutationObservers.queueAttributeRecord(element, name, oldValue);
    dom.paintRecorder.recordMutation(
        element,
        () ->
            value == null
                ? PageText.CHANGE_ATTRIBUTE_REMOVED.withArguments(
                    DocumentContext.getDisplayName(element), name)
                : PageText.CHANGE_ATTRIBUTE.withArguments(
                    oldDisplayName, name, ConsoleApi.createExcerpt(value)));
    EventHandlerAttributes.onAttributeChanged(element, name, value);
    if (name.equals("src") && element.nameIs("script")) {
      dom.scriptRunner.prepareInsertedScript(element);
    } else if (name.equals("src") || (element.nameIs("link") && dom.isConnected(element))) {
      dom.page.getSubresourceLoader().loadIfNeeded(element);
    }
    dom.customElements.onAttributeChanged(element, name, oldValue, value);
    dom.customElements.invokeReactions();
  }

  static @Nullable String getAttributeOrNull(Element element, String name) {
    return element.attributes().hasKey(name) ? element.attributes().get(name) : null;
  }

  void setData(Node node, String data) {
    String oldValue = MarkupConverter.getCharacterData(node);
    node.attr(node.nodeName(), data);
    dom.onDataChanged(node);
    dom.mutationObservers.queueCharacterDataRecord(node, oldValue);
    dom.paintRecorder.recordMutation(
        node,
        () ->
            PageText.CHANGE_CONTENT.withArguments(
                DocumentContext.getDisplayName(requireNonNull(node.parentNode())),
                ConsoleApi.createExcerpt(data.strip())));
  }

  private static String describeNode(Node node) {
    return ConsoleApi.createExcerpt(MarkupConverter.formatPreview(node));
  }
}
