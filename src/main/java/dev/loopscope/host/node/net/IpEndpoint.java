package dev.loopscope.host.node.net;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.Errno;
import java.util.List;
import java.util.regex.Pattern;

/** An IP address and a port. */
record IpEndpoint(String ip, int port) {
  static final String LOOPBACK = "127.0.0.1";
  static final String UNSPECIFIED_IPV6 = "::";

  private static final String OCTET_REGEX = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4_PATTERN =
      Pattern.compile("(?:" + OCTET_REGEX + "\\.){3}" + OCTET_REGEX);
  private static final Pattern IPV6_GROUPS_PATTERN =
      Pattern.compile("(?:\\p{XDigit}{1,4}(?::\\p{XDigit}{1,4}){0,7})?");

  /** Returns 4 or 6, or 0 if {@code text} is not an IP address. */
  static int getIpVersion(String text) {
    if (IPV4_PATTERN.matcher(text).matches()) {
      return 4;
    }
    List<String> sections =
        List.of(text.replaceFirst("(?<=:)" + IPV4_PATTERN + "$", "0:0").split("::", -1));
    int groupCount =
        sections.stream()
            .mapToInt(section -> section.isEmpty() ? 0 : section.split(":", -1).length)
            .sum();
    boolean hasValidGroupCount =
        sections.size() == 1 ? groupCount == 8 : sections.size() == 2 && groupCount < 8;
    return hasValidGroupCount && sections.stream().allMatch(IPV6_GROUPS_PATTERN.asMatchPredicate())
        ? 6
        : 0;
  }

  boolean isLocal() {
    return ip.startsWith("127.") || ip.equals("::1") || isWildcard();
  }

  /** Returns whether a server bound to this endpoint accepts a connection to {@code target}. */
  boolean acceptsConnectionTo(IpEndpoint target) {
    boolean addressMatches =
        ip.equals(UNSPECIFIED_IPV6)
            || ip.equals(target.ip)
            || (isWildcard() && getIpVersion(target.ip) == 4);
    return port == target.port && addressMatches;
  }

  /**
   * Returns {@code other} as a server bound to this endpoint reports it: a server on {@code ::}
   * reports an IPv4 address as IPv4-mapped IPv6.
   */
  IpEndpoint mapToServerFamily(IpEndpoint other) {
    return ip.equals(UNSPECIFIED_IPV6) && getIpVersion(other.ip) == 4
        ? new IpEndpoint("::ffff:" + other.ip, other.port)
        : other;
  }

  String getFamily() {
    return "IPv" + getIpVersion(ip);
  }

  JsValue toAddressInfo(Realm realm) {
    return realm
        .getValues()
        .createObject()
        .set("address", ip)
        .set("family", getFamily())
        .set("port", port);
  }

  JsValue createConnectionRefusedError(Realm realm) {
    return addAddressProperties(
        Errno.ECONNREFUSED.createError(
            realm, "connect", "connect ECONNREFUSED " + ip + ":" + port));
  }

  /**
   * Creates a {@code listen} error. Node uses a different message format for it, and defines {@code
   * code} as its first property.
   */
  JsValue createListenError(Realm realm, Errno errno) {
    String message = "listen " + errno + ": " + errno.getDescription() + " " + ip + ":" + port;
    return addAddressProperties(
        errno.addErrorProperties(
            realm.getErrorHandler().createError("Error", message).set("code", errno.name()),
            "listen"));
  }

  private JsValue addAddressProperties(JsValue error) {
    return error.set("address", ip).set("port", port);
  }

  private boolean isWildcard() {
    return ip.equals(UNSPECIFIED_IPV6) || ip.equals("0.0.0.0");
  }
}
