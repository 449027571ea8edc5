package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.ProxyFactory;
import dev.loopscope.engine.inspect.HostObjectDescription;
import dev.loopscope.engine.inspect.Inspectable;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** https://html.spec.whatwg.org/#domstringmap */
record DomStringMapApi(DomElement element) implements Inspectable {
  private static final String ATTRIBUTE_PREFIX = "data-";
  private static final Pattern UPPERCASE_LETTER = Pattern.compile("[A-Z]");
  private static final Pattern HYPHEN_AND_LETTER = Pattern.compile("-([a-z])");

  static JsValue getInterfaceObject(DocumentContext dom) {
    return dom.interfaces.getNonConstructibleInterface("DOMStringMap", prototype -> {});
  }

  JsValue createWrapper() {
    JsValue target =
        element
            .dom
            .realm
            .getValues()
            .createObject(getInterfaceObject(element.dom).get("prototype"))
            .withPeer(this);
    return ProxyFactory.createProxy(
            target,
            Map.of(
                "get",
                    call ->
                        requireNonNullElse(
                            getEntry(call.getArgument(1)), target.get(call.getArgument(1))),
                "has", call -> getEntry(call.getArgument(1)) != null,
                "set", call -> setEntry(call.getArgument(1), call.getArgument(2).asString()),
                "deleteProperty", call -> setEntry(call.getArgument(1), null),
                "ownKeys", call -> getEntries().keySet(),
                "getOwnPropertyDescriptor",
                    call ->
                        DomCollectionApi.createPropertyDescriptor(getEntry(call.getArgument(1)))))
        .withPeer(this);
  }

  /** Converts {@code fooBar} to {@code foo-bar}. */
  static String toKebabCase(String camelCase) {
    return UPPERCASE_LETTER.matcher(camelCase).replaceAll("-$0").toLowerCase(Locale.ROOT);
  }

  private Map<String, String> getEntries() {
    var entries = new LinkedHashMap<String, String>();
    element
        .attributes()
        .dataset()
        .forEach(
            (name, value) ->
                entries.put(
                    HYPHEN_AND_LETTER
                        .matcher(name)
                        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT)),
                    value));
    return entries;
  }

  private @Nullable Object getEntry(JsValue key) {
    return key.isString() ? getEntries().get(key.asString()) : null;
  }

  private boolean setEntry(JsValue key, @Nullable String value) {
    element.dom.mutator.setAttribute(
        element, ATTRIBUTE_PREFIX + toKebabCase(key.asString()), value);
    return true;
  }

  @Override
  public HostObjectDescription describeObject() {
    HostObjectDescription description = HostObjectDescription.ofObject("DOMStringMap");
    getEntries().forEach(description::addField);
    return description;
  }
}
