package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The peer of an object that only holds read-only attributes, such as a {@code MutationRecord}. */
final class DomDataObject implements Inspectable {
  static final Map<String, List<String>> ATTRIBUTES_BY_INTERFACE =
      Map.of(
          "MutationRecord",
              List.of(
                  "type",
                  "target",
                  "addedNodes",
                  "removedNodes",
                  "previousSibling",
                  "nextSibling",
                  "attributeName",
                  "attributeNamespace",
                  "oldValue"),
          "ResizeObserverEntry",
              List.of("target", "contentRect", "contentBoxSize", "borderBoxSize"),
          "ResizeObserverSize", List.of("inlineSize", "blockSize"),
          "IntersectionObserverEntry",
              List.of(
                  "target",
                  "time",
                  "isIntersecting",
                  "intersectionRatio",
                  "boundingClientRect",
                  "intersectionRect",
                  "rootBounds"));

  private final DocumentContext dom;
  private final String interfaceName;
  private final Map<String, JsValue> valuesByAttribute = new HashMap<>();

  DomDataObject(DocumentContext dom, String interfaceName) {
    this.dom = dom;
    this.interfaceName = interfaceName;
  }

  static JsValue getInterfaceObject(DocumentContext dom, String interfaceName) {
    return dom.interfaces.getNonConstructibleInterface(
        interfaceName,
        prototype ->
            requireNonNull(ATTRIBUTES_BY_INTERFACE.get(interfaceName))
                .forEach(
                    name ->
                        prototype.defineGetter(
                            name, call -> call.getPeer(DomDataObject.class).getAttribute(name))));
  }

  /** Sets the attribute {@code name}, which is otherwise {@code null}. */
  DomDataObject set(String name, Object value) {
    valuesByAttribute.put(name, dom.toJsValue(value));
    return this;
  }

  JsValue createWrapper() {
    return dom.realm
        .getValues()
        .createObject(getInterfaceObject(dom, interfaceName).get("prototype"))
        .withPeer(this);
  }

  private JsValue getAttribute(String name) {
    return dom.toJsValue(valuesByAttribute.get(name));
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject(interfaceName);
    requireNonNull(ATTRIBUTES_BY_INTERFACE.get(interfaceName))
        .forEach(name -> description.addField(name, getAttribute(name).getRaw()));
    return description;
  }
}
