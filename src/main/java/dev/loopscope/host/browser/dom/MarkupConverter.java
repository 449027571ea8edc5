package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.host.browser.css.CssCascade;
import dev.loopscope.snippet.Directive;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.LeafNode;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/** Parses, clones and serializes DOM nodes. */
final class MarkupConverter {
  private static final int MAX_PREVIEW_TEXT_LENGTH = 200;
  private static final Set<String> VOID_ELEMENTS =
      Set.of(
          "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source",
          "track", "wbr");
  private static final Set<String> RAW_TEXT_ELEMENTS =
      Set.of("script", "style", "noscript", "iframe", "xmp");

  private MarkupConverter() {}

  /** Parses {@code html} as the content of {@code context}. Scripts in the result never run. */
  static List<Node> parseFragment(DocumentContext dom, String html, Element context) {
    if (html.indexOf('<') < 0 && html.indexOf('&') < 0) {
      return createTextNodes(html);
    }
    boolean usesBodyContext = context.nameIs("html") || context.normalName().startsWith("#");
    var parserContext =
        new Element(
            usesBodyContext ? "body" : context.tagName(),
            usesBodyContext ? Parser.NamespaceHtml : context.tag().namespace());
    List<Node> nodes =
        Parser.parseFragment(html, parserContext, "").stream()
            .map(node -> cloneNode(dom, node, true))
            .toList();
    if (!dom.isInert(getContentRoot(context))) {
      nodes.forEach(dom.customElements::enqueueUpgrades);
    }
    return nodes;
  }

  static List<Node> createTextNodes(String text) {
    return text.isEmpty() ? List.of() : List.of(new DomText(text));
  }

  /**
   * Clones {@code source}, a node parsed by jsoup or a node of this document, into this document.
   */
  static Node cloneNode(DocumentContext dom, Node source, boolean deep) {
    return switch (source) {
      case Element element -> cloneElement(dom, element, deep);
      case DocumentType doctype ->
          new DocumentType(doctype.name(), doctype.publicId(), doctype.systemId());
      case Comment comment -> new DomComment(comment.getData());
      default -> new DomText(getCharacterData(source));
    };
  }

  static DomElement cloneElement(DocumentContext dom, Element source, boolean deep) {
    return copyContent(source, createEmptyCopy(dom, source), deep);
  }

  /** Creates an element of the same kind as {@code source}, with no attributes or children. */
  static DomElement createEmptyCopy(DocumentContext dom, Element source) {
    var copy = new DomElement(dom, source.tagName(), source.tag().namespace());
    copy.customizedName =
        source instanceof DomElement original ? original.customizedName : source.attr("is");
    return copy;
  }

  /**
   * Gives {@code copy} the attributes of {@code source}, and its children if {@code deep}. Returns
   * {@code copy}.
   */
  static DomElement copyContent(Element source, DomElement copy, boolean deep) {
    DocumentContext dom = copy.dom;
    copy.alreadyStarted = true;
    for (Attribute attribute : source.attributes()) {
      copy.attributes().put(attribute.getKey(), attribute.getValue());
    }
    if (source instanceof DomElement original) {
      copy.dirtyValue = original.dirtyValue;
      copy.dirtyCheckedness = original.dirtyCheckedness;
    }
    if (deep) {
      Element contentRoot = getContentRoot(copy);
      getContentRoot(source)
          .childNodes()
          .forEach(child -> contentRoot.appendChild(cloneNode(dom, child, true)));
    }
    EventHandlerAttributes.compileCopiedHandlers(copy, source);
    return copy;
  }

  /**
   * Returns the content fragment of a {@code template}, or {@code element} itself for any other
   * element.
   */
  static Element getContentRoot(Element element) {
    if (!(element instanceof DomElement template) || !template.nameIs("template")) {
      return element;
    }
    if (template.templateContent == null) {
      template.templateContent = template.dom.createElement(DomElement.FRAGMENT_NODE_NAME);
      template.templateContent.isInert = true;
    }
    return template.templateContent;
  }

  static String getCharacterData(Node node) {
    return node instanceof LeafNode leaf ? leaf.attr(leaf.nodeName()) : "";
  }

