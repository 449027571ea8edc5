package dev.loopscope.host.url;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.trace.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A parsed URL, with the getters and setters of https://url.spec.whatwg.org/#url-class. */
public final class UrlRecord {
  private static final Map<String, String> DEFAULT_PORTS =
      Map.of("http", "80", "https", "443", "ws", "80", "wss", "443", "ftp", "21", "file", "");
  private static final Pattern URL_PATTERN =
      Pattern.compile("(?s)(?:([a-zA-Z][a-zA-Z\\d+.-]*):)?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?");
  private static final Pattern AUTHORITY_PATTERN =
      Pattern.compile("(?s)(?:([^:]*)(?::(.*))?@)?(\\[.*]|[^:@]*)(?::(\\d*))?");

  private static final Pattern DRIVE_LETTER_PREFIX = Pattern.compile("(?s)/?[a-zA-Z][:|](?:/.*)?");

  /** Chromium encodes more characters in a path than Node, and has no drive letters on Linux. */
  private final HostType hostType;

  private String scheme = "";
  private String username = "";
  private String password = "";
  private @Nullable String host;
  private String port = "";
  private String path = "";
  private @Nullable String query;
  private @Nullable String fragment;

  private UrlRecord(HostType hostType) {
    this.hostType = hostType;
  }

  /**
   * Parses {@code text} against {@code base} by its host's rules, or by Node's if it is null.
   * Returns empty if it is not a valid URL.
   */
  public static Optional<UrlRecord> parse(String text, @Nullable UrlRecord base) {
    return parse(text, base, base == null ? HostType.NODE : base.hostType);
  }

  /** Parses {@code text} against {@code base} by the rules of {@code hostType}. */
  public static Optional<UrlRecord> parse(
      String text, @Nullable UrlRecord base, HostType hostType) {
    Matcher matcher = URL_PATTERN.matcher(text.trim().replaceAll("[\t\n\r]", ""));
    if (!matcher.matches()) {
      return Optional.empty();
    }
    UrlRecord url = new UrlRecord(hostType);
    String explicitScheme = matcher.group(1);
    url.scheme =
        explicitScheme != null
            ? explicitScheme.toLowerCase(Locale.ROOT)
            : base != null ? base.scheme : "";
    boolean isRelative =
        base != null
            && (explicitScheme == null || (url.isSpecial() && url.scheme.equals(base.scheme)));
    String hierarchicalPart =
        url.isSpecial() ? matcher.group(2).replace('\\', '/') : matcher.group(2);
    boolean isValid =
        (isRelative && !hierarchicalPart.startsWith("//"))
            ? url.resolveAgainstBase(
                hierarchicalPart, requireNonNull(base), matcher.group(4) != null)
            : url.parseAuthorityAndPath(hierarchicalPart);
    if (matcher.group(3) != null) {
      url.query = url.getQueryEncodeSet().percentEncode(matcher.group(3));
    }
    url.fragment =
        matcher.group(4) == null ? null : PercentEncodeSet.FRAGMENT.percentEncode(matcher.group(4));
    return isValid && !url.scheme.isEmpty() ? Optional.of(url) : Optional.empty();
  }

