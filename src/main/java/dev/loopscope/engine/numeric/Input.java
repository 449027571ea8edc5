package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.function.Function;

/** A variable, property or function that optimized code takes from the interpreter. */
final class Input {
  final int index;
  final ValueType type;

  /** The input that named the same slot or function first. It may be this one. */
  Input canonicalInput = this;

  boolean isWritten;

  /** Whether the input is the length of an array that the code pushes elements to. */
  boolean isAppended;

  /** Whether a generated method other than the entered loop accesses the input. */
  boolean isUsedByFunction;

  VariableSlot slot;
  Object value;

  private final Function<MaterializedFrame, VariableSlot> locator;
  private final Object signature;

  Input(int index, Function<MaterializedFrame, VariableSlot> locator, MaterializedFrame frame) {
    this.index = index;
    this.locator = locator;
    slot = locator.apply(frame);
    value = slot.readValue();
    type = ValueType.of(value);
    signature = getSignature(value);
  }

  String getJavaName() {
    return "input" + index;
  }

  /** Locates the input again, and returns whether the code that was generated for it applies. */
  boolean rebind(MaterializedFrame frame) {
    slot = locator.apply(frame);
    value = slot.readValue();
    return getSignature(value) == signature
        && (canonicalInput == this || isAliasOf(canonicalInput))
        && (isAppended ? canAppend() : !isWritten || slot.isWritable());
  }

  boolean canAppend() {
    return slot instanceof ArrayLengthSlot length && length.canAppend();
  }

  boolean isAliasOf(Input other) {
    return type.isOperand()
        ? slot.equals(other.slot) && !(slot instanceof VariableSlot.ReadOnly)
        : value instanceof JSFunctionObject && value == other.value;
  }

  private static Object getSignature(Object value) {
    return value instanceof JSFunctionObject function
        ? function.getFunctionData()
        : ValueType.of(value);
  }
}
