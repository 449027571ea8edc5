package dev.loopscope.host.node.net;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.ApiOptions;
import dev.loopscope.host.node.core.AsyncContextSnapshot;
import dev.loopscope.host.node.core.Errno;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.stream.BufferModule;
import dev.loopscope.host.node.stream.EventEmitterAdapter;
import dev.loopscope.host.node.stream.StreamModule;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The peer of a {@code net.Socket}: a {@code Duplex} on top of a {@link TcpHandle}. */
public final class NetSocket {
  final NodeEnvironment env;
  final JsValue jsObject;
  final EventEmitterAdapter emitter;
  final SocketIdleTimer idleTimer;

  @Nullable TcpHandle tcpHandle;

  @Nullable NetServer server;
  boolean resetOnClose;

  private final Map<AddressSide, IpEndpoint> cachedAddresses = new EnumMap<>(AddressSide.class);
  private boolean referenced = true;
  private @Nullable Consumer<byte[]> dataConsumer;
  private Supplier<ReadTarget> readTargetSupplier;
  private AsyncContextSnapshot asyncContext;
  private @Nullable ClockEvent keepAliveExpiry;

  enum AddressSide {
    LOCAL,
    REMOTE
  }

  /** The event that incoming data triggers, and its emitter. */
  public record ReadTarget(EventEmitterAdapter emitter, String eventName) {}

  NetSocket(NodeEnvironment env, JsValue jsObject, JsValue socketOptions) {
    this.env = env;
    this.jsObject = jsObject.withPeer(this);
    emitter = new EventEmitterAdapter(jsObject);
    readTargetSupplier = () -> new ReadTarget(emitter, "data");
    asyncContext = AsyncContextSnapshot.captureCurrent(env);
    idleTimer = new SocketIdleTimer(env, () -> emitter.emitEvent("timeout"));
    JsValue streamOptions =
        ApiOptions.copyOptions(socketOptions)
            .set("allowHalfOpen", socketOptions.get("allowHalfOpen").isTruthy())
            .set("emitClose", false)
            .set("decodeStrings", false);
    streamOptions.deleteProperty("signal");
    StreamModule.getStreamClass(env, "Duplex")
        .call(
            jsObject
                .set("connecting", false)
                .set("server", env.getRealm().getValues().getNull())
                .set("bytesRead", 0)
                .set("bytesWritten", 0),
            streamOptions);
    ApiOptions.addAbortListener(env, socketOptions, error -> jsObject.callMethod("destroy", error));
  }

  public static NetSocket of(JsValue socket) {
    NetSocket peer = socket.getPeer(NetSocket.class);
    if (peer == null) {
      throw socket
          .getRealm()
          .getAgent()
          .abortAsUnsupported("http on a stream that is not a net.Socket");
    }
    return peer;
  }

  public JsValue getJsObject() {
    return jsObject;
  }

  public EventEmitterAdapter getEmitter() {
    return emitter;
  }

  /** Passes incoming bytes directly to {@code parser}, bypassing the stream. */
  public void setDataConsumer(Consumer<byte[]> parser) {
    dataConsumer = parser;
    for (String eventName : List.of("pause", "resume")) {
      emitter.addListener(
          eventName,
          call -> {
            if (tcpHandle != null) {
              tcpHandle.setReading(!jsObject.callMethod("isPaused").isTruthy());
            }
          });
    }
  }

  /**
   * Sets the target whose listener labels the jobs for incoming data, and captures the current
   * async context for those jobs.
   */
  public void setReadTarget(Supplier<ReadTarget> supplier) {
    readTargetSupplier = supplier;
    asyncContext = AsyncContextSnapshot.captureCurrent(env);
  }

  /**
   * Closes a keep-alive connection after {@code timeoutMillis}; 0 cancels the timeout. MODEL: the
   * timeout has no card, whereas Node sets an unreferenced timer.
   */
  public void setKeepAliveTimeout(int timeoutMillis) {
    if (keepAliveExpiry != null) {
      keepAliveExpiry.cancel();
    }
    if (timeoutMillis > 0) {
      Job closeJob = env.getAgent().createUntracedJob(() -> jsObject.callMethod("destroy"));
      VirtualClock clock = env.getAgent().getClock();
      keepAliveExpiry =
          clock.scheduleAt(
              clock.getNanos() + UnitConversions.toNanos(timeoutMillis),
              () -> env.getLoop().enqueueJob(CardLocation.POLL, closeJob));
    }
  }

  /**
   * Connects to {@code remoteAcceptor}, which receives the remote endpoint of the channel, instead
   * of to a server in the snippet.
   */
  public void connectToRemote(
      JsValue options, Consumer<ChannelEndpoint<TcpSegment>> remoteAcceptor) {
    new SocketConnector(this, options, remoteAcceptor).lookupAndConnect();
  }

