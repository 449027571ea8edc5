package dev.loopscope.host.packages;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The merged import maps of a page: https://html.spec.whatwg.org/#import-maps */
public final class ImportMap {
  /** The specifier maps by URL prefix, most specific first. The top-level map has the empty one. */
  private final Map<String, Map<String, String>> mapsByScope =
      new TreeMap<>(Comparator.reverseOrder());

  /**
   * Merges the import map {@code json}; an existing rule wins. {@code urlResolver} makes a URL
   * absolute. Returns false if {@code json} is not a JSON object.
   */
  public boolean mergeRules(String json, UnaryOperator<String> urlResolver) {
    JsonNode root;
    try {
      root = PackageManifest.JSON_MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      return false;
    }
    mergeScope("", root.path("imports"), urlResolver);
    root.path("scopes")
        .forEachEntry((scope, rules) -> mergeScope(urlResolver.apply(scope), rules, urlResolver));
    return root.isObject();
  }

  private void mergeScope(String scope, JsonNode rules, UnaryOperator<String> urlResolver) {
    Map<String, String> map = mapsByScope.computeIfAbsent(scope, unused -> new HashMap<>());
    rules.forEachEntry(
        (key, address) -> {
          if (address.isTextual()) {
            map.putIfAbsent(
                ModulePaths.isPathSpecifier(key) ? urlResolver.apply(key) : key,
                urlResolver.apply(address.textValue()));
          }
        });
  }

  /** Returns the URL for {@code specifier}, a bare name or an absolute URL, if a rule matches. */
  public Optional<String> findUrl(String specifier, String referrerUrl) {
    return mapsByScope.entrySet().stream()
        .filter(scope -> scope.getKey().isEmpty() || matchesKey(scope.getKey(), referrerUrl))
        .flatMap(
            scope ->
                scope.getValue().entrySet().stream()
                    .filter(rule -> matchesKey(rule.getKey(), specifier))
                    .max(Map.Entry.comparingByKey())
                    .stream())
        .findFirst()
        .map(rule -> rule.getValue() + specifier.substring(rule.getKey().length()));
  }

  private static boolean matchesKey(String key, String value) {
    return key.endsWith("/") ? value.startsWith(key) : value.equals(key);
  }
}
