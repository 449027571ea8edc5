package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.BrowserEventLoop;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.browser.css.CssCascade;
import dev.loopscope.host.browser.css.LayoutEngine;
import dev.loopscope.host.browser.css.StyleEngine;
import dev.loopscope.host.browser.css.Viewport;
import dev.loopscope.host.events.EventService;
import dev.loopscope.loop.Agent;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** A window's document and the browser components that operate on it. */
final class DocumentContext {
  final Realm realm;
  final Agent agent;
  final BrowserEventLoop loop;
  final EventService events;
  final PageLoader page;
  final Document document = new Document(SimulatedOrigin.BASE_URL);
  final DomInterfaceRegistry interfaces;
  final DomMutator mutator;
  final PaintRecorder paintRecorder;
  final ElementFinder elementFinder;
  final GeometryReader geometryReader = new GeometryReader(this);
  final ElementIdIndex idIndex = new ElementIdIndex(this);
  final MutationObserverApi mutationObservers;
  final ScriptElementRunner scriptRunner;
  final FocusController focusController;
  final MouseSimulator mouse;
  final ActivationBehavior activation;
  final ConstraintValidator validator = new ConstraintValidator(this);
  final ScrollController scrollController;
  final CssTransitionController transitionController;
  final CustomElementLifecycle customElements = new CustomElementLifecycle(this);
  final Set<Element> styleElements = new LinkedHashSet<>();

  private final IdentityHashMap<Node, DomNode> peers = new IdentityHashMap<>();
  private long version;
  private @Nullable AnimationTimeline timeline;
  private final StyleEngine styleEngine = new StyleEngine(document, this::createCascade);

  DocumentContext(PageLoader page, GlobalScope window) {
    this.page = page;
    realm = window.realm();
    agent = window.getAgent();
    loop = window.loop();
    events = EventService.of(realm);
    interfaces = new DomInterfaceRegistry(this);
    mutator = new DomMutator(this);
    paintRecorder = new PaintRecorder(this);
    elementFinder = new ElementFinder(this);
    mutationObservers = new MutationObserverApi(this);
    scriptRunner = new ScriptElementRunner(this);
    focusController = new FocusController(this);
    mouse = new MouseSimulator(this);
    activation = new ActivationBehavior(this);
    scrollController = new ScrollController(this);
    transitionController = new CssTransitionController(this);
  }

  DomNode getOrCreatePeer(Node node) {
    DomNode peer = peers.get(node);
    return peer != null
        ? peer
        : createPeer(
            node,
            realm.getValues().createObject(interfaces.getInterfaceObject(node).get("prototype")));
  }

  /** Registers {@code wrapper} as the JavaScript object of {@code node}. */
  DomNode createPeer(Node node, JsValue wrapper) {
    var peer = new DomNode(this, node, wrapper);
    peers.put(node, peer);
    return peer;
  }

  /**
   * Converts {@code value} to JavaScript. A node becomes its wrapper, and Java's null becomes
   * {@code null}.
   */
  JsValue toJsValue(@Nullable Object value) {
    return value == null
        ? realm.getValues().getNull()
        : value instanceof Node node ? getOrCreatePeer(node).wrapper : realm.toJsValue(value);
  }

  DomElement createElement(String tagName) {
    return new DomElement(this, tagName, Parser.NamespaceHtml);
  }

  @Nullable DomElement getDocumentElement() {
    return (DomElement) document.firstElementChild();
  }

  /**
   * Returns the document element's child named {@code tagName} ({@code head} or {@code body}), or
   * null if the parser has not inserted it yet.
   */
  @Nullable DomElement findRootChild(String tagName) {
    return findRootChild(document, tagName);
  }

  static @Nullable DomElement findRootChild(Document owner, String tagName) {
    Element root = owner.firstElementChild();
    return root == null
        ? null
        : (DomElement)
            root.children().stream()
                .filter(child -> child.nameIs(tagName))
                .findFirst()
                .orElse(null);
  }

  boolean isConnected(@Nullable Node node) {
    return node != null && document.equals(ShadowRootApi.getComposedRoot(node));
  }

  /** Returns whether {@code node} is connected and not in a shadow tree. */
  boolean isInDocumentTree(Node node) {
    return document.equals(node.root());
  }

  /**
   * Returns whether {@code node} belongs to a document that has no window, such as a template's.
   */
  boolean isInert(Node node) {
    Node root = node.root();
    return root instanceof DomElement element
        ? element.isInert
        : root instanceof Document && !root.equals(document);
  }

  AnimationTimeline getOrCreateTimeline() {
    if (timeline == null) {
      timeline = new AnimationTimeline(this);
    }
    return timeline;
  }

