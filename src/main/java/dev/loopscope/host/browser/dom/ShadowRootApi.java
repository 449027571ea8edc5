package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.css.FlatTree;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** https://dom.spec.whatwg.org/#shadow-trees */
record ShadowRootApi(DocumentContext dom) {
  private static final Set<String> HOST_NAMES =
      Set.of(
          "article",
          "aside",
          "blockquote",
          "body",
          "div",
          "footer",
          "h1",
          "h2",
          "h3",
          "h4",
          "h5",
          "h6",
          "header",
          "main",
          "nav",
          "p",
          "section",
          "span");

  /** Returns the parent of {@code node}, or its host if it is a shadow root. */
  static @Nullable Node getParentOrHost(Node node) {
    Node parent = node.parentNode();
    return parent != null ? parent : FlatTree.getHost(node);
  }

  /** Returns {@code node} and its shadow-including ancestors, nearest first. */
  static Stream<Node> streamInclusiveAncestors(@Nullable Node node) {
    return Stream.iterate(node, Objects::nonNull, ShadowRootApi::getParentOrHost);
  }

  static boolean isInclusiveAncestor(Node ancestor, @Nullable Node node) {
    return streamInclusiveAncestors(node).anyMatch(ancestor::equals);
  }

  /** Returns the shadow-including root of {@code node}. */
  static Node getComposedRoot(Node node) {
    Node root = node.root();
    Element host = FlatTree.getHost(root);
    return host == null ? root : getComposedRoot(host);
  }

  /** Returns the elements of the subtree of {@code root}, in shadow-including tree order. */
  static Stream<DomElement> streamElements(Node root) {
    return root.nodeStream(DomElement.class)
        .mapMulti(
            (element, consumer) -> {
              if (!element.isFragment()) {
                consumer.accept(element);
              }
              if (element.shadowRoot != null) {
                streamElements(element.shadowRoot).forEach(consumer);
              }
            });
  }

  // https://dom.spec.whatwg.org/#retarget
  static Node retargetNode(Node node, @Nullable Node observer) {
    Element host = FlatTree.getHost(node.root());
    return host == null || isInclusiveAncestor(node.root(), observer)
        ? node
        : retargetNode(host, observer);
  }

  // https://dom.spec.whatwg.org/#concept-closed-shadow-hidden
  static boolean isHidden(Node node, @Nullable Node observer) {
    return node.root() instanceof DomElement root
        && root.host != null
        && !isInclusiveAncestor(root, observer)
        && (root.isClosed || isHidden(root.host, observer));
  }

  void defineOnElement(DomMemberBuilder<DomElement> builder) {
    builder
        .addMethod("attachShadow", this::attachShadow)
        .addGetter(
            "shadowRoot",
            self -> self.shadowRoot == null || self.shadowRoot.isClosed ? null : self.shadowRoot)
        .addGetter(
            "assignedSlot",
            self -> {
              Element slot = FlatTree.findAssignedSlot(self);
              return slot == null || isHidden(slot, self) ? null : slot;
            });
  }

  void defineShadowRoot(DomMemberBuilder<DomElement> builder) {
    builder
        .addGetter("host", self -> self.host)
        .addGetter("mode", self -> self.isClosed ? "closed" : "open")
        .addGetter("activeElement", dom.focusController::getActiveElement)
        .addStringAccessor(
            "innerHTML",
            MarkupConverter::serializeChildren,
            (self, html) ->
                dom.mutator.replaceChildren(
                    self, MarkupConverter.parseFragment(dom, html, requireNonNull(self.host))));
  }

  void defineSlot(DomMemberBuilder<DomElement> builder) {
    builder
        .addMethod("assignedNodes", (self, call) -> wrapAssignedNodes(self, call, Node.class))
        .addMethod(
            "assignedElements", (self, call) -> wrapAssignedNodes(self, call, Element.class));
  }

  private List<JsValue> wrapAssignedNodes(DomElement slot, HostCall call, Class<?> nodeType) {
    boolean flattens =
        call.getArgument(0).get("flatten").isTruthy() && FlatTree.getHost(slot.root()) != null;
    return (flattens ? FlatTree.getChildren(slot) : FlatTree.getAssignedNodes(slot))
        .stream().filter(nodeType::isInstance).map(dom::toJsValue).toList();
  }

  private DomElement attachShadow(DomElement host, HostCall call) {
    JsValue options = call.getArgument(0);
    JsValue mode = options.get("mode");
    if (!List.of("open", "closed").contains(mode.asString())) {
      throw call.createTypeError(
          "Failed to read the 'mode' property from 'ShadowRootInit': "
              + (mode.isUndefined()
                  ? "Required member is undefined."
                  : "The provided value '%s' is not a valid enum value of type ShadowRootMode."
                      .formatted(mode.asString())));
    }
    if (options.get("delegatesFocus").isTruthy()
        || options.get("clonable").isTruthy()
        || options.get("slotAssignment").asString().equals("manual")) {
      throw dom.agent.abortAsUnsupported("attachShadow(" + options.toPreview() + ")");
    }
    if (host.shadowRoot != null
        || !(HOST_NAMES.contains(host.normalName())
            || CustomElementRegistry.isValidName(host.normalName()))) {
      throw dom.createDomException(
          "NotSupportedError",
          "Element.attachShadow",
          host.shadowRoot != null
              ? "Shadow root cannot be created on a host which already hosts a shadow tree."
              : "This element does not support attachShadow");
    }
    DomElement root = dom.createElement(DomElement.FRAGMENT_NODE_NAME);
    root.host = host;
    root.isClosed = mode.asString().equals("closed");
    host.shadowRoot = root;
    if (dom.isConnected(host)) {
      dom.getStyleEngine().invalidateAll();
      dom.paintRecorder.requestRepaint();
    }
    return root;
  }
}
