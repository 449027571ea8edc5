package dev.loopscope.replay.predict;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explain.ConsoleLineMatcher;
import dev.loopscope.replay.explain.OrderExplainer;
import dev.loopscope.replay.explain.OrderExplanation;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.replay.explore.ScheduleSearch;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A quiz in which a learner sorts a subset of a run's console lines into output order. */
public final class OutputOrderQuiz {
  /** Limited to what fits on a small screen and what a learner can keep track of. */
  public static final int MAX_LINES = 12;

  public static final int MAX_TEXT_LENGTH = 80;

  private static final int MAX_RECORDINGS = 128;

  private final Replay replay;
  private final List<Integer> lineIndices;

  /**
   * The result of grading an answer.
   *
   * @param replay the race outcome whose output shares the longest prefix with the answer
   * @param correctPrefixLength the number of correct lines before the first incorrect one
   * @param raceExplanation the explanation of the first race that is flipped in {@code replay}, if
   *     any
   * @param isExhaustive whether every relevant combination of race outcomes was tried
   */
  public record Grade(
      Replay replay,
      int correctPrefixLength,
      @Nullable Mistake mistake,
      @Nullable OrderExplanation raceExplanation,
      boolean isExhaustive) {}

  /**
   * The first position at which an answer differs from the output.
   *
   * @param printedLine the line that is printed at that position
   * @param submittedLine the line that the learner submitted for that position
   * @param explanation why {@code printedLine} precedes {@code submittedLine}
   */
  public record Mistake(
      ConsoleLine printedLine, ConsoleLine submittedLine, OrderExplanation explanation) {}

  /** The text of one quiz line and its index in the console output of a replay. */
  private record IndexedLine(String text, int lineIndex) {}

  private OutputOrderQuiz(Replay replay, List<Integer> lineIndices) {
    this.replay = replay;
    this.lineIndices = lineIndices;
  }

  /**
   * Returns the quizzes for {@code replay}, in order. Long output is reduced to the first and last
   * line of each loop and then split evenly. A partition whose lines are all identical is omitted.
   */
  public static List<OutputOrderQuiz> createQuizzes(Replay replay) {
    List<ConsoleLine> consoleLines = replay.getConsoleLines();
    List<Integer> retainedIndices =
        IntStream.range(0, consoleLines.size())
            .filter(
                lineIndex ->
                    consoleLines.size() <= MAX_LINES
                        || !isInteriorLoopLine(consoleLines, lineIndex))
            .boxed()
            .toList();
    long partitionCount = Math.ceilDiv(retainedIndices.size(), MAX_LINES);
    return LongStream.range(0, partitionCount)
        .mapToObj(
            partitionIndex ->
                retainedIndices.subList(
                    (int) (partitionIndex * retainedIndices.size() / partitionCount),
                    (int) ((partitionIndex + 1) * retainedIndices.size() / partitionCount)))
        .map(partition -> new OutputOrderQuiz(replay, partition))
        .filter(quiz -> quiz.lineIndices.stream().map(quiz::getLineText).distinct().count() > 1)
        .toList();
  }

  /** Returns whether the quizzes for {@code replay} omit lines from the middle of a loop. */
  public static boolean omitsLoopLines(Replay replay) {
    List<ConsoleLine> consoleLines = replay.getConsoleLines();
    return consoleLines.size() > MAX_LINES
        && IntStream.range(0, consoleLines.size())
            .anyMatch(lineIndex -> isInteriorLoopLine(consoleLines, lineIndex));
  }

  private static boolean isInteriorLoopLine(List<ConsoleLine> consoleLines, int lineIndex) {
    ConsoleLine line = consoleLines.get(lineIndex);
    return lineIndex > 0
        && lineIndex < consoleLines.size() - 1
        && Stream.of(consoleLines.get(lineIndex - 1), consoleLines.get(lineIndex + 1))
            .allMatch(
                adjacentLine ->
                    adjacentLine.cardId() == line.cardId()
                        && adjacentLine.span().equals(line.span()));
  }

  /** Returns the line texts in source order, which does not reveal the output order. */
  public List<String> getTiles() {
    return lineIndices.stream()
        .sorted(
            Comparator.<Integer>comparingInt(
                    lineIndex -> replay.getConsoleLines().get(lineIndex).span().start())
                .thenComparing(this::getLineText))
        .map(this::getLineText)
        .toList();
  }

