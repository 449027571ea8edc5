package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.host.browser.core.SimulatedOrigin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.Range;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the parser's input. jsoup parses it all at once, and this class copies its nodes into
 * the document one at a time. A piece that starts inside open elements is parsed after their start
 * tags, and the nodes of those tags stand for the existing elements.
 */
final class ParsedMarkup {
  /** The stack of open elements, outermost first. */
  record OpenElements(List<DomElement> elements) {}

  final Document sourceDocument;

  private final DocumentContext dom;
  private final Deque<Node> pendingNodes;
  private final IdentityHashMap<Node, Element> copiesBySource = new IdentityHashMap<>();
  private final int prefixLength;

  /** Parses {@code text} as the continuation of a document with {@code openElements}. */
  ParsedMarkup(DocumentContext dom, OpenElements openElements, String text) {
    this.dom = dom;
    String prefix =
        (dom.isQuirksMode() ? "" : "<!doctype html>")
            + openElements.elements().stream()
                .map(element -> "<" + element.tagName() + ">")
                .collect(joining());
    prefixLength = prefix.length();
    sourceDocument = parseDocument(prefix + text);
    pendingNodes = new ArrayDeque<>(sourceDocument.childNodes());
    copiesBySource.put(sourceDocument, dom.document);
    Element sourceParent = sourceDocument;
    for (DomElement openElement : openElements.elements()) {
      sourceParent =
          sourceParent.children().stream()
              .filter(child -> child.nameIs(openElement.normalName()))
              .findFirst()
              .orElse(sourceParent);
      copiesBySource.putIfAbsent(sourceParent, openElement);
    }
  }

  /** Wraps the whole page, which is already parsed as {@code sourceDocument}. */
  ParsedMarkup(DocumentContext dom, Document sourceDocument) {
    this.dom = dom;
    this.sourceDocument = sourceDocument;
    prefixLength = 0;
    pendingNodes = new ArrayDeque<>(sourceDocument.childNodes());
    copiesBySource.put(sourceDocument, dom.document);
  }

  static Document parseDocument(String html) {
    Document document =
        Parser.htmlParser().setTrackPosition(true).parseInput(html, SimulatedOrigin.BASE_URL);
    // The HTML parser drops a newline that starts a textarea, but jsoup does so only for pre.
    document.getElementsByTag("textarea").textNodes().stream()
        .filter(text -> text.getWholeText().startsWith("\n"))
        .forEach(text -> text.text(text.getWholeText().substring(1)));
    // jsoup keeps the white space before the head, which a browser drops.
    if (document.head().previousSibling() instanceof TextNode whitespace) {
      whitespace.remove();
    }
    return document;
  }

  /** Returns the next node to insert, or null at the end. */
  @Nullable Node peekNode() {
    return pendingNodes.peekFirst();
  }

  boolean hasInserted(Element sourceElement) {
    return copiesBySource.containsKey(sourceElement);
  }

  /** Converts an offset of a jsoup {@link Range} to an offset in the text of this piece. */
  int toTextOffset(int rangeOffset) {
    return rangeOffset - prefixLength;
  }

  /** Returns the elements that are open at {@code sourceNode}, whose ancestors are all inserted. */
  OpenElements getOpenElements(Node sourceNode) {
    Element parent = requireNonNull((Element) sourceNode.parentNode());
    // After </body>, content other than comments still goes into the body.
    if (copiesBySource.containsKey(sourceDocument.body())
        && (parent.equals(sourceDocument) || parent.nameIs("html"))) {
      parent = sourceDocument.body();
    }
    return new OpenElements(
        DomMutator.streamInclusiveAncestors(parent)
            .map(copiesBySource::get)
            .filter(DomElement.class::isInstance)
            .map(DomElement.class::cast)
            .toList()
            .reversed());
  }

  /**
   * Inserts a copy of the next node. Returns it if it is a new element, and otherwise null.
   *
   * @param beforeInsertion receives a new element before it is connected
   */
  @Nullable DomElement insertNextNode(Consumer<DomElement> beforeInsertion) {
    Node sourceNode = pendingNodes.removeFirst();
    boolean copiesSubtree =
        sourceNode.nameIs("script") || sourceNode.nameIs("template") || sourceNode.nameIs("style");
    if (!copiesSubtree) {
      sourceNode.childNodes().reversed().forEach(pendingNodes::addFirst);
    }
    Element parent = requireNonNull(copiesBySource.get(sourceNode.parentNode()));
    if (mergeIntoExistingNode(sourceNode, parent)) {
      return null;
    }
    Node copy =
        sourceNode instanceof Element sourceElement
            ? createElement(sourceElement, copiesSubtree)
            : MarkupConverter.cloneNode(dom, sourceNode, false);
    DomElement newElement = copy instanceof DomElement element ? element : null;
    if (newElement != null) {
      copiesBySource.put(sourceNode, newElement);
      beforeInsertion.accept(newElement);
    }
    dom.mutator.appendParsedNode(parent, copy);
    return newElement;
  }

  // https://html.spec.whatwg.org/#create-an-element-for-the-token
  private DomElement createElement(Element sourceElement, boolean copiesSubtree) {
    DomElement element =
        MarkupConverter.copyContent(
            sourceElement,
            dom.customElements.constructElement(
                MarkupConverter.createEmptyCopy(dom, sourceElement)),
            copiesSubtree);
    if (element.definition != null) {
      dom.customElements.enqueueAttributeCallbacks(element, element.definition);
      dom.customElements.invokeReactions();
    }
    return element;
  }

  /** Returns whether {@code sourceNode} continues a node that the document already has. */
  private boolean mergeIntoExistingNode(Node sourceNode, Element parent) {
    if (sourceNode instanceof DocumentType) {
      return dom.document.childNodeSize() > 0 && prefixLength > 0;
    }
    if (sourceNode instanceof TextNode text
        && prefixLength > 0
        && parent.lastChild() instanceof TextNode previousText) {
      dom.mutator.setData(previousText, previousText.getWholeText() + text.getWholeText());
      return true;
    }
    if (!(sourceNode instanceof Element sourceElement)) {
      return false;
    }
    Element existing =
        switch (sourceElement.normalName()) {
          case "head", "body" -> dom.findRootChild(sourceElement.normalName());
          default -> copiesBySource.get(sourceElement);
        };
    if (!(existing instanceof DomElement existingElement)) {
      return false;
    }
    copiesBySource.put(sourceElement, existingElement);
    // A second <html> or <body> tag adds its attributes.
    sourceElement.attributes().asList().stream()
        .filter(attribute -> !existingElement.hasAttr(attribute.getKey()))
        .forEach(
            attribute ->
                dom.mutator.setAttribute(
                    existingElement, attribute.getKey(), attribute.getValue()));
    return true;
  }
}
