package dev.loopscope.host.node.http;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.net.NetSocket;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The peer of an {@code http.Agent}: assigns sockets to requests and, with keep-alive, pools them
 * for reuse.
 */
final class HttpAgent {
  /**
   * A server advertises a keep-alive timeout of five seconds, and Node closes the socket one second
   * earlier.
   */
  private static final int FREE_SOCKET_TIMEOUT_MILLIS = 4_000;

  private static final int DEFAULT_MAX_FREE_SOCKETS = 256;

  final boolean keepAlive;
  final double timeoutMillis;
  final JsValue jsObject;

  private final NodeEnvironment env;

  private final Map<String, SocketPool> poolsByOrigin = new HashMap<>();

  /** The sockets and queued requests for one protocol, host and port. */
  private static final class SocketPool {
    final Deque<NetSocket> freeSockets = new ArrayDeque<>();
    final Deque<ClientRequest> pendingRequests = new ArrayDeque<>();
    int openSocketCount;
  }

  private HttpAgent(NodeEnvironment env, JsValue jsObject, JsValue options) {
    this.env = env;
    this.jsObject = jsObject.withPeer(this);
    keepAlive = options.get("keepAlive").isTruthy();
    env.requireBuiltIn("events").call(jsObject);
    timeoutMillis = options.get("timeout").isTruthy() ? options.get("timeout").asNumber() : 0;
    BiConsumer<String, Object> copyOption =
        (name, defaultValue) ->
            jsObject.set(name, options.get(name).isTruthy() ? options.get(name) : defaultValue);
    copyOption.accept("keepAlive", false);
    copyOption.accept("maxSockets", Double.POSITIVE_INFINITY);
    copyOption.accept("maxFreeSockets", DEFAULT_MAX_FREE_SOCKETS);
    copyOption.accept("scheduling", "lifo");
    copyOption.accept("maxTotalSockets", Double.POSITIVE_INFINITY);
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue agentClass =
        EventEmitterAdapter.createSubclass(
            "Agent",
            env.requireBuiltIn("events"),
            call -> new HttpAgent(env, call.getThis(), call.getArgument(0)));
    agentClass
        .get("prototype")
        .defineVoidMethod(
            "agent.destroy", call -> call.getPeer(HttpAgent.class).destroyFreeSockets());
    return HostInterface.complete("http.Agent", agentClass);
  }

  void addRequest(ClientRequest request) {
    SocketPool pool = getOrCreatePool(request);
    pool.freeSockets.removeIf(socket -> !socket.getJsObject().get("writable").isTruthy());
    if (!pool.freeSockets.isEmpty()) {
      NetSocket socket =
          jsObject.get("scheduling").asString().equals("fifo")
              ? pool.freeSockets.removeFirst()
              : pool.freeSockets.removeLast();
      socket.getJsObject().callMethod("ref");
      socket.setKeepAliveTimeout(0);
      request.jsObject.set("reusedSocket", true);
      request.onSocket(socket);
    } else if (pool.openSocketCount < jsObject.get("maxSockets").asNumber()) {
      request.onSocket(createSocket(pool, request));
    } else {
      pool.pendingRequests.add(request);
    }
  }

  /** Releases {@code socket} for reuse after {@code request} has completed. */
  void releaseSocket(ClientRequest request, NetSocket socket) {
    SocketPool pool = getOrCreatePool(request);
    if (!socket.getJsObject().get("writable").isTruthy()) {
      socket.getJsObject().callMethod("destroy");
    } else if (!pool.pendingRequests.isEmpty()) {
      pool.pendingRequests.remove().onSocket(socket);
    } else if (keepAlive
        && pool.freeSockets.size() < jsObject.get("maxFreeSockets").asNumber()
        && !socket.getJsObject().get("connecting").isTruthy()) {
      pool.freeSockets.add(socket);
      socket.getJsObject().callMethod("unref").callMethod("setTimeout", 0);
      socket.setKeepAliveTimeout(FREE_SOCKET_TIMEOUT_MILLIS);
    } else {
      socket.getJsObject().callMethod("destroy");
    }
  }

  private SocketPool getOrCreatePool(ClientRequest request) {
    return poolsByOrigin.computeIfAbsent(
        request.target.protocol() + request.target.getAuthority(), origin -> new SocketPool());
  }

  private NetSocket createSocket(SocketPool pool, ClientRequest request) {
    NetSocket socket = NetSocket.of(env.requireBuiltIn("net").get("Socket").newInstance());
    if (poolsByOrigin.values().stream().mapToInt(otherPool -> otherPool.openSocketCount).sum()
        >= jsObject.get("maxTotalSockets").asNumber()) {
      throw env.getAgent().abortAsUnsupported("agent.maxTotalSockets");
    }
    pool.openSocketCount++;
    socket.getEmitter().addListener("error", call -> {});

    socket
        .getEmitter()
        .addListener(
            "close",
            call -> {
              pool.openSocketCount--;
              if (!pool.pendingRequests.isEmpty()) {
                addRequest(pool.pendingRequests.remove());
              }
            });
    RequestTarget target = request.target;
    JsValue options =
        env.getRealm()
            .getValues()
            .createObject()
            .set("host", target.host())
            .set("port", target.port());
    if (target.isLocal()) {
      socket.getJsObject().callMethod("connect", options);
    } else {
      socket.connectToRemote(options, channel -> new SimulatedRemoteServer(env, target, channel));
    }
    return socket;
  }

  private void destroyFreeSockets() {
    poolsByOrigin
        .values()
        .forEach(
            pool ->
                List.copyOf(pool.freeSockets)
                    .forEach(socket -> socket.getJsObject().callMethod("destroy")));
  }
}