  private boolean parseAuthorityAndPath(String hierarchicalPart) {
    boolean isFileScheme = scheme.equals("file");
    if (!hierarchicalPart.startsWith("//") && (isFileScheme || !isSpecial())) {
      host = isFileScheme ? "" : null;
      path =
          isFileScheme || hierarchicalPart.startsWith("/")
              ? normalizePath(hierarchicalPart)
              : PercentEncodeSet.CONTROL.percentEncode(hierarchicalPart);
      return true;
    }
    String authorityAndPath =
        isSpecial() && !isFileScheme
            ? hierarchicalPart.replaceFirst("^/*", "")
            : hierarchicalPart.substring(2);
    int authorityEndIndex =
        startsWithDriveLetter(authorityAndPath) ? 0 : (authorityAndPath + "/").indexOf('/');
    String rawPath = authorityAndPath.substring(authorityEndIndex);
    boolean collapsesLeadingSlashes =
        isFileScheme && hostType == HostType.BROWSER && authorityEndIndex == 0;
    path = normalizePath(collapsesLeadingSlashes ? rawPath.replaceFirst("^/+", "/") : rawPath);
    Matcher authority = AUTHORITY_PATTERN.matcher(authorityAndPath.substring(0, authorityEndIndex));
    if (!authority.matches()) {
      return false;
    }
    boolean hasCredentialsOrPort = authority.group(1) != null || authority.group(4) != null;
    if (hasCredentialsOrPort && (isFileScheme || authority.group(3).isEmpty())) {
      return false;
    }
    username = PercentEncodeSet.USERINFO.percentEncode(requireNonNullElse(authority.group(1), ""));
    password = PercentEncodeSet.USERINFO.percentEncode(requireNonNullElse(authority.group(2), ""));
    return parseHost(authority.group(3)) && parsePort(requireNonNullElse(authority.group(4), ""));
  }

  private boolean resolveAgainstBase(String hierarchicalPart, UrlRecord base, boolean hasFragment) {
    username = base.username;
    password = base.password;
    host = base.host;
    port = base.port;
    query = hierarchicalPart.isEmpty() ? base.query : null;
    String root = startsWithDriveLetter(base.path) ? base.path.substring(0, "/C:".length()) : "";
    String directory =
        startsWithDriveLetter(hierarchicalPart)
            ? ""
            : hierarchicalPart.startsWith("/")
                ? root
                : base.path.substring(0, base.path.lastIndexOf('/') + 1);
    path = hierarchicalPart.isEmpty() ? base.path : normalizePath(directory + hierarchicalPart);
    return !base.hasOpaquePath() || (hierarchicalPart.isEmpty() && hasFragment);
  }

  private boolean parseHost(String text) {
    boolean isLocalFile =
        scheme.equals("file")
            && (text.isEmpty()
                || (hostType == HostType.NODE && text.equalsIgnoreCase("localhost")));
    Optional<String> parsedHost =
        isLocalFile ? Optional.of("") : UrlHostParser.parseHost(text, isSpecial(), hostType);
    parsedHost.ifPresent(hostname -> host = hostname);
    return parsedHost.isPresent();
  }

  private boolean parsePort(String digits) {
    String normalizedPort = digits.replaceFirst("^0+(?=\\d)", "");
    if (normalizedPort.length() > 5
        || (!normalizedPort.isEmpty() && Integer.parseInt(normalizedPort) > 0xffff)) {
      return false;
    }
    port = normalizedPort.equals(DEFAULT_PORTS.get(scheme)) ? "" : normalizedPort;
    return true;
  }

  private String normalizePath(String rawPath) {
    if (rawPath.isEmpty() && !isSpecial()) {
      return "";
    }
    List<String> segments = new ArrayList<>();
    PercentEncodeSet encodeSet =
        hostType == HostType.BROWSER ? PercentEncodeSet.CHROMIUM_PATH : PercentEncodeSet.PATH;
    int rootSegmentCount = 0;
    boolean isDotSegment = false;
    for (String segment : rawPath.replaceFirst("^/", "").split("/", -1)) {
      String decodedSegment = segment.replaceAll("(?i)%2e", ".");
      isDotSegment = decodedSegment.equals(".") || decodedSegment.equals("..");
      if (segments.isEmpty() && startsWithDriveLetter(segment)) {
        segments.add(segment.charAt(0) + ":");
        rootSegmentCount = 1;
      } else if (!isDotSegment) {
        segments.add(encodeSet.percentEncode(segment));
      } else if (decodedSegment.equals("..") && segments.size() > rootSegmentCount) {
        segments.removeLast();
      }
    }
    return "/" + String.join("/", segments) + (isDotSegment && !segments.isEmpty() ? "/" : "");
  }

