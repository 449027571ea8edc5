package dev.loopscope.replay.findings;

import static dev.loopscope.trace.UnitConversions.formatDuration;

import dev.loopscope.replay.findings.PromiseSiteIndex.Occurrence;
import dev.loopscope.text.AwaitRuleText;
import dev.loopscope.trace.PromiseUse;
import java.util.List;

/** Reports a function that started a promise and did not return it to the code that waits. */
final class MissingReturnRule extends UnawaitedPromiseRule {
  static boolean isMissingReturn(PromiseUse use) {
    return use.type() == PromiseUse.UseType.VALUE_NOT_RETURNED
        || use.type() == PromiseUse.UseType.COMPLETION_NOT_RETURNED;
  }

  @Override
  boolean appliesTo(PromiseUse use) {
    return isMissingReturn(use);
  }

  @Override
  Finding createFinding(List<Occurrence> occurrences, PromiseSiteIndex index) {
    Occurrence first = occurrences.getFirst();
    return assembleFinding(
        RuleId.MISSING_RETURN,
        occurrences,
        index,
        AwaitRuleText.RETURN_TITLE.toText(),
        AwaitRuleText.RETURN_MESSAGE.withArguments(
            index.formatCall(first.promise(), first.use().span()),
            formatDuration(first.nanos()),
            describeUse(first),
            describeSettlement(first.promise())),
        AwaitRuleText.RETURN_FIX.toText());
  }
}
