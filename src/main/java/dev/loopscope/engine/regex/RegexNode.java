package dev.loopscope.engine.regex;

import java.util.List;
import java.util.function.IntPredicate;

/** A node of the syntax tree of a regular expression. Groups are represented by their content. */
sealed interface RegexNode {
  record CharacterSet(IntPredicate predicate) implements RegexNode {}

  /** {@code symbol} is one of {@code ^ $ b B}. */
  record Assertion(char symbol) implements RegexNode {}

  record Lookahead(RegexNode body, boolean isNegative) implements RegexNode {}

  record Sequence(List<RegexNode> terms) implements RegexNode {}

  record Alternation(RegexNode first, RegexNode second) implements RegexNode {}

  record Repeat(RegexNode body, int minCount, int maxCount, boolean isGreedy) implements RegexNode {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }
}
