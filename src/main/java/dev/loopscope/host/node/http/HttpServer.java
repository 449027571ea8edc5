package dev.loopscope.host.node.http;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.NetSocket;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Implements {@code http.Server}: a {@code net.Server} that parses HTTP on its connections. */
final class HttpServer {
  private static final List<Map.Entry<String, Integer>> DEFAULT_TIMEOUTS_MILLIS =
      List.of(
          Map.entry("requestTimeout", 300_000),
          Map.entry("headersTimeout", 60_000),
          Map.entry("keepAliveTimeout", 5_000));

  private final NodeEnvironment env;
  private final JsValue netServerClass;
  private final Map<JsValue, Set<HttpServerConnection>> connectionsByServer = new HashMap<>();

  private HttpServer(NodeEnvironment env) {
    this.env = env;
    netServerClass = env.requireBuiltIn("net").get("Server");
  }

  static JsValue createClass(NodeEnvironment env) {
    var binding = new HttpServer(env);
    JsValue serverClass =
        EventEmitterAdapter.createSubclass(
            "Server", binding.netServerClass, binding::initializeServer);
    serverClass
        .get("prototype")
        .defineMethod("server.close", binding::closeServer)
        .defineVoidMethod(
            "server.closeIdleConnections",
            call -> binding.destroyConnections(call, HttpServerConnection::isIdle))
        .defineVoidMethod(
            "server.closeAllConnections",
            call -> binding.destroyConnections(call, connection -> true))
        .defineMethod("server.setTimeout", HostFunctionBody.ofChainable(HttpServer::setTimeout));
    return HostInterface.complete("http.Server", serverClass);
  }

  private void initializeServer(HostCall call) {
    JsValue jsServer = call.getThis();
    netServerClass.call(jsServer, Map.of("allowHalfOpen", true));
    jsServer.set("timeout", 0).set("maxRequestsPerSocket", 0);
    for (Map.Entry<String, Integer> timeout : DEFAULT_TIMEOUTS_MILLIS) {
      JsValue option = call.getArgument(0).get(timeout.getKey());
      jsServer.set(timeout.getKey(), option.isNumber() ? option : timeout.getValue());
    }
    if (call.getTrailingCallback().isFunction()) {
      jsServer.callMethod("on", "request", call.getTrailingCallback());
    }
    var openConnections = new LinkedHashSet<HttpServerConnection>();
    connectionsByServer.put(jsServer, openConnections);
    var serverEmitter = new EventEmitterAdapter(jsServer);
    serverEmitter.addListener(
        "connection",
        connectionCall -> {
          var connection =
              new HttpServerConnection(
                  env, serverEmitter, NetSocket.of(connectionCall.getArgument(0)));
          openConnections.add(connection);
          connection
              .socket
              .getEmitter()
              .addListener("close", closeCall -> openConnections.remove(connection));
        });
  }

  private JsValue closeServer(HostCall call) {
    destroyConnections(call, HttpServerConnection::isIdle);
    return netServerClass
        .get("prototype")
        .get("close")
        .call(call.getThis(), call.getArgumentsFrom(0));
  }

  private void destroyConnections(HostCall call, Predicate<HttpServerConnection> shouldDestroy) {
    List.copyOf(connectionsByServer.getOrDefault(call.getThis(), Set.of())).stream()
        .filter(shouldDestroy)
        .forEach(connection -> connection.socket.getJsObject().callMethod("destroy"));
  }

  private static void setTimeout(HostCall call) {
    call.getThis().set("timeout", call.getArgument(0));
    if (call.getArgument(1).isFunction()) {
      call.getThis().callMethod("on", "timeout", call.getArgument(1));
    }
  }
}
