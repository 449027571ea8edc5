package dev.loopscope.host.node.http;

import dev.loopscope.engine.JsValue;
import java.util.stream.Stream;

/** The destination of an HTTP request. */
record RequestTarget(String protocol, String host, int port, String path) {
  /**
   * Creates a target from {@code options}, which already include the components of any URL
   * argument.
   */
  static RequestTarget of(JsValue options, String protocol) {
    String host =
        Stream.of("hostname", "host")
            .map(options::get)
            .filter(JsValue::isTruthy)
            .map(JsValue::asString)
            .findFirst()
            .orElse("localhost");
    int port =
        options.get("port").isTruthy() ? options.get("port").asInt32() : getDefaultPort(protocol);
    return new RequestTarget(
        protocol,
        host.replaceAll("^\\[|]$", ""),
        port,
        options.get("path").isTruthy() ? options.get("path").asString() : "/");
  }

  /** Returns the value of the {@code Host} header. */
  String getAuthority() {
    return (host.contains(":") ? "[" + host + "]" : host)
        + (port == getDefaultPort(protocol) ? "" : ":" + port);
  }

  String toUrl() {
    return protocol + "//" + getAuthority() + path;
  }

  boolean isLocal() {
    return isLocal(host);
  }

  static boolean isLocal(String host) {
    return host.matches("(?i)localhost|127\\.[\\d.]+|0\\.0\\.0\\.0|\\[?::1?]?");
  }

  private static int getDefaultPort(String protocol) {
    return protocol.equals("https:") ? 443 : 80;
  }
}
