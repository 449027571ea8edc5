package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code NodeList}, {@code HTMLCollection} and the other array-like DOM collections. */
final class DomCollectionApi {
  private static final Pattern ARRAY_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

  private DomCollectionApi() {}

  /** The peer of a collection. It caches its items until the DOM version changes. */
  static class CollectionPeer implements Inspectable {
    final DocumentContext dom;
    final String className;
    final Supplier<List<?>> itemSupplier;
    private List<?> cachedItems = List.of();
    private long cachedVersion = -1;

    CollectionPeer(DocumentContext dom, String className, Supplier<List<?>> itemSupplier) {
      this.dom = dom;
      this.className = className;
      this.itemSupplier = itemSupplier;
    }

    List<?> getItems() {
      if (cachedVersion != dom.getVersion()) {
        cachedItems = itemSupplier.get();
        cachedVersion = dom.getVersion();
      }
      return cachedItems;
    }

    @Nullable JsValue getItem(int index) {
      return index >= 0 && index < getItems().size() ? dom.toJsValue(getItems().get(index)) : null;
    }

    @Nullable JsValue getIndexedOrNamedItem(JsValue key) {
      if (!key.isString()) {
        return null;
      }
      if (ARRAY_INDEX.matcher(key.asString()).matches()) {
        return getItem(key.asInt32());
      }
      if (className.equals("NamedNodeMap")) {
        return getItems().stream()
            .map(dom::toJsValue)
            .filter(
                attr ->
                    requireNonNull(attr.getPeer(AttrApi.class)).getName().equals(key.asString()))
            .findFirst()
            .orElse(null);
      }
      if (!className.equals("HTMLCollection")) {
        return null;
      }
      return ElementFinder.findByIdOrName(
              getItems().stream().map(DomElement.class::cast).toList(), key.asString())
          .map(dom::toJsValue)
          .orElse(null);
    }

    @Override
    public HostObjectDescription describeObject() {
      return HostObjectDescription.ofList(
          className, getItems().stream().map(item -> dom.toJsValue(item).getRaw()).toList());
    }
  }

  /** Creates a static {@code NodeList} of {@code nodes}. */
  static JsValue createStaticNodeList(DocumentContext dom, List<?> nodes) {
    JsValue list =
        dom.realm.getValues().createObject(getInterfaceObject(dom, "NodeList").get("prototype"));
    for (int i = 0; i < nodes.size(); i++) {
      list.set(i, dom.toJsValue(nodes.get(i)));
    }
    return list.withPeer(new CollectionPeer(dom, "NodeList", () -> nodes));
  }

  /**
   * Creates a live {@code HTMLCollection} of the descendants of {@code scope} that match {@code
   * predicate}.
   */
  static JsValue createDescendantCollection(
      DocumentContext dom, org.jsoup.nodes.Element scope, Predicate<DomElement> predicate) {
    return createLiveCollection(
        dom,
        "HTMLCollection",
        () -> DomMutator.streamDescendants(scope).filter(predicate).toList());
  }

  /** Creates a live collection, which calls {@code itemSupplier} again after a DOM mutation. */
  static JsValue createLiveCollection(
      DocumentContext dom, String className, Supplier<List<?>> itemSupplier) {
    return createIndexedProxy(
        dom.realm.getValues().createObject(getInterfaceObject(dom, className).get("prototype")),
        new CollectionPeer(dom, className, itemSupplier));
  }

  /**
   * Wraps {@code target} in a proxy that exposes the items of {@code peer} as indexed properties.
   */
  static JsValue createIndexedProxy(JsValue target, CollectionPeer peer) {
    target.withPeer(peer);
    return ProxyFactory.createProxy(
            target,
            Map.of(
                "get",
                    call ->
                        target.hasProperty(call.getArgument(1))
                            ? target.get(call.getArgument(1))
                            : peer.getIndexedOrNamedItem(call.getArgument(1)),
                "has",
                    call ->
                        target.hasProperty(call.getArgument(1))
                            || peer.getIndexedOrNamedItem(call.getArgument(1)) != null,
                "ownKeys",
                    call ->
                        IntStream.range(0, peer.getItems().size())
                            .mapToObj(Integer::toString)
                            .toList(),
                "getOwnPropertyDescriptor",
                    call ->
                        createPropertyDescriptor(peer.getIndexedOrNamedItem(call.getArgument(1)))))
        .withPeer(peer);
  }

  /**
   * Creates the descriptor that a proxy reports for a virtual property, or returns null if {@code
   * value} is null.
   */
  static @Nullable Map<String, Object> createPropertyDescriptor(@Nullable Object value) {
    return value == null
        ? null
        : Map.of("value", value, "writable", true, "enumerable", true, "configurable", true);
  }

  static JsValue getInterfaceObject(DocumentContext dom, String className) {
    return dom.interfaces.getNonConstructibleInterface(
        className, prototype -> defineMembers(dom, className, prototype));
  }

  /**
   * Defines the collection's members. As in browsers, the iteration methods are those of {@code
   * Array.prototype}.
   */
  static void defineMembers(DocumentContext dom, String className, JsValue prototype) {
    Realm realm = dom.realm;
    prototype
        .defineGetter("length", call -> call.getPeer(CollectionPeer.class).getItems().size())
        .defineMethod(
            "item",
            call ->
                dom.toJsValue(
                    call.getPeer(CollectionPeer.class).getItem(call.getArgument(0).asInt32())))
        .defineProperty(
            realm.getIntrinsic("Symbol.iterator"), realm.getIntrinsic("Array.prototype.values"));
    if (className.equals("DOMTokenList")) {
      DomTokenListApi.defineMembers(prototype);
    }
    if (className.equals("HTMLCollection") || className.equals("NamedNodeMap")) {
      prototype.defineMethod(
          className.equals("NamedNodeMap") ? "getNamedItem" : "namedItem",
          call ->
              dom.toJsValue(
                  call.getPeer(CollectionPeer.class).getIndexedOrNamedItem(call.getArgument(0))));
    } else if (!className.equals("DOMRectList")) {
      List.of("forEach", "entries", "keys", "values")
          .forEach(name -> prototype.set(name, realm.getIntrinsic("Array.prototype." + name)));
    }
  }
}
