package dev.loopscope.host.node.http;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.fetch.HttpReasonPhrases;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.List;
import java.util.Map;

/** The {@code http} module and the client API of {@code https}. */
public final class HttpModule {
  private final NodeEnvironment env;
  private final Realm realm;
  private final String protocol;

  private HttpModule(NodeEnvironment env, String protocol) {
    this.env = env;
    this.protocol = protocol;
    realm = env.getRealm();
  }

  public static JsValue createHttpExports(NodeEnvironment env) {
    var module = new HttpModule(env, "http:");
    JsValue http = module.createClientExports("http");
    http.defineLazyProperty("Server", () -> HttpServer.createClass(env))
        .defineLazyProperty("IncomingMessage", () -> IncomingMessage.createClass(env))
        .defineLazyProperty("OutgoingMessage", () -> OutgoingMessage.createClass(env))
        .defineLazyProperty(
            "ServerResponse", () -> ServerResponse.createClass(env, http.get("OutgoingMessage")))
        .defineLazyProperty(
            "ClientRequest",
            () ->
                ClientRequest.createClass(
                    env,
                    http.get("OutgoingMessage"),
                    call -> module.createRequest(call.getThis(), call)))
        .defineLazyProperty("Agent", () -> HttpAgent.createClass(env))
        .defineLazyProperty(
            "globalAgent", () -> http.get("Agent").newInstance(Map.of("keepAlive", true)))
        .defineLazyProperty("STATUS_CODES", () -> HttpReasonPhrases.BY_STATUS_CODE)
        .defineMethod(
            "http.createServer", call -> http.get("Server").newInstance(call.getArgumentsFrom(0)));
    return HostInterface.complete("http", http);
  }

  /**
   * Creates the exports of {@code https}. MODEL: there is no TLS handshake, so the client differs
   * only in its default port.
   */
  public static JsValue createHttpsExports(NodeEnvironment env) {
    JsValue https = new HttpModule(env, "https:").createClientExports("https");
    for (String name : List.of("Agent", "globalAgent")) {
      https.defineLazyProperty(name, () -> env.requireBuiltIn("http").get(name));
    }
    return HostInterface.complete("https", https);
  }

  private JsValue createClientExports(String moduleName) {
    HostFunctionBody requestFunction =
        call ->
            createRequest(
                realm
                    .getValues()
                    .createObject(env.requireBuiltIn("http").get("ClientRequest").get("prototype")),
                call);
    return realm
        .getValues()
        .createObject()
        .defineMethod(moduleName + ".request", requestFunction)
        .defineMethod(
            moduleName + ".get",
            call -> realm.toJsValue(requestFunction.run(call)).callMethod("end"));
  }

  private JsValue createRequest(JsValue jsRequest, HostCall call) {
    JsValue firstArgument = call.getArgument(0);
    boolean isUrl = firstArgument.isString() || firstArgument.hasProperty("searchParams");
    JsValue options =
        isUrl
            ? urlToHttpOptions(realm.getIntrinsic("URL").newInstance(firstArgument))
            : realm.getValues().createObject();
    JsValue optionsArgument = isUrl ? call.getArgument(1) : firstArgument;
    if (optionsArgument.isObject()) {
      optionsArgument.getKeys().forEach(key -> options.set(key, optionsArgument.get(key)));
    }
    String requestedProtocol =
        ArgumentConverters.toOptionalString(options.get("protocol"), protocol);
    if (!requestedProtocol.equals(protocol)) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_INVALID_PROTOCOL",
              "Protocol \"%s\" not supported. Expected \"%s\""
                  .formatted(requestedProtocol, protocol));
    }
    return new ClientRequest(
            env, jsRequest, options.set("protocol", protocol), call.getTrailingCallback())
        .jsObject;
  }

  private JsValue urlToHttpOptions(JsValue url) {
    JsValue options =
        realm
            .getValues()
            .createObject()
            .set("path", url.get("pathname").asString() + url.get("search").asString());
    List.of("protocol", "hostname", "port").forEach(key -> options.set(key, url.get(key)));
    if (url.get("username").isTruthy() || url.get("password").isTruthy()) {
      options.set(
          "auth",
          realm
              .getIntrinsic("decodeURIComponent")
              .call(null, url.get("username").asString() + ":" + url.get("password").asString()));
    }
    return options;
  }
}
