package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.host.browser.api.SessionHistory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.LeafNode;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#interface-node */
record NodeApi(DocumentContext dom) {
  private static final List<String> NODE_TYPES =
      List.of(
          "ELEMENT",
          "ATTRIBUTE",
          "TEXT",
          "CDATA_SECTION",
          "ENTITY_REFERENCE",
          "ENTITY",
          "PROCESSING_INSTRUCTION",
          "COMMENT",
          "DOCUMENT",
          "DOCUMENT_TYPE",
          "DOCUMENT_FRAGMENT");

  void defineNode(DomMemberBuilder<Node> builder) {
    builder
        .addGetter("nodeType", self -> NODE_TYPES.indexOf(getNodeTypeName(self)) + 1)
        .addGetter("nodeName", NodeApi::getNodeName)
        .addGetter("baseURI", self -> SessionHistory.of(dom.page.getWindow()).getCurrentUrl())
        .addGetter("isConnected", dom::isConnected)
        .addGetter(
            "ownerDocument",
            self ->
                self instanceof Document
                    ? null
                    : self.root() instanceof Document owner ? owner : dom.document)
        .addGetter("parentNode", Node::parentNode)
        .addGetter(
            "parentElement",
            self ->
                self.parentNode() instanceof DomElement parent && !parent.isFragment()
                    ? parent
                    : null)
        .addGetter("firstChild", Node::firstChild)
        .addGetter("lastChild", Node::lastChild)
        .addGetter("previousSibling", Node::previousSibling)
        .addGetter("nextSibling", Node::nextSibling)
        .addSameObjectGetter(
            "childNodes",
            self ->
                DomCollectionApi.createLiveCollection(
                    dom,
                    "NodeList",
                    () ->
                        self instanceof DomElement element
                            ? element.childList.nodes
                            : self.childNodes()))
        .addStringAccessor(
            "nodeValue",
            self -> self instanceof Element ? null : MarkupConverter.getCharacterData(self),
            this::setNodeValue)
        .addAccessor(
            "textContent",
            self -> self instanceof Document ? null : MarkupConverter.getTextContent(self),
            (self, text) -> setTextContent(self, text.isNullish() ? "" : text.asString()))
        .addMethod("hasChildNodes", (self, call) -> self.childNodeSize() > 0)
        .addMethod(
            "getRootNode",
            (self, call) ->
                call.getArgument(0).get("composed").isTruthy()
                    ? ShadowRootApi.getComposedRoot(self)
                    : self.root())
        .addMethod(
            "contains",
            (self, call) ->
                !call.getArgument(0).isNullish()
                    && DomMutator.isInclusiveAncestor(
                        self, requireNodeArgument(call, 0, "contains")))
        .addMethod(
            "compareDocumentPosition",
            (self, call) ->
                compareDocumentPosition(
                    self, requireNodeArgument(call, 0, "compareDocumentPosition")))
        .addMethod("isSameNode", (self, call) -> call.getThis().equals(call.getArgument(0)))
        .addMethod(
            "isEqualNode",
            (self, call) ->
                !call.getArgument(0).isNullish()
                    && MarkupConverter.serializeNode(self)
                        .equals(
                            MarkupConverter.serializeNode(
                                requireNodeArgument(call, 0, "isEqualNode"))))
        .addMethod(
            "cloneNode",
            (self, call) ->
                MarkupConverter.cloneForScript(
                    dom, self, call.getArgument(0).isTruthy(), dom.isInert(self)))
        .addMethod(
            "appendChild",
            (self, call) ->
                preInsertNode(
                    self, requireNodeArgument(call, 0, "appendChild"), null, "Node.appendChild"))
        .addMethod("insertBefore", this::insertBefore)
        .addMethod("removeChild", this::removeChild)
        .addMethod("replaceChild", this::replaceChild);
  }

  void defineCharacterData(DomMemberBuilder<LeafNode> builder) {
    builder
        .addStringAccessor("data", MarkupConverter::getCharacterData, dom.mutator::setData)
        .addGetter("length", self -> MarkupConverter.getCharacterData(self).length())
        .addVoidMethod(
            "appendData",
            (self, call) ->
                dom.mutator.setData(
                    self, MarkupConverter.getCharacterData(self) + call.getArgument(0).asString()));
    new NodeMixinApi(dom).defineChildNodeMembers(builder, "CharacterData");
  }

