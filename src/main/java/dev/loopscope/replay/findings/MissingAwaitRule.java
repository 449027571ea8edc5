package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.findings.PromiseSiteIndex.Occurrence;
import dev.loopscope.text.AwaitRuleText;
import dev.loopscope.trace.PromiseUse;
import java.util.List;
import java.util.Set;

/** Reports a promise, or an array of them from {@code map}, that was used with no {@code await}. */
final class MissingAwaitRule extends UnawaitedPromiseRule {
  /** The methods that return the results of their callback in an array. */
  static final Set<String> MAPPING_METHODS = Set.of("map", "flatMap", "from");

  @Override
  boolean appliesTo(PromiseUse use) {
    return use.arrayMethod().isEmpty()
        ? !MissingReturnRule.isMissingReturn(use)
        : MAPPING_METHODS.contains(use.arrayMethod());
  }

  @Override
  Finding createFinding(List<Occurrence> occurrences, PromiseSiteIndex index) {
    Occurrence first = occurrences.getFirst();
    PromiseUse use = first.use();
    String startTime = formatDuration(first.nanos());
    if (!use.arrayMethod().isEmpty()) {
      return assembleFinding(
          RuleId.MISSING_AWAIT,
          occurrences,
          index,
          AwaitRuleText.ARRAY_TITLE.toText(),
          AwaitRuleText.ARRAY_MESSAGE.withArguments(
              use.arrayMethod(), startTime, describeUse(first), describeLastSettlement(use, index)),
          AwaitRuleText.ARRAY_FIX.withArguments(use.arrayMethod()));
    }
    return assembleFinding(
        RuleId.MISSING_AWAIT,
        occurrences,
        index,
        AwaitRuleText.AWAIT_TITLE.toText(),
        AwaitRuleText.AWAIT_MESSAGE.withArguments(
            index.formatCall(first.promise(), use.span()),
            startTime,
            describeUse(first),
            describeSettlement(first.promise())),
        switch (use.type()) {
          case DISCARDED, DISCARDED_BEFORE_READ -> AwaitRuleText.DISCARD_FIX.toText();
          case ARRAY_AWAITED -> AwaitRuleText.AWAITED_ARRAY_FIX.toText();
          default -> AwaitRuleText.AWAIT_FIX.toText();
        });
  }
}
