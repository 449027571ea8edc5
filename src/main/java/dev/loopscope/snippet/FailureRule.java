package dev.loopscope.snippet;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The argument of a {@code fail} directive, as in {@code first 2} or {@code first 2 /api/user with
 * 503}.
 *
 * @param requestCount the number of requests that fail before the usual response is sent
 * @param url the URL whose requests count, or {@link #ANY_URL}
 * @param status an HTTP error status, or {@link FetchRule#NETWORK_ERROR_STATUS}
 */
public record FailureRule(int requestCount, String url, int status) {
  public static final String DIRECTIVE_NAME = "fail";
  public static final String EXAMPLE = "fail first 2 /api/user with 503";
  public static final String ANY_URL = "";

  private static final Pattern RULE_PATTERN =
      Pattern.compile(
          "(?i)(?:first\\s+)?(\\d{1,4})(?:\\s+requests?)?(?:\\s+(?!with(?:\\s|$))(\\S*[/.]\\S*|[a-z]\\S*))??"
              + "(?:\\s+with\\s+([45]\\d\\d))?");

  public static Optional<FailureRule> parse(String argument) {
    Matcher matcher = RULE_PATTERN.matcher(argument.strip());
    if (!matcher.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new FailureRule(
            Integer.parseInt(matcher.group(1)),
            requireNonNullElse(matcher.group(2), ANY_URL),
            matcher.group(3) == null
                ? FetchRule.NETWORK_ERROR_STATUS
                : Integer.parseInt(matcher.group(3))));
  }

  /**
   * Returns the first rule of {@code source} for {@code url}, or else one that fails no request.
   */
  public static FailureRule findInSource(String source, String url) {
    return Directive.parseAll(source).stream()
        .flatMap(directive -> parseForUrl(directive, url).stream())
        .findFirst()
        .orElse(new FailureRule(0, url, FetchRule.NETWORK_ERROR_STATUS));
  }

  private static Optional<FailureRule> parseForUrl(Directive directive, String url) {
    return directive.name().equals(DIRECTIVE_NAME)
        ? parse(directive.argument()).filter(rule -> rule.url.equals(url))
        : Optional.empty();
  }

  public FailureRule withRequestCount(int newRequestCount) {
    return new FailureRule(newRequestCount, url, status);
  }

  /**
   * Returns {@code source} with this rule replacing those for {@code url}. A {@code requestCount}
   * of 0 only removes them.
   */
  public String applyTo(String source) {
    String withoutRule =
        Directive.removeMatching(source, directive -> parseForUrl(directive, url).isPresent());
    String directive =
        "%s first %s %s".formatted(DIRECTIVE_NAME, requestCount, url).strip()
            + (status == FetchRule.NETWORK_ERROR_STATUS ? "" : " with " + status);
    return requestCount == 0 ? withoutRule : Directive.appendTo(withoutRule, directive);
  }
}
