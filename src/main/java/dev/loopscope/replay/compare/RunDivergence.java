package dev.loopscope.replay.compare;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explain.CausalChainBuilder;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.explain.OrderExplainer;
import dev.loopscope.replay.explain.SchedulingRule;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first difference between two runs.
 *
 * @param lineIndex the index of the first differing console line, which equals the number of common
 *     lines
 */
public record RunDivergence(Kind kind, int lineIndex, Side left, Side right) {
  /** A smaller time difference is attributed to host overhead, not to the snippet. */
  private static final long MIN_TIMING_DIFFERENCE_NANOS =
      10 * UnitConversions.NANOS_PER_MILLISECOND;

  private static final Pattern ERROR_PATTERN = Pattern.compile("\\b\\w{0,30}Error: .{1,120}");
  private static final Pattern REFERENCE_ERROR_PATTERN =
      Pattern.compile("ReferenceError: (\\S+) is not defined");

  /** The kinds of difference. For the last four, both runs print the same output. */
  public enum Kind {
    /** Each run also prints the other's line, but later. */
    ORDER,
    /** Neither run prints the other's line. */
    TEXT,
    /** One run prints a line that the other does not. */
    EXTRA,
    RUN_RESULT,
    TIMING,
    /**
     * A line is printed by the script in one run and by a queued job in the other, or by jobs from
     * different queues.
     */
    SOURCE_QUEUE,
    NONE
  }

  /**
   * The behavior of one run at the divergence, with its explanation.
   *
   * @param rule the scheduling rule that applied, or null if the difference is not one of order
   */
  public record Side(
      Replay replay, @Nullable SchedulingRule rule, List<ExplanationEntry> entries) {}

  /** Compares two runs that have ended. */
  public static CompletableFuture<RunDivergence> compareRuns(
      Replay left, Replay right, ScheduleRecorder recorder) {
    int commonLineCount = Math.min(left.getConsoleLines().size(), right.getConsoleLines().size());
    int lineIndex =
        IntStream.range(0, commonLineCount)
            .filter(
                candidateIndex -> !areLinesEquivalent(left, candidateIndex, right, candidateIndex))
            .findFirst()
            .orElse(commonLineCount);
    if (lineIndex == commonLineCount
        && (left.getConsoleLines().size() == right.getConsoleLines().size()
            || areBothTruncated(left, right))) {
      return CompletableFuture.completedFuture(
          compareRunsWithSameOutput(left, right, commonLineCount));
    }
    OptionalInt laterIndexInLeft = findLaterOccurrence(left, right, lineIndex);
    OptionalInt laterIndexInRight = findLaterOccurrence(right, left, lineIndex);
    if (laterIndexInLeft.isPresent() && laterIndexInRight.isPresent()) {
      return explainLineOrder(left, lineIndex, laterIndexInLeft.getAsInt(), recorder)
          .thenCombine(
              explainLineOrder(right, lineIndex, laterIndexInRight.getAsInt(), recorder),
              (leftSide, rightSide) ->
                  new RunDivergence(Kind.ORDER, lineIndex, leftSide, rightSide));
    }
    boolean isOnlyInLeft = lineIndex < left.getConsoleLines().size() && laterIndexInRight.isEmpty();
    boolean isOnlyInRight =
        lineIndex < right.getConsoleLines().size() && laterIndexInLeft.isEmpty();
    return CompletableFuture.completedFuture(
        new RunDivergence(
            isOnlyInLeft && isOnlyInRight ? Kind.TEXT : Kind.EXTRA,
            lineIndex,
            isOnlyInLeft
                ? explainExtraLine(left, right, lineIndex)
                : explainMissingLine(left, right, lineIndex),
            isOnlyInRight
                ? explainExtraLine(right, left, lineIndex)
                : explainMissingLine(right, left, lineIndex)));
  }

  /** Returns a one-sentence summary of the difference. */
  public LocalizableText getHeadline() {
    TextKey key =
        switch (kind) {
          case ORDER -> TeachingText.DIFFER_ORDER;
          case TEXT -> TeachingText.DIFFER_TEXT;
          case EXTRA -> TeachingText.DIFFER_EXTRA;
          case RUN_RESULT -> TeachingText.DIFFER_RESULT;
          case TIMING -> TeachingText.DIFFER_TIMING;
          case SOURCE_QUEUE -> TeachingText.DIFFER_SOURCE_QUEUE;
          case NONE ->
              isStoppedEarly(left.replay()) || isStoppedEarly(right.replay())
                  ? TeachingText.DIFFER_NONE_PARTIAL
                  : TeachingText.DIFFER_NONE;
        };
    return key.withArguments(UnitConversions.formatCount(lineIndex + 1L));
  }

