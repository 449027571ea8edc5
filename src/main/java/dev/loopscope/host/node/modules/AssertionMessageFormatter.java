package dev.loopscope.host.node.modules;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ValueInspector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats the messages of failed assertions as Node 22 does. */
final class AssertionMessageFormatter {
  private static final InspectOptions FULL_INSPECT_OPTIONS =
      InspectOptions.DEFAULT
          .withDepth(1000)
          .withLayout(80, 0)
          .withMaxArrayLength(Integer.MAX_VALUE)
          .withFlag(InspectOptions.Flag.SORTED, true)
          .withFlag(InspectOptions.Flag.GETTERS, true);
  private static final String DIFF_LEGEND = "\n+ actual - expected";
  private static final int MAX_INLINE_LENGTH = 12;
  private static final int MAX_LINE_LENGTH = 80;
  private static final int CONTEXT_LINE_COUNT = 5;

  private AssertionMessageFormatter() {}

  /**
   * Returns the message for a failed {@code operator}. A non-empty {@code customMessage} replaces
   * everything except the diff.
   */
  static String formatComparison(
      String operator, JsValue actual, JsValue expected, String customMessage) {
    if (operator.equals("strictEqual") || operator.equals("deepStrictEqual")) {
      return formatDiff(operator.equals("deepStrictEqual"), actual, expected, customMessage);
    }
    String actualText = inspectFully(actual);
    String expectedText = inspectFully(expected);
    return !customMessage.isEmpty()
        ? customMessage
        : switch (operator) {
          case "notStrictEqual" ->
              formatNotEqual(
                  actual.isObject()
                      ? "Expected \"actual\" not to be reference-equal to \"expected\":"
                      : "Expected \"actual\" to be strictly unequal to:",
                  actualText);
          case "notDeepStrictEqual" ->
              formatNotEqual("Expected \"actual\" not to be strictly deep-equal to:", actualText);
          case "deepEqual" ->
              "Expected values to be loosely deep-equal:\n\n"
                  + actualText
                  + "\n\nshould loosely deep-equal\n\n"
                  + expectedText;
          case "notDeepEqual" ->
              actualText.equals(expectedText)
                  ? "Expected \"actual\" not to be loosely deep-equal to:\n\n" + actualText
                  : "Expected values not to be loosely deep-equal:\n\n"
                      + actualText
                      + "\n\nshould not loosely deep-equal\n\n"
                      + expectedText;
          default -> actualText + " " + operator + " " + expectedText;
        };
  }

  static String formatMatchFailure(boolean expectsMatch, JsValue pattern, JsValue text) {
    return "The input "
        + (expectsMatch ? "did not" : "was expected to not")
        + " match the regular expression "
        + inspectValue(pattern)
        + ". Input:\n\n"
        + inspectValue(text)
        + "\n";
  }

  static String inspectValue(JsValue value) {
    return ValueInspector.inspectValue(value.getRaw(), InspectOptions.DEFAULT);
  }

  private static String inspectFully(JsValue value) {
    return ValueInspector.inspectValue(value.getRaw(), FULL_INSPECT_OPTIONS);
  }

  private static String formatNotEqual(String heading, String valueText) {
    return valueText.contains("\n")
        ? heading + "\n\n" + valueText + "\n"
        : heading + (valueText.length() > 5 ? "\n\n" : " ") + valueText;
  }

  private static String formatDiff(
      boolean deep, JsValue actual, JsValue expected, String customMessage) {
    String actualText = inspectFully(actual);
    String expectedText = inspectFully(expected);
    boolean bothObjects = actual.isObject() && expected.isObject();
    String heading =
        deep
            ? "Expected values to be strictly deep-equal:"
            : bothObjects
                ? "Expected \"actual\" to be reference-equal to \"expected\":"
                : "Expected values to be strictly equal:";
    String body;
    if ((!bothObjects || actual.isFunction()) && !(actualText + expectedText).contains("\n")) {
      body =
          formatSingleLineDiff(
              actualText,
              expectedText,
              (actual.isString() ? 2 : 0) + (expected.isString() ? 2 : 0));
    } else if (actualText.equals(expectedText)) {
      heading = "Values have same structure but are not reference-equal:";
      body = "\n\n" + actualText;
    } else {
      body = formatMultilineDiff(actualText.lines().toList(), expectedText.lines().toList());
    }
    return (customMessage.isEmpty() ? heading : customMessage) + body + "\n";
  }

  private static String formatSingleLineDiff(
      String actualText, String expectedText, int quoteCount) {
    int totalLength = actualText.length() + expectedText.length();
    boolean bothZero = actualText.matches("-?0") && expectedText.matches("-?0");
    if (totalLength - quoteCount <= MAX_INLINE_LENGTH && !bothZero) {
      return "\n\n" + actualText + " !== " + expectedText;
    }
    int mismatchIndex = Arrays.mismatch(actualText.toCharArray(), expectedText.toCharArray());
    boolean includesCaret =
        totalLength <= MAX_LINE_LENGTH && mismatchIndex >= 3 && mismatchIndex < actualText.length();
    return DIFF_LEGEND
        + "\n\n+ "
        + actualText
        + "\n- "
        + expectedText
        + (includesCaret ? "\n" + " ".repeat(mismatchIndex + 2) + "^" : "");
  }

  private static String formatMultilineDiff(List<String> actualLines, List<String> expectedLines) {
    List<String> lines = new ArrayList<>();
    List<AbstractDelta<String>> deltas =
        DiffUtils.diff(stripTrailingCommas(actualLines), stripTrailingCommas(expectedLines), true)
            .getDeltas();
    for (AbstractDelta<String> delta : deltas) {
      List<String> actualDeltaLines =
          actualLines.subList(delta.getSource().getPosition(), delta.getSource().last() + 1);
      List<String> expectedDeltaLines =
          expectedLines.subList(delta.getTarget().getPosition(), delta.getTarget().last() + 1);
      if (delta.getType() == DeltaType.EQUAL) {
        lines.addAll(
            formatUnchangedLines(
                actualDeltaLines, expectedDeltaLines, delta.equals(deltas.getLast())));
      } else {
        actualDeltaLines.forEach(line -> lines.add("+ " + line));
        expectedDeltaLines.forEach(line -> lines.add("- " + line));
      }
    }
    return DIFF_LEGEND
        + (lines.contains("...") ? "\n... Skipped lines" : "")
        + "\n\n"
        + String.join("\n", lines);
  }

  private static List<String> stripTrailingCommas(List<String> lines) {
    return lines.stream().map(line -> line.replaceFirst(",$", "")).toList();
  }

  /**
   * Formats a range of unchanged lines. A long range is truncated to its first lines plus, unless
   * {@code isLastDelta}, its last line.
   */
  private static List<String> formatUnchangedLines(
      List<String> actualDeltaLines, List<String> expectedDeltaLines, boolean isLastDelta) {
    List<String> lines =
        IntStream.range(0, actualDeltaLines.size())
            .mapToObj(
                index ->
                    "  "
                        + (actualDeltaLines.get(index).endsWith(",")
                                ? actualDeltaLines
                                : expectedDeltaLines)
                            .get(index))
            .toList();
    if (lines.size() <= (isLastDelta ? CONTEXT_LINE_COUNT : CONTEXT_LINE_COUNT + 2)) {
      return lines;
    }
    return Stream.concat(
            lines.stream().limit(CONTEXT_LINE_COUNT),
            isLastDelta ? Stream.empty() : Stream.of("...", lines.getLast()))
        .toList();
  }
}
