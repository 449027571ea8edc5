package dev.loopscope.replay.findings;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Heuristics on the texts that a run prints or stores, which separate a result from a report of the
 * order or the time.
 */
final class ResultTexts {
  private static final Pattern WORD_PATTERN = Pattern.compile("\\p{L}+");
  private static final Pattern NUMBER_PATTERN =
      Pattern.compile("(?:(?<![\\w-])-)?\\d+(?:\\.\\d+)?");
  private static final Pattern TIME_PATTERN =
      Pattern.compile(
          "(?i)\\d[\\d.,]*+\\s*(?:(?:[mµun]?s|m?secs?|(?:milli)?seconds?)\\b|초|밀리초)"
              + "|\\d+:\\d\\d:\\d\\d(?:\\.\\d+)?|\\d{12,}");
  private static final Pattern RANDOM_ID_PATTERN =
      Pattern.compile("\\p{XDigit}{8}-[\\p{XDigit}-]{27}|\\b(?=\\w*?[a-z]\\d+[a-z])\\w{5,}+");
  private static final Pattern MISSING_VALUE_PATTERN =
      Pattern.compile("\\b(?:undefined|null|NaN)\\b");
  private static final Pattern RACE_REPORT_PATTERN =
      Pattern.compile(
          "(?i)winner|\\bw[io]ns?\\b|fast(?:er|est)|slow|time[d ]*out|too late|abort|cancel"
              + "|(?:first|last).{0,12}(?:finish|complet|arriv|respond|done|settl|resolv|load)"
              + "|(?:finish|complet|arriv|respond|done|settl|resolv|load|came).{0,12}(?:first|last|order)"
              + "|^(?:first|last)$|승자|먼저|시간 초과");
  private static final Pattern ORDER_WORD_PATTERN =
      Pattern.compile("(?i)\\b(?:first|last)\\b(?! ?name)|stale|outdated|ignor|discard|skip|마지막");
  private static final Pattern MEASUREMENT_PATTERN =
      Pattern.compile(
          "(?i)elapsed|took|duration|latency|time|\\bms\\b|\\bmax|peak|rank|position|시간");
  private static final double RELATIVE_TOLERANCE = 1e-9;

  private ResultTexts() {}

  /** Returns whether {@code text} names the outcome of a race, such as its winner or a timeout. */
  static boolean reportsRace(String text) {
    return RACE_REPORT_PATTERN.matcher(text).find();
  }

  /** Like {@link #reportsRace}, and also for any word about an order. */
  static boolean mentionsOrder(String text) {
    return reportsRace(text) || ORDER_WORD_PATTERN.matcher(text).find();
  }

  static boolean mentionsMeasurement(String text) {
    return MEASUREMENT_PATTERN.matcher(text).find();
  }

  /** An object or array does not count, since it may be printed while it is being filled. */
  static boolean hasMissingValue(String text) {
    return !text.contains("{") && !text.contains("[") && MISSING_VALUE_PATTERN.matcher(text).find();
  }

  /** Returns whether the texts have different words, and are not permutations of each other. */
  static boolean differInWords(String text, String otherText) {
    return !findWords(text).equals(findWords(otherText))
        && !Arrays.equals(sortLetters(text), sortLetters(otherText));
  }

  /** Returns the difference between the sums of the texts' numbers, other than times. */
  static double subtractNumbers(String text, String otherText) {
    double sum = sumNumbers(text);
    double difference = sum - sumNumbers(otherText);
    return Math.abs(difference) <= Math.abs(sum) * RELATIVE_TOLERANCE ? 0 : difference;
  }

  private static Set<String> findWords(String text) {
    return WORD_PATTERN
        .matcher(removeTimesAndIds(text))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static int[] sortLetters(String text) {
    return text.codePoints().filter(Character::isLetter).sorted().toArray();
  }

  /** Returns whether the texts consist of the same characters, as {@code 12} and {@code 21} do. */
  static boolean isPermutation(String text, String otherText) {
    return Arrays.equals(
        removeTimesAndIds(text).chars().sorted().toArray(),
        removeTimesAndIds(otherText).chars().sorted().toArray());
  }

  private static double sumNumbers(String text) {
    return Arrays.stream(findNumbers(text)).sum();
  }

  static double[] findNumbers(String text) {
    return NUMBER_PATTERN
        .matcher(removeTimesAndIds(text))
        .results()
        .mapToDouble(match -> Double.parseDouble(match.group()))
        .toArray();
  }

  private static String removeTimesAndIds(String text) {
    return RANDOM_ID_PATTERN.matcher(TIME_PATTERN.matcher(text).replaceAll(" ")).replaceAll(" ");
  }
}
