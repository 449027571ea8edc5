package dev.loopscope.replay.explain;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.replay.explore.ScheduleSearch;
import dev.loopscope.text.TeachingText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Determines the scheduling rule that ordered a console line or a job before another. */
public final class OrderExplainer {
  private static final int MAX_RECORDINGS = 24;

  /**
   * These rules describe a job that is still running, so they do not apply to an error report that
   * follows the job.
   */
  private static final Set<SchedulingRule> RUNNING_JOB_RULES =
      EnumSet.of(
          SchedulingRule.SCRIPT_FIRST,
          SchedulingRule.RUN_TO_COMPLETION,
          SchedulingRule.AWAIT_YIELDS,
          SchedulingRule.SETTLED_BY,
          SchedulingRule.MICROTASK_FIRST,
          SchedulingRule.TICK_FIRST);

  private final Replay replay;
  private final CausalityIndex causalityIndex;

  public OrderExplainer(Replay replay) {
    this.replay = replay;
    causalityIndex = new CausalityIndex(replay);
  }

  /**
   * Explains why the console line at {@code earlierIndex} was printed before the one at {@code
   * laterIndex}. The result is a race only if re-recording with flipped races swaps the two lines.
   */
  public CompletableFuture<OrderExplanation> explainOrder(
      int earlierIndex, int laterIndex, ScheduleRecorder recorder) {
    OrderExplanation explanation =
        explainRecordedOrder(
            replay.getConsoleLines().get(earlierIndex), replay.getConsoleLines().get(laterIndex));
    boolean isSameJob =
        explanation.selectedCardId() != 0
            && explanation.selectedCardId() == explanation.competingCardId();
    if (replay.getRaces().isEmpty()
        || isSameJob
        || explanation.rule() == SchedulingRule.SCRIPT_FIRST) {
      return CompletableFuture.completedFuture(explanation);
    }
    var lineMatcher = new ConsoleLineMatcher(replay);
    return ScheduleSearch.startSearch(
            replay,
            recorder,
            MAX_RECORDINGS,
            otherReplay -> evaluateSwap(lineMatcher, otherReplay, earlierIndex, laterIndex))
        .mapResult(
            searchResult ->
                searchResult.evaluation().isMatch()
                    ? explainRace(searchResult.findFirstFlippedRace().orElseThrow())
                    : explanation.withSearchResult(searchResult));
  }

  /** Explains why the event loop selected {@code job} instead of {@code otherCard}. */
  public OrderExplanation explainSelection(JobExecution job, Card otherCard) {
    return new CompetingJobResolver(causalityIndex, job, causalityIndex.getHistory(otherCard))
        .explainOrder();
  }

  /** Returns the explanation for an order that {@code race} determined. */
  public static OrderExplanation explainRace(IndexedChange<StepChange.RaceDetected> race) {
    return OrderExplanation.of(SchedulingRule.RACE, 0, 0, race.stepIndex(), CardLocation.POOL)
        .withLeadingEntry(
            new ExplanationEntry(race.change().reason(), race.stepIndex(), CardLocation.POOL));
  }

  private static ScheduleSearch.Evaluation evaluateSwap(
      ConsoleLineMatcher lineMatcher, Replay otherReplay, int earlierIndex, int laterIndex) {
    var otherMatcher = new ConsoleLineMatcher(otherReplay);
    OptionalInt earlierMatch = lineMatcher.findMatchingIndex(earlierIndex, otherMatcher);
    OptionalInt laterMatch = lineMatcher.findMatchingIndex(laterIndex, otherMatcher);
    if (earlierMatch.isEmpty() || laterMatch.isEmpty()) {
      return ScheduleSearch.Evaluation.UNREACHABLE;
    }
    int lastStepIndex = otherReplay.getConsoleLines().get(laterMatch.getAsInt()).stepIndex();
    return new ScheduleSearch.Evaluation(
        laterMatch.getAsInt() < earlierMatch.getAsInt(), 0, 0, lastStepIndex);
  }

  private OrderExplanation explainRecordedOrder(ConsoleLine earlierLine, ConsoleLine laterLine) {
    if (earlierLine.threadId() != laterLine.threadId()) {
      return new MessageExplainer(causalityIndex)
          .explainOrder(earlierLine, laterLine)
          .orElseGet(
              () ->
                  OrderExplanation.of(
                      SchedulingRule.THREADS,
                      0,
                      0,
                      earlierLine.stepIndex(),
                      CardLocation.STACK,
                      formatTimestamp(earlierLine),
                      formatTimestamp(laterLine)));
    }
    Optional<JobExecution> earlierJob =
        causalityIndex.findRunningJob(earlierLine.stepIndex(), earlierLine.threadId());
    Optional<JobExecution> laterJob =
        causalityIndex.findRunningJob(laterLine.stepIndex(), laterLine.threadId());
    if (laterJob.isEmpty()) {
      return explainBeforeReport(earlierLine, laterLine);
    }
    if (earlierJob.equals(laterJob)) {
      return explainWithinJob(laterJob.get(), earlierLine, laterLine);
    }
    return explainBeforeCard(earlierLine, causalityIndex.getHistory(laterJob.get().card()));
  }

