package dev.loopscope.engine;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExp;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.loop.VirtualClock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The virtual time that a built-in takes, in proportion to its work. MODEL: the rates are those of
 * Node 22 on one machine, apart from the statements of a callback, which are counted as they run.
 */
public record BuiltInCost(Measure measure, double nanosPerUnit) {
  /** A call that would take less is free, so that small inputs keep their exact timing. */
  private static final long MIN_CHARGED_NANOS = 10_000;

  /** The cost of a JSON delimiter, which stands for a value, relative to another character. */
  private static final int JSON_DELIMITER_WEIGHT = 16;

  /** The length from which the elements of an array are a large object in V8's heap. */
  private static final int LARGE_ARRAY_LENGTH = 16_384;

  /** MODEL: a search that would block for longer than a year takes a year. */
  private static final double MAX_BACKTRACKING_NANOS = 365 * 86_400e9;

  private static final Map<String, BuiltInCost> COSTS_BY_NAME = new HashMap<>();

  /** The unit of work of a call. A size is a number of elements, characters or bytes. */
  public enum Measure {
    RECEIVER_SIZE,
    ARGUMENT_SIZE,
    RESULT_SIZE,
    /** The size of the result of {@code split}, whose calls of {@code exec} are sticky. */
    SPLIT_PARTS,
    /** The comparisons that sort the receiver. */
    COMPARISONS,
    /** The part of the receiver that a forward search visits. */
    SEARCHED_RANGE,
    /** The size of the argument, if a regular expression searched all of it without a match. */
    UNMATCHED_INPUT,
    /** The elements that {@code shift} moves: V8 trims an array that is not a large object. */
    SHIFTED_RANGE,
    /** The elements after the index in the first argument, and those of the result. */
    SPLICED_RANGE,
    /** The size of the receiver, if no element satisfied the predicate. */
    TESTED_RANGE,
    /** The size of the receiver, if every element satisfied the predicate. */
    VERIFIED_RANGE,
    /** The word operations that convert a BigInt to decimal digits. */
    BIG_INT_DIGITS,
    JSON_ARGUMENT,
    JSON_RESULT
  }

  static {
    define("JSON.", "parse", Measure.JSON_ARGUMENT, 2);
    define("JSON.", "stringify", Measure.JSON_RESULT, 1.3);
    define("Object.", "keys values getOwnPropertyNames", Measure.RESULT_SIZE, 100);
    define("Object.", "entries", Measure.RESULT_SIZE, 300);
    define("Object.", "fromEntries groupBy", Measure.ARGUMENT_SIZE, 100);
    define("", "Set Map", Measure.RESULT_SIZE, 35);
    define("Array.", "from", Measure.RESULT_SIZE, 35);
    for (String prefix : new String[] {"Array.prototype.", "TypedArray.prototype."}) {
      define(prefix, "forEach map filter reduce reduceRight flatMap", Measure.RECEIVER_SIZE, 8);
      define(prefix, "find findIndex findLast findLastIndex some", Measure.TESTED_RANGE, 7);
      define(prefix, "every", Measure.VERIFIED_RANGE, 7);
      define(prefix, "join", Measure.RECEIVER_SIZE, 40);
      define(prefix, "reverse toReversed with", Measure.RECEIVER_SIZE, 0.6);
      define(prefix, "indexOf includes", Measure.SEARCHED_RANGE, 0.3);
    }
    define("Array.prototype.", "sort toSorted", Measure.COMPARISONS, 9);
    define("Array.prototype.", "slice concat toSpliced", Measure.RESULT_SIZE, 1.7);
    define("Array.prototype.", "fill", Measure.RECEIVER_SIZE, 2.6);
    define("Array.prototype.", "shift", Measure.SHIFTED_RANGE, 0.13);
    define("Array.prototype.", "unshift", Measure.RECEIVER_SIZE, 0.15);
    define("Array.prototype.", "splice", Measure.SPLICED_RANGE, 0.13);
    define("BigInt.prototype.", "toString", Measure.BIG_INT_DIGITS, 28);
    define("Array.prototype.", "flat", Measure.RESULT_SIZE, 17);
    define("TypedArray.prototype.", "sort toSorted", Measure.COMPARISONS, 4);
    define("TypedArray.prototype.", "slice", Measure.RESULT_SIZE, 0.2);
    define("TypedArray.prototype.", "set", Measure.ARGUMENT_SIZE, 0.1);
    define("TypedArray.prototype.", "fill", Measure.RECEIVER_SIZE, 0.05);
    define("ArrayBuffer.prototype.", "slice", Measure.RESULT_SIZE, 0.2);
    define("String.prototype.", "match", Measure.RESULT_SIZE, 30);
    define("String.prototype.", "split", Measure.SPLIT_PARTS, 30);
    define("String.prototype.", "replace replaceAll", Measure.RECEIVER_SIZE, 4);
    define("String.prototype.", "toUpperCase toLowerCase normalize", Measure.RECEIVER_SIZE, 0.3);
    define("String.prototype.", "indexOf includes search", Measure.SEARCHED_RANGE, 0.4);
    define("RegExp.prototype.", "test exec", Measure.UNMATCHED_INPUT, 0.4);
    define("", "encodeURI encodeURIComponent decodeURIComponent", Measure.ARGUMENT_SIZE, 3);
    // Host functions, whose names have no prefix.
    define("", "from encode decode btoa atob update", Measure.ARGUMENT_SIZE, 0.4);
    define("", "toString", Measure.RESULT_SIZE, 0.35);
    define("", "concat", Measure.RESULT_SIZE, 0.2);
  }

