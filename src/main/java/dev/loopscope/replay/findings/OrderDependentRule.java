package dev.loopscope.replay.findings;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.HostOperation;
import dev.loopscope.replay.explore.Schedule;
import dev.loopscope.replay.explore.ScheduleSearch;
import dev.loopscope.replay.explore.ScheduleSearch.Evaluation;
import dev.loopscope.replay.findings.ResultComparison.Difference;
import dev.loopscope.replay.findings.RunEffects.Effect;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.OrderRuleText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Reports that another schedule ends with a different result. It marks the operation whose
 * completion time decides, and its message and step lead to the write or the line that differs.
 */
final class OrderDependentRule implements SearchRule {
  private static final int MAX_RECORDINGS = 64;
  private static final int MAX_TEXT_LENGTH = 80;

  @Override
  public CompletableFuture<List<Finding>> searchForBugs(
      Replay replay, Function<RecordingRequest, CompletableFuture<Replay>> recorder) {
    if (replay.getRaces().isEmpty() || !hasEnded(replay)) {
      return CompletableFuture.completedFuture(List.of());
    }
    var effects = new RunEffects(replay);
    var order = new Reordering.RunOrder(replay);
    var findings = new ArrayList<Finding>();
    return ScheduleSearch.startSearch(
            replay,
            request ->
                recorder.apply(
                    effects.getWritesByVariable().isEmpty()
                        ? request
                        : request.withBudget(request.budget(), /* newVariablesStartIndex= */ 0)),
            MAX_RECORDINGS,
            otherReplay -> {
              if (!otherReplay.equals(replay) && hasEnded(otherReplay)) {
                var reordering = new Reordering(order, new Reordering.RunOrder(otherReplay));
                new ResultComparison(effects, new RunEffects(otherReplay), reordering)
                    .findDifference()
                    .map(difference -> createFinding(replay, difference, reordering))
                    .map(finding -> finding.withDirectives(Schedule.of(otherReplay).toDirectives()))
                    .ifPresent(findings::add);
              }
              return new Evaluation(!findings.isEmpty(), 0, 0, Integer.MAX_VALUE);
            })
        .mapResult(unused -> List.copyOf(findings));
  }

  private static boolean hasEnded(Replay replay) {
    RunResult.Outcome outcome = requireNonNull(replay.getRunResult()).outcome();
    return outcome == RunResult.Outcome.FINISHED || outcome == RunResult.Outcome.CRASHED;
  }

  private static Finding createFinding(
      Replay replay, Difference difference, Reordering reordering) {
    Effect effect = difference.effect();
    Optional<HostOperation> operation = reordering.findRacingOperation();
    int raceStepIndex = replay.getRaces().getFirst().stepIndex();
    int stepIndex =
        difference.kind() == ResultComparison.Kind.OTHER_ERROR ? raceStepIndex : effect.stepIndex();
    SourceSpan span = operation.map(racing -> racing.card().callSite()).orElse(effect.span());
    LocalizableText location = effect.span().toLineText();
    OrderRuleText messageKey =
        switch (difference.kind()) {
          case ERROR -> OrderRuleText.ERROR;
          case OTHER_ERROR -> OrderRuleText.OTHER_ERROR;
          case VARIABLE -> OrderRuleText.VARIABLE;
          case PAGE -> OrderRuleText.PAGE;
          case LINE -> OrderRuleText.LINE;
        };
    var evidence = new ArrayList<Finding.Evidence>();
    operation.ifPresent(
        racing ->
            evidence.add(
                new Finding.Evidence(
                    OrderRuleText.OPERATION.withArguments(racing.card().id()),
                    span,
                    racing.start().stepIndex())));
    if (effect.span().exists()) {
      evidence.add(
          new Finding.Evidence(
              OrderRuleText.DIFFERENCE.withArguments(location), effect.span(), stepIndex));
    }
    return new Finding(
            RuleId.ORDER_DEPENDENT,
            span,
            stepIndex,
            OrderRuleText.TITLE.toText(),
            messageKey.withArguments(
                location,
                abbreviateText(effect),
                abbreviateText(difference.otherEffect()),
                difference.variableName()),
            OrderRuleText.FIX.toText())
        .withEvidence(evidence);
  }

  /** Returns the text of {@code effect} on one line, without the stack trace of an error. */
  private static String abbreviateText(Effect effect) {
    String text = effect.text().strip().replaceAll("(?s)\\R\\s+at .*", "").replaceAll("\\s+", " ");
    return TextTruncator.truncate(text, MAX_TEXT_LENGTH);
  }
}
