package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * Traverses the tree that is rendered: https://drafts.csswg.org/css-scoping/#flat-tree. A shadow
 * host has the children of its shadow root, and a slot is replaced by its content.
 */
public final class FlatTree {

  private FlatTree() {}

  /** Returns the shadow root of {@code node}, or null if it is not a shadow host. */
  public static @Nullable Element getShadowRoot(@Nullable Node node) {
    return node instanceof StyledElement element ? element.getShadowRoot() : null;
  }

  /** Returns the host of {@code node}, or null if it is not a shadow root. */
  public static @Nullable Element getHost(@Nullable Node node) {
    return node instanceof StyledElement element ? element.getHost() : null;
  }

  private static boolean isSlot(@Nullable Node node) {
    return node != null && node.nameIs("slot") && getHost(node.root()) != null;
  }

  // https://dom.spec.whatwg.org/#find-a-slot
  public static @Nullable Element findAssignedSlot(Node node) {
    Element shadowRoot = getShadowRoot(node.parentNode());
    if (shadowRoot == null || !(node instanceof Element || node instanceof TextNode)) {
      return null;
    }
    String name = node instanceof Element element ? element.attr("slot") : "";
    return shadowRoot.stream()
        .filter(slot -> slot.nameIs("slot") && slot.attr("name").equals(name))
        .findFirst()
        .orElse(null);
  }

  public static List<Node> getAssignedNodes(Element slot) {
    Element host = getHost(slot.root());
    return host == null
        ? List.of()
        : host.childNodes().stream().filter(node -> slot.equals(findAssignedSlot(node))).toList();
  }

  /** Returns the element that {@code node} inherits from, which can be a slot. */
  public static @Nullable Element getStyleParent(Node node) {
    if (!(node.parentNode() instanceof Element parent)) {
      return null;
    }
    return requireNonNullElse(findAssignedSlot(node), requireNonNullElse(getHost(parent), parent));
  }

  /** Returns the element that has {@code node} in {@link #getChildren}, or null if none does. */
  public static @Nullable Element getParent(Node node) {
    Element parent = isSlot(node) ? null : getStyleParent(node);
    Node child = node;
    while (parent != null && isSlot(parent)) {
      if (parent.equals(child.parentNode()) && !getAssignedNodes(parent).isEmpty()) {
        return null;
      }
      child = parent;
      parent = getStyleParent(parent);
    }
    return getShadowRoot(parent) != null
            && child.parentNode() instanceof StyledElement treeParent
            && treeParent.getHost() == null
        ? null
        : parent;
  }

  /** Returns the children of {@code parent}, a host or a slot, with each slot replaced. */
  public static List<Node> getChildren(Element parent) {
    List<Node> assignedNodes = isSlot(parent) ? getAssignedNodes(parent) : List.of();
    var children = new ArrayList<Node>();
    for (Node child :
        assignedNodes.isEmpty()
            ? requireNonNullElse(getShadowRoot(parent), parent).childNodes()
            : assignedNodes) {
      children.addAll(isSlot(child) ? getChildren((Element) child) : List.of(child));
    }
    return children;
  }

  public static @Nullable Node getFirstChild(Node parent) {
    return getOutermostChild(parent, parent.firstChild(), /* isFirst= */ true);
  }

  static @Nullable Node getLastChild(Node parent) {
    return getOutermostChild(parent, parent.lastChild(), /* isFirst= */ false);
  }

  private static @Nullable Node getOutermostChild(
      Node parent, @Nullable Node treeChild, boolean isFirst) {
    if (getShadowRoot(parent) == null && !isSlot(treeChild)) {
      return treeChild;
    }
    List<Node> children = getChildren((Element) parent);
    return children.isEmpty() ? null : isFirst ? children.getFirst() : children.getLast();
  }

  public static @Nullable Node getNextSibling(Node node) {
    return getSibling(node, node.nextSibling(), 1);
  }

  static @Nullable Node getPreviousSibling(Node node) {
    return getSibling(node, node.previousSibling(), -1);
  }

  private static @Nullable Node getSibling(Node node, @Nullable Node treeSibling, int offset) {
    Node treeParent = node.parentNode();
    if (getShadowRoot(treeParent) == null && !isSlot(treeParent) && !isSlot(treeSibling)) {
      return treeSibling;
    }
    Element parent = getParent(node);
    List<Node> siblings = parent == null ? List.of() : getChildren(parent);
    int index = siblings.indexOf(node) + offset;
    return index >= 0 && index < siblings.size() ? siblings.get(index) : null;
  }

  /** Returns the ancestors of {@code element} below the document, nearest first. */
  public static List<Element> getAncestors(Element element) {
    var ancestors = new ArrayList<Element>();
    for (Element ancestor = getParent(element);
        ancestor != null && !(ancestor instanceof Document);
        ancestor = getParent(ancestor)) {
      ancestors.add(ancestor);
    }
    return ancestors;
  }
}
