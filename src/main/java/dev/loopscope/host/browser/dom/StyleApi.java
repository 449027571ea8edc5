package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.browser.css.CssDeclarationBlock;
import dev.loopscope.host.browser.css.CssProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** {@code element.style} and {@code getComputedStyle}: https://drafts.csswg.org/cssom/ */
record StyleApi(DomElement element, boolean isComputed) implements Inspectable {
  /** Creates proxies with one set of traps, which all the style objects of a window share. */
  private record StyleProxyFactory(UnaryOperator<JsValue> wrapInProxy) {
    static StyleProxyFactory of(Realm realm) {
      return new StyleProxyFactory(
          ProxyFactory.createProxyFactory(
              realm,
              Map.of(
                  "get", StyleApi::handleGetTrap,
                  "has",
                      call ->
                          findCssProperty(call.getArgument(1)).isPresent()
                              || call.getArgument(0).hasProperty(call.getArgument(1)),
                  "set", StyleApi::handleSetTrap)));
    }
  }

  /** Implements {@code window.getComputedStyle}. */
  static JsValue getComputedStyle(DocumentContext dom, HostCall call) {
    DomElement element =
        dom.requireNodeArgument(call, 0, DomElement.class, "Window.getComputedStyle");
    if (call.getArgument(1).isString() && call.getArgument(1).asString().startsWith(":")) {
      throw dom.agent.abortAsUnsupported(
          "getComputedStyle(…, '" + call.getArgument(1).asString() + "')");
    }
    return new StyleApi(element, true).createWrapper();
  }

  JsValue createWrapper() {
    Realm realm = element.dom.realm;
    JsValue target =
        realm
            .getValues()
            .createObject(getInterfaceObject(element.dom).get("prototype"))
            .withPeer(this);
    return realm
        .getServices()
        .getOrCreate(StyleProxyFactory.class, StyleProxyFactory::of)
        .wrapInProxy
        .apply(target)
        .withPeer(this);
  }

  private static Object handleGetTrap(HostCall trapCall) {
    return findCssProperty(trapCall.getArgument(1))
        .<Object>map(property -> getTargetPeer(trapCall).getPropertyValue(property))
        .orElseGet(
            () -> {
              JsValue key = trapCall.getArgument(1);
              List<String> names =
                  key.isString() && key.asString().matches("\\d{1,9}")
                      ? getTargetPeer(trapCall).getPropertyNames()
                      : List.of();
              return !names.isEmpty() && key.asInt32() < names.size()
                  ? names.get(key.asInt32())
                  : trapCall.getArgument(0).get(key);
            });
  }

  private static boolean handleSetTrap(HostCall trapCall) {
    JsValue value = trapCall.getArgument(2);
    findCssProperty(trapCall.getArgument(1))
        .ifPresentOrElse(
            property -> getTargetPeer(trapCall).setProperty(property, toCssString(value), false),
            () -> trapCall.getArgument(0).set(trapCall.getArgument(1), value));
    return true;
  }

  private static StyleApi getTargetPeer(HostCall trapCall) {
    return requireNonNull(trapCall.getArgument(0).getPeer(StyleApi.class));
  }