  /**
   * Grades {@code answer}, a permutation of {@link #getTiles}. Lines with equal text are
   * interchangeable.
   */
  public CompletableFuture<Grade> gradeAnswer(List<String> answer, ScheduleRecorder recorder) {
    if (!answer.stream().sorted().toList().equals(getTiles().stream().sorted().toList())) {
      throw new IllegalArgumentException("answer must contain each tile exactly once");
    }
    var lineMatcher = new ConsoleLineMatcher(replay);
    return ScheduleSearch.startSearch(
            replay,
            recorder,
            MAX_RECORDINGS,
            otherReplay ->
                evaluateReplay(answer, getOutputOrder(lineMatcher, otherReplay), otherReplay))
        .composeResult(
            searchResult ->
                createGrade(
                    answer,
                    getOutputOrder(lineMatcher, searchResult.replay()),
                    searchResult,
                    recorder));
  }

  /**
   * Returns the quiz lines in the output order of {@code otherReplay}, omitting any that it does
   * not print.
   */
  private List<IndexedLine> getOutputOrder(ConsoleLineMatcher lineMatcher, Replay otherReplay) {
    var otherMatcher = new ConsoleLineMatcher(otherReplay);
    var matchedIndices = new HashSet<Integer>();
    return lineIndices.stream()
        .flatMap(
            lineIndex ->
                lineMatcher.findMatchingIndex(lineIndex, otherMatcher).stream()
                    .filter(matchedIndices::add)
                    .mapToObj(
                        matchedIndex -> new IndexedLine(getLineText(lineIndex), matchedIndex)))
        .sorted(Comparator.comparingInt(IndexedLine::lineIndex))
        .toList();
  }

  private static ScheduleSearch.Evaluation evaluateReplay(
      List<String> answer, List<IndexedLine> outputOrder, Replay otherReplay) {
    if (outputOrder.size() < answer.size()) {
      return ScheduleSearch.Evaluation.UNREACHABLE;
    }
    int correctPrefixLength = 0;
    while (correctPrefixLength < answer.size()
        && answer.get(correctPrefixLength).equals(outputOrder.get(correctPrefixLength).text())) {
      correctPrefixLength++;
    }
    boolean isMatch = correctPrefixLength == answer.size();
    int lastStepIndex =
        isMatch
            ? 0
            : otherReplay
                .getConsoleLines()
                .get(findSubmittedLineIndex(answer, outputOrder, correctPrefixLength))
                .stepIndex();
    return new ScheduleSearch.Evaluation(isMatch, correctPrefixLength, 0, lastStepIndex);
  }

  /**
   * Returns the console index of the next printed line whose text equals the learner's first
   * incorrect line.
   */
  private static int findSubmittedLineIndex(
      List<String> answer, List<IndexedLine> outputOrder, int correctPrefixLength) {
    return outputOrder.stream()
        .skip(correctPrefixLength)
        .filter(indexedLine -> indexedLine.text().equals(answer.get(correctPrefixLength)))
        .findFirst()
        .orElseThrow()
        .lineIndex();
  }

  private static CompletableFuture<Grade> createGrade(
      List<String> answer,
      List<IndexedLine> outputOrder,
      ScheduleSearch.SearchResult searchResult,
      ScheduleRecorder recorder) {
    Replay bestReplay = searchResult.replay();
    int correctPrefixLength = searchResult.evaluation().score();
    OrderExplanation raceExplanation =
        searchResult.findFirstFlippedRace().map(OrderExplainer::explainRace).orElse(null);
    if (searchResult.evaluation().isMatch()) {
      return CompletableFuture.completedFuture(
          new Grade(bestReplay, correctPrefixLength, null, raceExplanation, true));
    }
    int printedIndex = outputOrder.get(correctPrefixLength).lineIndex();
    int submittedIndex = findSubmittedLineIndex(answer, outputOrder, correctPrefixLength);
    return new OrderExplainer(bestReplay)
        .explainOrder(printedIndex, submittedIndex, recorder)
        .thenApply(
            explanation ->
                new Mistake(
                    bestReplay.getConsoleLines().get(printedIndex),
                    bestReplay.getConsoleLines().get(submittedIndex),
                    explanation))
        .thenApply(
            mistake ->
                new Grade(
                    bestReplay,
                    correctPrefixLength,
                    mistake,
                    raceExplanation,
                    searchResult.isExhaustive()));
  }

  private String getLineText(int lineIndex) {
    return ConsoleLineMatcher.abbreviateLine(
        replay.getConsoleLines().get(lineIndex), MAX_TEXT_LENGTH);
  }
}
