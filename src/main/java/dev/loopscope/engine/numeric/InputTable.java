package dev.loopscope.engine.numeric;

import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of one piece of optimized code, and the guards on them. Each input is located relative
 * to the entered frame or to an earlier input, so the table also serves later activations.
 */
final class InputTable {
  final List<Input> inputs = new ArrayList<>();

  private final NumericOptimizer optimizer;
  private final MaterializedFrame initialFrame;
  private final Map<Object, Input> inputsByKey = new HashMap<>();

  private record VariableKey(Object scope, TruffleString name) {}

  private record PropertyKey(Input owner, TruffleString name) {}

  InputTable(NumericOptimizer optimizer, MaterializedFrame initialFrame) {
    this.optimizer = optimizer;
    this.initialFrame = initialFrame;
  }

  /** Returns the function of the entered frame. */
  Input resolveEnteredFunction() {
    return resolveInput(
        this, frame -> new VariableSlot.ReadOnly(JSFrameUtil.getFunctionObjectNoCast(frame)));
  }

  /** Returns the variable {@code name} as seen from {@code node} in the entered frame. */
  Input resolveVariable(Node node, TruffleString name) {
    return resolveInput(
        new VariableKey(node, name),
        frame -> orGlobal(FrameScopes.findVariable(frame, node, name), name));
  }

  /** Returns the variable {@code name} as seen from the scope that encloses {@code function}. */
  Input resolveCapturedVariable(Input function, TruffleString name) {
    return resolveInput(
        new VariableKey(function, name),
        frame ->
            orGlobal(
                FrameScopes.findCapturedVariable(
                    ((JSFunctionObject) function.value).getEnclosingFrame(), name),
                name));
  }

  Input resolveProperty(Input owner, TruffleString name) {
    return resolveInput(
        new PropertyKey(owner, name),
        frame -> PropertyLookup.findProperty(owner.value, name, optimizer.isHostFunction));
  }

  Input resolveRandomDrawCount() {
    RandomSequence sequence = optimizer.mathLibrary.randomSequence;
    return resolveInput(sequence, frame -> sequence);
  }

  /** Locates every input for {@code frame}, and returns whether all guards hold. */
  boolean rebindInputs(MaterializedFrame frame) {
    for (Input input : inputs) {
      if (!input.rebind(frame)) {
        return false;
      }
    }
    for (Input input : inputs) {
      if (input.isWritten) {
        for (Input other : inputs) {
          if (other.canonicalInput != input && input.isAliasOf(other)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  void loadValues(double[] values) {
    for (Input input : inputs) {
      if (input.type.isOperand()) {
        values[input.index] = ValueType.encodeValue(input.value);
      }
    }
  }

  /** Writes back {@code values} and the elements that {@code code} has committed. */
  void storeResults(double[] values, CompiledCode code) {
    double[] log = code.appendLog;
    for (int offset = 0; offset < code.committedAppendLogSize; offset += 3) {
      ValueType type = log[offset + 1] == 0 ? ValueType.NUMBER : ValueType.BOOLEAN;
      ((ArrayLengthSlot) inputs.get((int) log[offset]).slot)
          .appendElement(type.decodeValue(log[offset + 2]));
    }
    for (Input input : inputs) {
      if (input.isWritten && !input.isAppended) {
        input.slot.writeValue(input.type.decodeValue(values[input.index]));
      }
    }
  }

  private VariableSlot orGlobal(@Nullable VariableSlot slot, TruffleString name) {
    return slot != null ? slot : PropertyLookup.findGlobalVariable(optimizer.realm, name);
  }

  private Input resolveInput(Object key, Function<MaterializedFrame, VariableSlot> locator) {
    Input input = inputsByKey.get(key);
    if (input == null) {
      input = new Input(inputs.size(), locator, initialFrame);
      input.canonicalInput = inputs.stream().filter(input::isAliasOf).findFirst().orElse(input);
      inputs.add(input);
      inputsByKey.put(key, input);
    }
    return input.canonicalInput;
  }
}
