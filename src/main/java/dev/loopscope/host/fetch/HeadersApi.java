package dev.loopscope.host.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostErrorFactory;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.binding.LiveIteratorFactory;
import dev.loopscope.trace.HostType;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** https://fetch.spec.whatwg.org/#headers-class */
final class HeadersApi {
  private static final Pattern HEADER_NAME_PATTERN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

  private final Realm realm;
  private final HostErrorFactory errorFactory;

  HeadersApi(Realm realm) {
    this.realm = realm;
    errorFactory = new HostErrorFactory(realm, realm.getHostType());
  }

  JsValue createClass() {
    return HostInterface.define(realm, "Headers")
        .setConstructor(call -> call.getThis().withPeer(parseInit(call.getArgument(0))))
        .addMembers(this::defineMembers)
        .build();
  }

  private void defineMembers(JsValue prototype) {
    prototype
        .defineMethod(
            "headers.get",
            call ->
                requireNonNullElse(
                    getHeaders(call).get(validateName(call.getArgument(0), "get")),
                    realm.getValues().getNull()))
        .defineMethod(
            "headers.has",
            call -> getHeaders(call).get(validateName(call.getArgument(0), "has")) != null)
        .defineMethod(
            "headers.getSetCookie",
            call -> Stream.ofNullable(getHeaders(call).get("set-cookie")).toList())
        .defineVoidMethod(
            "headers.append",
            call ->
                requireMutableHeaders(call, "append")
                    .append(
                        validateName(call.getArgument(0), "append"),
                        call.getArgument(1).asString()))
        .defineVoidMethod(
            "headers.delete",
            call ->
                requireMutableHeaders(call, "delete")
                    .remove(validateName(call.getArgument(0), "delete")))
        .defineVoidMethod("headers.set", this::setHeader);
    LiveIteratorFactory.defineIterationMethods(
        prototype, "Headers", "headers", call -> List.copyOf(getHeaders(call).asMap().entrySet()));
  }

  /**
   * Creates a header list from {@code init}: a {@code Headers}, a list of pairs or a plain object.
   */
  FetchHeaders parseInit(JsValue init) {
    var headers = new FetchHeaders();
    if (init.hasProperty(realm.getIntrinsic("Symbol.iterator"))) {
      ArgumentConverters.iterableToList(init)
          .forEach(
              pair -> headers.append(validateName(pair.get(0), "append"), pair.get(1).asString()));
    } else if (init.isObject()) {
      init.getKeys()
          .forEach(
              key ->
                  headers.append(
                      validateName(realm.toJsValue(key), "append"), init.get(key).asString()));
    }
    return headers;
  }

  private void setHeader(HostCall call) {
    FetchHeaders headers = requireMutableHeaders(call, "set");
    String name = validateName(call.getArgument(0), "set");
    headers.remove(name);
    headers.append(name, call.getArgument(1).asString());
  }

  private static FetchHeaders getHeaders(HostCall call) {
    return call.getPeer(FetchHeaders.class);
  }

  private FetchHeaders requireMutableHeaders(HostCall call, String methodName) {
    if (getHeaders(call).immutable) {
      throw createTypeError(methodName, "immutable", "Headers are immutable");
    }
    return getHeaders(call);
  }

  private String validateName(JsValue argument, String methodName) {
    String name = argument.asString();
    if (!HEADER_NAME_PATTERN.matcher(name).matches()) {
      throw createTypeError(
          methodName,
          "Headers." + methodName + ": \"" + name + "\" is an invalid header name.",
          "Invalid name");
    }
    return name;
  }

  private RuntimeException createTypeError(
      String methodName, String nodeMessage, String browserMessage) {
    return realm
        .getErrorHandler()
        .createException(
            "TypeError",
            realm.getHostType() == HostType.NODE
                ? nodeMessage
                : errorFactory.formatMessagePrefix(methodName, "Headers") + browserMessage);
  }
}