  private static void define(String prefix, String names, Measure measure, double nanosPerUnit) {
    for (String name : names.split(" ", -1)) {
      COSTS_BY_NAME.put(prefix + name, new BuiltInCost(measure, nanosPerUnit));
    }
  }

  /** Returns the cost of the function {@code name}, or null if it takes constant time. */
  static @Nullable BuiltInCost find(String name) {
    return COSTS_BY_NAME.get(name);
  }

  /** Advances {@code clock} by the duration of the call that has returned {@code result}. */
  void chargeCall(VirtualClock clock, Object[] frameArguments, @Nullable Object result) {
    double backtrackingNanos =
        Math.min(estimateBacktrackingNanos(frameArguments, result), MAX_BACKTRACKING_NANOS);
    chargeDuration(
        clock, (long) (countUnits(frameArguments, result) * nanosPerUnit + backtrackingNanos));
  }

  private double estimateBacktrackingNanos(Object[] frameArguments, @Nullable Object result) {
    Object receiver = JSArguments.getThisObject(frameArguments);
    Object argument = getArgument(frameArguments, 0);
    // The result of test is a boolean, and its call of exec has been charged.
    if (receiver instanceof JSRegExpObject regex
        && argument instanceof TruffleString input
        && !(result instanceof Boolean)) {
      return RegexCost.estimateNanos(
          regex,
          input,
          result != Null.instance ? RegexCost.Usage.MATCHED_ONCE : RegexCost.Usage.FAILED_ONCE);
    }
    return receiver instanceof TruffleString input && argument instanceof JSRegExpObject regex
        ? RegexCost.estimateNanos(
            regex,
            input,
            measure == Measure.SPLIT_PARTS ? RegexCost.Usage.SPLIT : RegexCost.Usage.STRING_METHOD)
        : 0;
  }

  /**
   * Advances {@code clock} by {@code durationNanos} of built-in work, unless that is negligible.
   */
  public static void chargeDuration(VirtualClock clock, long durationNanos) {
    if (durationNanos >= MIN_CHARGED_NANOS) {
      clock.advanceBy(durationNanos);
    }
  }

