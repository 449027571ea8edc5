package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.Null;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Formats primitives and property keys as JavaScript literals. */
final class PrimitiveFormatter {
  private static final Pattern IDENTIFIER_KEY = Pattern.compile("[a-zA-Z_][a-zA-Z_0-9]*");
  private static final Pattern AFTER_NEWLINE = Pattern.compile("(?<=\n)");
  private static final int MIN_SPLIT_LENGTH = 16;

  private PrimitiveFormatter() {}

  static String formatPrimitive(Object value, InspectOptions options, int indentation) {
    boolean usesSeparators = options.hasFlag(InspectOptions.Flag.NUMERIC_SEPARATOR);
    return switch (value) {
      case TruffleString text -> formatString(text, options, indentation);
      case BigInt bigInt ->
          AnsiStyle.NUMBER.applyStyle(
              (usesSeparators ? insertNumericSeparators(bigInt.toString()) : bigInt.toString())
                  + "n",
              options);
      case Number number ->
          AnsiStyle.NUMBER.applyStyle(
              usesSeparators ? insertNumericSeparators(formatNumber(number)) : formatNumber(number),
              options);
      case Boolean booleanValue -> AnsiStyle.NUMBER.applyStyle(booleanValue.toString(), options);
      case Symbol symbol -> AnsiStyle.STRING.applyStyle(symbol.toString(), options);
      default ->
          value == Null.instance
              ? AnsiStyle.NULL.applyStyle("null", options)
              : AnsiStyle.UNDEFINED.applyStyle("undefined", options);
    };
  }

  static String formatNumber(Number number) {
    double value = number.doubleValue();
    return JSRuntime.isNegativeZero(value)
        ? "-0"
        : JSRuntime.doubleToString(value).toJavaStringUncached();
  }

  private static String insertNumericSeparators(String digits) {
    if (digits.contains("e")) {
      return digits;
    }
    int decimalPointIndex = digits.contains(".") ? digits.indexOf('.') : digits.length();
    return digits.substring(0, decimalPointIndex).replaceAll("(?<=\\d)(?=(\\d{3})+$)", "_")
        + digits.substring(decimalPointIndex).replaceAll("(\\d{3})(?=\\d)", "$1_");
  }

  private static String formatString(
      TruffleString fullText, InspectOptions options, int indentation) {
    String text = getPrefix(fullText, options.maxStringLength());
    int omittedCount = Strings.length(fullText) - text.length();
    String trailer = omittedCount > 0 ? "... " + formatCount(omittedCount, "more character") : "";
    boolean shouldSplit =
        options.compact() != InspectOptions.COMPACT_TRUE
            && text.length() > Math.max(MIN_SPLIT_LENGTH, options.breakLength() - indentation - 4);
    if (!shouldSplit) {
      return AnsiStyle.STRING.applyStyle(quoteString(text), options) + trailer;
    }
    return AFTER_NEWLINE
        .splitAsStream(text)
        .map(line -> AnsiStyle.STRING.applyStyle(quoteString(line), options))
        .collect(Collectors.joining(" +\n" + " ".repeat(indentation + 2), "", trailer));
  }

  /**
   * Returns the first {@code maxLength} characters of {@code text} without copying the remainder.
   */
  static String getPrefix(TruffleString text, int maxLength) {
    return (Strings.length(text) <= maxLength
            ? text
            : Strings.lazySubstring(text, 0, Math.max(0, maxLength)))
        .toJavaStringUncached();
  }

  static String formatCount(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String quoteString(String text) {
    char quote = '\'';
    if (text.contains("'") && !text.contains("\"")) {
      quote = '"';
    } else if (text.contains("'") && !text.contains("`") && !text.contains("${")) {
      quote = '`';
    }
    return quote + escapeString(text, quote) + quote;
  }

  static String escapeString(String text, char quote) {
    StringBuilder output = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); ) {
      int codePoint = text.codePointAt(index);
      index += Character.charCount(codePoint);
      int escapeIndex = "\b\t\n\f\r\\".indexOf(codePoint);
      if (escapeIndex >= 0) {
        output.append('\\').append("btnfr\\".charAt(escapeIndex));
      } else if (codePoint == quote) {
        output.append('\\').append(quote);
      } else if (Character.isISOControl(codePoint)) {
        output.append("\\x%02X".formatted(codePoint));
      } else if (Character.getType(codePoint) == Character.SURROGATE) {
        output.append("\\u").append(Integer.toHexString(codePoint));
      } else {
        output.appendCodePoint(codePoint);
      }
    }
    return output.toString();
  }

  static String formatKey(Object key, boolean enumerable, InspectOptions options) {
    String text = key.toString();
    if (key instanceof Symbol) {
      return "[" + AnsiStyle.STRING.applyStyle(escapeString(text, '\''), options) + "]";
    }
    if (text.equals("__proto__")) {
      return "['__proto__']";
    }
    if (!enumerable) {
      return "[" + escapeString(text, '\'') + "]";
    }
    return IDENTIFIER_KEY.matcher(text).matches()
        ? text
        : AnsiStyle.STRING.applyStyle(quoteString(text), options);
  }
}
