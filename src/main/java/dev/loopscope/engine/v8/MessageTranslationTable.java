package dev.loopscope.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table from GraalJS's messages to V8's, read from a resource. Each entry is a line with a
 * regular expression and an indented line with a template. In a template, {@code «1»} is a group of
 * the match, and the caller supplies any other {@code «name»}.
 */
final class MessageTranslationTable {
  private static final Pattern PLACEHOLDER_PATTERN = Pattern.compile("«([^»]+)»");

  private record Entry(Pattern pattern, String template) {}

  private final List<Entry> entries = new ArrayList<>();

  MessageTranslationTable(String resourceName) {
    try (InputStream input =
        requireNonNull(MessageTranslationTable.class.getResourceAsStream(resourceName))) {
      Iterator<String> lines =
          new String(input.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("# "))
              .iterator();
      while (lines.hasNext()) {
        entries.add(new Entry(Pattern.compile(lines.next(), Pattern.DOTALL), lines.next().strip()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the expanded template of the first entry that matches {@code message} and whose
   * placeholders all resolve.
   */
  Optional<String> translateMessage(
      String message, BiFunction<String, MatchResult, Optional<String>> placeholderResolver) {
    for (Entry entry : entries) {
      Matcher matcher = entry.pattern().matcher(message);
      Optional<String> translation =
          matcher.matches()
              ? expandTemplate(entry.template(), matcher, placeholderResolver)
              : Optional.empty();
      if (translation.isPresent()) {
        return translation;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> expandTemplate(
      String template,
      MatchResult match,
      BiFunction<String, MatchResult, Optional<String>> placeholderResolver) {
    StringBuilder output = new StringBuilder();
    Matcher placeholderMatcher = PLACEHOLDER_PATTERN.matcher(template);
    while (placeholderMatcher.find()) {
      String name = placeholderMatcher.group(1);
      Optional<String> value =
          Character.isDigit(name.charAt(0))
              ? Optional.ofNullable(match.group(Integer.parseInt(name)))
              : placeholderResolver.apply(name, match);
      if (value.isEmpty()) {
        return value;
      }
      placeholderMatcher.appendReplacement(output, Matcher.quoteReplacement(value.get()));
    }
    return Optional.of(placeholderMatcher.appendTail(output).toString());
  }
}