  private long countUnits(Object[] frameArguments, @Nullable Object result) {
    Object receiver = JSArguments.getThisObject(frameArguments);
    Object argument = getArgument(frameArguments, 0);
    return switch (measure) {
      case RECEIVER_SIZE -> getSize(receiver);
      case ARGUMENT_SIZE -> getSize(argument);
      case RESULT_SIZE, SPLIT_PARTS -> getSize(result);
      case COMPARISONS ->
          getSize(receiver) * (Long.SIZE - Long.numberOfLeadingZeros(getSize(receiver)));
      case SEARCHED_RANGE -> {
        long start = getArgument(frameArguments, 1) instanceof Integer index ? index : 0;
        long end =
            result instanceof Number index && index.longValue() >= 0
                ? index.longValue()
                : result instanceof Boolean isFound && isFound ? 0 : getSize(receiver);
        yield end - (start < 0 ? end : start);
      }
      case UNMATCHED_INPUT ->
          (result == Null.instance || (result instanceof Boolean isMatch && !isMatch))
                  && getSize(argument) > MIN_CHARGED_NANOS
                  && !isAnchored(receiver)
              ? getSize(argument)
              : 0;
      case SHIFTED_RANGE -> getSize(receiver) < LARGE_ARRAY_LENGTH ? 0 : getSize(receiver);
      case SPLICED_RANGE -> {
        long start = argument instanceof Number index ? index.longValue() : 0;
        boolean isReplacement =
            getSize(result) == JSArguments.getUserArgumentCount(frameArguments) - 2;
        yield getSize(result)
            + (isReplacement
                ? 0
                : start < 0
                    ? Math.min(-start, getSize(receiver))
                    : Math.max(0, getSize(receiver) - start));
      }
      case TESTED_RANGE ->
          result == Undefined.instance
                  || Objects.equals(result, false)
                  || Objects.equals(result, -1)
              ? getSize(receiver)
              : 0;
      case VERIFIED_RANGE -> Objects.equals(result, true) ? getSize(receiver) : 0;
      case BIG_INT_DIGITS ->
          receiver instanceof BigInt value
              ? (long)
                  Math.pow(ExpressionCost.countWords(value), ExpressionCost.MULTIPLICATION_EXPONENT)
              : 0;
      case JSON_ARGUMENT -> weighJson(argument);
      case JSON_RESULT -> weighJson(result);
    };
  }

  private static @Nullable Object getArgument(Object[] frameArguments, int index) {
    return index < JSArguments.getUserArgumentCount(frameArguments)
        ? JSArguments.getUserArgument(frameArguments, index)
        : null;
  }

  /** Returns whether {@code receiver} fails at its first position, being sticky or anchored. */
  private static boolean isAnchored(Object receiver) {
    if (!(receiver instanceof JSRegExpObject regex)) {
      return true;
    }
    String literal = JSRegExp.prototypeToString(regex).toJavaStringUncached();
    return literal.startsWith("/^") || literal.lastIndexOf('y') > literal.lastIndexOf('/');
  }

  private static long weighJson(@Nullable Object value) {
    if (!(value instanceof TruffleString text)) {
      return 0;
    }
    String json = text.toJavaStringUncached();
    long weight = 0;
    for (int index = 0; index < json.length(); index++) {
      weight +=
          switch (json.charAt(index)) {
            case ',', ':', '[', '{' -> JSON_DELIMITER_WEIGHT;
            default -> 1;
          };
    }
    return weight;
  }

  /** Returns the size of {@code value}, without running snippet code. */
  private static long getSize(@Nullable Object value) {
    return switch (value) {
      case TruffleString text -> Strings.length(text);
      case JSArrayObject array -> JSArray.arrayGetLength(array);
      case JSTypedArrayObject view -> view.getLength();
      case JSArrayBufferObject buffer -> buffer.getByteLength();
      case JSSetObject set -> set.getMap().size();
      case JSMapObject map -> map.getMap().size();
      case null, default -> 0;
    };
  }
}
