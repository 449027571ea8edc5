package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.css.FlatTree;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.LeafNode;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;

/** The interface objects of the DOM, each created on first use. */
final class DomInterfaceRegistry {
  private final DocumentContext dom;
  private final Realm realm;
  private final Map<String, JsValue> interfaceObjects = new HashMap<>();

  DomInterfaceRegistry(DocumentContext dom) {
    this.dom = dom;
    realm = dom.realm;
  }

  JsValue getInterfaceObject(Node node) {
    return getNodeInterface(getDefinition(node).name());
  }

  private static DomInterfaceDefinition getDefinition(Node node) {
    if (FlatTree.getHost(node) != null) {
      return DomInterfaceDefinition.getByName("ShadowRoot");
    }
    boolean isSvg =
        node instanceof DomElement element && element.tag().namespace().equals(Parser.NamespaceSvg);
    return DomInterfaceDefinition.getByNodeName(isSvg ? "svg" : node.nodeName());
  }

  JsValue getNodeInterface(String name) {
    return getOrCreateInterface(
        name, () -> createNodeInterface(DomInterfaceDefinition.getByName(name)));
  }

  /** Returns a non-node interface that has no constructor, such as {@code NodeList}. */
  JsValue getNonConstructibleInterface(String name, Consumer<JsValue> definePrototype) {
    return getOrCreateInterface(
        name, () -> HostInterface.define(realm, name).addMembers(definePrototype).build());
  }

  JsValue getOrCreateInterface(String name, Supplier<JsValue> factory) {
    JsValue interfaceObject = interfaceObjects.get(name);
    if (interfaceObject == null) {
      interfaceObject = factory.get();
      interfaceObjects.put(name, interfaceObject);
    }
    return interfaceObject;
  }

  private JsValue createNodeInterface(DomInterfaceDefinition definition) {
    JsValue interfaceObject =
        HostInterface.define(realm, definition.name())
            .setSuperclass(
                definition.name().equals("Node")
                    ? dom.events.getEventTargetClass()
                    : getNodeInterface(definition.parentName()))
            .setConstructor(call -> constructNode(definition.name(), call))
            .addStatics(constructor -> defineHtmlConstructor(definition.name(), constructor))
            .addMembers(
                prototype -> {
                  var builder = new DomMemberBuilder<>(dom, prototype, DomElement.class);
                  definition
                      .members()
                      .values()
                      .forEach(
                          member -> ReflectedAttributes.defineReflectedProperty(builder, member));
                  defineMembers(definition.name(), builder);
                })
            .build();
    if (definition.name().equals("HTMLFormElement")) {
      exposeNamedControls(interfaceObject.get("prototype"));
    }
    return interfaceObject;
  }

  private void defineMembers(String name, DomMemberBuilder<DomElement> builder) {
    JsValue prototype = builder.prototype();
    switch (name) {
      case "Node" ->
          new NodeApi(dom).defineNode(new DomMemberBuilder<>(dom, prototype, Node.class));
      case "CharacterData" ->
          new NodeApi(dom)
              .defineCharacterData(new DomMemberBuilder<>(dom, prototype, LeafNode.class));
      case "DocumentType" ->
          new NodeApi(dom)
              .defineDocumentType(new DomMemberBuilder<>(dom, prototype, DocumentType.class));
      case "Document" ->
          new DocumentApi(dom)
              .defineMembers(new DomMemberBuilder<>(dom, prototype, Document.class));
      case "DocumentFragment" -> new NodeMixinApi(dom).defineRootMembers(builder, name);
      case "ShadowRoot" -> new ShadowRootApi(dom).defineShadowRoot(builder);
      case "Element" -> new ElementApi(dom).defineElement(builder);
      case "HTMLElement" -> new ElementApi(dom).defineHtmlElement(builder);
      case "SVGElement" -> new ElementApi(dom).defineHtmlOrSvgElement(builder);
      default -> {
        new FormApi(dom).defineMembers(name, builder);
        new HtmlTagApi(dom).defineMembers(name, builder);
      }
    }
  }

  /** Lets a custom element extend the interface {@code name}, if it is that of an HTML element. */
  private void defineHtmlConstructor(String name, JsValue constructor) {
    if (name.startsWith("HTML")) {
      constructor.decorateHostFunction(
          body -> call -> dom.customElements.runHtmlConstructor(name, call));
    }
  }

  private void constructNode(String name, HostCall call) {
    String data = ArgumentConverters.toOptionalString(call.getArgument(0), "");
    Node node =
        switch (name) {
          case "Text" -> new DomText(data);
          case "Comment" -> new DomComment(data);
          case "DocumentFragment" -> dom.createElement(DomElement.FRAGMENT_NODE_NAME);
          case "Document" -> throw dom.agent.abortAsUnsupported("new Document");
          default -> throw call.createTypeError("Illegal constructor");
        };
    dom.createPeer(node, call.getThis());
  }

  /**
   * Inserts a proxy behind {@code formPrototype} that resolves a missing property to the form's
   * control of that name.
   */
  private void exposeNamedControls(JsValue formPrototype) {
    JsValue target = realm.getValues().createObject(formPrototype.getPrototype());
    formPrototype.withPrototype(
        ProxyFactory.createProxy(
            target,
            Map.of(
                "get",
                call -> {
                  DomNode form = call.getArgument(2).getPeer(DomNode.class);
                  JsValue key = call.getArgument(1);
                  return (form == null || !key.isString() || target.hasProperty(key))
                      ? ProxyFactory.getInheritedProperty(target, key, call.getArgument(2))
                      : ElementFinder.findByIdOrName(
                              FormControlState.getControls((DomElement) form.node), key.asString())
                          .map(dom::toJsValue)
                          .orElse(null);
                })));
  }
}