  private OrderExplanation explainWithinJob(
      JobExecution job, ConsoleLine earlierLine, ConsoleLine laterLine) {
    Set<Integer> remainingFrameIds =
        replay.getSnapshot(laterLine.stepIndex()).getActiveThread().frames().stream()
            .map(frame -> frame.card().id())
            .collect(Collectors.toSet());
    int jobCardId = job.card().id();
    return replay.getSnapshot(earlierLine.stepIndex()).getActiveThread().getCallStack().stream()
        .map(FrameSnapshot::card)
        .filter(
            frame ->
                !remainingFrameIds.contains(frame.id())
                    && CausalChainBuilder.isSnippetFunction(frame))
        .findFirst()
        .map(
            frame ->
                OrderExplanation.of(
                    SchedulingRule.CALLED_SYNCHRONOUSLY,
                    jobCardId,
                    jobCardId,
                    earlierLine.stepIndex(),
                    CardLocation.STACK,
                    frame.label()))
        .orElseGet(
            () ->
                OrderExplanation.of(
                    SchedulingRule.SAME_EXECUTION,
                    jobCardId,
                    jobCardId,
                    earlierLine.stepIndex(),
                    CardLocation.STACK));
  }

  /**
   * Explains the order when {@code laterLine} is printed outside any job: the host reports an
   * error, or the process is exiting.
   */
  private OrderExplanation explainBeforeReport(ConsoleLine earlierLine, ConsoleLine laterLine) {
    Optional<JobExecution> lastJob =
        causalityIndex.streamJobsBackward(laterLine.stepIndex(), laterLine.threadId()).findFirst();
    if (isAtExit(laterLine) && !isAtExit(earlierLine)) {
      return OrderExplanation.of(
          SchedulingRule.EXIT_LAST, 0, 0, laterLine.stepIndex(), CardLocation.STACK);
    }
    if (lastJob.isEmpty() || replay.getEndStepIndex(lastJob.get()) < earlierLine.stepIndex()) {
      return OrderExplanation.of(
          SchedulingRule.BETWEEN_CALLBACKS, 0, 0, earlierLine.stepIndex(), CardLocation.STACK);
    }
    OptionalInt rejectionStepIndex = causalityIndex.findRejectionReportIndex(laterLine);
    if (rejectionStepIndex.isPresent() && isInSameDrain(earlierLine, laterLine)) {
      return OrderExplanation.of(
          SchedulingRule.REJECTION_CHECK, 0, 0, rejectionStepIndex.getAsInt(), CardLocation.STACK);
    }
    int jobCardId = lastJob.get().card().id();
    if (lastJob.get().stepIndex() <= earlierLine.stepIndex()) {
      return OrderExplanation.of(
          SchedulingRule.REPORTED_AFTER, jobCardId, 0, laterLine.stepIndex(), CardLocation.STACK);
    }
    return explainBeforeCard(earlierLine, causalityIndex.getHistory(lastJob.get().card()))
        .withLeadingEntry(createReportedAfterEntry(laterLine, lastJob.get()));
  }

  private boolean isInSameDrain(ConsoleLine earlierLine, ConsoleLine laterLine) {
    return causalityIndex
        .streamJobsBackward(laterLine.stepIndex(), laterLine.threadId())
        .takeWhile(job -> job.stepIndex() > earlierLine.stepIndex())
        .allMatch(job -> job.sourceQueue().isDrainedAfterCallback());
  }

  private OrderExplanation explainBeforeCard(ConsoleLine earlierLine, CardHistory laterHistory) {
    Optional<JobExecution> lastJob =
        causalityIndex
            .streamJobsBackward(earlierLine.stepIndex(), earlierLine.threadId())
            .findFirst();
    boolean isPrintedByJob =
        causalityIndex.findRunningJob(earlierLine.stepIndex(), earlierLine.threadId()).isPresent();
    if (lastJob.isEmpty() || (!isPrintedByJob && isAtExit(earlierLine))) {
      return OrderExplanation.of(
          SchedulingRule.LOOP_RESTARTED,
          0,
          laterHistory.getCardId(),
          earlierLine.stepIndex(),
          CardLocation.STACK);
    }
    JobExecution job = lastJob.get();
    OrderExplanation explanation =
        new CompetingJobResolver(causalityIndex, job, laterHistory).explainOrder();
    if (isPrintedByJob) {
      return explanation;
    }
    return RUNNING_JOB_RULES.contains(explanation.rule())
        ? OrderExplanation.of(
            SchedulingRule.REPORTED_FIRST,
            job.card().id(),
            laterHistory.getCardId(),
            earlierLine.stepIndex(),
            CardLocation.STACK)
        : explanation.withLeadingEntry(createReportedAfterEntry(earlierLine, job));
  }

  private static ExplanationEntry createReportedAfterEntry(ConsoleLine line, JobExecution job) {
    var text =
        TeachingText.ENTRY_AFTERWARDS.withArguments(
            ExplanationEntry.quoteLine(line), job.card().id());
    return new ExplanationEntry(text, line.stepIndex(), CardLocation.STACK, job.card().id());
  }

  private boolean isAtExit(ConsoleLine line) {
    return causalityIndex.getPhaseChangeAt(line.stepIndex()).phase() == LoopPhase.EXIT;
  }

  private String formatTimestamp(ConsoleLine line) {
    return UnitConversions.formatDuration(replay.getStep(line.stepIndex()).timeNanos());
  }
}
