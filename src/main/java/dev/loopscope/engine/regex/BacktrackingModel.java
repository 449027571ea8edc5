package dev.loopscope.engine.regex;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the steps that a backtracking matcher takes for one pattern. The steps of each failed
 * choice are memoized by offset, so an exponential count is computed in linear time.
 */
public final class BacktrackingModel {
  private static final int MAX_STATE_COUNT = 2_000;
  private static final int MAX_PATTERN_LENGTH = 2_000;

  /** The limit of the number of choices times the input length, which bounds the memory. */
  private static final long MAX_MEMO_SIZE = 2_000_000;

  /** The input lengths below which backtracking is negligible, with and without nested choices. */
  private static final int MIN_NESTED_LENGTH = 12;

  private static final int MIN_FLAT_LENGTH = 100;

  private final boolean isMultiline;
  private final boolean isSticky;
  private final State acceptState = new State();
  private final State startState;
  private int stateCount;
  private int choiceCount;
  private boolean hasNestedChoice;

  /** Whether something can fail after an unbounded repeat, which is then retried. */
  private boolean hasRetriedRepeat;

  /** A state tests {@code node} and continues at {@code next}, or else is a choice. */
  private static final class State {
    @Nullable RegexNode node;
    @Nullable IntPredicate predicate;
    @Nullable State next;

    /** The second branch of a choice, or the body of a lookahead. */
    @Nullable State alternative;

    int choiceIndex = -1;
  }

  /** {@code stepCount} is a {@code double} because it can exceed the range of a {@code long}. */
  public record Result(boolean isMatch, double stepCount) {}

  private BacktrackingModel(RegexNode tree, String flags) {
    isMultiline = flags.contains("m");
    isSticky = flags.contains("y");
    startState = compileNode(tree, acceptState, false);
  }

  /** Returns the model of a valid {@code pattern}, or null if it is linear or is not modelled. */
  public static @Nullable BacktrackingModel compile(String pattern, String flags) {
    RegexNode tree =
        pattern.length() > MAX_PATTERN_LENGTH ? null : RegexParser.parse(pattern, flags);
    BacktrackingModel model = tree == null ? null : new BacktrackingModel(tree, flags);
    return model != null && model.hasRetriedRepeat && model.stateCount <= MAX_STATE_COUNT
        ? model
        : null;
  }

  /** Returns whether {@link #countSteps} is both useful and affordable for {@code inputLength}. */
  public boolean acceptsLength(int inputLength) {
    return inputLength >= (hasNestedChoice ? MIN_NESTED_LENGTH : MIN_FLAT_LENGTH)
        && (long) inputLength * choiceCount <= MAX_MEMO_SIZE;
  }

  /** Searches {@code input} from its start, for the first match or if {@code findsAll} for all. */
  public Result countSteps(String input, boolean findsAll) {
    var search = new Search(input);
    boolean isMatch = false;
    for (int start = 0; start <= input.length(); ) {
      int end = search.matchAt(startState, start);
      isMatch |= end >= 0;
      if (end >= 0 ? !findsAll : isSticky) {
        break;
      }
      start = Math.max(start + 1, end);
    }
    return new Result(isMatch, search.stepCount);
  }

  private State compileNode(RegexNode node, State next, boolean isRepeated) {
    if (++stateCount > MAX_STATE_COUNT) {
      return next;
    }
    var state = new State();
    switch (node) {
      case RegexNode.Sequence(var terms) -> {
        State first = next;
        for (RegexNode term : terms.reversed()) {
          first = compileNode(term, first, isRepeated);
        }
        return first;
      }
      case RegexNode.Alternation(var first, var second) -> {
        hasNestedChoice |= isRepeated;
        return defineChoice(
            state,
            compileNode(first, next, isRepeated),
            compileNode(second, next, isRepeated),
            true);
      }
      case RegexNode.Repeat repeat -> {
        return compileRepeat(repeat, next, isRepeated);
      }
      case RegexNode.Lookahead lookahead ->
          state.alternative = compileNode(lookahead.body(), acceptState, isRepeated);
      case RegexNode.CharacterSet(var predicate) -> state.predicate = predicate;
      case RegexNode.Assertion assertion -> {}
    }
    state.node = node;
    state.next = next;
    return state;
  }