  void attachHandle(TcpHandle handle) {
    tcpHandle = handle;
    cachedAddresses.clear();
    handle.setRef(referenced);
  }

  void setRef(boolean keepsLoopAlive) {
    referenced = keepsLoopAlive;
    if (tcpHandle != null) {
      tcpHandle.setRef(keepsLoopAlive);
    }
  }

  /**
   * Returns an address of the connection. After it closes, only one that was read before remains.
   */
  Optional<IpEndpoint> findAddress(AddressSide side) {
    if (tcpHandle != null && (side == AddressSide.LOCAL || !isConnecting())) {
      cachedAddresses.put(
          side, side == AddressSide.LOCAL ? tcpHandle.localAddress : tcpHandle.remoteAddress);
    }
    return Optional.ofNullable(cachedAddresses.get(side));
  }

  boolean isConnecting() {
    return jsObject.get("connecting").isTruthy();
  }

  Job createJob(String eventName, Runnable action) {
    ReadTarget target =
        eventName.equals("data") ? readTargetSupplier.get() : new ReadTarget(emitter, eventName);
    return target
        .emitter()
        .createEventJob(
            Card.Kind.IO, "socket", target.eventName(), asyncContext.bindAction(action));
  }

  void onDataReceived(byte[] bytes) {
    recordTransfer("bytesRead", bytes);
    if (dataConsumer != null) {
      dataConsumer.accept(bytes);
    } else if (!jsObject.callMethod("push", BufferModule.of(env).wrapBytes(bytes)).isTruthy()
        && tcpHandle != null) {
      tcpHandle.setReading(false);
    }
  }

  void onEndReceived(boolean wasReset) {
    if (wasReset) {
      jsObject.callMethod(
          "destroy", Errno.ECONNRESET.createError(env.getRealm(), "read", "read ECONNRESET"));
    } else {
      jsObject.callMethod("push", env.getRealm().getValues().getNull());
      jsObject.callMethod("read", 0);
    }
  }

  /** Implements {@code _read}. */
  void startReading() {
    if (isConnecting() || tcpHandle == null) {
      emitter.addOnceListener("connect", call -> startReading());
    } else {
      tcpHandle.setReading(true);
    }
  }

  /** Implements {@code _write} and {@code _writev}. */
  void write(byte[] bytes, JsValue callback) {
    if (isConnecting()) {
      String errorMessage = "Socket closed before the connection was established";
      Runnable removeCloseListener =
          emitter.addOnceListener(
              "close",
              call ->
                  callback.call(
                      null,
                      env.getErrorFactory()
                          .createCodedError(
                              "Error", "ERR_SOCKET_CLOSED_BEFORE_CONNECTION", errorMessage)));
      emitter.addOnceListener(
          "connect",
          call -> {
            removeCloseListener.run();
            write(bytes, callback);
          });
    } else if (tcpHandle == null) {
      callback.call(
          null,
          env.getErrorFactory().createCodedError("Error", "ERR_SOCKET_CLOSED", "Socket is closed"));
    } else {
      recordTransfer("bytesWritten", bytes);
      tcpHandle.write(
          bytes,
          errno ->
              callback.call(
                  null,
                  errno == null
                      ? null
                      : errno.createError(env.getRealm(), "write", "write " + errno)));
    }
  }

  /** Implements {@code _final}. */
  void shutdownWritable(JsValue callback) {
    if (isConnecting()) {
      emitter.addOnceListener("connect", call -> shutdownWritable(callback));
    } else if (tcpHandle == null) {
      callback.call(null);
    } else {
      tcpHandle.shutdownWrite(() -> callback.call(null));
    }
  }

  /** Implements {@code _destroy}. */
  void destroySocket(JsValue error, JsValue callback) {
    jsObject.set("connecting", false);
    idleTimer.setTimeout(0);
    setKeepAliveTimeout(0);
    TcpHandle closingHandle = tcpHandle;
    tcpHandle = null;
    if (closingHandle != null) {
      closingHandle.close(resetOnClose, () -> emitter.emitEvent("close", error.isTruthy()));
    }
    callback.call(null, error);
    if (closingHandle == null) {
      env.queueInternalTick("net: emitClose", () -> emitter.emitEvent("close", error.isTruthy()));
    }
    if (server != null) {
      server.onConnectionClosed();
    }
  }

  private void recordTransfer(String counterProperty, byte[] bytes) {
    idleTimer.restartTimer();
    jsObject.set(counterProperty, jsObject.get(counterProperty).asNumber() + bytes.length);
  }
}
