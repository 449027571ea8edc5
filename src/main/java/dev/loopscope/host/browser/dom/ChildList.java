package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.Objects;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * The children of an element as a doubly linked list. It replaces jsoup's array, which renumbers
 * the following siblings on each insertion and removal.
 */
final class ChildList {
  /** A node that can be in a {@code ChildList}. */
  interface Member {
    Link getLink();
  }

  /** The position of a node among its siblings. {@code list} is null outside of an element. */
  static final class Link {
    @Nullable ChildList list;
    @Nullable Node previous;
    @Nullable Node next;
    private int elementIndex;
  }

  final View nodes = new View(Node.class);
  final View elements = new View(DomElement.class);
  @Nullable Node first;
  @Nullable Node last;
  private boolean elementIndicesValid = true;

  private static Link getLink(Node node) {
    return ((Member) node).getLink();
  }

  /** Inserts {@code node} before {@code nextSibling}, or at the end if that is null. */
  void insertNode(Node node, @Nullable Node nextSibling) {
    getLink(node).list = this;
    getLink(node).elementIndex = elements.size;
    connectSiblings(nextSibling == null ? last : getLink(nextSibling).previous, node);
    connectSiblings(node, nextSibling);
    updateViews(node, 1, nextSibling == null);
  }

  void removeNode(Node node) {
    Link link = getLink(node);
    connectSiblings(link.previous, link.next);
    updateViews(node, -1, link.next == null);
    link.list = null;
    link.previous = null;
    link.next = null;
  }

  private void connectSiblings(@Nullable Node previous, @Nullable Node next) {
    if (previous == null) {
      first = next;
    } else {
      getLink(previous).next = next;
    }
    if (next == null) {
      last = previous;
    } else {
      getLink(next).previous = previous;
    }
  }

  private void updateViews(Node node, int sizeChange, boolean isLast) {
    nodes.update(node, sizeChange);
    elements.update(node, sizeChange);
    elementIndicesValid &= isLast || !(node instanceof DomElement);
  }

  int getElementIndex(DomElement element) {
    if (!elementIndicesValid) {
      for (int i = 0; i < elements.size; i++) {
        getLink(elements.get(i)).elementIndex = i;
      }
      elementIndicesValid = true;
    }
    return element.getLink().elementIndex;
  }

  /**
   * A live list of the children of {@code type}. Access takes constant time at either end and next
   * to the previous access.
   */
  final class View extends AbstractList<Node> {
    private final Class<? extends Node> type;
    private int size;
    private @Nullable Node cursor;
    private int cursorIndex;

    private View(Class<? extends Node> type) {
      this.type = type;
    }

    private void update(Node node, int sizeChange) {
      if (type.isInstance(node)) {
        size += sizeChange;
        cursor = null;
      }
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public Node get(int index) {
      Objects.checkIndex(index, size);
      Node node = cursor;
      int distanceFromEnd = size - 1 - index;
      if (node == null || Math.abs(index - cursorIndex) > Math.min(index, distanceFromEnd)) {
        boolean startsAtFirst = index <= distanceFromEnd;
        node = findNearestMember(startsAtFirst ? first : last, startsAtFirst);
        cursorIndex = startsAtFirst ? 0 : size - 1;
      }
      while (cursorIndex != index) {
        boolean isForward = cursorIndex < index;
        node =
            findNearestMember(isForward ? getLink(node).next : getLink(node).previous, isForward);
        cursorIndex += isForward ? 1 : -1;
      }
      cursor = node;
      return node;
    }

    private Node findNearestMember(@Nullable Node start, boolean isForward) {
      Node node = requireNonNull(start);
      while (!type.isInstance(node)) {
        node = requireNonNull(isForward ? getLink(node).next : getLink(node).previous);
      }
      return node;
    }
  }
}
