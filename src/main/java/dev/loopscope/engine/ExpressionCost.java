package dev.loopscope.engine;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.nodes.access.ArrayLiteralNode;
import com.oracle.truffle.js.nodes.binary.JSAddNode;
import com.oracle.truffle.js.nodes.binary.JSDivideNode;
import com.oracle.truffle.js.nodes.binary.JSExponentiateNode;
import com.oracle.truffle.js.nodes.binary.JSMultiplyNode;
import com.oracle.truffle.js.nodes.binary.JSSubtractNode;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import java.util.IdentityHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The virtual time of spread syntax and of BigInt arithmetic. MODEL: the work is derived from a
 * statement's value, since observing each operator would slow all code down.
 */
final class ExpressionCost {
  /**
   * The power of the word count to which the time to multiply two large BigInts is proportional.
   */
  static final double MULTIPLICATION_EXPONENT = 1.45;

  private static final double NANOS_PER_SPREAD_ELEMENT = 3;
  private static final double NANOS_PER_WORD = 1.4;
  private static final double NANOS_PER_POWER_UNIT = 4;

  /** The number of elements or words up to which the time is negligible. */
  private static final int MAX_FREE_SIZE = 64;

  private final IdentityHashMap<Node, Operators> operatorsByStatement = new IdentityHashMap<>();

  /** The value that was charged last. The statements around its own can have the same value. */
  private @Nullable Object chargedValue;

  private record Operators(boolean hasSpread, boolean hasPower, boolean hasArithmetic) {}

  private static Operators findOperators(Node statement) {
    return new Operators(
        containsNode(statement, ArrayLiteralNode.SpreadArrayNode.class),
        containsNode(statement, JSExponentiateNode.class),
        Stream.of(JSAddNode.class, JSSubtractNode.class, JSMultiplyNode.class, JSDivideNode.class)
            .anyMatch(type -> containsNode(statement, type)));
  }

  private static boolean containsNode(Node statement, Class<?> type) {
    return NodeUtil.findFirstNodeInstance(statement, type) != null;
  }

  /** Returns whether {@code value} is an array or a BigInt that can take time to create. */
  static boolean isLargeValue(Object value) {
    return value instanceof JSArrayObject array
        ? JSArray.arrayGetLength(array) > MAX_FREE_SIZE
        : value instanceof BigInt number && countWords(number) > MAX_FREE_SIZE;
  }

  /** Returns the number of 64-bit words in {@code value}. */
  static int countWords(BigInt value) {
    return value.bigIntegerValue().bitLength() / Long.SIZE;
  }

  /** Returns the duration of {@code statement}, which has evaluated to {@code value}. */
  @SuppressWarnings("ReferenceEquality") // An equal value that is a new object was computed again.
  long estimateNanos(Node statement, Object value) {
    if (value == chargedValue) {
      return 0;
    }
    chargedValue = value;
    Operators operators =
        operatorsByStatement.computeIfAbsent(statement, ExpressionCost::findOperators);
    return (long)
        switch (value) {
          case JSArrayObject array when operators.hasSpread() ->
              JSArray.arrayGetLength(array) * NANOS_PER_SPREAD_ELEMENT;
          case BigInt number when operators.hasPower() ->
              Math.pow(countWords(number), MULTIPLICATION_EXPONENT) * NANOS_PER_POWER_UNIT;
          case BigInt number when operators.hasArithmetic() -> countWords(number) * NANOS_PER_WORD;
          default -> 0;
        };
  }
}