  /**
   * Updates styles before a read of the properties of {@code element} that match {@code
   * propertyFilter}. Ends the run if one of them needs interpolation.
   */
  void flushStylesForRead(DomElement element, Predicate<String> propertyFilter) {
    if (timeline != null) {
      timeline.checkReadable(element, propertyFilter);
    }
    transitionController.flushStylesForRead(element, propertyFilter);
  }

  boolean isQuirksMode() {
    return document.documentType() == null;
  }

  /**
   * Returns the mutation counter, which caches derived from the tree use to detect that they are
   * stale.
   */
  long getVersion() {
    return version;
  }

  /** Handles a change to state that is not in the tree, such as focus or checkedness. */
  void invalidateCaches() {
    version++;
    styleEngine.onElementStateChanged();
  }

  void onNodeInserted(Node node) {
    focusController.onNodeInserted(node);
    version++;
    if (node.parentNameIs("style")) {
      styleEngine.invalidateAll();
    } else if (isConnected(node)) {
      styleEngine.onNodeInserted(node);
    }
  }

  void onNodeRemoving(Node node) {
    version++;
    if (node.parentNameIs("style")
        || styleElements.removeIf(style -> ShadowRootApi.isInclusiveAncestor(node, style))) {
      styleEngine.invalidateAll();
    }
    if (isConnected(node)) {
      styleEngine.onNodeRemoving(node);
      transitionController.discardStyles(node);
    }
  }

  void onAttributeChanged(DomElement element, String name) {
    if (name.equals("type") && element.nameIs("input")) {
      element.valueWithoutAttribute =
          InputValueSanitizer.sanitizeValue(element, element.valueWithoutAttribute);
    }
    version++;
    if (element.nameIs("style")) {
      styleEngine.invalidateAll();
    } else if (isConnected(element)) {
      styleEngine.onAttributeChanged(element, name);
    }
  }

  void onDataChanged(Node node) {
    onNodeInserted(node);
  }

  StyleEngine getStyleEngine() {
    return styleEngine;
  }

  CssCascade getCascade() {
    return styleEngine.getCascade();
  }

  LayoutEngine getLayout() {
    return styleEngine.getLayout();
  }

  private CssCascade createCascade() {
    return new CssCascade(
        document, this::readStyleSheets, scrollController.getViewport(), isQuirksMode());
  }

  private List<String> readStyleSheets(Element root) {
    Viewport viewport = scrollController.getViewport();
    return styleElements.stream()
        .filter(
            style ->
                root.equals(style.root()) && viewport.matchesMediaQueryList(style.attr("media")))
        .sorted(DomMutator::compareTreeOrder)
        .map(page.getSubresourceLoader()::getStyleText)
        .toList();
  }

  /** Fires a bubbling {@code Event} of {@code type} at {@code target}. */
  void fireBubblingEvent(Node target, String type) {
    events.fireEvent(toJsValue(target), events.createEvent(type).markBubbling());
  }

  /**
   * Returns the argument at {@code index} as a node of {@code type}, or throws a {@code TypeError}.
   */
  <T extends Node> T requireNodeArgument(
      HostCall call, int index, Class<T> type, String methodName) {
    DomNode peer = call.getArgument(index).getPeer(DomNode.class);
    if (peer == null || !type.isInstance(peer.node)) {
      String typeName = type == Node.class ? "Node" : "Element";
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              formatErrorPrefix(methodName)
                  + "parameter "
                  + (index + 1)
                  + " is not of type '"
                  + typeName
                  + "'.");
    }
    return type.cast(peer.node);
  }

  /**
   * Creates a {@code DOMException} for a qualified {@code methodName} such as {@code
   * Node.appendChild}.
   */
  RuntimeException createDomException(String exceptionName, String methodName, String message) {
    return DomException.createException(
            realm, exceptionName, formatErrorPrefix(methodName) + message)
        .toException();
  }

  static String formatErrorPrefix(String methodName) {
    int dotIndex = methodName.indexOf('.');
    return ErrorPrefixes.formatForMethod(
        methodName.substring(dotIndex + 1), methodName.substring(0, dotIndex));
  }

  /**
   * Returns a short label for {@code node}, such as {@code #save}, {@code div.outer} or {@code
   * body}.
   */
  static String getDisplayName(Node node) {
    if (node instanceof DomElement root && root.host != null) {
      return getDisplayName(root.host) + ".shadowRoot";
    }
    if (!(node instanceof DomElement element)) {
      return node instanceof Document ? "document" : node.nodeName();
    }
    return element.id().isEmpty()
        ? element.normalName()
            + element.classNames().stream().limit(1).map("."::concat).collect(joining())
        : "#" + element.id();
  }
}
