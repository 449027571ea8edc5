package dev.loopscope.host.browser.network;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.SimulatedOrigin;
import dev.loopscope.host.url.UrlRecord;

/** The JavaScript binding of the {@code WebSocket} interface. */
final class WebSocketApi {
  private WebSocketApi() {}

  static JsValue createInterfaceObject(GlobalScope scope) {
    JsValue interfaceObject =
        scope
            .getEventService()
            .createTargetSubclass(
                "WebSocket",
                call -> constructWebSocket(scope, call),
                "open",
                "message",
                "error",
                "close");

    interfaceObject
        .get("prototype")
        .defineGetter("url", call -> getPeer(call).url.getHref())
        .defineGetter("readyState", call -> getPeer(call).readyState.ordinal())
        .defineGetter("bufferedAmount", call -> 0)
        .defineGetter("protocol", call -> "")
        .defineGetter("extensions", call -> "")
        .defineAccessor(
            "binaryType",
            call -> getPeer(call).binaryType,
            call -> getPeer(call).binaryType = call.getArgument(0).asString())
        .defineVoidMethod("socket.send", call -> getPeer(call).sendMessage(call.getArgument(0)))
        .defineVoidMethod("socket.close", call -> closeWebSocket(scope, call));
    return HostInterface.complete("WebSocket", interfaceObject);
  }

  private static WebSocketConnection getPeer(HostCall call) {
    return call.getPeer(WebSocketConnection.class);
  }

  private static void constructWebSocket(GlobalScope scope, HostCall call) {
    String urlArgument = call.getArgument(0).asString();
    UrlRecord url =
        SimulatedOrigin.parseUrl(
                SimulatedOrigin.resolveUrl(urlArgument).replaceFirst("^http", "ws"))
            .filter(parsedUrl -> parsedUrl.getProtocol().matches("wss?:"))
            .orElseThrow(
                () ->
                    scope.createDomException(
                        "SyntaxError",
                        ErrorPrefixes.formatForConstructor("WebSocket")
                            + "The URL '"
                            + urlArgument
                            + "' is invalid."));
    var peer = new WebSocketConnection(scope, call.getThis(), url);
    call.getThis().withPeer(peer);
    peer.establishConnection();
  }

  private static void closeWebSocket(GlobalScope scope, HostCall call) {
    int closeCode =
        call.getArgument(0).isUndefined()
            ? WebSocketConnection.NO_STATUS_RECEIVED
            : call.getArgument(0).asInt32();
    if (!call.getArgument(0).isUndefined()
        && closeCode != WebSocketConnection.NORMAL_CLOSURE
        && (closeCode < 3000 || closeCode > 4999)) {
      throw scope.createDomException(
          "InvalidAccessError",
          ErrorPrefixes.formatForMethod("close", "WebSocket")
              + "The close code must be either 1000, or between 3000 and 4999. "
              + closeCode
              + " is neither.");
    }
    getPeer(call).close(closeCode, ArgumentConverters.toOptionalString(call.getArgument(1), ""));
  }
}