  /** Returns the value of {@code textContent}. */
  static String getTextContent(Node node) {
    return node instanceof Element
        ? node.nodeStream(TextNode.class).map(TextNode::getWholeText).collect(joining())
        : getCharacterData(node);
  }

  /** Returns the value of {@code innerText}. */
  static String getRenderedText(DomElement element) {
    if (element.dom.getLayout().getBorderBox(element).isEmpty()) {
      return getTextContent(element);
    }
    var output = new StringBuilder();
    element
        .childNodes()
        .forEach(child -> appendRenderedText(element.dom.getCascade(), child, output));
    return output
        .toString()
        .replaceAll(" +", " ")
        .replaceAll("^[ \1\2]+|[ \1\2]+$", "")
        .replaceAll("[ \1]*\2[ \1\2]*", "\n\n")
        .replaceAll(" *(?:\1[ \1]*|\n *)", "\n");
  }

  /**
   * Appends the text of {@code node}, marking block boundaries with U+0001 and paragraph boundaries
   * with U+0002.
   */
  private static void appendRenderedText(CssCascade cascade, Node node, StringBuilder output) {
    if (node instanceof TextNode textNode) {
      boolean isPreformatted = requireNonNull((Element) node.parent()).closest("pre") != null;
      output.append(
          isPreformatted
              ? textNode.getWholeText()
              : textNode.getWholeText().replaceAll("\\s", " "));
    } else if (node instanceof Element element
        && !cascade.getComputedStyle(element).isDisplayNone()) {
      String boundaryMarker =
          element.nameIs("p") ? "\2" : cascade.getComputedStyle(element).isInline() ? "" : "\1";
      output.append(element.nameIs("br") ? "\n" : boundaryMarker);
      element.childNodes().forEach(childNode -> appendRenderedText(cascade, childNode, output));
      output.append(boundaryMarker);
    }
  }

  // https://html.spec.whatwg.org/#serialising-html-fragments
  static String serializeChildren(Element element) {
    return getContentRoot(element).childNodes().stream()
        .map(MarkupConverter::serializeNode)
        .collect(joining());
  }

  static String serializeNode(Node node) {
    return switch (node) {
      case Element element -> wrapInTags(element, serializeChildren(element));
      case Comment comment -> "<!--" + comment.getData() + "-->";
      case DocumentType doctype -> "<!DOCTYPE " + doctype.name() + ">";
      default ->
          node.hasParent() && RAW_TEXT_ELEMENTS.contains(requireNonNull(node.parent()).normalName())
              ? getCharacterData(node)
              : escapeHtml(getCharacterData(node));
    };
  }

  /** Formats {@code node} on one line, as a console shows a collapsed node. */
  static String formatPreview(Node node) {
    if (!(node instanceof Element element)) {
      return node instanceof TextNode
          ? Directive.quoteArgument(getCharacterData(node))
          : serializeNode(node);
    }
    boolean showsContent =
        element.firstElementChild() == null
            && getTextContent(element).length() <= MAX_PREVIEW_TEXT_LENGTH;
    return wrapInTags(
        element, showsContent ? serializeChildren(element).strip().replaceAll("\\s+", " ") : "…");
  }

  private static String wrapInTags(Element element, String innerHtml) {
    var output = new StringBuilder("<").append(element.tagName());
    for (Attribute attribute : element.attributes()) {
      output
          .append(' ')
          .append(attribute.getKey())
          .append("=\"")
          .append(escapeHtml(attribute.getValue()).replace("\"", "&quot;"))
          .append('"');
    }
    return VOID_ELEMENTS.contains(element.normalName())
        ? output + ">"
        : output + ">" + innerHtml + "</" + element.tagName() + ">";
  }

  static String escapeHtml(String text) {
    return text.replace("&", "&amp;")
        .replace("\u00a0", "&nbsp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  /**
   * Implements {@code cloneNode} and {@code importNode}. The copy is upgraded unless {@code
   * isInert}.
   */
  static Node cloneForScript(DocumentContext dom, Node source, boolean deep, boolean isInert) {
    Node copy = cloneNode(dom, source, deep);
    if (copy instanceof DomElement element) {
      element.isInert = isInert;
    }
    if (!isInert) {
      dom.customElements.upgradeTree(copy);
    }
    return copy;
  }
}