  void defineDocumentType(DomMemberBuilder<DocumentType> builder) {
    builder
        .addGetter("name", DocumentType::name)
        .addGetter("publicId", DocumentType::publicId)
        .addGetter("systemId", DocumentType::systemId);
  }

  // https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
  private static int compareDocumentPosition(Node node, Node other) {
    int disconnected = 1;
    int preceding = 2;
    int following = 4;
    int contains = 8;
    int containedBy = 16;
    int implementationSpecific = 32;
    List<Node> path = DomMutator.streamInclusiveAncestors(node).toList().reversed();
    List<Node> otherPath = DomMutator.streamInclusiveAncestors(other).toList().reversed();
    int depth = Arrays.mismatch(path.toArray(), otherPath.toArray());
    if (depth <= 0) {
      return depth < 0 ? 0 : disconnected | implementationSpecific | following;
    }
    if (depth == path.size() || depth == otherPath.size()) {
      return depth == path.size() ? (containedBy | following) : (contains | preceding);
    }
    return Stream.iterate(path.get(depth), Objects::nonNull, Node::nextSibling)
            .anyMatch(otherPath.get(depth)::equals)
        ? following
        : preceding;
  }

  private static String getNodeTypeName(Node node) {
    return switch (node) {
      case DomElement element -> element.isFragment() ? "DOCUMENT_FRAGMENT" : "ELEMENT";
      case Document unused -> "DOCUMENT";
      case TextNode unused -> "TEXT";
      case Comment unused -> "COMMENT";
      default -> "DOCUMENT_TYPE";
    };
  }

  static String getNodeName(Node node) {
    boolean isHtmlElement =
        node instanceof DomElement element
            && !element.isFragment()
            && element.tag().namespace().equals(Parser.NamespaceHtml);
    return isHtmlElement
        ? node.nodeName().toUpperCase(Locale.ROOT)
        : node.nodeName().replace("#doctype", "html");
  }

  private void setNodeValue(Node node, String value) {
    if (node instanceof LeafNode) {
      dom.mutator.setData(node, value);
    }
  }

  void setTextContent(Node node, String text) {
    if (node instanceof DomElement element) {
      dom.mutator.replaceChildren(element, MarkupConverter.createTextNodes(text));
    } else {
      setNodeValue(node, text);
    }
  }

  private Node preInsertNode(
      Node parent, Node child, @Nullable Node referenceChild, String methodName) {
    Element validatedParent =
        dom.mutator.ensurePreInsertionValidity(parent, List.of(child), methodName);
    if (referenceChild != null) {
      requireChild(
          parent,
          referenceChild,
          methodName,
          "The node before which the new node is to be inserted");
    }
    dom.mutator.insertNodes(validatedParent, List.of(child), referenceChild);
    return child;
  }

  private Node insertBefore(Node parent, HostCall call) {
    Node child = requireNodeArgument(call, 0, "insertBefore");
    return preInsertNode(
        parent,
        child,
        call.getArgument(1).isNullish() ? null : requireNodeArgument(call, 1, "insertBefore"),
        "Node.insertBefore");
  }

  private Node removeChild(Node parent, HostCall call) {
    Node child = requireNodeArgument(call, 0, "removeChild");
    requireChild(parent, child, "Node.removeChild", "The node to be removed");
    dom.mutator.replaceNode(child, List.of());
    return child;
  }

  private Node replaceChild(Node parent, HostCall call) {
    List<Node> replacement = List.of(requireNodeArgument(call, 0, "replaceChild"));
    Node oldChild = requireNodeArgument(call, 1, "replaceChild");
    dom.mutator.ensureReplacementValidity(
        parent, replacement, List.of(oldChild), "Node.replaceChild");
    requireChild(parent, oldChild, "Node.replaceChild", "The node to be replaced");
    dom.mutator.replaceNode(oldChild, replacement);
    return oldChild;
  }

  private void requireChild(Node parent, Node child, String methodName, String childDescription) {
    if (!parent.equals(child.parentNode())) {
      throw dom.createDomException(
          "NotFoundError", methodName, childDescription + " is not a child of this node.");
    }
  }

  private Node requireNodeArgument(HostCall call, int index, String methodName) {
    return dom.requireNodeArgument(call, index, Node.class, "Node." + methodName);
  }
}
