package dev.loopscope.host.browser.dom;

import static dev.loopscope.host.browser.dom.CustomElementDefinition.ATTRIBUTE_CHANGED;
import static dev.loopscope.host.browser.dom.CustomElementDefinition.CONNECTED;
import static dev.loopscope.host.browser.dom.CustomElementDefinition.DISCONNECTED;
import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.ErrorHandler;
import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.text.ComponentText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * Constructs and upgrades custom elements, and calls their callbacks:
 * https://html.spec.whatwg.org/#custom-element-reactions. A DOM operation enqueues reactions, and
 * calls {@link #invokeReactions} before it returns.
 */
final class CustomElementLifecycle {
  final Map<String, CustomElementDefinition> definitions = new HashMap<>();

  private final DocumentContext dom;
  private final Map<DomElement, Deque<Runnable>> reactionsByElement = new HashMap<>();
  private List<DomElement> elementQueue = new ArrayList<>();

  CustomElementLifecycle(DocumentContext dom) {
    this.dom = dom;
  }

  @Nullable CustomElementDefinition findByConstructor(JsValue constructor) {
    return definitions.values().stream()
        .filter(definition -> definition.constructor().equals(constructor))
        .findAny()
        .orElse(null);
  }

  // https://html.spec.whatwg.org/#look-up-a-custom-element-definition
  private @Nullable CustomElementDefinition findDefinition(DomElement element) {
    CustomElementDefinition definition =
        definitions.getOrDefault(element.normalName(), definitions.get(element.customizedName));
    return definition != null
            && definition.localName().equals(element.normalName())
            && element.tag().namespace().equals(Parser.NamespaceHtml)
        ? definition
        : null;
  }

  /** Implements {@code :defined}. */
  static boolean isDefined(DomElement element) {
    return element.definition != null
        || (element.customizedName.isEmpty()
            && !CustomElementRegistry.isValidName(element.normalName()));
  }

  /**
   * Runs the constructor for a new {@code element} that has no attributes yet, and returns the
   * element to use: https://dom.spec.whatwg.org/#concept-create-element
   */
  DomElement constructElement(DomElement element) {
    CustomElementDefinition definition = findDefinition(element);
    if (definition == null) {
      return element;
    }
    if (!definition.isAutonomous()) {
      upgradeTree(element);
      return element;
    }
    var result = new DomElement[] {element};
    runCallback(() -> result[0] = validateResult(definition.constructor().newInstance()));
    if (result[0].equals(element)) {
      element.isUpgradeStarted = true;
      dom.createPeer(
          element,
          dom.realm
              .getValues()
              .createObject(
                  dom.interfaces.getNodeInterface("HTMLUnknownElement").get("prototype")));
    }
    return result[0];
  }

  private DomElement validateResult(JsValue result) {
    DomNode peer = result.getPeer(DomNode.class);
    if (peer == null || !(peer.node instanceof DomElement element)) {
      throw dom.realm
          .getErrorHandler()
          .createException(
              "TypeError",
              DocumentContext.formatErrorPrefix("Document.createElement")
                  + "The result must implement HTMLElement interface");
    }
    if (!element.attributes().asList().isEmpty()
        || element.childNodeSize() > 0
        || element.hasParent()) {
      throw dom.createDomException(
          "NotSupportedError",
          "Document.createElement",
          "The result must not have "
              + (!element.attributes().asList().isEmpty()
                  ? "attributes"
                  : element.hasParent() ? "a parent" : "children"));
    }
    return element;
  }

  /** Implements {@code super()}: https://html.spec.whatwg.org/#html-element-constructors */
  JsValue runHtmlConstructor(String interfaceName, HostCall call) {
    CustomElementDefinition definition = findByConstructor(call.getNewTarget());
    if (definition == null) {
      throw call.createTypeError("Illegal constructor");
    }
    if (!DomInterfaceDefinition.getByNodeName(definition.localName())
        .name()
        .equals(interfaceName)) {
      throw call.createTypeError(
          "Illegal constructor: "
              + (definition.isAutonomous()
                  ? "autonomous custom elements must extend HTMLElement"
                  : "localName does not match the HTML element interface"));
    }
    DomElement element = definition.constructionStack().peek();
    if (element != null) {
      return dom.toJsValue(element).withPrototype(call.getThis().getPrototype());
    }
    element = dom.createElement(definition.localName());
    element.definition = definition;
    element.customizedName = definition.isAutonomous() ? "" : definition.name();
    return dom.createPeer(element, call.getThis()).wrapper;
  }

  /** Upgrades the defined elements in the subtree of {@code root} before it returns. */
  void upgradeTree(Node root) {
    enqueueUpgrades(root);
    invokeReactions();
  }

  void enqueueUpgrades(Node root) {
    if (!definitions.isEmpty()) {
      ShadowRootApi.streamElements(root).forEach(this::enqueueUpgrade);
    }
  }

  private void enqueueUpgrade(DomElement element) {
    CustomElementDefinition definition = findDefinition(element);
    if (definition != null && element.definition == null && !element.isUpgradeStarted) {
      enqueueReaction(element, () -> upgradeElement(element, definition));
    }
  }

  // https://html.spec.whatwg.org/#concept-upgrade-an-element
  private void upgradeElement(DomElement element, CustomElementDefinition definition) {
    if (element.isUpgradeStarted) {
      return;
    }
    element.isUpgradeStarted = true;
    enqueueAttributeCallbacks(element, definition);
    if (dom.isConnected(element)) {
      enqueueCallback(element, definition, CONNECTED);
    }
    recordStep(ComponentText.UPGRADE, element, "");
    definition.constructionStack().push(element);
    runCallback(
        () ->
            runWithNewQueue(
                () -> {
                  JsValue unused = definition.constructor().newInstance();
                  element.definition = definition;
                }));
    definition.constructionStack().pop();
    if (element.definition == null) {
      requireNonNull(reactionsByElement.get(element)).clear();
    } else if (dom.isConnected(element)) {
      dom.paintRecorder.invalidatePage();
    }
  }

  /** Enqueues the reactions to the insertion of {@code node}. */
  void onNodeInserted(Node node) {
    if (!definitions.isEmpty() && dom.isConnected(node)) {
      ShadowRootApi.streamElements(node)
          .forEach(
              element -> {
                enqueueUpgrade(element);
                enqueueCallback(element, element.definition, CONNECTED);
              });
    }
  }

  void onNodeRemoving(Node node) {
    if (!definitions.isEmpty() && dom.isConnected(node)) {
      ShadowRootApi.streamElements(node)
          .forEach(element -> enqueueCallback(element, element.definition, DISCONNECTED));
    }
  }

  void onAttributeChanged(
      DomElement element, String name, @Nullable String oldValue, @Nullable String value) {
    if (element.definition != null && element.definition.observedAttributes().contains(name)) {
      enqueueCallback(element, element.definition, ATTRIBUTE_CHANGED, name, oldValue, value, null);
    }
  }

  /** Enqueues a callback for each observed attribute that {@code element} starts with. */
  void enqueueAttributeCallbacks(DomElement element, CustomElementDefinition definition) {
    for (Attribute attribute : element.attributes()) {
      if (definition.observedAttributes().contains(attribute.getKey())) {
        enqueueCallback(
            element,
            definition,
            ATTRIBUTE_CHANGED,
            attribute.getKey(),
            null,
            attribute.getValue(),
            null);
      }
    }
  }

  private void enqueueCallback(
      DomElement element,
      @Nullable CustomElementDefinition definition,
      String callbackName,
      @Nullable Object... arguments) {
    JsValue callback = definition == null ? null : definition.callbacks().get(callbackName);
    if (callback != null) {
      Object[] values = Arrays.stream(arguments).map(dom::toJsValue).toArray();
      enqueueReaction(
          element,
          () -> {
            recordStep(ComponentText.CALLBACK, element, callbackName);
            runCallback(() -> runWithNewQueue(() -> callback.call(dom.toJsValue(element), values)));
          });
    }
  }

  private void recordStep(ComponentText caption, DomElement element, String callbackName) {
    dom.agent
        .getStepRecorder()
        .recordStep(caption.withArguments(element.normalName(), callbackName));
  }

  private void runCallback(Runnable action) {
    ErrorHandler errorHandler = dom.realm.getErrorHandler();
    errorHandler.runCatching(action, errorHandler::reportUncaughtError);
    runWithNewQueue(dom.loop::cleanUpAfterScript);
  }

  private void enqueueReaction(DomElement element, Runnable reaction) {
    reactionsByElement.computeIfAbsent(element, unused -> new ArrayDeque<>()).add(reaction);
    elementQueue.add(element);
  }

  /** Runs the snippet code {@code action}, whose DOM operations invoke only their own reactions. */
  void runWithNewQueue(Runnable action) {
    List<DomElement> outerQueue = elementQueue;
    elementQueue = new ArrayList<>();
    try {
      action.run();
    } finally {
      elementQueue = outerQueue;
    }
  }

  // https://html.spec.whatwg.org/#invoke-custom-element-reactions
  void invokeReactions() {
    if (elementQueue.isEmpty()) {
      return;
    }
    List<DomElement> elements = List.copyOf(elementQueue);
    for (DomElement element : elements) {
      Deque<Runnable> reactions = requireNonNull(reactionsByElement.get(element));
      while (!reactions.isEmpty()) {
        reactions.remove().run();
      }
    }
    elementQueue.clear();
  }
}
