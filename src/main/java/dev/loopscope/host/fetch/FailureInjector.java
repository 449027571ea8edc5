package dev.loopscope.host.fetch;

import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.FailureRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Counts requests against the snippet's {@code fail} directives, which apply in source order.
 * MODEL: each thread counts its own requests.
 */
final class FailureInjector {
  /** The rules, with absolute URLs and the number of failures that remain. */
  private final List<FailureRule> rules = new ArrayList<>();

  /** {@code urlResolver} converts the URL of a directive to that of a request. */
  FailureInjector(Snippet snippet, UnaryOperator<String> urlResolver) {
    for (Directive directive : snippet.findDirectives(FailureRule.DIRECTIVE_NAME)) {
      FailureRule rule =
          FailureRule.parse(directive.argument())
              .orElseThrow(() -> Snippet.createDirectiveError(directive, FailureRule.EXAMPLE));
      rules.add(
          rule.url().equals(FailureRule.ANY_URL)
              ? rule
              : new FailureRule(rule.requestCount(), urlResolver.apply(rule.url()), rule.status()));
    }
  }

  /** Counts a request for {@code url}, and returns the rule that makes it fail, if any. */
  Optional<FailureRule> takeFailure(String url) {
    for (int index = 0; index < rules.size() && url.startsWith("http"); index++) {
      FailureRule rule = rules.get(index);
      if (rule.requestCount() > 0
          && List.of(
                  FailureRule.ANY_URL, url.replaceFirst("#.*", ""), url.replaceFirst("[?#].*", ""))
              .contains(rule.url())) {
        rules.set(index, rule.withRequestCount(rule.requestCount() - 1));
        return Optional.of(rule);
      }
    }
    return Optional.empty();
  }
}
