package dev.loopscope.engine.numeric;

import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entry of a function, at which compiled code can take over the whole call. */
public final class FunctionSite extends CompilationSite {
  private List<ValueType> argumentTypes = List.of();
  private ValueType returnType = ValueType.UNDEFINED;
  private int parameterCount;

  public FunctionSite(NumericOptimizer optimizer) {
    super(optimizer);
  }

  /** Counts a call, and returns whether {@link #tryRunFunction} is worth calling. */
  public boolean countVisit() {
    return compilationBackoff.isDue(++visitCount);
  }

  /** Runs the body of the function. Returns its result, or null if the interpreter must run it. */
  public @Nullable Object tryRunFunction(Activation activation) {
    CompiledUnit unit = findUnit(activation.getFrame());
    Object result =
        unit == null
            ? null
            : unit.runFunction(activation, getArguments(activation.getFrame()), returnType);
    compilationBackoff.recordAttempt(visitCount, result != null);
    return result;
  }

  @Override
  boolean isSpecializedFor(MaterializedFrame frame) {
    Object[] arguments = getArguments(frame);
    boolean haveSameTypes = arguments.length == argumentTypes.size();
    for (int index = 0; haveSameTypes && index < arguments.length; index++) {
      haveSameTypes = ValueType.of(arguments[index]) == argumentTypes.get(index);
    }
    return haveSameTypes;
  }

  @Override
  @Nullable CompiledUnit compileUnit(InputTable inputTable, MaterializedFrame frame) {
    NumericOptimizer.FunctionSyntax syntax =
        NumericOptimizer.findSyntax(JSFrameUtil.getFunctionObject(frame));
    // Without a loop or a call, the body takes less time than entering compiled code.
    if (syntax == null
        || !(StatementTranslator.containsNode(syntax.node(), LoopNode.class)
            || StatementTranslator.containsNode(syntax.node(), CallNode.class))) {
      compilationBackoff.disable();
      return null;
    }
    parameterCount = syntax.node().getParameters().size();
    argumentTypes = Arrays.stream(getArguments(frame)).map(ValueType::of).toList();
    var translator = new ClassTranslator(optimizer, inputTable);
    MethodState method =
        argumentTypes.contains(ValueType.UNSUPPORTED)
            ? null
            : translator.translateFunction(inputTable.resolveEnteredFunction(), argumentTypes);
    String classBody =
        method == null ? null : translator.translateEnteredCall(method, argumentTypes.size());
    if (method == null || classBody == null) {
      return null;
    }
    returnType = Objects.requireNonNullElse(method.returnType, ValueType.UNDEFINED);
    return new CompiledUnit(optimizer, inputTable, classBody, argumentTypes.size());
  }

  /** Returns the arguments of {@code frame} that have a parameter. */
  private Object[] getArguments(MaterializedFrame frame) {
    Object[] frameArguments = frame.getArguments();
    int argumentCount = Math.min(JSArguments.getUserArgumentCount(frameArguments), parameterCount);
    return Arrays.copyOfRange(
        frameArguments,
        JSArguments.RUNTIME_ARGUMENT_COUNT,
        JSArguments.RUNTIME_ARGUMENT_COUNT + argumentCount);
  }
}
