package dev.loopscope.replay.explore;

import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.StepChange.OutputPrinted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The partial order that all outputs of a snippet share. Equal lines are distinguished by their
 * occurrence index. Only lines that every output has take part.
 */
public final class LineOrder {
  /** Only the first common lines are ordered, because the cost is quadratic in their number. */
  private static final int MAX_LINE_COUNT = 1_000;

  private static final int MAX_TEXT_LENGTH = 60;

  private final List<Occurrence> commonLines;
  private final Map<Occurrence, Integer> indicesByLine = new HashMap<>();

  /** For each index in {@code commonLines}, the lines that follow it in every output. */
  private final BitSet[] successors;

  private final Set<Occurrence> fixedLines;

  private record Occurrence(OutputPrinted line, int occurrenceIndex) {}

  public LineOrder(List<DistinctOutput> outputs) {
    var lines = new ArrayList<>(listOccurrences(outputs.getFirst()));
    outputs.forEach(output -> lines.retainAll(new HashSet<>(listOccurrences(output))));
    commonLines = lines.stream().limit(MAX_LINE_COUNT).toList();
    commonLines.forEach(line -> indicesByLine.put(line, indicesByLine.size()));
    successors = new BitSet[commonLines.size()];
    for (int index = 0; index < successors.length; index++) {
      successors[index] = new BitSet();
      successors[index].set(index + 1, successors.length);
    }
    outputs.forEach(this::intersectWith);
    fixedLines =
        IntStream.range(0, lines.size())
            .filter(index -> index >= successors.length || isOrderedWithAll(index))
            .mapToObj(lines::get)
            .collect(Collectors.toSet());
  }

  private static List<Occurrence> listOccurrences(DistinctOutput output) {
    var countsByLine = new HashMap<OutputPrinted, Integer>();
    var occurrences = new ArrayList<Occurrence>();
    for (OutputPrinted line : output.lines()) {
      occurrences.add(new Occurrence(line, countsByLine.merge(line, 1, Integer::sum)));
    }
    return occurrences;
  }

  private void intersectWith(DistinctOutput output) {
    var laterIndices = new BitSet();
    for (Occurrence line : listOccurrences(output).reversed()) {
      Integer index = indicesByLine.get(line);
      if (index != null) {
        successors[index].and(laterIndices);
        laterIndices.set(index);
      }
    }
  }

  /**
   * Returns the indices of the lines of {@code output} that another output lacks, or prints in a
   * different order relative to some line.
   */
  public List<Integer> findVaryingIndices(DistinctOutput output) {
    List<Occurrence> lines = listOccurrences(output);
    return IntStream.range(0, lines.size())
        .filter(lineIndex -> !fixedLines.contains(lines.get(lineIndex)))
        .boxed()
        .toList();
  }

  private boolean isOrderedWithAll(int index) {
    return successors[index].cardinality() == successors.length - index - 1
        && IntStream.range(0, index).allMatch(earlierIndex -> successors[earlierIndex].get(index));
  }

  /**
   * Returns sequences of lines that every output prints in that order, possibly with other lines
   * between them. Together they imply every pair that keeps its order.
   */
  public List<List<OutputPrinted>> findChains() {

    var uncoveredEdges = new BitSet[successors.length];
    Arrays.setAll(uncoveredEdges, this::findDirectSuccessors);
    var chains = new ArrayList<List<OutputPrinted>>();
    for (int startIndex = 0; startIndex < successors.length; startIndex++) {
      while (!uncoveredEdges[startIndex].isEmpty()) {
        var chain = new ArrayList<OutputPrinted>();
        for (int index = startIndex; index >= 0; ) {
          chain.add(commonLines.get(index).line());
          int nextIndex = uncoveredEdges[index].nextSetBit(0);
          if (nextIndex >= 0) {
            uncoveredEdges[index].clear(nextIndex);
          }
          index = nextIndex;
        }
        chains.add(chain);
      }
    }
    return chains;
  }

  /** Returns the edges from {@code index} in the transitive reduction. */
  private BitSet findDirectSuccessors(int index) {
    BitSet direct = successors[index].get(0, successors.length);
    for (int next = direct.nextSetBit(0); next >= 0; next = direct.nextSetBit(next + 1)) {
      direct.andNot(successors[next]);
    }
    return direct;
  }

  /** Returns each of {@link #findChains} as one line of text. */
  public List<String> formatChains() {
    return findChains().stream()
        .map(
            chain ->
                chain.stream().map(LineOrder::abbreviateLine).collect(Collectors.joining(" → ")))
        .toList();
  }

  private static String abbreviateLine(OutputPrinted line) {
    return TextTruncator.truncate(line.text().strip().replaceAll("\\s+", " "), MAX_TEXT_LENGTH);
  }
}
