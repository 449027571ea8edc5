package dev.loopscope.host.node.net;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Agent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The kernel's table of listening sockets, which all threads of the process share. */
final class ListeningSocketTable {
  /** A connection that has not been accepted yet. */
  record PendingConnection(
      ChannelEndpoint<TcpSegment> channel, IpEndpoint localAddress, IpEndpoint remoteAddress) {}

  private final Map<IpEndpoint, ChannelEndpoint<PendingConnection>> listeners =
      new LinkedHashMap<>();
  private int lastEphemeralPort = 40_000;
  private boolean hasAcceptedConnection;
  private long lastListenNanos;

  static ListeningSocketTable of(NodeEnvironment env) {
    return env.getSharedState()
        .getOrCreateService(ListeningSocketTable.class, ListeningSocketTable::new);
  }

  /** Allocates an ephemeral port, as the kernel does for port 0. */
  int allocateEphemeralPort() {
    return ++lastEphemeralPort;
  }

  boolean isAddressInUse(IpEndpoint requestedAddress) {
    return listeners.keySet().stream()
        .anyMatch(
            boundAddress ->
                boundAddress.acceptsConnectionTo(requestedAddress)
                    || requestedAddress.acceptsConnectionTo(boundAddress));
  }

  /**
   * Registers a listening socket on {@code address} and returns the channel that receives its
   * connections.
   */
  ChannelEndpoint<PendingConnection> startListening(IpEndpoint address, long timeNanos) {
    lastListenNanos = timeNanos;
    var backlog = new ChannelEndpoint<PendingConnection>();
    listeners.put(address, backlog.getRemoteEndpoint());
    return backlog;
  }

  /** Returns the listening addresses, in the order in which they were opened. */
  List<IpEndpoint> getAddresses() {
    return List.copyOf(listeners.keySet());
  }

  boolean hasAcceptedConnection() {
    return hasAcceptedConnection;
  }

  long getLastListenNanos() {
    return lastListenNanos;
  }

  void stopListening(IpEndpoint address) {
    listeners.remove(address);
  }

  /**
   * Posts {@code channel} to the server that listens on {@code destination}. Returns false if there
   * is no such server.
   */
  boolean tryConnect(
      Agent clientAgent,
      IpEndpoint source,
      IpEndpoint destination,
      ChannelEndpoint<TcpSegment> channel) {
    for (Map.Entry<IpEndpoint, ChannelEndpoint<PendingConnection>> listener :
        listeners.entrySet()) {
      IpEndpoint serverAddress = listener.getKey();
      if (serverAddress.acceptsConnectionTo(destination)) {
        hasAcceptedConnection = true;
        listener
            .getValue()
            .postMessage(
                clientAgent,
                new PendingConnection(
                    channel,
                    serverAddress.mapToServerFamily(destination),
                    serverAddress.mapToServerFamily(source)));
        return true;
      }
    }
    return false;
  }
}
