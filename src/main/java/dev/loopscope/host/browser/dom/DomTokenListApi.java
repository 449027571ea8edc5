package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** https://dom.spec.whatwg.org/#interface-domtokenlist, for the {@code class} attribute. */
final class DomTokenListApi extends DomCollectionApi.CollectionPeer {
  private static final String INTERFACE_NAME = "DOMTokenList";

  private final DomElement element;

  DomTokenListApi(DomElement element) {
    super(element.dom, INTERFACE_NAME, () -> List.copyOf(element.classNames()));
    this.element = element;
  }

  JsValue createWrapper() {
    return DomCollectionApi.createIndexedProxy(
        dom.realm
            .getValues()
            .createObject(
                DomCollectionApi.getInterfaceObject(dom, INTERFACE_NAME).get("prototype")),
        this);
  }

  static void defineMembers(JsValue prototype) {
    prototype
        .defineVoidMethod(
            "classList.add",
            call ->
                of(call)
                    .updateTokens(
                        tokens ->
                            tokens.addAll(of(call).validateTokens(call.getArguments(), "add"))))
        .defineVoidMethod(
            "classList.remove",
            call ->
                of(call)
                    .updateTokens(
                        tokens ->
                            tokens.removeAll(
                                of(call).validateTokens(call.getArguments(), "remove"))))
        .defineMethod(
            "classList.contains",
            call -> of(call).getTokens().contains(call.getArgument(0).asString()))
        .defineMethod("classList.toggle", call -> of(call).toggleToken(call))
        .defineMethod("classList.replace", call -> of(call).replaceToken(call))
        .defineMethod("classList.toString", call -> of(call).element.attr("class"))
        .defineAccessor(
            "value",
            call -> of(call).element.attr("class"),
            call ->
                of(call)
                    .dom
                    .mutator
                    .setAttribute(of(call).element, "class", call.getArgument(0).asString()));
  }

  private static DomTokenListApi of(HostCall call) {
    return call.getPeer(DomTokenListApi.class);
  }

  private List<String> getTokens() {
    return new ArrayList<>(element.classNames());
  }

  private List<String> validateTokens(List<JsValue> arguments, String methodName) {
    List<String> tokens = arguments.stream().map(JsValue::asString).toList();
    for (String token : tokens) {
      if (token.isEmpty()) {
        throw element.dom.createDomException(
            "SyntaxError",
            INTERFACE_NAME + "." + methodName,
            "The token provided must not be empty.");
      }
      if (token.chars().anyMatch(Character::isWhitespace)) {
        throw element.dom.createDomException(
            "InvalidCharacterError",
            INTERFACE_NAME + "." + methodName,
            "The token provided ('"
                + token
                + "') contains HTML space characters, which are not valid in tokens.");
      }
    }
    return tokens;
  }

  private boolean toggleToken(HostCall call) {
    String token = validateTokens(List.of(call.getArgument(0)), "toggle").getFirst();
    boolean isPresent = getTokens().contains(token);
    boolean shouldBePresent =
        call.getArgument(1).isUndefined() ? !isPresent : call.getArgument(1).isTruthy();
    if (shouldBePresent != isPresent) {
      updateTokens(shouldBePresent ? tokens -> tokens.add(token) : tokens -> tokens.remove(token));
    }
    return shouldBePresent;
  }

  private boolean replaceToken(HostCall call) {
    List<String> oldAndNewToken =
        validateTokens(List.of(call.getArgument(0), call.getArgument(1)), "replace");
    int index = getTokens().indexOf(oldAndNewToken.getFirst());
    if (index >= 0) {
      updateTokens(tokens -> tokens.set(index, oldAndNewToken.getLast()));
    }
    return index >= 0;
  }

  // https://dom.spec.whatwg.org/#concept-dtl-update
  private void updateTokens(Consumer<List<String>> mutation) {
    List<String> tokens = getTokens();
    mutation.accept(tokens);
    if (!tokens.isEmpty() || element.hasAttr("class")) {
      element.dom.mutator.setAttribute(
          element, "class", tokens.stream().distinct().collect(joining(" ")));
    }
  }
}
