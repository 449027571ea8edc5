package dev.loopscope.snippet;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.trace.Card;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The simulated network's response for a URL: the argument of a {@code fetch} directive, as in
 * {@code /api/user 200 after 300ms {"name": "Ada"}} or {@code /api/user fail}.
 *
 * @param status an HTTP status, or {@link #NETWORK_ERROR_STATUS}
 */
public record FetchRule(String url, int status, int delayMillis, String body) {
  /** The {@code status} of a request that fails without a response. */
  public static final int NETWORK_ERROR_STATUS = 0;

  public static final String EXAMPLE = "fetch /api/user 200 after 300ms {\"name\": \"Ada\"}";

  private static final int DEFAULT_DELAY_MILLIS = 10;

  private static final Pattern RULE_PATTERN =
      Pattern.compile(
          "(?i)(\\S+)\\s+(?:([2-5]\\d\\d)|fails?)(?:\\s+after\\s+(\\d{1,6}(?:\\.\\d+)?)"
              + " ?(m?s))?(?:\\s+(?!\\s|after\\s+\\d)(.*))?");

  public static Optional<FetchRule> parse(String argument) {
    Matcher matcher = RULE_PATTERN.matcher(argument.strip());
    if (!matcher.matches()) {
      return Optional.empty();
    }
    int status =
        matcher.group(2) == null ? NETWORK_ERROR_STATUS : Integer.parseInt(matcher.group(2));
    int delayMillis =
        matcher.group(3) == null
            ? DEFAULT_DELAY_MILLIS
            : parseMillis(matcher.group(3), matcher.group(4));
    String body = requireNonNullElse(matcher.group(5), "");
    return Optional.of(
        new FetchRule(matcher.group(1), status, delayMillis, DirectiveBody.decodeBody(body)));
  }

  /**
   * Returns the rule that produces the response of {@code card}, or empty if it is not a request
   * card.
   */
  public static Optional<FetchRule> of(Card card) {
    return parse(card.fetchDirective());
  }

  /** Returns {@code source} with this rule replacing any existing rule for {@code url}. */
  public String applyTo(String source) {
    String withoutRule =
        Directive.removeMatching(
            source,
            directive ->
                directive.name().equals("fetch")
                    && parse(directive.argument())
                        .filter(rule -> rule.url.equals(url))
                        .isPresent());
    return Directive.appendTo(withoutRule, "fetch " + formatArgument());
  }

  /** Returns this rule as the argument of a {@code fetch} directive. */
  public String formatArgument() {
    return "%s %s after %sms %s"
        .formatted(
            url,
            status == NETWORK_ERROR_STATUS ? "fail" : "" + status,
            delayMillis,
            DirectiveBody.encodeBody(body))
        .strip();
  }

  /** Returns whether {@code argument} is a rule with an {@code after} clause. */
  public static boolean hasStatedDelay(String argument) {
    Matcher matcher = RULE_PATTERN.matcher(argument.strip());
    return matcher.matches() && matcher.group(3) != null;
  }

  /** Converts {@code amount} of {@code unit}, which is {@code ms} or {@code s}, to milliseconds. */
  static int parseMillis(String amount, String unit) {
    return (int) Math.round(Double.parseDouble(amount) * (unit.length() == 1 ? 1000 : 1));
  }
}
