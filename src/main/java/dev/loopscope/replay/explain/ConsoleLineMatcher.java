package dev.loopscope.replay.explain;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.TextTruncator;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares console lines, within a run and between two runs of one snippet. */
public final class ConsoleLineMatcher {
  private final List<ConsoleLine> lines;
  private final Map<Object, List<Integer>> indicesBySpanAndText;
  private final Map<Object, List<Integer>> indicesBySpan;

  public ConsoleLineMatcher(Replay replay) {
    lines = replay.getConsoleLines();
    indicesBySpanAndText = groupIndicesBy(line -> List.of(line.span(), line.text()));
    indicesBySpan = groupIndicesBy(ConsoleLine::span);
  }

  /**
   * Returns the text of {@code line} as a single line, truncated to {@code maxLength} code points.
   * Empty text is formatted as a pair of quotes.
   */
  public static String abbreviateLine(ConsoleLine line, int maxLength) {
    String text = line.text().strip();
    return text.isEmpty()
        ? "''"
        : TextTruncator.truncate(text, maxLength).replaceAll("\\s*\\R\\s*", " ");
  }

  /**
   * Returns the index at which {@code other}, a run of the same code, prints the line at {@code
   * lineIndex}. A line whose text differs between runs, such as one with a timestamp, is matched by
   * the span of the statement that printed it.
   */
  public OptionalInt findMatchingIndex(int lineIndex, ConsoleLineMatcher other) {
    ConsoleLine line = lines.get(lineIndex);
    Object spanAndText = List.of(line.span(), line.text());
    return other.indicesBySpanAndText.containsKey(spanAndText)
        ? findSameOccurrence(
            lineIndex,
            indicesBySpanAndText.get(spanAndText),
            other.indicesBySpanAndText.get(spanAndText))
        : findSameOccurrence(
            lineIndex, indicesBySpan.get(line.span()), other.indicesBySpan.get(line.span()));
  }

  private static OptionalInt findSameOccurrence(
      int lineIndex, @Nullable List<Integer> ownIndices, @Nullable List<Integer> otherIndices) {
    int occurrenceIndex = Collections.binarySearch(requireNonNull(ownIndices), lineIndex);
    return otherIndices != null && occurrenceIndex < otherIndices.size()
        ? OptionalInt.of(otherIndices.get(occurrenceIndex))
        : OptionalInt.empty();
  }

  private Map<Object, List<Integer>> groupIndicesBy(Function<ConsoleLine, Object> keyExtractor) {
    return IntStream.range(0, lines.size())
        .boxed()
        .collect(Collectors.groupingBy(lineIndex -> keyExtractor.apply(lines.get(lineIndex))));
  }
}
