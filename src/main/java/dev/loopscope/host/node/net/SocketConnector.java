package dev.loopscope.host.node.net;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.pool.ThreadPoolClient;
import dev.loopscope.text.IoText;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Implements {@code socket.connect}: resolves the host name, then opens the TCP connection. */
final class SocketConnector {
  private final NetSocket socket;
  private final NodeEnvironment env;
  private final String host;
  private final int port;
  private final @Nullable Consumer<ChannelEndpoint<TcpSegment>> remoteAcceptor;

  SocketConnector(
      NetSocket socket,
      JsValue options,
      @Nullable Consumer<ChannelEndpoint<TcpSegment>> remoteAcceptor) {
    this.socket = socket;
    this.remoteAcceptor = remoteAcceptor;
    env = socket.env;
    if (options.get("port").isUndefined()) {
      throw env.getErrorFactory()
          .createException(
              "TypeError",
              "ERR_MISSING_ARGS",
              "The \"options\" or \"port\" or \"path\" argument must be specified");
    }
    host = options.get("host").isTruthy() ? options.get("host").asString() : "localhost";
    port = NetModule.validatePort(env, options.get("port"), "Port");
  }

  void lookupAndConnect() {
    socket.jsObject.set("connecting", true);
    if (IpEndpoint.getIpVersion(host) != 0) {
      env.queueInternalTick("net: connect", () -> connectToAddress(host));
    } else {
      ThreadPoolClient.of(env)
          .submitRequest(
              SimulatedDnsResolver.createLookupRequest(host),
              "net: lookup",
              this::onLookupComplete);
    }
  }

  private void onLookupComplete() {
    Optional<String> ip = SimulatedDnsResolver.resolveAddress(host, 4);
    if (ip.isPresent()) {
      socket.emitter.emitEvent("lookup", env.getRealm().getValues().getNull(), ip.get(), 4, host);
      connectToAddress(ip.get());
    } else {
      JsValue error = SimulatedDnsResolver.createNotFoundError(env.getRealm(), "getaddrinfo", host);
      socket.emitter.emitEvent("lookup", error, null, null, host);
      env.queueInternalTick(
          "net: connectError", () -> socket.jsObject.callMethod("destroy", error));
    }
  }

  private void connectToAddress(String ip) {
    if (!socket.isConnecting()) {
      return;
    }
    var remoteAddress = new IpEndpoint(ip, port);
    if (remoteAcceptor == null && !remoteAddress.isLocal()) {
      throw env.getAgent().abortAsUnsupported("net.connect to another computer");
    }
    ListeningSocketTable socketTable = ListeningSocketTable.of(env);
    var localAddress =
        new IpEndpoint(
            IpEndpoint.getIpVersion(ip) == 6 ? "::1" : IpEndpoint.LOOPBACK,
            socketTable.allocateEphemeralPort());
    var channel = new ChannelEndpoint<TcpSegment>();
    var tcpHandle = new TcpHandle(socket, channel, localAddress, remoteAddress, IoText.CARD_SOCKET);
    socket.attachHandle(tcpHandle);
    tcpHandle.startConnect(
        () -> {
          if (remoteAcceptor != null) {
            remoteAcceptor.accept(channel.getRemoteEndpoint());
          }
          return remoteAcceptor != null
              || socketTable.tryConnect(
                  env.getAgent(), localAddress, remoteAddress, channel.getRemoteEndpoint());
        },
        isAccepted -> afterConnect(isAccepted, remoteAddress));
  }

  private void afterConnect(boolean isAccepted, IpEndpoint remoteAddress) {
    socket.jsObject.set("connecting", false);
    if (!isAccepted) {
      socket.jsObject.callMethod(
          "destroy", remoteAddress.createConnectionRefusedError(env.getRealm()));
      return;
    }
    socket.emitter.emitEvent("connect");
    socket.emitter.emitEvent("ready");
    if (!socket.jsObject.callMethod("isPaused").isTruthy()) {
      socket.jsObject.callMethod("read", 0);
    }
  }
}
