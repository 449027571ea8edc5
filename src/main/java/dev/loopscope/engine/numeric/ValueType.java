package dev.loopscope.engine.numeric;

import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.objects.Undefined;

/** The static type of a value in compiled code, which stores each of them as a {@code double}. */
enum ValueType {
  NUMBER,
  BOOLEAN,
  /** The result of a function that returns nothing. */
  UNDEFINED,
  /** A value outside the subset. Evaluating an expression of this type bails out. */
  UNSUPPORTED;

  static ValueType of(Object value) {
    return value instanceof Boolean ? BOOLEAN : JSRuntime.isNumber(value) ? NUMBER : UNSUPPORTED;
  }

  /** Converts {@code value}, a guest number or boolean, to its representation. */
  static double encodeValue(Object value) {
    return value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).doubleValue();
  }

  Object decodeValue(double value) {
    return switch (this) {
      case NUMBER -> JSRuntime.doubleToNarrowestNumber(value);
      case BOOLEAN -> value != 0;
      case UNDEFINED, UNSUPPORTED -> Undefined.instance;
    };
  }

  /** Returns whether a variable or an operand may have this type. */
  boolean isOperand() {
    return this == NUMBER || this == BOOLEAN;
  }
}