  private State compileRepeat(RegexNode.Repeat repeat, State next, boolean isRepeated) {
    hasNestedChoice |= isRepeated && repeat.maxCount() > repeat.minCount();
    hasRetriedRepeat |= repeat.maxCount() > 1 && next != acceptState;
    boolean isBodyRepeated = isRepeated || repeat.maxCount() > 1;
    State first = next;
    if (repeat.maxCount() == RegexNode.Repeat.UNBOUNDED) {
      first = new State();
      defineChoice(first, compileNode(repeat.body(), first, true), next, repeat.isGreedy());
    } else {
      for (int count = repeat.minCount();
          count < repeat.maxCount() && stateCount <= MAX_STATE_COUNT;
          count++) {
        first =
            defineChoice(
                new State(),
                compileNode(repeat.body(), first, isBodyRepeated),
                next,
                repeat.isGreedy());
      }
    }
    for (int count = 0; count < repeat.minCount() && stateCount <= MAX_STATE_COUNT; count++) {
      first = compileNode(repeat.body(), first, isBodyRepeated);
    }
    return first;
  }

  private State defineChoice(State state, State first, State second, boolean prefersFirst) {
    state.choiceIndex = choiceCount++;
    state.next = prefersFirst ? first : second;
    state.alternative = prefersFirst ? second : first;
    return state;
  }

  /** The state of the matcher for one input. */
  private final class Search {
    /** The memo of a choice that is being explored. Reaching it again is an empty iteration. */
    private static final double ACTIVE = -1;

    private final String input;

    /** The steps in which each choice fails at each offset, or 0 if that is not known. */
    private final double[] failureSteps;

    private Choice[] stack = new Choice[16];
    private int stackSize;
    double stepCount;

    Search(String input) {
      this.input = input;
      failureSteps = new double[choiceCount * (input.length() + 1)];
    }

    /** Returns the end of the match of {@code firstState} at {@code startOffset}, or -1. */
    int matchAt(State firstState, int startOffset) {
      int stackBase = stackSize;
      State state = firstState;
      int offset = startOffset;
      while (state != acceptState) {
        stepCount++;
        if (state.choiceIndex >= 0 ? enterChoice(state, offset) : testState(state, offset)) {
          offset += state.predicate == null ? 0 : 1;
          state = requireNonNull(state.next);
          continue;
        }
        while (stackSize > stackBase && stack[stackSize - 1].isExhausted) {
          Choice choice = stack[--stackSize];
          failureSteps[getMemoIndex(choice.state, choice.offset)] =
              Math.max(1, stepCount - choice.startStepCount);
        }
        if (stackSize == stackBase) {
          return -1;
        }
        Choice choice = stack[stackSize - 1];
        choice.isExhausted = true;
        state = requireNonNull(choice.state.alternative);
        offset = choice.offset;
      }
      while (stackSize > stackBase) {
        Choice choice = stack[--stackSize];
        failureSteps[getMemoIndex(choice.state, choice.offset)] = 0;
      }
      return offset;
    }

    /** Pushes the choice {@code state}, or returns false if it is known to fail. */
    private boolean enterChoice(State state, int offset) {
      int memoIndex = getMemoIndex(state, offset);
      if (failureSteps[memoIndex] != 0) {
        // The bound keeps the count finite, so that differences are numbers.
        stepCount = Math.min(stepCount + Math.max(0, failureSteps[memoIndex]), Float.MAX_VALUE);
        return false;
      }
      failureSteps[memoIndex] = ACTIVE;
      if (stackSize == stack.length) {
        stack = Arrays.copyOf(stack, 2 * stackSize);
      }
      stack[stackSize++] = new Choice(state, offset, stepCount);
      return true;
    }

    private int getMemoIndex(State state, int offset) {
      return offset * choiceCount + state.choiceIndex;
    }

    private boolean testState(State state, int offset) {
      if (state.predicate != null) {
        return offset < input.length() && state.predicate.test(input.charAt(offset));
      }
      if (state.node instanceof RegexNode.Lookahead lookahead) {
        return (matchAt(requireNonNull(state.alternative), offset) < 0) == lookahead.isNegative();
      }
      int previous = offset > 0 ? input.charAt(offset - 1) : 0;
      int current = offset < input.length() ? input.charAt(offset) : 0;
      char symbol = ((RegexNode.Assertion) requireNonNull(state.node)).symbol();
      return switch (symbol) {
        case '^' -> offset == 0 || (isMultiline && RegexParser.isLineTerminator(previous));
        case '$' ->
            offset == input.length() || (isMultiline && RegexParser.isLineTerminator(current));
        default ->
            (RegexParser.isWordCharacter(previous) != RegexParser.isWordCharacter(current))
                == (symbol == 'b');
      };
    }
  }

  /** An entry of the backtracking stack. */
  private static final class Choice {
    final State state;
    final int offset;
    final double startStepCount;

    /** Whether the second branch has been entered. */
    boolean isExhausted;

    Choice(State state, int offset, double startStepCount) {
      this.state = state;
      this.offset = offset;
      this.startStepCount = startStepCount;
    }
  }
}
