package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.findings.Finding.Evidence;
import dev.loopscope.replay.findings.WaitGraph.Root;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NeverSettlesText;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Explains the waits that the last step of a run lists as stuck: it reports each root promise that
 * they depend on, or the deadlock that they form.
 */
final class NeverSettlesRule implements Rule {
  private static final int MAX_LISTED_WAITS = 5;

  @Override
  public List<Finding> findBugs(Replay replay) {
    if (!(replay.getStep(replay.getStepCount() - 1).annotation()
        instanceof StepAnnotation.EndedStuck(var cardIds))) {
      return List.of();
    }
    CausalHistory history = CausalHistory.of(replay);
    var graph =
        new WaitGraph(
            replay,
            history,
            cardIds.stream().map(history::findReaction).flatMap(Optional::stream).toList());
    var findings = new ArrayList<Finding>();
    graph.getCycles().forEach(cycle -> findings.add(createCycleFinding(history, cycle)));
    for (List<Root> roots : graph.getRootsBySite()) {
      Root root = roots.getFirst();
      List<Reaction> lockHolders = graph.findLockHolders(roots);
      findings.add(
          lockHolders.isEmpty()
              ? createRootFinding(history, root).withOccurrenceCount(roots.size())
              : createDeadlockFinding(history, root.promise(), lockHolders));
    }
    return findings;
  }

  private static Finding createRootFinding(CausalHistory history, Root root) {
    PromiseHistory promise = root.promise();
    Reaction waiter = root.getOutermostCall();
    NeverSettlesText cause =
        promise.kind() == PromiseKind.CONSTRUCTOR
            ? NeverSettlesText.CAUSE_NOT_RESOLVED
            : NeverSettlesText.CAUSE_NO_SOURCE;
    return new Finding(
            RuleId.NEVER_SETTLES,
            getUserSpan(promise, waiter),
            promise.creation().stepIndex(),
            NeverSettlesText.TITLE.toText(),
            NeverSettlesText.MESSAGE.withArguments(
                promise.label(),
                formatDuration(promise.creation().nanos()),
                cause,
                describeWaiter(history, waiter),
                waiter.card().callSite().toLineText()),
            (promise.kind() == PromiseKind.CONSTRUCTOR
                    ? NeverSettlesText.FIX_RESOLVE
                    : NeverSettlesText.FIX_SOURCE)
                .toText())
        .withEvidence(describeWaits(history, root.waits()));
  }

  private static Finding createCycleFinding(CausalHistory history, List<Reaction> cycle) {
    Reaction firstWait =
        cycle.stream()
            .filter(wait -> wait.type() == ReactionType.AWAIT)
            .findFirst()
            .orElse(cycle.getFirst());
    PromiseHistory promise = history.getPromise(firstWait.promiseId());
    boolean hasRoot = promise.kind() == PromiseKind.CONSTRUCTOR;
    return new Finding(
            RuleId.NEVER_SETTLES,
            hasRoot ? getUserSpan(promise, firstWait) : firstWait.card().callSite(),
            cycle.stream().mapToInt(wait -> wait.registration().stepIndex()).max().orElseThrow(),
            NeverSettlesText.TITLE_DEADLOCK.toText(),
            NeverSettlesText.MESSAGE_CYCLE.withArguments(
                describeWaiter(history, firstWait),
                firstWait.card().callSite().toLineText(),
                promise.label()),
            NeverSettlesText.FIX_CYCLE.toText())
        .withEvidence(describeWaits(history, cycle));
  }

  private static Finding createDeadlockFinding(
      CausalHistory history, PromiseHistory promise, List<Reaction> waits) {
    return new Finding(
            RuleId.NEVER_SETTLES,
            getUserSpan(promise, waits.getFirst()),
            waits.getLast().registration().stepIndex(),
            NeverSettlesText.TITLE_DEADLOCK.toText(),
            NeverSettlesText.MESSAGE_LOCKS.withArguments(
                describeWaiter(history, waits.getFirst()),
                waits.getFirst().card().callSite().toLineText(),
                describeWaiter(history, waits.getLast()),
                waits.getLast().card().callSite().toLineText()),
            NeverSettlesText.FIX_LOCKS.toText())
        .withEvidence(describeWaits(history, waits));
  }

  /**
   * Returns the creation site of {@code promise}, or that of {@code wait} if it is in a package.
   */
  private static SourceSpan getUserSpan(PromiseHistory promise, Reaction wait) {
    SourceSpan span = promise.creation().span();
    return BugFinder.isUserCode(span) ? span : wait.card().callSite();
  }

  private static List<Evidence> describeWaits(CausalHistory history, List<Reaction> waits) {
    return waits.stream()
        .filter(wait -> wait.type() != ReactionType.CATCH && wait.type() != ReactionType.INTERNAL)
        .limit(MAX_LISTED_WAITS)
        .map(
            wait ->
                new Evidence(
                    NeverSettlesText.WAITS_FOR.withArguments(
                        describeWaiter(history, wait),
                        history.getPromise(wait.promiseId()).label(),
                        wait.promiseId(),
                        formatDuration(wait.registration().nanos())),
                    wait.card().getDisplaySpan(),
                    wait.registration().stepIndex()))
        .toList();
  }

  /** Returns the name of the call or callback that {@code wait} holds up. */
  private static LocalizableText describeWaiter(CausalHistory history, Reaction wait) {
    return wait.targetPromiseId() == 0
        ? wait.card().label()
        : LocalizableText.ofLiteral(history.getPromise(wait.targetPromiseId()).label());
  }
}