  static JsValue getInterfaceObject(DocumentContext dom) {
    return dom.interfaces.getNonConstructibleInterface(
        "CSSStyleDeclaration",
        prototype ->
            prototype
                .defineProperty(
                    dom.realm.getIntrinsic("Symbol.iterator"),
                    dom.realm.getIntrinsic("Array.prototype.values"))
                .defineGetter("length", call -> getReceiver(call).getPropertyNames().size())
                .defineAccessor(
                    "cssText",
                    call ->
                        getReceiver(call).isComputed
                            ? ""
                            : getReceiver(call).parseInlineStyle().toString(),
                    call -> getReceiver(call).setCssText(toCssString(call.getArgument(0))))
                .defineMethod(
                    "style.item",
                    call ->
                        getReceiver(call).getPropertyNames().stream()
                            .skip(Math.max(0, call.getArgument(0).asInt32()))
                            .findFirst()
                            .orElse(""))
                .defineMethod(
                    "style.getPropertyValue",
                    call ->
                        findPropertyArgument(call)
                            .map(getReceiver(call)::getPropertyValue)
                            .orElse(""))
                .defineMethod(
                    "style.getPropertyPriority",
                    call ->
                        findPropertyArgument(call)
                                .filter(getReceiver(call).parseInlineStyle()::isImportant)
                                .isPresent()
                            ? "important"
                            : "")
                .defineVoidMethod(
                    "style.setProperty",
                    call -> {
                      String priority =
                          call.getArgument(2).isNullish() ? "" : call.getArgument(2).asString();
                      findPropertyArgument(call)
                          .filter(
                              unused ->
                                  priority.isEmpty() || priority.equalsIgnoreCase("important"))
                          .ifPresent(
                              property ->
                                  getReceiver(call)
                                      .setProperty(
                                          property,
                                          toCssString(call.getArgument(1)),
                                          !priority.isEmpty()));
                    })
                .defineMethod(
                    "style.removeProperty",
                    call ->
                        findPropertyArgument(call)
                            .map(getReceiver(call)::removeProperty)
                            .orElse("")));
  }

  private static StyleApi getReceiver(HostCall call) {
    return call.getPeer(StyleApi.class);
  }

  private static String toCssString(JsValue value) {
    return value.equals(value.getRealm().getValues().getNull()) ? "" : value.asString();
  }

  private static Optional<CssProperty> findCssProperty(JsValue key) {
    return Optional.of(key)
        .filter(JsValue::isString)
        .map(name -> DomStringMapApi.toKebabCase(name.asString()).replace("css-float", "float"))
        .filter(name -> !name.startsWith("--"))
        .map(name -> CssProperty.findByName(name.startsWith("webkit") ? "-" + name : name));
  }

  private static Optional<CssProperty> findPropertyArgument(HostCall call) {
    return Optional.ofNullable(CssProperty.findByName(call.getArgument(0).asString()));
  }

  /** Returns the names of the declared longhands. */
  private List<String> getPropertyNames() {
    if (isComputed) {
      throw element.dom.agent.abortAsUnsupported("getComputedStyle(…).length");
    }
    return parseInlineStyle().getPropertyNames();
  }

  private CssDeclarationBlock parseInlineStyle() {
    return new CssDeclarationBlock(element.attr("style"), element.dom.isQuirksMode());
  }

  private String getPropertyValue(CssProperty property) {
    return isComputed
        ? new ResolvedStyleReader(element).readProperty(property)
        : parseInlineStyle().getPropertyValue(property);
  }

  private void setProperty(CssProperty property, String value, boolean isImportant) {
    String name = property.name();
    if (isComputed) {
      throw DomException.createException(
              element.dom.realm,
              "NoModificationAllowedError",
              "Failed to set a named property '"
                  + name
                  + "' on 'CSSStyleDeclaration': These styles are computed, and therefore the '"
                  + name
                  + "' property is read-only.")
          .toException();
    }
    CssDeclarationBlock declarations = parseInlineStyle();
    String oldCssText = declarations.toString();
    declarations.setProperty(property, value, isImportant);
    String newCssText = declarations.toString();
    if (!newCssText.equals(oldCssText)) {
      element.dom.mutator.setAttribute(element, "style", newCssText);
    }
  }

  private String removeProperty(CssProperty property) {
    String oldValue = getPropertyValue(property);
    setProperty(property, "", false);
    return oldValue;
  }

  void setCssText(String cssText) {
    element.dom.mutator.setAttribute(
        element, "style", new CssDeclarationBlock(cssText, element.dom.isQuirksMode()).toString());
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject("CSSStyleDeclaration");
    CssDeclarationBlock declarations = parseInlineStyle();
    declarations
        .getPropertyNames()
        .forEach(
            name ->
                description.addField(
                    name, declarations.getPropertyValue(CssProperty.getByName(name))));
    return description;
  }
}
