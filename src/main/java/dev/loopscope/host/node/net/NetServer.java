package dev.loopscope.host.node.net;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.Errno;
import dev.loopscope.host.node.core.LoopHandle;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.loop.Job;
import dev.loopscope.text.IoText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The peer of a {@code net.Server}. */
final class NetServer {
  private static final LocalizableText KEEP_ALIVE_REASON = IoText.ALIVE_SERVER.toText();

  private final NodeEnvironment env;
  private final EventEmitterAdapter emitter;
  private final JsValue options;
  private @Nullable ListeningSocket listeningSocket;
  private boolean referenced = true;
  private int connectionCount;
  private int listeningId;

  /** An open listening socket and its backlog of connections that have not been accepted yet. */
  private record ListeningSocket(
      IpEndpoint address,
      LoopHandle handle,
      Job card,
      EpollReadyList.Watcher watcher,
      Map<Job, ListeningSocketTable.PendingConnection> backlog) {}

  NetServer(NodeEnvironment env, HostCall call) {
    this.env = env;
    emitter = new EventEmitterAdapter(call.getThis().withPeer(this));
    options =
        call.getArgument(0).isFunction() ? env.getRealm().toJsValue(null) : call.getArgument(0);
    env.requireBuiltIn("events").call(emitter.emitter());
    if (call.getTrailingCallback().isFunction()) {
      emitter.emitter().callMethod("on", "connection", call.getTrailingCallback());
    }
  }

  static JsValue createClass(NodeEnvironment env) {
    JsValue serverClass =
        EventEmitterAdapter.createSubclass(
            "Server", env.requireBuiltIn("events"), call -> new NetServer(env, call));
    serverClass
        .get("prototype")
        .defineProperty("highWaterMark", 65_536)
        .defineMethod(
            "server.listen",
            HostFunctionBody.ofChainable(call -> getServer(call).startListening(call)))
        .defineMethod(
            "server.close",
            HostFunctionBody.ofChainable(call -> getServer(call).closeServer(call.getArgument(0))))
        .defineMethod(
            "server.ref", HostFunctionBody.ofChainable(call -> getServer(call).setRef(true)))
        .defineMethod(
            "server.unref", HostFunctionBody.ofChainable(call -> getServer(call).setRef(false)))
        .defineMethod("server.address", call -> getServer(call).getAddressInfo())
        .defineMethod(
            "server.getConnections",
            HostFunctionBody.ofChainable(
                call ->
                    env.queueNextTick(
                        call.getArgument(0),
                        env.getRealm().getValues().getNull(),
                        getServer(call).connectionCount)))
        .defineGetter("listening", call -> getServer(call).listeningSocket != null);
    return HostInterface.complete("net.Server", serverClass);
  }

  private static NetServer getServer(HostCall call) {
    return call.getPeer(NetServer.class);
  }

  void onConnectionClosed() {
    connectionCount--;
    emitCloseIfDrained();
  }

  private JsValue getAddressInfo() {
    return listeningSocket == null
        ? env.getRealm().getValues().getNull()
        : listeningSocket.address().toAddressInfo(env.getRealm());
  }

  private void setRef(boolean keepsLoopAlive) {
    referenced = keepsLoopAlive;
    if (listeningSocket != null) {
      listeningSocket.handle().setRef(keepsLoopAlive);
    }
  }

  private void startListening(HostCall call) {
    if (listeningSocket != null) {
      throw env.getErrorFactory()
          .createException(
              "Error",
              "ERR_SERVER_ALREADY_LISTEN",
              "Listen method has been called more than once without closing.");
    }
    JsValue listenOptions = NetModule.normalizeArguments(env, call);
    int port =
        listenOptions.get("port").isNullish()
            ? 0
            : NetModule.validatePort(env, listenOptions.get("port"), "options.port");
    emitter.addOnceListenerIfFunction("listening", call.getTrailingCallback());
    ApiOptions.addAbortListener(
        env, listenOptions, error -> closeServer(env.getRealm().toJsValue(null)));
    if (!listenOptions.get("host").isTruthy()) {
      bindAndListen(new IpEndpoint(IpEndpoint.UNSPECIFIED_IPV6, port));
      return;
    }
    String host = listenOptions.get("host").asString();
    int expectedListeningId = ++listeningId;
    Runnable onLookupComplete =
        () -> {
          if (expectedListeningId == listeningId) {
            SimulatedDnsResolver.resolveAddress(host, 0)
                .ifPresentOrElse(
                    ip -> bindAndListen(new IpEndpoint(ip, port)),
                    () ->
                        emitter.emitEvent(
                            "error",
                            SimulatedDnsResolver.createNotFoundError(
                                env.getRealm(), "getaddrinfo", host)));
          }
        };
    if (IpEndpoint.getIpVersion(host) != 0) {
      env.queueInternalTick("net: lookup", onLookupComplete);
    } else {
      ThreadPoolClient.of(env)
          .submitRequest(
              SimulatedDnsResolver.createLookupRequest(host), "net: lookup", onLookupComplete);
    }
  }