  private boolean startsWithDriveLetter(String pathText) {
    return hostType == HostType.NODE
        && scheme.equals("file")
        && DRIVE_LETTER_PREFIX.matcher(pathText).matches();
  }

  private boolean isSpecial() {
    return DEFAULT_PORTS.containsKey(scheme);
  }

  private boolean hasOpaquePath() {
    return host == null && !path.startsWith("/");
  }

  private PercentEncodeSet getQueryEncodeSet() {
    return isSpecial() ? PercentEncodeSet.SPECIAL_QUERY : PercentEncodeSet.QUERY;
  }

  public String getHref() {
    String credentials =
        username.isEmpty() && password.isEmpty()
            ? ""
            : username + (password.isEmpty() ? "" : ":" + password) + "@";
    return getProtocol()
        + (host == null ? "" : "//" + credentials + getHost())
        + (host == null && path.startsWith("//") ? "/." : "")
        + path
        + (query == null ? "" : "?" + query)
        + (fragment == null ? "" : "#" + fragment);
  }

  public String getOrigin() {
    if (scheme.equals("blob")) {
      return parse(path, null).map(UrlRecord::getOrigin).orElse("null");
    }
    if (scheme.equals("file")) {
      return hostType == HostType.BROWSER ? "file://" : "null";
    }
    return isSpecial() ? scheme + "://" + getHost() : "null";
  }

  public String getProtocol() {
    return scheme + ":";
  }

  public String getUsername() {
    return username;
  }

  public String getPassword() {
    return password;
  }

  public String getHost() {
    return getHostname() + (port.isEmpty() ? "" : ":" + port);
  }

  public String getHostname() {
    return requireNonNullElse(host, "");
  }

  public String getPort() {
    return port;
  }

  public String getPathname() {
    return path;
  }

  public String getSearch() {
    return query == null || query.isEmpty() ? "" : "?" + query;
  }

  public String getHash() {
    return fragment == null || fragment.isEmpty() ? "" : "#" + fragment;
  }

  void setProtocol(String text) {
    String newScheme = text.replaceFirst("(?s):.*", "").toLowerCase(Locale.ROOT);
    if (newScheme.matches("[a-z][a-z\\d+.-]*")
        && DEFAULT_PORTS.containsKey(newScheme) == isSpecial()) {
      scheme = newScheme;
      parsePort(port);
    }
  }

  void setUsername(String text) {
    username = getHostname().isEmpty() ? "" : PercentEncodeSet.USERINFO.percentEncode(text);
  }

  void setPassword(String text) {
    password = getHostname().isEmpty() ? "" : PercentEncodeSet.USERINFO.percentEncode(text);
  }

  void setHost(String text) {
    Matcher authority = AUTHORITY_PATTERN.matcher(text.replaceFirst("(?s)[/?#].*", ""));
    if (!hasOpaquePath()
        && authority.matches()
        && parseHost(authority.group(3))
        && authority.group(4) != null) {
      setPort(authority.group(4));
    }
  }

  void setHostname(String text) {
    if (!hasOpaquePath()) {
      parseHost(text.replaceFirst("(?s)[/?#].*", ""));
    }
  }

  void setPort(String text) {
    if (!getHostname().isEmpty() && text.matches("(?s)|\\d.*")) {
      parsePort(text.replaceFirst("(?s)\\D.*", ""));
    }
  }

  void setPathname(String text) {
    path = hasOpaquePath() ? path : normalizePath(isSpecial() ? text.replace('\\', '/') : text);
  }

  void setSearch(String text) {
    query =
        text.isEmpty() ? null : getQueryEncodeSet().percentEncode(text.replaceFirst("^\\?", ""));
  }

  void setHash(String text) {
    fragment =
        text.isEmpty()
            ? null
            : PercentEncodeSet.FRAGMENT.percentEncode(text.replaceFirst("^#", ""));
  }
}
