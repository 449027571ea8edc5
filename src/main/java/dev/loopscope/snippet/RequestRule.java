package dev.loopscope.snippet;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An HTTP request to the snippet's server: the argument of a {@code request} directive, as in
 * {@code POST /users at 100ms {"id": 1}}.
 *
 * @param target a path, or an {@code http:} URL of a loopback host
 * @param timeMillis the virtual time at which the client connects
 */
public record RequestRule(String method, String target, int timeMillis, String body) {
  public static final List<String> METHODS =
      List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");

  public static final String EXAMPLE = "request GET /users at 100ms";
  public static final int DEFAULT_TIME_MILLIS = 100;

  private static final int MAX_PORT = 65_535;

  private static final Pattern TARGET_PATTERN =
      Pattern.compile(
          "(?i)/\\S*|http://(?:localhost|127\\.0\\.0\\.1|\\[::1])(?::(\\d{1,5}))?(?:[/?]\\S*)?");

  private static final Pattern RULE_PATTERN =
      Pattern.compile(
          "(?i)("
              + String.join("|", METHODS)
              + ")\\s+(\\S+)(?:\\s+at\\s+(\\d{1,6}(?:\\.\\d+)?) ?(m?s))?(?:\\s+(?!\\s|at\\b)(.*))?");

  public static Optional<RequestRule> parse(String argument) {
    Matcher matcher = RULE_PATTERN.matcher(argument.strip());
    if (!matcher.matches() || !isValidTarget(matcher.group(2))) {
      return Optional.empty();
    }
    return Optional.of(
        new RequestRule(
            matcher.group(1).toUpperCase(Locale.ROOT),
            matcher.group(2),
            matcher.group(3) == null
                ? DEFAULT_TIME_MILLIS
                : FetchRule.parseMillis(matcher.group(3), matcher.group(4)),
            DirectiveBody.decodeBody(requireNonNullElse(matcher.group(5), ""))));
  }

  public static boolean isValidTarget(String target) {
    Matcher matcher = TARGET_PATTERN.matcher(target);
    return matcher.matches()
        && !target.contains("*/")
        && !target.contains("-->")
        && (matcher.group(1) == null || Integer.parseInt(matcher.group(1)) <= MAX_PORT);
  }

  /** Returns this rule as a directive, with its name. */
  public String formatDirective() {
    return "request %s %s at %sms %s"
        .formatted(method, target, timeMillis, DirectiveBody.encodeBody(body))
        .strip();
  }
}
