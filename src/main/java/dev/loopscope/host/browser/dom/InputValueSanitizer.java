package dev.loopscope.host.browser.dom;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** https://html.spec.whatwg.org/#value-sanitization-algorithm */
final class InputValueSanitizer {
  private static final Pattern NUMBER_PATTERN =
      Pattern.compile("-?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,3})?");
  private static final BigDecimal DEFAULT_RANGE_MAXIMUM = BigDecimal.valueOf(100);

  private InputValueSanitizer() {}

  /**
   * Returns {@code value} as the type of {@code input} allows it, which is empty if it is invalid.
   */
  static String sanitizeValue(DomElement input, String value) {
    return switch (FormControlState.getType(input)) {
      case "number" -> parseNumber(value).isPresent() ? value : "";
      case "range" -> clampToRange(input, value).stripTrailingZeros().toPlainString();
      case "color" -> value.matches("#\\p{XDigit}{6}") ? value.toLowerCase(Locale.ROOT) : "#000000";
      case "date" -> keepIfParsable(value, LocalDate::parse);
      case "month" -> keepIfParsable(value, YearMonth::parse);
      case "week" -> value.matches("\\d{4}-W(?:0[1-9]|[1-4]\\d|5[0-3])") ? value : "";
      case "time" -> keepIfParsable(value, LocalTime::parse);
      case "datetime-local" -> keepIfParsable(value.replace(' ', 'T'), LocalDateTime::parse);
      case "email", "url" -> value.replaceAll("[\\r\\n]", "").trim();
      default -> value.replaceAll("[\\r\\n]", "");
    };
  }

  static Optional<BigDecimal> parseNumber(String text) {
    return NUMBER_PATTERN.matcher(text).matches() && Double.isFinite(Double.parseDouble(text))
        ? Optional.of(new BigDecimal(text))
        : Optional.empty();
  }

  /**
   * Returns the allowed step of a number or range {@code input}, or empty for {@code step="any"}.
   */
  static Optional<BigDecimal> findStep(DomElement input) {
    return input.attr("step").equalsIgnoreCase("any")
        ? Optional.empty()
        : Optional.of(
            parseNumber(input.attr("step"))
                .filter(step -> step.signum() > 0)
                .orElse(BigDecimal.ONE));
  }

  static BigDecimal getStepBase(DomElement input) {
    return parseNumber(input.attr("min"))
        .or(() -> parseNumber(input.attr("value")))
        .orElse(BigDecimal.ZERO);
  }

  private static BigDecimal clampToRange(DomElement input, String value) {
    BigDecimal minimum = parseNumber(input.attr("min")).orElse(BigDecimal.ZERO);
    BigDecimal maximum = parseNumber(input.attr("max")).orElse(DEFAULT_RANGE_MAXIMUM).max(minimum);
    BigDecimal clamped =
        parseNumber(value)
            .orElse(minimum.add(maximum).divide(BigDecimal.TWO))
            .max(minimum)
            .min(maximum);
    BigDecimal base = getStepBase(input);
    return findStep(input)
        .map(
            step -> {
              BigDecimal rounded =
                  base.add(
                      clamped.subtract(base).divide(step, 0, RoundingMode.HALF_UP).multiply(step));
              return rounded.compareTo(maximum) > 0 ? rounded.subtract(step) : rounded;
            })
        .orElse(clamped);
  }

  private static String keepIfParsable(String value, Consumer<String> parser) {
    try {
      parser.accept(value);
      return value;
    } catch (DateTimeParseException e) {
      return "";
    }
  }
}
