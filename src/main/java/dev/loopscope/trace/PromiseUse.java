package dev.loopscope.trace;

/**
 * What the code does, instead of waiting, with the promise that a call returns. It is a fact of the
 * syntax tree; whether it is a bug also depends on the run.
 *
 * @param span the call, or the name of {@code arrayMethod}
 * @param arrayMethod the method whose callback returns the promise, such as {@code map}, or empty
 * @param useSpan the code that uses the promise or runs without waiting for it
 * @param name the property or variable that {@code type} describes, or empty
 */
public record PromiseUse(
    UseType type, SourceSpan span, String arrayMethod, SourceSpan useSpan, String name) {
  /** The operation at {@code useSpan}. */
  public enum UseType {
    /** It is a condition. */
    TESTED,
    /** Its property {@code name} is read. */
    PROPERTY_READ,
    /** It is iterated, indexed, spread or destructured. */
    UNPACKED,
    /** It is an operand of arithmetic or a comparison. */
    COMPUTED,
    /** It is converted to a string or to JSON. */
    CONVERTED,
    LOGGED,
    /** It is put into an object or array that no code awaits. */
    STORED,
    /** It is an element of an array that is the operand of {@code await}. */
    ARRAY_AWAITED,
    /** It is the next accumulator of {@code reduce}, which the callback does not await. */
    ACCUMULATED,
    /** It is discarded, and its only effect is a delay. */
    DELAY_DISCARDED,
    /** It is discarded, and the next code reads {@code name}, which its work assigns later. */
    DISCARDED_BEFORE_READ,
    /** It is discarded, and the next code continues as if its work were complete. */
    DISCARDED,
    /** It is discarded at the end of a function whose result is used. */
    VALUE_NOT_RETURNED,
    /** It is discarded at the end of a function whose completion is awaited. */
    COMPLETION_NOT_RETURNED
  }
}
