package dev.loopscope.replay.explain;

import dev.loopscope.replay.explore.ScheduleSearch;
import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.stream.Stream;

/**
 * An explanation of why one line or job preceded another.
 *
 * @param selectedCardId the card that the rule selected: that of the earlier line or job, or one
 *     that caused it
 * @param competingCardId the card that the rule delayed, defined in the same way. Either ID is 0 if
 *     no card is involved.
 * @param entries the entries that relate the two lines or jobs to those cards, followed by one that
 *     describes how the rule applied
 */
public record OrderExplanation(
    SchedulingRule rule, int selectedCardId, int competingCardId, List<ExplanationEntry> entries) {
  static OrderExplanation of(
      SchedulingRule rule,
      int selectedCardId,
      int competingCardId,
      int stepIndex,
      CardLocation colorLocation,
      Object... details) {
    var ruleEntry =
        new ExplanationEntry(
            rule.describeApplication(selectedCardId, competingCardId, details),
            stepIndex,
            colorLocation);
    return new OrderExplanation(rule, selectedCardId, competingCardId, List.of(ruleEntry));
  }

  /** Returns the index of the step at which the rule applied. */
  public int getStepIndex() {
    return entries.getLast().stepIndex();
  }

  /**
   * Returns this explanation, or an {@code UNDECIDED} one if {@code searchResult} found no race
   * without being exhaustive.
   */
  public OrderExplanation withSearchResult(ScheduleSearch.SearchResult searchResult) {
    if (searchResult.isExhaustive()) {
      return this;
    }
    var undecidedEntry =
        new ExplanationEntry(
            SchedulingRule.UNDECIDED.describeApplication(selectedCardId, competingCardId),
            getStepIndex(),
            CardLocation.POOL);
    return new OrderExplanation(
        SchedulingRule.UNDECIDED,
        selectedCardId,
        competingCardId,
        Stream.concat(entries.stream(), Stream.of(undecidedEntry)).toList());
  }

  OrderExplanation withLeadingEntry(ExplanationEntry leadingEntry) {
    return new OrderExplanation(
        rule,
        selectedCardId,
        competingCardId,
        Stream.concat(Stream.of(leadingEntry), entries.stream()).toList());
  }
}
