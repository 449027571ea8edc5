package dev.loopscope.host.node.net;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.pool.PoolRequest;
import dev.loopscope.trace.UnitConversions;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The simulated DNS resolver. MODEL: {@code localhost} resolves to loopback, invalid and reserved
 * names are not found, and any other name resolves to an address in the documentation range of RFC
 * 5737.
 */
final class SimulatedDnsResolver {
  /** MODEL: the round-trip time to a name server. */
  static final long QUERY_NANOS = 20 * UnitConversions.NANOS_PER_MILLISECOND;

  private static final long HOSTS_FILE_LOOKUP_NANOS = 300 * UnitConversions.NANOS_PER_MICROSECOND;
  private static final Pattern RESOLVABLE_HOST_PATTERN =
      Pattern.compile("(?i)[\\w.-]+\\.(?!invalid$|test$|example$|local$)[a-z]{2,}");

  private SimulatedDnsResolver() {}

  /**
   * Creates the thread pool request for resolving {@code host}. {@code getaddrinfo} blocks, so it
   * occupies a pool thread.
   */
  static PoolRequest createLookupRequest(String host) {
    return PoolRequest.of(
        "dns.lookup", host.equalsIgnoreCase("localhost") ? HOSTS_FILE_LOOKUP_NANOS : QUERY_NANOS);
  }

  static Optional<String> resolveAddress(String host, int family) {
    if (IpEndpoint.getIpVersion(host) != 0) {
      return Optional.of(host);
    }
    if (host.equalsIgnoreCase("localhost")) {
      return Optional.of(family == 6 ? "::1" : IpEndpoint.LOOPBACK);
    }
    String ip =
        (family == 6 ? "2001:db8::" : "192.0.2.") + (1 + Math.floorMod(host.hashCode(), 254));
    return Optional.of(ip).filter(address -> RESOLVABLE_HOST_PATTERN.matcher(host).matches());
  }

  static JsValue createNotFoundError(Realm realm, String syscall, String host) {
    return realm
        .getErrorHandler()
        .createError("Error", syscall + " ENOTFOUND " + host)
        .set("errno", syscall.equals("getaddrinfo") ? -3008 : null)
        .set("code", "ENOTFOUND")
        .set("syscall", syscall)
        .set("hostname", host);
  }
}
