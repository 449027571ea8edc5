package dev.loopscope.host.node.net;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.List;
import java.util.Optional;

/** Connects a client outside the simulated process to one of its listening sockets. */
public final class ExternalConnector {
  private final NodeEnvironment env;
  private final ListeningSocketTable socketTable;

  public ExternalConnector(NodeEnvironment env) {
    this.env = env;
    socketTable = ListeningSocketTable.of(env);
  }

  /** Returns the ports that are listening, in the order in which they were opened. */
  public List<Integer> getListeningPorts() {
    return socketTable.getAddresses().stream().map(IpEndpoint::port).toList();
  }

  /**
   * Returns the client's endpoint of a new connection, or empty if it is refused. For {@code
   * localhost}, the client tries IPv4 and then IPv6.
   */
  public Optional<ChannelEndpoint<TcpSegment>> connectToPort(String hostName, int port) {
    List<String> ips =
        hostName.equals("localhost")
            ? List.of(IpEndpoint.LOOPBACK, "::1")
            : List.of(hostName.replaceAll("[\\[\\]]", ""));
    var channel = new ChannelEndpoint<TcpSegment>();
    int sourcePort = socketTable.allocateEphemeralPort();
    for (String ip : ips) {
      if (socketTable.tryConnect(
          env.getAgent(),
          new IpEndpoint(ip, sourcePort),
          new IpEndpoint(ip, port),
          channel.getRemoteEndpoint())) {
        return Optional.of(channel);
      }
    }
    return Optional.empty();
  }

  /** Returns whether any client, inside or outside the process, has connected to a server. */
  public boolean hasAcceptedConnection() {
    return socketTable.hasAcceptedConnection();
  }

  /** Returns the virtual time at which a server last began to listen. */
  public long getLastListenNanos() {
    return socketTable.getLastListenNanos();
  }
}