  /**
   * Returns whether two console lines are equivalent, allowing for each host's own format of an
   * uncaught error.
   */
  private static boolean areLinesEquivalent(
      Replay replay, int lineIndex, Replay otherReplay, int otherLineIndex) {
    ConsoleLine line = replay.getConsoleLines().get(lineIndex);
    ConsoleLine otherLine = otherReplay.getConsoleLines().get(otherLineIndex);
    boolean areBothUncaught =
        line.level().equals("uncaught") && otherLine.level().equals("uncaught");
    return line.text().equals(otherLine.text())
        || (areBothUncaught
            && replay.getHostType() != otherReplay.getHostType()
            && extractErrorText(line).equals(extractErrorText(otherLine)));
  }

  /** Returns the name and message of an uncaught error, without the surrounding host output. */
  private static Optional<String> extractErrorText(ConsoleLine line) {
    return ERROR_PATTERN.matcher(line.text()).results().map(MatchResult::group).findFirst();
  }

  /**
   * Returns the index after {@code lineIndex} at which {@code replay} prints the line that {@code
   * otherReplay} prints at {@code lineIndex}.
   */
  private static OptionalInt findLaterOccurrence(Replay replay, Replay otherReplay, int lineIndex) {
    return IntStream.range(
            lineIndex + 1,
            lineIndex < otherReplay.getConsoleLines().size() ? replay.getConsoleLines().size() : 0)
        .filter(
            candidateIndex -> areLinesEquivalent(replay, candidateIndex, otherReplay, lineIndex))
        .findFirst();
  }

  /**
   * Returns whether both runs were truncated by a limit, so that shorter output only indicates a
   * shorter recording.
   */
  private static boolean areBothTruncated(Replay left, Replay right) {
    return Stream.of(left, right)
        .allMatch(replay -> requireNonNull(replay.getRunResult()).extendable());
  }

  private static boolean isStoppedEarly(Replay replay) {
    return getOutcome(replay) != RunResult.Outcome.FINISHED
        && getOutcome(replay) != RunResult.Outcome.CRASHED;
  }

  private static RunResult.Outcome getOutcome(Replay replay) {
    return requireNonNull(replay.getRunResult()).outcome();
  }

  private static RunDivergence compareRunsWithSameOutput(
      Replay left, Replay right, int commonLineCount) {
    if (getOutcome(left) != getOutcome(right)) {
      return new RunDivergence(
          Kind.RUN_RESULT, commonLineCount, explainRunResult(left), explainRunResult(right));
    }
    OptionalInt timingDifferenceIndex =
        IntStream.range(0, commonLineCount)
            .filter(
                candidateIndex ->
                    Math.abs(
                            getLineNanos(left, candidateIndex)
                                - getLineNanos(right, candidateIndex))
                        >= MIN_TIMING_DIFFERENCE_NANOS)
            .findFirst();
    OptionalInt queueDifferenceIndex =
        IntStream.range(0, left.getHostType() == right.getHostType() ? commonLineCount : 0)
            .filter(
                candidateIndex ->
                    !findSourceQueue(left, candidateIndex)
                        .equals(findSourceQueue(right, candidateIndex)))
            .findFirst();
    if (timingDifferenceIndex.isEmpty() && queueDifferenceIndex.isEmpty()) {
      return new RunDivergence(
          Kind.NONE, commonLineCount, explainRunResult(left), explainRunResult(right));
    }
    int lineIndex = timingDifferenceIndex.orElseGet(queueDifferenceIndex::getAsInt);
    Kind kind = timingDifferenceIndex.isPresent() ? Kind.TIMING : Kind.SOURCE_QUEUE;
    return new RunDivergence(
        kind, lineIndex, explainLineCause(left, lineIndex), explainLineCause(right, lineIndex));
  }

  private static long getLineNanos(Replay replay, int lineIndex) {
    return replay.getStep(replay.getConsoleLines().get(lineIndex).stepIndex()).timeNanos();
  }

