package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.css.FlatTree;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * Builds an immutable snapshot of the body. MODEL: for a large page, it keeps only the first nodes
 * and the last children of each element.
 */
final class DomSnapshotBuilder {
  private static final int MAX_NODE_COUNT = 400;
  private static final int MAX_DEPTH = 40;
  private static final int LEADING_CHILD_COUNT = 100;
  private static final int TRAILING_CHILD_COUNT = 10;
  private static final int MAX_TEXT_LENGTH = 1_000;
  private static final Set<String> COPIED_ATTRIBUTES =
      Set.of("type", "placeholder", "alt", "max", "readonly");
  private static final Pattern CSS_IDENTIFIER = Pattern.compile("[a-zA-Z_](?:-?\\w)*");

  private final DocumentContext dom;
  private int nodeCount;

  DomSnapshotBuilder(DocumentContext dom) {
    this.dom = dom;
  }

  DomSnapshotNode buildBodySnapshot() {
    DomElement body = dom.findRootChild("body");
    return body == null
        ? new DomSnapshotNode("body", "html", "", Map.of(), Map.of(), List.of())
        : buildElementSnapshot(body, "body", 0);
  }

  int getNodeCount() {
    return nodeCount;
  }

  private DomSnapshotNode buildElementSnapshot(DomElement element, String selector, int depth) {
    nodeCount++;
    var attributes = new HashMap<String, String>();
    for (Attribute attribute : element.attributes()) {
      if (COPIED_ATTRIBUTES.contains(attribute.getKey())) {
        attributes.put(attribute.getKey(), attribute.getValue());
      }
    }
    Stream.of("checked", "disabled")
        .filter(state -> element.hasAttr(":" + state))
        .forEach(state -> attributes.put(state, ""));
    boolean hasValue = FormControlState.isControl(element) || element.nameIs("progress");
    return new DomSnapshotNode(
        element.normalName(),
        selector,
        hasValue ? truncateText(FormControlState.getValue(element)) : "",
        attributes,
        dom.getCascade().getComputedStyle(element).getValues(),
        depth >= MAX_DEPTH
            ? List.of()
            : element.shadowRoot != null || !dom.isInDocumentTree(element)
                ? buildFlatChildSnapshots(element, depth)
                : buildChildSnapshots(element, selector, depth));
  }

  private List<DomSnapshotNode> buildFlatChildSnapshots(DomElement parent, int depth) {
    var children = new ArrayList<DomSnapshotNode>();
    int omittedCount = 0;
    for (Node child : FlatTree.getChildren(parent)) {
      if (nodeCount >= MAX_NODE_COUNT) {
        omittedCount += child instanceof Element ? 1 : 0;
      } else {
        appendChildSnapshot(child, DomSnapshotBuilder::createPathSelector, depth, children);
      }
    }
    appendOmissionMarker(omittedCount, children);
    return children;
  }

  /** Returns a directive's selector for {@code element}, which can be in a shadow tree. */
  private static String createPathSelector(DomElement element) {
    if (element.host != null) {
      return createPathSelector(element.host) + ElementFinder.SHADOW_COMBINATOR + ":host";
    }
    return element.parent() instanceof DomElement parent && !element.nameIs("body")
        ? createPathSelector(parent) + " > :nth-child(" + (element.elementSiblingIndex() + 1) + ")"
        : element.normalName();
  }

  private void appendChildSnapshot(
      Node child,
      Function<DomElement, String> selectorFactory,
      int depth,
      List<DomSnapshotNode> children) {
    if (child instanceof TextNode textNode) {
      nodeCount++;
      children.add(createLeaf(DomSnapshotNode.TEXT_TAG, truncateText(textNode.getWholeText())));
    } else if (child instanceof DomElement element
        && !dom.getCascade().getComputedStyle(element).isDisplayNone()) {
      boolean usesId =
          CSS_IDENTIFIER.matcher(element.id()).matches() && dom.isInDocumentTree(element);
      children.add(
          buildElementSnapshot(
              element, usesId ? "#" + element.id() : selectorFactory.apply(element), depth + 1));
    }
  }

  private List<DomSnapshotNode> buildChildSnapshots(Element parent, String selector, int depth) {
    var children = new ArrayList<DomSnapshotNode>();
    int childCount = parent.childNodeSize();
    int omittedCount = 0;
    int elementCount = 0;
    for (int i = 0; i < childCount; i++) {
      if (i == LEADING_CHILD_COUNT && i < childCount - TRAILING_CHILD_COUNT) {
        i = childCount - TRAILING_CHILD_COUNT;
        int skippedCount =
            parent.childrenSize()
                - elementCount
                - (int)
                    IntStream.range(i, childCount)
                        .filter(index -> parent.childNode(index) instanceof Element)
                        .count();
        elementCount += skippedCount;
        omittedCount += skippedCount;
      }
      Node child = parent.childNode(i);
      elementCount += child instanceof Element ? 1 : 0;
      if (nodeCount >= MAX_NODE_COUNT) {
        omittedCount += child instanceof Element ? 1 : 0;
        continue;
      }
      omittedCount = appendOmissionMarker(omittedCount, children);
      int position = elementCount;
      appendChildSnapshot(
          child, unused -> selector + " > :nth-child(" + position + ")", depth, children);
    }
    appendOmissionMarker(omittedCount, children);
    return children;
  }

  private static int appendOmissionMarker(int omittedCount, List<DomSnapshotNode> children) {
    if (omittedCount > 0) {
      children.add(
          createLeaf(DomSnapshotNode.OMITTED_TAG, UnitConversions.formatCount(omittedCount)));
    }
    return 0;
  }

  private static DomSnapshotNode createLeaf(String tagName, String text) {
    return new DomSnapshotNode(tagName, "", text, Map.of(), Map.of(), List.of());
  }

  private static String truncateText(String text) {
    return TextTruncator.truncate(text, MAX_TEXT_LENGTH);
  }
}
