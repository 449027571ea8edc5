package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.css.CssRect;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** https://drafts.fxtf.org/geometry/#DOMRect */
final class DomRectApi implements Inspectable {
  private static final List<String> ATTRIBUTES =
      List.of("x", "y", "width", "height", "top", "right", "bottom", "left");

  /** The values of the first four {@code ATTRIBUTES}. */
  private final double[] values;

  private DomRectApi(double... values) {
    this.values = values;
  }

  static JsValue createRect(DocumentContext dom, CssRect rect) {
    return dom.realm
        .getValues()
        .createObject(getInterfaceObject(dom, "DOMRect").get("prototype"))
        .withPeer(new DomRectApi(rect.x(), rect.y(), rect.width(), rect.height()));
  }

  /** Returns {@code DOMRect} or {@code DOMRectReadOnly}. */
  static JsValue getInterfaceObject(DocumentContext dom, String name) {
    boolean isMutable = name.equals("DOMRect");
    return dom.interfaces.getOrCreateInterface(
        name,
        () ->
            HostInterface.define(dom.realm, name)
                .setSuperclass(isMutable ? getInterfaceObject(dom, "DOMRectReadOnly") : null)
                .setConstructor(DomRectApi::constructRect)
                .addMembers(
                    isMutable
                        ? DomRectApi::defineMutableMembers
                        : DomRectApi::defineReadOnlyMembers)
                .build());
  }

  private static void constructRect(HostCall call) {
    var rect = new DomRectApi(0, 0, 0, 0);
    Arrays.setAll(
        rect.values,
        index -> call.getArgument(index).isUndefined() ? 0 : call.getArgument(index).asNumber());
    call.getThis().withPeer(rect);
  }

  private static void defineReadOnlyMembers(JsValue prototype) {
    ATTRIBUTES.forEach(
        name ->
            prototype.defineGetter(
                name, call -> call.getPeer(DomRectApi.class).getAttribute(name)));
    prototype.defineMethod("toJSON", call -> call.getPeer(DomRectApi.class).toMap());
  }

  private static void defineMutableMembers(JsValue prototype) {
    for (String name : ATTRIBUTES.subList(0, 4)) {
      prototype.defineAccessor(
          name,
          call -> call.getPeer(DomRectApi.class).getAttribute(name),
          call ->
              call.getPeer(DomRectApi.class).values[ATTRIBUTES.indexOf(name)] =
                  call.getArgument(0).asNumber());
    }
  }

  private double getAttribute(String name) {
    return switch (name) {
      case "top" -> values[1] + Math.min(0, values[3]);
      case "right" -> values[0] + Math.max(0, values[2]);
      case "bottom" -> values[1] + Math.max(0, values[3]);
      case "left" -> values[0] + Math.min(0, values[2]);
      default -> values[ATTRIBUTES.indexOf(name)];
    };
  }

  private Map<String, Object> toMap() {
    var attributes = new LinkedHashMap<String, Object>();
    ATTRIBUTES.forEach(name -> attributes.put(name, getAttribute(name)));
    return attributes;
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject("DOMRect");
    toMap().forEach(description::addField);
    return description;
  }
}