  /**
   * Returns the source queue of the job that printed the line at {@code lineIndex}, or empty for
   * the script.
   */
  private static Optional<CardLocation> findSourceQueue(Replay replay, int lineIndex) {
    int stepIndex = replay.getConsoleLines().get(lineIndex).stepIndex();
    return BinarySearch.findPrefix(replay.getJobExecutions(), JobExecution::stepIndex, stepIndex)
        .reversed()
        .stream()
        .findFirst()
        .filter(job -> job.card().kind() != Card.Kind.SCRIPT)
        .map(JobExecution::sourceQueue);
  }

  private static CompletableFuture<Side> explainLineOrder(
      Replay replay, int earlierIndex, int laterIndex, ScheduleRecorder recorder) {
    return new OrderExplainer(replay)
        .explainOrder(earlierIndex, laterIndex, recorder)
        .thenApply(explanation -> new Side(replay, explanation.rule(), explanation.entries()));
  }

  private static Side explainLineCause(Replay replay, int lineIndex) {
    return new Side(
        replay,
        null,
        new CausalChainBuilder(replay).explainLine(replay.getConsoleLines().get(lineIndex)));
  }

  private static Side explainExtraLine(Replay replay, Replay otherReplay, int lineIndex) {
    ConsoleLine line = replay.getConsoleLines().get(lineIndex);
    if (!line.level().equals("uncaught")) {
      return new Side(replay, null, List.of(new CausalChainBuilder(replay).summarizeLine(line)));
    }
    String text = extractErrorText(line).orElse(ExplanationEntry.quoteLine(line));
    var entries = new ArrayList<ExplanationEntry>();
    entries.add(
        new ExplanationEntry(
            TeachingText.ENTRY_THREW.withArguments(text), line.stepIndex(), CardLocation.CLOSE));
    Matcher referenceErrorMatcher = REFERENCE_ERROR_PATTERN.matcher(text);
    if (referenceErrorMatcher.matches()
        && replay.getHostType() != otherReplay.getHostType()
        && otherReplay.getConsoleLines().stream()
            .noneMatch(otherLine -> otherLine.level().equals("uncaught"))
        && !isStoppedEarly(otherReplay)) {
      LocalizableText hostOnlyMessage =
          (otherReplay.getHostType() == HostType.NODE
                  ? TeachingText.ENTRY_ONLY_IN_NODE
                  : TeachingText.ENTRY_ONLY_IN_BROWSER)
              .withArguments(referenceErrorMatcher.group(1));
      entries.add(new ExplanationEntry(hostOnlyMessage, line.stepIndex(), CardLocation.APIS));
    }
    findEarlyExitEntry(replay).ifPresent(entries::add);
    return new Side(replay, null, entries);
  }

  private static Side explainMissingLine(Replay replay, Replay otherReplay, int lineIndex) {
    int stepIndex =
        lineIndex < replay.getConsoleLines().size()
            ? replay.getConsoleLines().get(lineIndex).stepIndex()
            : replay.getStepCount() - 1;
    var text =
        TeachingText.ENTRY_MISSING.withArguments(
            ExplanationEntry.quoteLine(otherReplay.getConsoleLines().get(lineIndex)));
    var entries =
        Stream.concat(
            Stream.of(new ExplanationEntry(text, stepIndex, CardLocation.WAITING)),
            findEarlyExitEntry(replay).stream());
    return new Side(replay, null, entries.toList());
  }

  private static Side explainRunResult(Replay replay) {
    return new Side(
        replay,
        null,
        List.of(findEarlyExitEntry(replay).orElseGet(() -> createFinishedEntry(replay))));
  }

  private static ExplanationEntry createFinishedEntry(Replay replay) {
    int lastStepIndex = replay.getStepCount() - 1;
    String formattedTime =
        UnitConversions.formatDuration(
            lastStepIndex < 0 ? 0 : replay.getStep(lastStepIndex).timeNanos());
    return new ExplanationEntry(
        TeachingText.ENTRY_FINISHED.withArguments(formattedTime),
        lastStepIndex,
        CardLocation.STACK);
  }

  /** Returns an entry that explains why {@code replay} ended early, if it did. */
  private static Optional<ExplanationEntry> findEarlyExitEntry(Replay replay) {
    return Optional.ofNullable(requireNonNull(replay.getRunResult()).message())
        .map(
            message ->
                new ExplanationEntry(message, replay.getStepCount() - 1, CardLocation.CLOSE));
  }
}
