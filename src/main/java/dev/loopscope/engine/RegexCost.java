package dev.loopscope.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import dev.loopscope.engine.regex.BacktrackingModel;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The time that V8 spends backtracking in the regular expressions of one realm. */
final class RegexCost {
  /** MODEL: V8 interprets the first search of a pattern in a short input, and compiles the rest. */
  private static final double INTERPRETED_NANOS_PER_STEP = 6;

  private static final double COMPILED_NANOS_PER_STEP = 0.9;
  private static final int MAX_INTERPRETED_LENGTH = 1_000;

  /** The steps for each character that the linear costs of {@link BuiltInCost} already cover. */
  private static final int LINEAR_STEPS_PER_CHARACTER = 16;

  private static final int MAX_CACHED_PATTERN_COUNT = 1_000;

  /** The patterns that have run, by the engine's compiled form, which equal patterns share. */
  private final IdentityHashMap<Object, CachedPattern> patterns = new IdentityHashMap<>();

  private record CachedPattern(@Nullable BacktrackingModel model, String flags) {}

  /** The way in which a built-in uses a regular expression. */
  enum Usage {
    /** A call of {@code exec} that matched. */
    MATCHED_ONCE,
    /** A call of {@code exec} that did not match. */
    FAILED_ONCE,
    SPLIT,
    /**
     * Another method of a string. It is charged for the searches that its {@code exec} calls omit.
     */
    STRING_METHOD
  }

  /** Returns the nanoseconds that a search of {@code regex} in {@code text} spends backtracking. */
  static double estimateNanos(JSRegExpObject regex, TruffleString text, Usage usage) {
    return Realm.getCurrent()
        .getServices()
        .getOrCreate(RegexCost.class, realm -> new RegexCost())
        .simulateSearch(regex, text, usage);
  }

  private double simulateSearch(JSRegExpObject regex, TruffleString text, Usage usage) {
    CachedPattern cached = patterns.get(JSRegExp.getCompiledRegex(regex));
    boolean isFirstSearch = cached == null;
    if (cached == null) {
      cached = compilePattern(regex);
    }
    int length = Strings.length(text);
    if (cached.model() == null || !cached.model().acceptsLength(length)) {
      return 0;
    }
    boolean isGlobal = cached.flags().contains("g");
    boolean isSticky = cached.flags().contains("y");
    boolean findsAll = usage == Usage.SPLIT || usage == Usage.STRING_METHOD;
    boolean isChargeable =
        switch (usage) {
          case MATCHED_ONCE -> !isGlobal && !isSticky;
          case FAILED_ONCE -> !isSticky;
          case SPLIT -> true;
          case STRING_METHOD -> isGlobal;
        };
    if (!isChargeable) {
      return 0;
    }
    BacktrackingModel.Result result =
        cached.model().countSteps(text.toJavaStringUncached(), findsAll);
    // An exec that started at lastIndex is charged only if a search from the start fails too.
    if (result.isMatch() ? usage == Usage.FAILED_ONCE : usage == Usage.STRING_METHOD) {
      return 0;
    }
    boolean isInterpreted = isFirstSearch && length < MAX_INTERPRETED_LENGTH && !findsAll;
    return Math.max(0, result.stepCount() - (double) length * LINEAR_STEPS_PER_CHARACTER)
        * (isInterpreted ? INTERPRETED_NANOS_PER_STEP : COMPILED_NANOS_PER_STEP);
  }

  private CachedPattern compilePattern(JSRegExpObject regex) {
    String literal = JSRegExp.prototypeToString(regex).toJavaStringUncached();
    int patternEnd = literal.lastIndexOf('/');
    String flags = literal.substring(patternEnd + 1);
    var cached =
        new CachedPattern(
            BacktrackingModel.compile(literal.substring(1, patternEnd), flags), flags);
    if (patterns.size() == MAX_CACHED_PATTERN_COUNT) {
      patterns.clear();
    }
    patterns.put(JSRegExp.getCompiledRegex(regex), cached);
    return cached;
  }
}
