package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.text.AwaitRuleText;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange.AwaitAnalyzed;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reports waits that used none of each other's results, and still ran one after another. */
final class SerialAwaitsRule implements Rule {
  private static final long MIN_SAVED_NANOS = 9 * UnitConversions.NANOS_PER_MILLISECOND;

  /** Concurrency must save at least the total time divided by this. */
  private static final int MIN_SAVED_DIVISOR = 10;

  private static final int MAX_EVIDENCE_COUNT = 6;

  private record Wait(AwaitAnalyzed site, PromiseHistory promise, TracePoint start, long endNanos) {
    long getDurationNanos() {
      return endNanos - start.nanos();
    }
  }

  /** Identifies an async call, or the top level of a thread if {@code asyncCallId} is 0. */
  private record Caller(int threadId, int asyncCallId) {}

  @Override
  public List<Finding> findBugs(Replay replay) {
    PromiseSiteIndex index = PromiseSiteIndex.of(replay);
    if (index.awaitsByPromiseId.isEmpty()) {
      return List.of();
    }
    List<List<Wait>> sequences = collectSequences(CausalHistory.of(replay), index);
    Set<SourceSpan> workerLoops = findConcurrentLoops(sequences);
    return sequences.stream()
        .filter(waits -> !workerLoops.contains(waits.getFirst().site.sequenceSpan()))
        .flatMap(waits -> createFinding(waits, index).stream())
        .toList();
  }

  /** Returns each execution of a sequence or loop, in start order. */
  private static List<List<Wait>> collectSequences(CausalHistory history, PromiseSiteIndex index) {
    var sequences = new ArrayList<List<Wait>>();
    var openSequences = new HashMap<Caller, List<Wait>>();
    for (Reaction reaction : history.getReactions()) {
      if (reaction.type() != ReactionType.AWAIT) {
        continue;
      }
      var caller = new Caller(reaction.registration().threadId(), reaction.targetPromiseId());
      AwaitAnalyzed site = index.awaitsByPromiseId.get(reaction.promiseId());
      TracePoint wakeUp = reaction.wakeUp();
      if (site == null || wakeUp == null || !hasValue(history.getPromise(reaction.promiseId()))) {
        openSequences.remove(caller);
        continue;
      }
      List<Wait> waits = openSequences.get(caller);
      if (waits == null || !continuesSequence(waits.getLast().site, site)) {
        waits = new ArrayList<>();
        sequences.add(waits);
        openSequences.put(caller, waits);
      }
      waits.add(
          new Wait(
              site,
              history.getPromise(reaction.promiseId()),
              reaction.registration(),
              wakeUp.nanos()));
    }
    return sequences;
  }

  private static boolean hasValue(PromiseHistory promise) {
    return promise.state() == PromiseState.FULFILLED && !promise.value().equals("undefined");
  }

  private static boolean continuesSequence(AwaitAnalyzed previous, AwaitAnalyzed next) {
    return previous.sequenceSpan().equals(next.sequenceSpan())
        && (next.inLoop() || next.index() > previous.index());
  }

  /** Returns the loops that ran in several calls at once, as the workers of a pool do. */
  private static Set<SourceSpan> findConcurrentLoops(List<List<Wait>> sequences) {
    var loops = new HashSet<SourceSpan>();
    var endNanosByLoop = new HashMap<SourceSpan, Long>();
    for (List<Wait> waits : sequences) {
      Wait first = waits.getFirst();
      Long previousEndNanos =
          endNanosByLoop.put(first.site.sequenceSpan(), waits.getLast().endNanos);
      if (first.site.inLoop()
          && previousEndNanos != null
          && previousEndNanos > first.start.nanos()) {
        loops.add(first.site.sequenceSpan());
      }
    }
    return loops;
  }

  private static Optional<Finding> createFinding(List<Wait> waits, PromiseSiteIndex index) {
    List<Wait> overlapping = trimPrerequisites(waits);
    long serialNanos = overlapping.stream().mapToLong(Wait::getDurationNanos).sum();
    long concurrentNanos = computeCriticalPathNanos(overlapping);
    long savedNanos = serialNanos - concurrentNanos;
    if (savedNanos < MIN_SAVED_NANOS || savedNanos < serialNanos / MIN_SAVED_DIVISOR) {
      return Optional.empty();
    }
    Wait first = overlapping.getFirst();
    boolean isInLoop = first.site.inLoop();
    boolean hasChains =
        overlapping.stream()
            .anyMatch(
                wait ->
                    wait.site.dependencyIndexes().stream()
                        .anyMatch(source -> source >= first.site.index()));
    AwaitRuleText message =
        isInLoop
            ? AwaitRuleText.SERIAL_LOOP_MESSAGE
            : hasChains ? AwaitRuleText.SERIAL_CHAINS_MESSAGE : AwaitRuleText.SERIAL_MESSAGE;
    return Optional.of(
        new Finding(
                RuleId.SERIAL_AWAITS,
                first.site.span(),
                first.start.stepIndex(),
                AwaitRuleText.SERIAL_TITLE.toText(),
                message.withArguments(
                    overlapping.size(),
                    formatDuration(serialNanos),
                    formatDuration(concurrentNanos)),
                (isInLoop ? AwaitRuleText.SERIAL_LOOP_FIX : AwaitRuleText.SERIAL_FIX).toText())
            .withEvidence(
                overlapping.stream()
                    .limit(MAX_EVIDENCE_COUNT)
                    .map(
                        wait ->
                            new Finding.Evidence(
                                AwaitRuleText.SERIAL_WAIT.withArguments(
                                    index.formatCall(wait.promise, wait.site.span()),
                                    formatDuration(wait.start.nanos()),
                                    formatDuration(wait.endNanos)),
                                wait.site.span(),
                                wait.start.stepIndex()))
                    .toList()));
  }

  /** Removes the leading {@code waits} whose results all the others need. */
  private static List<Wait> trimPrerequisites(List<Wait> waits) {
    List<Wait> remaining = waits;
    while (remaining.size() > 1 && !remaining.getFirst().site.inLoop()) {
      var dependentIndexes = new HashSet<>(Set.of(remaining.getFirst().site.index()));
      for (Wait wait : remaining) {
        if (wait.site.dependencyIndexes().stream().anyMatch(dependentIndexes::contains)) {
          dependentIndexes.add(wait.site.index());
        }
      }
      if (dependentIndexes.size() < remaining.size()) {
        break;
      }
      remaining = remaining.subList(1, remaining.size());
    }
    return remaining;
  }

  /**
   * Returns the time that {@code waits} need if each starts once its inputs exist. MODEL: each wait
   * keeps its duration, although a server or the thread pool may limit concurrency.
   */
  private static long computeCriticalPathNanos(List<Wait> waits) {
    Map<Integer, Long> endNanosByIndex = new HashMap<>();
    long pathNanos = 0;
    for (Wait wait : waits) {
      long startNanos =
          wait.site.dependencyIndexes().stream()
              .mapToLong(source -> endNanosByIndex.getOrDefault(source, 0L))
              .max()
              .orElse(0);
      endNanosByIndex.put(wait.site.index(), startNanos + wait.getDurationNanos());
      pathNanos = Math.max(pathNanos, startNanos + wait.getDurationNanos());
    }
    return pathNanos;
  }
}
