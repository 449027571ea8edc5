package dev.loopscope.host.fetch;

import static java.util.stream.Collectors.joining;

import dev.loopscope.host.binding.ResourceLoader;
import dev.loopscope.host.url.UrlRecord;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * Generates response bodies for URLs that match no directive, in the formats that tutorials expect.
 */
final class DefaultResponseBodies {
  private static final int LIST_LENGTH = 3;
  private static final Properties TEMPLATES =
      ResourceLoader.loadProperties(DefaultResponseBodies.class, "response-templates.properties");

  private DefaultResponseBodies() {}

  /**
   * Generates the body for {@code url}: one user for {@code /users/7}, and a list of users for
   * {@code /users}.
   */
  static String generateForUrl(UrlRecord url) {
    String path = url.getPathname().toLowerCase(Locale.ROOT);
    String templateForExtension =
        TEMPLATES.getProperty("file." + path.substring(path.lastIndexOf('.') + 1));
    if (templateForExtension != null) {
      return templateForExtension;
    }
    List<String> segments =
        List.of(path.replaceFirst("\\.json$", "").replaceFirst("/+$", "").split("/", -1));
    String lastSegment = segments.getLast();
    String template =
        segments.reversed().stream()
            .map(segment -> TEMPLATES.getProperty(segment.replaceFirst("s$", "")))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(TEMPLATES.getProperty("item"));
    if (lastSegment.matches(".*[^su]s")) {
      return IntStream.rangeClosed(1, LIST_LENGTH)
          .mapToObj(id -> template.replace("#", "" + id))
          .collect(joining(",", "[", "]"));
    }
    return template.replace("#", lastSegment.matches("[1-9]\\d{0,8}") ? lastSegment : "1");
  }

  /**
   * Returns the JSON object {@code requestBody} with an {@code id} added, as a REST server responds
   * to a write.
   */
  static String echoWithId(String requestBody) {
    String json = requestBody.strip();
    if (!json.matches("(?s)\\{\\s*\".*}")) {
      return "{\"id\":101}";
    }
    return json.contains("\"id\"") ? json : json.substring(0, json.length() - 1) + ",\"id\":101}";
  }
}
