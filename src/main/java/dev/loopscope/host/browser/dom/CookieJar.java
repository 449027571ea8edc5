package dev.loopscope.host.browser.dom;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The cookies of {@code document.cookie}, which start empty in each run. */
final class CookieJar {
  private final Map<List<String>, Cookie> cookiesByNameAndPath = new LinkedHashMap<>();
  private final DocumentContext dom;

  private record Cookie(String nameValuePair, String path, double expiryMillis) {}

  CookieJar(DocumentContext dom) {
    this.dom = dom;
  }

  String getCookieString() {
    double nowMillis = getCurrentTimeMillis();
    return cookiesByNameAndPath.values().stream()
        .filter(cookie -> cookie.expiryMillis > nowMillis && cookie.path.equals("/"))
        .map(Cookie::nameValuePair)
        .collect(Collectors.joining("; "));
  }

  // https://httpwg.org/specs/rfc6265.html#set-cookie
  void setCookie(String cookieString) {
    String[] parts = cookieString.split(";", -1);
    var attributes = new HashMap<String, String>();
    for (int i = 1; i < parts.length; i++) {
      String[] pair = parts[i].split("=", 2);
      attributes.put(
          pair[0].strip().toLowerCase(Locale.ROOT), pair.length > 1 ? pair[1].strip() : "");
    }
    if (attributes.containsKey("httponly")
        || !attributes.getOrDefault("domain", "").matches("(?i)(?:\\.?localhost)?")) {
      return;
    }
    int separatorIndex = parts[0].indexOf('=');
    String name = parts[0].substring(0, Math.max(0, separatorIndex)).strip();
    String path =
        attributes.getOrDefault("path", "").startsWith("/")
            ? attributes.getOrDefault("path", "")
            : "/";
    var cookie =
        new Cookie(
            (name.isEmpty() ? "" : name + "=") + parts[0].substring(separatorIndex + 1).strip(),
            path,
            computeExpiryMillis(attributes));
    Cookie previous = cookiesByNameAndPath.get(List.of(name, path));
    if (previous == null || !previous.nameValuePair.equals(cookie.nameValuePair)) {
      cookiesByNameAndPath.remove(List.of(name, path));
    }
    cookiesByNameAndPath.put(List.of(name, path), cookie);
  }

  private double computeExpiryMillis(Map<String, String> attributes) {
    String maxAge = attributes.getOrDefault("max-age", "");
    if (maxAge.matches("-?\\d+")) {
      return getCurrentTimeMillis() + Double.parseDouble(maxAge) * 1_000;
    }
    double expiryMillis =
        dom.realm
            .getIntrinsic("Date.parse")
            .call(null, attributes.getOrDefault("expires", ""))
            .asNumber();
    return Double.isNaN(expiryMillis) ? Double.POSITIVE_INFINITY : expiryMillis;
  }

  private double getCurrentTimeMillis() {
    return dom.realm.getIntrinsic("Date.now").call(null).asNumber();
  }
}
