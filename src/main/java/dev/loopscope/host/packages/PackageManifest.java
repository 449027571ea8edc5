package dev.loopscope.host.packages;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code package.json} in {@code directory}, with the subpath maps of
 * https://nodejs.org/docs/latest-v22.x/api/packages.html
 */
record PackageManifest(String directory, JsonNode fields) {
  static final ObjectMapper JSON_MAPPER = new ObjectMapper();

  private static final Set<String> INVALID_TARGET_SEGMENTS = Set.of(".", "..", "node_modules");

  static PackageManifest parse(String directory, String json) {
    try {
      return new PackageManifest(directory, JSON_MAPPER.readValue(json, JsonNode.class));
    } catch (JsonProcessingException e) {
      String path = ModulePaths.resolvePath(directory, "package.json");
      throw ResolutionException.ofFile(
          "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config " + path + ".", path);
    }
  }

  String getPath() {
    return ModulePaths.resolvePath(directory, "package.json");
  }

  /** Returns the value of the field {@code name}, or null if it is not a string. */
  @Nullable String findString(String name) {
    return fields.path(name).textValue();
  }

  boolean hasExports() {
    return fields.hasNonNull("exports");
  }

  /** Returns the target of {@code subpath}, such as {@code .} or {@code ./a}, or null. */
  @Nullable String findExport(String subpath, Set<String> conditions) {
    JsonNode exports = fields.path("exports");
    boolean isSubpathMap =
        exports.isObject() && exports.propertyStream().anyMatch(e -> e.getKey().startsWith("."));
    String target =
        isSubpathMap
            ? findTarget(exports, subpath, conditions)
            : subpath.equals(".") ? selectTarget(exports, conditions).textValue() : null;
    return target == null ? null : validateTarget(target, "exports", subpath);
  }

  /** Returns the target of a {@code #specifier}, which may be a bare specifier, or null. */
  @Nullable String findImport(String specifier, Set<String> conditions) {
    String target = findTarget(fields.path("imports"), specifier, conditions);
    return target == null || !(target.startsWith(".") || target.startsWith("/"))
        ? target
        : validateTarget(target, "imports", specifier);
  }

  private String validateTarget(String target, String fieldName, String key) {
    if (!target.startsWith("./")
        || Arrays.stream(target.split("/")).skip(1).anyMatch(INVALID_TARGET_SEGMENTS::contains)) {
      throw ResolutionException.of(
          "ERR_INVALID_PACKAGE_TARGET",
          "Invalid \"%s\" target \"%s\" defined for '%s' in the package config %s"
              .formatted(fieldName, target, key, getPath()));
    }
    return target;
  }

  private static @Nullable String findTarget(JsonNode map, String key, Set<String> conditions) {
    if (map.has(key) && !key.contains("*")) {
      return selectTarget(map.get(key), conditions).textValue();
    }
    String pattern =
        map.propertyStream()
            .map(Map.Entry::getKey)
            .filter(candidate -> matchesPattern(candidate, key))
            .max(
                Comparator.<String>comparingInt(candidate -> candidate.indexOf('*'))
                    .thenComparingInt(String::length))
            .orElse(null);
    String target = pattern == null ? null : selectTarget(map.get(pattern), conditions).textValue();
    if (pattern == null || target == null) {
      return null;
    }
    int starIndex = pattern.indexOf('*');
    int suffixLength = pattern.length() - starIndex - 1;
    return target.replace("*", key.substring(starIndex, key.length() - suffixLength));
  }

  private static boolean matchesPattern(String pattern, String key) {
    int starIndex = pattern.indexOf('*');
    return starIndex >= 0
        && starIndex == pattern.lastIndexOf('*')
        && key.length() >= pattern.length()
        && key.startsWith(pattern.substring(0, starIndex))
        && key.endsWith(pattern.substring(starIndex + 1));
  }

  /** Returns a string, a null node for an excluded subpath, or a missing node for no match. */
  private static JsonNode selectTarget(JsonNode target, Set<String> conditions) {
    if (!target.isContainerNode()) {
      return target;
    }
    var candidates =
        target.isArray()
            ? target.valueStream().filter(element -> !element.isNull())
            : target
                .propertyStream()
                .filter(
                    entry ->
                        entry.getKey().equals("default") || conditions.contains(entry.getKey()))
                .map(Map.Entry::getValue);
    return candidates
        .map(candidate -> selectTarget(candidate, conditions))
        .filter(selected -> !selected.isMissingNode())
        .findFirst()
        .orElseGet(JSON_MAPPER::missingNode);
  }
}
