package dev.loopscope.replay.findings;

import java.util.List;

/** The rules that {@link BugFinder} applies. */
final class RuleRegistry {
  static final List<Rule> RULES =
      List.of(
          new MissingAwaitRule(),
          new MissingReturnRule(),
          new AsyncCallbackIgnoredRule(),
          new SerialAwaitsRule(),
          new NeverSettlesRule(),
          new UnhandledRejectionRule(),
          new BlockedLoopRule());

  static final List<SearchRule> SEARCH_RULES = List.of(new OrderDependentRule());

  private RuleRegistry() {}
}
