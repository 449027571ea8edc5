package dev.loopscope.host.browser.dom;

import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** A text node of the document. */
final class DomText extends TextNode implements ChildList.Member {
  private final ChildList.Link link = new ChildList.Link();

  DomText(String data) {
    super(data);
  }

  @Override
  public ChildList.Link getLink() {
    return link;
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
