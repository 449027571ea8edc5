package dev.loopscope.engine.numeric;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The superclass of generated code, with the operations that it calls. They are public because
 * Janino cannot access protected members.
 *
 * <p>Each generated method counts operations down in a parameter named {@code fuel}, passes it to
 * its callees, and gets their remainder from {@link #returnedFuel}.
 */
public abstract class CompiledCode {
  /** The amount that {@link #refuel} adds. A loop pauses at its head once it has no more. */
  public static final long RESERVE_FUEL = 1 << 20;

  /** True, but not a constant expression, so that no generated statement is unreachable. */
  public static final boolean TRUE = Boolean.parseBoolean("true");

  private static final int MAX_APPEND_LOG_SIZE = 3 << 20;

  public long returnedFuel;
  public long issuedFuel;
  public long callCount;
  public long randomSeed;

  /** The counters at the last time that a loop reached its head. */
  public long committedOperationCount;

  public long committedCallCount;
  public long committedIterationCount;
  public int committedAppendLogSize;
  public int appendLogSize;

  /** For each pending {@code push}: the index of the length input, 1 for a boolean, the value. */
  double[] appendLog = {};

  /** Receives the number of operations so far whenever the fuel runs out. */
  LongConsumer progressListener = operationCount -> {};

  protected CompiledCode() {}

  /**
   * Runs a function and returns its result, or runs a loop and returns 1 if it paused and 0 if its
   * current iteration ends it.
   *
   * @param values the variables, indexed as in the {@link InputTable}, followed by the arguments.
   *     It receives the variables when a function returns and whenever a loop reaches its head.
   * @param depth the number of nested calls that may be made
   */
  public abstract double run(double[] values, long fuel, int depth);

  public final long refuel(long fuel) {
    progressListener.accept(issuedFuel - fuel);
    issuedFuel += RESERVE_FUEL - fuel;
    return RESERVE_FUEL;
  }

  public final double returnValue(double value, long fuel) {
    returnedFuel = fuel;
    return value;
  }

  public final double bailOut(long fuel) {
    returnedFuel = fuel;
    throw Bailout.INSTANCE;
  }

  /** Logs a call of {@code push}, and returns {@code newLength}. */
  public final double appendElement(
      int inputIndex, int isBoolean, double value, double newLength, long fuel) {
    if (appendLogSize == appendLog.length) {
      if (appendLogSize >= MAX_APPEND_LOG_SIZE) {
        return bailOut(fuel);
      }
      appendLog = Arrays.copyOf(appendLog, Math.max(48, appendLogSize * 2));
    }
    appendLog[appendLogSize++] = inputIndex;
    appendLog[appendLogSize++] = isBoolean;
    appendLog[appendLogSize++] = value;
    return newLength;
  }

  public final double computeRandom(double drawCount) {
    return RandomSequence.computeNumber(randomSeed, (long) drawCount - 1);
  }

  /**
   * Returns {@code value}. The second argument is an assignment that must follow its evaluation.
   */
  public static double selectFirst(double value, long assignedFuel) {
    return value;
  }

  /** Returns {@code oldValue}, as a postfix operator does. */
  public static double selectFirst(double oldValue, double newValue) {
    return oldValue;
  }

  /** Returns {@code second}, as the comma operator does. */
  public static double selectSecond(double first, double second) {
    return second;
  }

  /** Turns an expression into a statement. */
  public static void discard(double value) {}

  public static double toDouble(boolean value) {
    return value ? 1 : 0;
  }

  public static double toDouble(int value) {
    return value;
  }

  public static int toInt32(double value) {
    return (int) (long) (Math.abs(value) < 0x1p63 ? value : value % 0x1p32);
  }

  public static double toUint32(int value) {
    return (double) Integer.toUnsignedLong(value);
  }

  /** Returns {@code -value}. Janino's constant folding would lose the sign of a zero. */
  public static double negate(double value) {
    return -value;
  }

  public static boolean isTruthy(double value) {
    return Math.abs(value) > 0;
  }

  public static boolean isTruthy(int value) {
    return value != 0;
  }

  /** Returns {@code dividend % divisor}, by integer division if possible, which is much faster. */
  public static double computeRemainder(double dividend, double divisor) {
    int intDividend = (int) dividend;
    int intDivisor = (int) divisor;
    return intDividend == dividend && intDivisor == divisor && intDividend > 0 && intDivisor > 0
        ? intDividend % intDivisor
        : computeLargeRemainder(dividend, divisor);
  }

  private static double computeLargeRemainder(double dividend, double divisor) {
    if (dividend == 0 && divisor > 0) {
      return dividend;
    }
    boolean areIntegers =
        Math.abs(dividend) < 0x1p63
            && divisor > 0
            && divisor < 0x1p63
            && dividend == (double) (long) dividend
            && divisor == (double) (long) divisor;
    return areIntegers
        ? Math.copySign((double) ((long) dividend % (long) divisor), dividend)
        : dividend % divisor;
  }

  public static double roundHalfUp(double value) {
    return Math.abs(value) < 0x1p52 ? Math.copySign((double) Math.round(value), value) : value;
  }

  public static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  /** Thrown when compiled code reaches a construct outside the subset. */
  static final class Bailout extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace or other state.
    private static final Bailout INSTANCE = new Bailout();

    private Bailout() {
      super(null, null, false, false);
    }
  }
}
