package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseUse;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.AwaitAnalyzed;
import dev.loopscope.trace.StepChange.PromiseReceived;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Joins the syntactic facts about call sites with the promises that those sites received. */
final class PromiseSiteIndex {
  private static final int MAX_EXCERPT_LENGTH = 40;

  private static final int MAX_SEARCHED_STEP_COUNT = 500;

  private static final Set<PromiseUse.UseType> THROWING_USES =
      Set.of(
          PromiseUse.UseType.PROPERTY_READ,
          PromiseUse.UseType.UNPACKED,
          PromiseUse.UseType.VALUE_NOT_RETURNED);

  /** A {@code promise} that the async call {@code callerId}, or 0, received at {@code nanos}. */
  record Occurrence(PromiseUse use, PromiseHistory promise, int callerId, long nanos) {}

  final List<Occurrence> occurrences = new ArrayList<>();
  final Map<Integer, AwaitAnalyzed> awaitsByPromiseId = new HashMap<>();

  private final Replay replay;

  private PromiseSiteIndex(Replay replay) {
    this.replay = replay;
    if (replay.getPromiseSiteFacts().isEmpty()) {
      return; // The causal history is as large as the replay, so it is built only when needed.
    }
    CausalHistory history = CausalHistory.of(replay);
    var usesBySiteId = new HashMap<Integer, PromiseUse>();
    var awaitsBySiteId = new HashMap<Integer, AwaitAnalyzed>();
    for (StepChange fact : replay.getPromiseSiteFacts()) {
      switch (fact) {
        case StepChange.PromiseUseAnalyzed(var siteId, var use) -> usesBySiteId.put(siteId, use);
        case AwaitAnalyzed await -> awaitsBySiteId.put(await.siteId(), await);
        case PromiseReceived(var siteId, var promiseId, var callerId, var nanos)
            when promiseId <= history.getPromises().size() -> {
          PromiseUse use = usesBySiteId.get(siteId);
          AwaitAnalyzed await = awaitsBySiteId.get(siteId);
          if (use != null) {
            occurrences.add(new Occurrence(use, history.getPromise(promiseId), callerId, nanos));
          } else if (await != null) {
            awaitsByPromiseId.put(promiseId, await);
          }
        }
        default -> {} // The run ended before the promise's creation was recorded.
      }
    }
  }

  static PromiseSiteIndex of(Replay replay) {
    return replay.getOrCreateAnalysis(PromiseSiteIndex.class, PromiseSiteIndex::new);
  }

  /**
   * Returns the call at {@code span} that produced {@code promise}, with its arguments if known.
   */
  String formatCall(PromiseHistory promise, SourceSpan span) {
    if (promise.kind() == PromiseKind.ASYNC_CALL && promise.creation().span().equals(span)) {
      return promise.label();
    }
    String code =
        replay
            .getSourceText(span.file())
            .substring(span.start(), span.end())
            .replaceAll("\\s*\\R\\s*(?=\\.)", "")
            .replaceAll("\\s+", " ");
    return code.length() <= MAX_EXCERPT_LENGTH ? code : code.substring(0, MAX_EXCERPT_LENGTH) + "…";
  }

  /** Returns the first step soon after {@code startIndex} that runs code in {@code span}. */
  OptionalInt findStepIndex(SourceSpan span, int startIndex) {
    return IntStream.range(
            startIndex + 1, Math.min(replay.getStepCount(), startIndex + MAX_SEARCHED_STEP_COUNT))
        .filter(stepIndex -> startsInRegion(replay.getStep(stepIndex).span(), span))
        .findFirst();
  }

  /**
   * Returns the code that reads from the promise, or missing result, of one of {@code findings}.
   */
  List<SourceSpan> findValueUseSpans(List<Finding> findings) {
    Set<SourceSpan> reportedSpans =
        findings.stream().map(Finding::span).collect(Collectors.toSet());
    return occurrences.stream()
        .map(Occurrence::use)
        .filter(use -> THROWING_USES.contains(use.type()) && reportedSpans.contains(use.span()))
        .map(PromiseUse::useSpan)
        .distinct()
        .toList();
  }

  long getStepNanos(int stepIndex) {
    return replay.getStep(stepIndex).timeNanos();
  }

  /** Returns whether {@code span} starts inside {@code region} or on its first line. */
  static boolean startsInRegion(SourceSpan span, SourceSpan region) {
    return span.exists()
        && span.file().equals(region.file())
        && (span.line() == region.line()
            || (region.start() <= span.start() && span.start() < region.end()));
  }
}
