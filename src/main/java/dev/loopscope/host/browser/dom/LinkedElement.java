package dev.loopscope.host.browser.dom;

import java.util.Collection;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Tag;
import org.jsoup.select.Elements;
import org.jspecify.annotations.Nullable;

/**
 * A jsoup element that keeps its children in a {@link ChildList}. A child must be a {@link
 * DomElement}, a {@link DomText} or a {@link DomComment}.
 */
abstract class LinkedElement extends Element implements ChildList.Member {
  final ChildList childList = new ChildList();
  private final ChildList.Link link = new ChildList.Link();

  LinkedElement(Tag tag) {
    super(tag, null);
  }

  /** Inserts {@code child} before {@code nextSibling}, or at the end if that is null. */
  void insertChild(Node child, @Nullable Node nextSibling) {
    reparentChild(child);
    childList.insertNode(child, nextSibling);
  }

  @Override
  public Element appendChild(Node child) {
    insertChild(child, null);
    return this;
  }

  @Override
  public Element insertChildren(int index, Collection<? extends Node> children) {
    Node nextSibling = index >= 0 && index < childNodeSize() ? childNode(index) : null;
    children.forEach(child -> insertChild(child, nextSibling));
    return this;
  }

  @Override
  protected void removeChild(Node child) {
    if (((ChildList.Member) child).getLink().list != null) {
      childList.removeNode(child);
      // jsoup clears the parent reference only for a node in its own array.
      new Element(tag(), null).appendChild(child).empty();
    }
  }

  @Override
  public Element empty() {
    childNodes().forEach(this::removeChild);
    return this;
  }

  @Override
  public ChildList.Link getLink() {
    return link;
  }

  @Override
  protected List<Node> ensureChildNodes() {
    return childList.nodes;
  }

  @Override
  public int childNodeSize() {
    return childList.nodes.size();
  }

  @Override
  public int childrenSize() {
    return childList.elements.size();
  }

  @Override
  public Element child(int index) {
    return (Element) childList.elements.get(index);
  }

  @Override
  public Elements children() {
    return new Elements(childList.elements.stream().map(Element.class::cast).toList());
  }

  @Override
  public int elementSiblingIndex() {
    return link.list == null ? 0 : link.list.getElementIndex((DomElement) this);
  }

  @Override
  public @Nullable Node nextSibling() {
    return link.list == null ? super.nextSibling() : link.next;
  }

  @Override
  public @Nullable Node previousSibling() {
    return link.list == null ? super.previousSibling() : link.previous;
  }
}
