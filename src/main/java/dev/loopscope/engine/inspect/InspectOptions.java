package dev.loopscope.engine.inspect;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The options of {@code util.inspect}. {@link Integer#MAX_VALUE} means unlimited.
 *
 * @param compact the number of inner levels that may be combined on one line; 0 for {@code false},
 *     or {@link #COMPACT_TRUE}
 */
public record InspectOptions(
    int depth,
    int breakLength,
    int compact,
    int maxArrayLength,
    int maxStringLength,
    Set<Flag> flags) {
  /** The value of {@link #compact} that represents {@code compact: true}. */
  public static final int COMPACT_TRUE = -1;

  public static final InspectOptions DEFAULT = new InspectOptions(2, 80, 3, 100, 10_000, Set.of());

  /** The boolean options. */
  public enum Flag {
    SHOW_HIDDEN,
    COLORS,
    /** Invokes {@code util.inspect.custom} methods, which runs guest code. */
    CUSTOM_INSPECT,
    SHOW_PROXY,
    SORTED,
    /** Invokes getters. Set only when the snippet requests it explicitly. */
    GETTERS,
    NUMERIC_SEPARATOR;

    /** Returns the JavaScript property name of this option. */
    String getPropertyName() {
      return Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }
  }

  public InspectOptions {
    flags = Set.copyOf(flags);
  }

  public boolean hasFlag(Flag flag) {
    return flags.contains(flag);
  }

  public InspectOptions withFlag(Flag flag, boolean enabled) {
    Set<Flag> updatedFlags = new HashSet<>(flags);
    if (enabled) {
      updatedFlags.add(flag);
    } else {
      updatedFlags.remove(flag);
    }
    return new InspectOptions(
        depth, breakLength, compact, maxArrayLength, maxStringLength, updatedFlags);
  }

  public InspectOptions withDepth(int newDepth) {
    return new InspectOptions(
        newDepth, breakLength, compact, maxArrayLength, maxStringLength, flags);
  }

  public InspectOptions withLayout(int newBreakLength, int newCompact) {
    return new InspectOptions(
        depth, newBreakLength, newCompact, maxArrayLength, maxStringLength, flags);
  }

  public InspectOptions withMaxArrayLength(int newMaxArrayLength) {
    return new InspectOptions(
        depth, breakLength, compact, newMaxArrayLength, maxStringLength, flags);
  }
}
