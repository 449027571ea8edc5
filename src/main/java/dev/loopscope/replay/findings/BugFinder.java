package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Applies every rule to a run. Call it off the JavaFX thread. */
public final class BugFinder {
  private static final Comparator<Finding> SOURCE_ORDER =
      Comparator.<Finding, String>comparing(finding -> finding.span().file())
          .thenComparingInt(finding -> finding.span().start())
          .thenComparing(Finding::rule);

  private record FindingKey(RuleId rule, SourceSpan span) {}

  private BugFinder() {}

  /** Returns the findings that need no further recording, in source order. */
  public static List<Finding> findBugs(Replay replay) {
    return isAnalyzable(replay)
        ? removeConsequences(
            mergeOccurrences(
                RuleRegistry.RULES.stream()
                    .flatMap(rule -> rule.findBugs(replay).stream())
                    .toList()),
            replay)
        : List.of();
  }

  /**
   * Returns {@code knownFindings}, the result of {@link #findBugs}, together with those that need
   * further recordings from {@code recorder}. Cancelling the returned future stops the searches.
   */
  public static CompletableFuture<List<Finding>> searchForBugs(
      Replay replay,
      List<Finding> knownFindings,
      Function<RecordingRequest, CompletableFuture<Replay>> recorder) {
    List<CompletableFuture<List<Finding>>> searches =
        RuleRegistry.SEARCH_RULES.stream()
            .filter(rule -> isAnalyzable(replay))
            .map(rule -> rule.searchForBugs(replay, recorder))
            .toList();
    CompletableFuture<List<Finding>> result =
        CompletableFuture.allOf(searches.toArray(CompletableFuture<?>[]::new))
            .thenApply(
                ignored -> {
                  var findings = new ArrayList<>(knownFindings);
                  searches.forEach(search -> findings.addAll(search.join()));
                  return mergeOccurrences(findings);
                });
    var unused =
        result.whenComplete(
            (findings, exception) -> searches.forEach(search -> search.cancel(false)));
    return result;
  }

  /**
   * Removes the rejections thrown by code that a reported promise reached in place of its value.
   */
  private static List<Finding> removeConsequences(List<Finding> findings, Replay replay) {
    List<SourceSpan> useSpans = PromiseSiteIndex.of(replay).findValueUseSpans(findings);
    return findings.stream()
        .filter(
            finding ->
                finding.rule() != RuleId.UNHANDLED_REJECTION
                    || useSpans.stream()
                        .noneMatch(
                            useSpan -> PromiseSiteIndex.startsInRegion(finding.span(), useSpan)))
        .toList();
  }

  private static boolean isAnalyzable(Replay replay) {
    return replay.getRunResult() != null && replay.getStepCount() > 0;
  }

  /**
   * Keeps the first of the {@code findings} that share a rule and a span, with their total count.
   * Drops those that point at no code of the user's.
   */
  static List<Finding> mergeOccurrences(List<Finding> findings) {
    var findingsByKey = new LinkedHashMap<FindingKey, Finding>();
    for (Finding finding : findings) {
      if (isUserCode(finding.span())) {
        findingsByKey.merge(
            new FindingKey(finding.rule(), finding.span()),
            finding,
            (first, next) ->
                first.withOccurrenceCount(first.occurrenceCount() + next.occurrenceCount()));
      }
    }
    return findingsByKey.values().stream().sorted(SOURCE_ORDER).toList();
  }

  /** Returns whether {@code span} exists and is outside every package. */
  static boolean isUserCode(SourceSpan span) {
    return span.exists() && !span.file().contains("node_modules/");
  }
}
