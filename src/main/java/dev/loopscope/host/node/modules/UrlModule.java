package dev.loopscope.host.node.modules;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.ProcessSharedState;
import dev.loopscope.host.packages.ModulePaths;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.host.url.UrlApi;
import dev.loopscope.host.url.UrlRecord;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * https://nodejs.org/docs/latest-v22.x/api/url.html, with the legacy API that servers still use.
 */
public final class UrlModule {
  private static final Pattern LEGACY_URL_PATTERN =
      Pattern.compile(
          "(?s)(?:(?<protocol>[a-zA-Z][a-zA-Z\\d+.-]*:)(?:(?<slashes>//)(?:(?<auth>[^/?#]*)@)?(?<host>(?<hostname>[^/?#]*?)(?::(?<port>\\d+))?)(?=[/?#]|$))?)?"
              + "(?<pathname>[^?#]+)?(?<search>\\?[^#]*)?(?<hash>#.*)?");
  private static final List<String> LEGACY_COMPONENTS =
      List.of(
          "protocol",
          "slashes",
          "auth",
          "host",
          "port",
          "hostname",
          "hash",
          "search",
          "query",
          "pathname",
          "path",
          "href");
  private static final Set<String> SLASHED_PROTOCOLS =
      Set.of("http:", "https:", "ftp:", "file:", "ws:", "wss:");

  /**
   * The placeholder base against which a relative URL is resolved. It is stripped from the result.
   */
  private static final String PLACEHOLDER_BASE = "resolve://";

  private final NodeEnvironment env;
  private final Realm realm;
  private final JsValue prototype;

  private UrlModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
    prototype = realm.getValues().createObject();
  }

  public static JsValue createExports(NodeEnvironment env) {
    return new UrlModule(env).buildExports();
  }

  private JsValue buildExports() {
    JsValue module =
        realm
            .getValues()
            .createObject()
            .set(
                "Url",
                realm.getValues().createConstructor("Url", prototype, call -> createEmptyUrl()))
            .set("URL", realm.getIntrinsic("URL"))
            .set("URLSearchParams", realm.getIntrinsic("URLSearchParams"))
            .defineMethod(
                "url.parse",
                call ->
                    parseLegacyUrl(
                        env.getErrorFactory().validateString(call.getArgument(0), "url"),
                        call.getArgument(1).isTruthy()))
            .defineMethod(
                "url.format",
                call ->
                    call.getArgument(0).isString()
                            || UrlApi.getUrlRecord(call.getArgument(0)) != null
                        ? call.getArgument(0).asString()
                        : formatLegacyUrl(call.getArgument(0)))
            .defineMethod(
                "url.resolve",
                call -> resolveUrl(call.getArgument(0).asString(), call.getArgument(1).asString()))
            .defineMethod("url.fileURLToPath", call -> convertFileUrlToPath(call.getArgument(0)))
            .defineMethod(
                "url.pathToFileURL",
                call ->
                    convertPathToFileUrl(
                        env.getErrorFactory().validateString(call.getArgument(0), "path")));
    return module;
  }

  private JsValue createEmptyUrl() {
    JsValue url = realm.getValues().createObject(prototype);
    LEGACY_COMPONENTS.forEach(component -> url.set(component, realm.getValues().getNull()));
    return url;
  }

  private JsValue parseLegacyUrl(String urlString, boolean parseQueryString) {
    Matcher matcher = LEGACY_URL_PATTERN.matcher(urlString.strip().replace(" ", "%20"));
    JsValue url = createEmptyUrl();
    if (matcher.matches()) {
      matcher.namedGroups().keySet().stream()
          .filter(component -> matcher.group(component) != null)
          .forEach(
              component ->
                  url.set(
                      component,
                      component.matches("protocol|host.*")
                          ? matcher.group(component).toLowerCase(Locale.ROOT)
                          : matcher.group(component)));
    }
    if (url.get("slashes").isTruthy()) {
      url.set("slashes", true)
          .set(
              "pathname",
              url.get("pathname").isTruthy()
                      || !SLASHED_PROTOCOLS.contains(getComponent(url, "protocol"))
                  ? url.get("pathname")
                  : "/");
    }
    String search = getComponent(url, "search");
    String query = search.replaceFirst("\\?", "");
    String path = getComponent(url, "pathname") + search;
    return url.set(
            "query",
            parseQueryString
                ? QueryStringModule.parseQuery(realm, query, "&", "=")
                : search.isEmpty() ? realm.getValues().getNull() : query)
        .set("path", path.isEmpty() ? realm.getValues().getNull() : path)
        .set("href", formatLegacyUrl(url));
  }

  private static String formatLegacyUrl(JsValue url) {
    String protocol = getComponent(url, "protocol").replaceFirst("(?<=[^:])$", ":");
    String host =
        url.get("host").isTruthy()
            ? getComponent(url, "host")
            : getComponent(url, "hostname") + ensurePrefix(":", getComponent(url, "port"));
    String auth =
        host.isEmpty() || !url.get("auth").isTruthy() ? "" : getComponent(url, "auth") + "@";
    boolean hasSlashes =
        url.get("slashes").isTruthy()
            || (SLASHED_PROTOCOLS.contains(protocol)
                && (!host.isEmpty() || protocol.equals("file:")));
    String search =
        url.get("search").isTruthy()
            ? getComponent(url, "search")
            : QueryStringModule.stringifyQuery(url.get("query"), "&", "=");
    return protocol
        + (hasSlashes ? "//" : "")
        + auth
        + host
        + ensurePrefix(hasSlashes ? "/" : "", getComponent(url, "pathname"))
        + ensurePrefix("?", search)
        + ensurePrefix("#", getComponent(url, "hash"));
  }

  private static String getComponent(JsValue url, String name) {
    return url.get(name).isTruthy() ? url.get(name).asString() : "";
  }

  private static String ensurePrefix(String prefix, String component) {
    return component.isEmpty() || component.startsWith(prefix) ? component : prefix + component;
  }

  private static String resolveUrl(String baseUrl, String targetUrl) {
    String resolvedUrl =
        UrlRecord.parse(baseUrl, UrlRecord.parse(PLACEHOLDER_BASE + "/", null).orElseThrow())
            .flatMap(base -> UrlRecord.parse(targetUrl, base))
            .map(UrlRecord::getHref)
            .orElse(targetUrl);
    return resolvedUrl.replaceFirst(
        "^" + PLACEHOLDER_BASE + (baseUrl.startsWith("/") || targetUrl.startsWith("/") ? "" : "/"),
        "");
  }

  private String convertFileUrlToPath(JsValue fileUrl) {
    UrlRecord url =
        requireNonNull(UrlApi.getUrlRecord(realm.getIntrinsic("URL").newInstance(fileUrl)));
    if (!url.getProtocol().equals("file:")) {
      throw env.getErrorFactory()
          .createException("TypeError", "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
    }
    return PercentEncodeSet.percentDecode(url.getPathname());
  }

  private JsValue convertPathToFileUrl(String path) {
    String absolutePath =
        ModulePaths.resolvePath(ProcessSharedState.CWD, path) + (path.matches(".+/") ? "/" : "");
    return realm
        .getIntrinsic("URL")
        .newInstance(
            "file://" + PercentEncodeSet.PATH.percentEncode(absolutePath.replace("%", "%25")));
  }
}