  private void bindAndListen(IpEndpoint requestedAddress) {
    ListeningSocketTable socketTable = ListeningSocketTable.of(env);
    if (!requestedAddress.isLocal() || socketTable.isAddressInUse(requestedAddress)) {
      Errno errno = requestedAddress.isLocal() ? Errno.EADDRINUSE : Errno.EADDRNOTAVAIL;
      JsValue error = requestedAddress.createListenError(env.getRealm(), errno);
      env.queueInternalTick("net: emitError", () -> emitter.emitEvent("error", error));
      return;
    }
    IpEndpoint address =
        requestedAddress.port() == 0
            ? new IpEndpoint(requestedAddress.ip(), socketTable.allocateEphemeralPort())
            : requestedAddress;
    Job card =
        env.getAgent()
            .createJob(
                Card.Kind.LISTENER,
                IoText.CARD_SERVER.withArguments(address.port()),
                LocalizableText.ofLiteral("server.listen"),
                SourceSpan.NONE,
                () -> {});
    var serverSocket =
        new ListeningSocket(
            address,
            env.getLoop().openHandle(KEEP_ALIVE_REASON),
            card.moveTo(CardLocation.APIS),
            EpollReadyList.createWatcher(env),
            new LinkedHashMap<>());
    listeningSocket = serverSocket;
    setRef(referenced);
    env.getLoop().setInfiniteWaitMessage(KEEP_ALIVE_REASON, IoText.LIMIT_LISTENS.toText());
    Runnable acceptAction =
        AsyncContextSnapshot.captureCurrent(env).bindAction(() -> acceptConnection(serverSocket));
    socketTable
        .startListening(address, env.getAgent().getClock().getNanos())
        .startDelivery(
            env.getAgent(),
            pendingConnection -> onConnection(serverSocket, pendingConnection, acceptAction));
    env.getAgent().getStepRecorder().recordStep(IoText.LISTEN.withArguments(address.port()), card);
    env.queueInternalTick(
        "net: emitListening",
        () -> {
          if (listeningSocket != null) {
            emitter.emitEvent("listening");
          }
        });
  }

  /** Adds {@code pendingConnection} to the backlog. libuv accepts one connection per poll phase. */
  private void onConnection(
      ListeningSocket serverSocket,
      ListeningSocketTable.PendingConnection pendingConnection,
      Runnable acceptAction) {
    Job job = emitter.createEventJob(Card.Kind.IO, "server", "connection", acceptAction);
    serverSocket.backlog().put(job, pendingConnection);
    if (serverSocket.backlog().size() == 1) {
      serverSocket.watcher().enqueueJob(job);
    } else {
      job.moveTo(CardLocation.POLL);
    }
    env.getAgent().getStepRecorder().recordStep(IoText.INCOMING.toText(), job);
  }

  private void acceptConnection(ListeningSocket serverSocket) {
    Iterator<Job> backlogJobs = List.copyOf(serverSocket.backlog().keySet()).iterator();
    ListeningSocketTable.PendingConnection pendingConnection =
        requireNonNull(serverSocket.backlog().remove(backlogJobs.next()));
    if (backlogJobs.hasNext()) {
      serverSocket.watcher().enqueueJob(backlogJobs.next());
    }
    if (emitter.emitter().get("maxConnections").isNumber()
        && connectionCount >= emitter.emitter().get("maxConnections").asNumber()) {
      throw env.getAgent().abortAsUnsupported("server.maxConnections");
    }
    JsValue jsSocket =
        env.requireBuiltIn("net")
            .get("Socket")
            .newInstance(Map.of("allowHalfOpen", options.get("allowHalfOpen")));
    NetSocket socket = NetSocket.of(jsSocket.set("server", emitter.emitter()));
    socket.server = this;
    socket.attachHandle(
        new TcpHandle(
            socket,
            pendingConnection.channel(),
            pendingConnection.localAddress(),
            pendingConnection.remoteAddress(),
            IoText.CARD_ACCEPTED));
    connectionCount++;
    if (options.get("pauseOnConnect").isTruthy()) {
      jsSocket.callMethod("pause");
    } else {
      jsSocket.callMethod("read", 0);
    }
    emitter.emitEvent("connection", jsSocket);
  }

  private void closeServer(JsValue callback) {
    listeningId++;
    ListeningSocket serverSocket = listeningSocket;
    listeningSocket = null;
    if (serverSocket != null) {
      emitter.addOnceListenerIfFunction("close", callback);
      ListeningSocketTable.of(env).stopListening(serverSocket.address());
      serverSocket.handle().close();
      serverSocket.card().removeCard();
      serverSocket.backlog().keySet().forEach(serverSocket.watcher()::cancelJob);
      env.getAgent()
          .getStepRecorder()
          .recordStep(IoText.LISTEN_CLOSED.withArguments(serverSocket.address().port()));
      serverSocket
          .backlog()
          .values()
          .forEach(
              pendingConnection ->
                  pendingConnection.channel().postMessage(env.getAgent(), TcpSegment.RESET));
    } else if (callback.isFunction()) {
      emitter.addOnceListener(
          "close",
          call ->
              callback.call(
                  null,
                  env.getErrorFactory()
                      .createCodedError(
                          "Error", "ERR_SERVER_NOT_RUNNING", "Server is not running.")));
    }
    emitCloseIfDrained();
  }

  private void emitCloseIfDrained() {
    if (listeningSocket == null && connectionCount == 0) {
      emitter.queueEmitTick(
          env, "net: emitClose", List.of("close"), () -> emitter.emitEvent("close"));
    }
  }
}
