package dev.loopscope.replay.explain;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.RejectionReport;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.text.CauseText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows a rejection back through each promise that passed it on, to the code that caused it. */
final class RejectionExplainer {
  private static final int MAX_LISTED_PROMISES = 6;
  private static final int MAX_QUOTED_CODE_LENGTH = 44;

  private final CausalityIndex causalityIndex;
  private final Replay replay;

  RejectionExplainer(CausalityIndex causalityIndex) {
    this.causalityIndex = causalityIndex;
    replay = causalityIndex.replay;
  }

  /** Explains the rejection that the reaction {@code card} receives, if any. */
  List<ExplanationEntry> explainReaction(Card card) {
    return card.promiseId() == 0 ? List.of() : explainPromise(card.promiseId());
  }

  /** Explains the unhandled rejection whose report or event printed {@code line}, if any. */
  List<ExplanationEntry> explainReport(ConsoleLine line) {
    return findReport(line).map(report -> explainPromise(report.promiseId())).orElse(List.of());
  }

  /** Node marks a rejection as reported before its event, and the browser after its output. */
  private Optional<RejectionReport> findReport(ConsoleLine line) {
    Optional<JobExecution> job = causalityIndex.findRunningJob(line.stepIndex(), line.threadId());
    boolean isUncaught = line.level().equals("uncaught");
    if (replay.getHostType() == HostType.NODE) {
      if (job.isPresent()
          || !(isUncaught || causalityIndex.findRejectionReportIndex(line).isPresent())) {
        return Optional.empty();
      }
      int lastJobIndex =
          causalityIndex
              .streamJobsBackward(line.stepIndex(), line.threadId())
              .findFirst()
              .map(JobExecution::stepIndex)
              .orElse(0);
      return streamReports(line, lastJobIndex, line.stepIndex()).reduce((first, last) -> last);
    }
    boolean isListener =
        job.map(listener -> replay.getStep(listener.stepIndex()).annotation())
            .filter(new StepAnnotation.ListenerCalled("unhandledrejection")::equals)
            .isPresent();
    int endIndex = isListener ? replay.getStepCount() : line.stepIndex() + 1;
    return isListener || isUncaught
        ? streamReports(line, line.stepIndex() + 1, endIndex).findFirst()
        : Optional.empty();
  }

  private Stream<RejectionReport> streamReports(ConsoleLine line, int firstIndex, int lastIndex) {
    return CausalHistory.of(replay).getRejectionReports().stream()
        .filter(
            report ->
                report.point().threadId() == line.threadId()
                    && report.point().stepIndex() >= firstIndex
                    && report.point().stepIndex() <= lastIndex);
  }

  private List<ExplanationEntry> explainPromise(int promiseId) {
    CausalHistory history = CausalHistory.of(replay);
    var path = new ArrayList<PromiseHistory>();
    var visitedIds = new HashSet<Integer>();
    for (int id = promiseId;
        id != 0 && visitedIds.add(id) && history.getPromise(id).state() == PromiseState.REJECTED;
        id = history.getPromise(id).rejectionSourceId()) {
      path.add(history.getPromise(id));
    }
    var entries = new ArrayList<ExplanationEntry>();
    int omittedCount =
        path.size() > MAX_LISTED_PROMISES ? path.size() - MAX_LISTED_PROMISES + 1 : 0;
    for (int i = 0; i < path.size(); i++) {
      PromiseHistory promise = path.reversed().get(i);
      if (i == 0) {
        entries.add(createOriginEntry(promise));
      } else if (i > omittedCount) {
        entries.add(createEntry(promise, describePromise(CauseText.REJECTION_PASSED, promise), 0));
      } else if (i == 1) {
        entries.add(
            createEntry(promise, CauseText.REJECTION_OMITTED.withArguments(omittedCount), 0));
      }
    }
    return entries;
  }

  private ExplanationEntry createOriginEntry(PromiseHistory promise) {
    TracePoint settlement = requireNonNull(promise.settlement());
    SourceSpan span = settlement.span();
    boolean isFromHost =
        !span.exists()
            || (promise.kind() == PromiseKind.HOST && span.equals(promise.creation().span()));
    LocalizableText text =
        isFromHost
            ? describePromise(CauseText.REJECTED_BY_HOST, promise)
            : CauseText.REJECTED.withArguments(
                span.toLineText(), promise.id(), promise.label(), promise.value(), quoteCode(span));
    return createEntry(promise, text, causalityIndex.getExplainableCardId(settlement.jobCardId()));
  }

  private String quoteCode(SourceSpan span) {
    String source = replay.getSourceText(span.file());
    String code =
        source.substring(
            Math.min(span.start(), source.length()), Math.min(span.end(), source.length()));
    String firstLine = code.lines().findFirst().orElse("");
    return TextTruncator.truncate(
        firstLine.endsWith(";") ? firstLine.substring(0, firstLine.length() - 1) : firstLine,
        MAX_QUOTED_CODE_LENGTH);
  }

  private static LocalizableText describePromise(CauseText key, PromiseHistory promise) {
    return key.withArguments(
        HiddenJobExplainer.describeLocation(promise.creation().span()),
        promise.id(),
        promise.label(),
        promise.value());
  }

  private static ExplanationEntry createEntry(
      PromiseHistory promise, LocalizableText text, int causeCardId) {
    return new ExplanationEntry(
        text, requireNonNull(promise.settlement()).stepIndex(), CardLocation.WAITING, causeCardId);
  }
}
