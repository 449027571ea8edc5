package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostInterface;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A live attribute node: https://dom.spec.whatwg.org/#interface-attr */
final class AttrApi implements Inspectable {
  private final DomElement element;
  private final String name;
  private final JsValue wrapper;

  /** The value once the attribute is removed from {@code element}; null until then. */
  private @Nullable String detachedValue;

  private AttrApi(DomElement element, String name) {
    this.element = element;
    this.name = name;
    wrapper =
        element
            .dom
            .realm
            .getValues()
            .createObject(getInterfaceObject(element.dom).get("prototype"))
            .withPeer(this);
  }

  /** Returns the {@code Attr} of {@code element} named {@code name}, or null. */
  static @Nullable JsValue findAttr(DomElement element, String name) {
    return element.attributes().hasKey(name)
        ? element.getAttrNodes().computeIfAbsent(name, unused -> new AttrApi(element, name)).wrapper
        : null;
  }

  /** Detaches the {@code Attr} of a removed attribute, which keeps {@code lastValue}. */
  static void detachAttr(DomElement element, String name, String lastValue) {
    Optional.ofNullable(element.getAttrNodes().remove(name))
        .ifPresent(attr -> attr.detachedValue = lastValue);
  }

  /** MODEL: the members of {@code Node} that are not defined here are unsupported. */
  static JsValue getInterfaceObject(DocumentContext dom) {
    return dom.interfaces.getOrCreateInterface(
        "Attr",
        () -> {
          JsValue attrInterface =
              HostInterface.define(dom.realm, "Attr")
                  .addMembers(prototype -> defineMembers(dom, prototype))
                  .build();
          // Linked after build(), whose stubs hide the inherited members that need a tree node.
          JsValue nodeInterface = dom.interfaces.getNodeInterface("Node");
          attrInterface.get("prototype").withPrototype(nodeInterface.get("prototype"));
          return attrInterface.withPrototype(nodeInterface);
        });
  }

  private static void defineMembers(DocumentContext dom, JsValue prototype) {
    for (String key : List.of("name", "localName", "nodeName")) {
      prototype.defineGetter(key, call -> call.getPeer(AttrApi.class).name);
    }
    for (String key : List.of("value", "nodeValue", "textContent")) {
      prototype.defineAccessor(
          key,
          call -> call.getPeer(AttrApi.class).getValue(),
          call -> call.getPeer(AttrApi.class).setValue(call.getArgument(0).asString()));
    }
    prototype
        .defineGetter("nodeType", call -> 2)
        .defineGetter("specified", call -> true)
        .defineGetter("isConnected", call -> false)
        .defineGetter("parentNode", call -> dom.realm.getValues().getNull())
        .defineGetter(
            "ownerElement",
            call -> {
              AttrApi attr = call.getPeer(AttrApi.class);
              return dom.toJsValue(attr.detachedValue == null ? attr.element : null);
            });
  }

  String getName() {
    return name;
  }

  private String getValue() {
    return detachedValue != null ? detachedValue : element.attributes().get(name);
  }

  private void setValue(String value) {
    if (detachedValue == null) {
      element.dom.mutator.setAttribute(element, name, value);
    } else {
      detachedValue = value;
    }
  }

  @Override
  public HostObjectDescription describeObject() {
    return HostObjectDescription.ofObject("Attr")
        .addField("name", name)
        .addField("value", getValue());
  }
}
