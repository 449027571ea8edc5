package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.findings.PromiseSiteIndex.Occurrence;
import dev.loopscope.text.AwaitRuleText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.PromiseUse;
import java.util.List;

/** Reports a callback that returned promises to a method that does not wait for them. */
final class AsyncCallbackIgnoredRule extends UnawaitedPromiseRule {
  @Override
  boolean appliesTo(PromiseUse use) {
    return !use.arrayMethod().isEmpty()
        && !MissingAwaitRule.MAPPING_METHODS.contains(use.arrayMethod());
  }

  @Override
  Finding createFinding(List<Occurrence> occurrences, PromiseSiteIndex index) {
    Occurrence first = occurrences.getFirst();
    String method = first.use().arrayMethod();
    LocalizableText consequence =
        switch (first.use().type()) {
          case TESTED -> describeTruthiness(occurrences);
          case COMPUTED -> AwaitRuleText.CALLBACK_COMPARED.toText();
          case CONVERTED -> AwaitRuleText.CALLBACK_CONVERTED.toText();
          default -> describeUse(first);
        };
    AwaitRuleText fix =
        switch (first.use().type()) {
          case TESTED, COMPUTED, CONVERTED -> AwaitRuleText.PRECOMPUTE_FIX;
          case ACCUMULATED -> AwaitRuleText.REDUCE_FIX;
          default -> AwaitRuleText.FOR_EACH_FIX;
        };
    return assembleFinding(
        RuleId.ASYNC_CALLBACK_IGNORED,
        occurrences,
        index,
        AwaitRuleText.CALLBACK_TITLE.withArguments(method),
        AwaitRuleText.CALLBACK_MESSAGE.withArguments(
            method,
            formatDuration(first.nanos()),
            consequence,
            describeLastSettlement(first.use(), index)),
        fix.withArguments(method));
  }

  private static LocalizableText describeTruthiness(List<Occurrence> occurrences) {
    long falseCount =
        occurrences.stream()
            .filter(occurrence -> occurrence.promise().value().equals("false"))
            .count();
    return falseCount == 0
        ? AwaitRuleText.CALLBACK_TESTED.toText()
        : AwaitRuleText.CALLBACK_TESTED_FALSE.withArguments(falseCount);
  }
}
