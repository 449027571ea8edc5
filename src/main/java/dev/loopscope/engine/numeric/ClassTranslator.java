package dev.loopscope.engine.numeric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Translates a loop or a function, and the functions that it calls, to the body of a subclass of
 * {@link CompiledCode}. Each function gets one method for each list of argument types.
 */
final class ClassTranslator {
  /** The limits that keep a class within those of the class file format. */
  private static final int MAX_METHOD_COUNT = 64;

  private static final int MAX_PARAMETER_COUNT = 32;
  private static final int MAX_CLASS_CHARS = 60_000;

  final MathLibrary mathLibrary;

  private final InputTable inputTable;
  private final Map<Specialization, MethodState> methods = new HashMap<>();
  private final StringBuilder methodCode = new StringBuilder();

  private record Specialization(Input function, List<ValueType> argumentTypes) {}

  ClassTranslator(NumericOptimizer optimizer, InputTable inputTable) {
    this.inputTable = inputTable;
    mathLibrary = optimizer.mathLibrary;
  }

  /** Returns the class body that runs {@code loop} from its head, or null if that is pointless. */
  @Nullable String translateEnteredLoop(ReferenceResolver resolver, LoopNode loop) {
    var state = new MethodState("run");
    var statements = new StatementTranslator(this, resolver, state);
    String iteration = statements.translateEnteredHead(loop) + statements.translateIteration(loop);
    if (state.alwaysBailsOut) {
      return null;
    }
    // A local that shadows the field of an input can stay in a register.
    String shadows =
        formatInputs(
            input -> !(input.isWritten && input.isUsedByFunction),
            input -> "double %1$s = this.%1$s;\n".formatted(input.getJavaName()));
    return formatClass(
        shadows
            + formatLocals(state, 0)
            + "for (long iterationCount = 0L; ; iterationCount += 1L) {\n"
            + formatInputStores()
            + "committedOperationCount = issuedFuel - fuel;\n"
            + (methods.isEmpty() ? "" : "committedCallCount = callCount;\n")
            + "committedIterationCount = iterationCount;\n"
            + "if (fuel <= RESERVE_FUEL) return returnValue(1.0, fuel);\n"
            + iteration
            + "}\n");
  }

  /** Returns the class body that calls {@code method} with {@code argumentCount} arguments. */
  @Nullable String translateEnteredCall(MethodState method, int argumentCount) {
    String arguments =
        IntStream.range(0, argumentCount)
            .mapToObj(index -> "values[" + (inputTable.inputs.size() + index) + "], ")
            .collect(joining());
    return formatClass(
        "double result = %s(%sfuel, depth);\n%sreturn result;\n"
            .formatted(method.methodName, arguments, formatInputStores()));
  }

  /** Returns the method for {@code function}, or null if every such call would bail out. */
  @Nullable MethodState translateFunction(Input function, List<ValueType> argumentTypes) {
    var specialization = new Specialization(function, argumentTypes);
    MethodState state = methods.get(specialization);
    if (state == null) {
      NumericOptimizer.FunctionSyntax syntax =
          NumericOptimizer.findSyntax((JSFunctionObject) function.value);
      if (syntax == null
          || methods.size() == MAX_METHOD_COUNT
          || argumentTypes.size() > MAX_PARAMETER_COUNT
          || syntax.node().getParameters().stream().anyMatch(IdentNode::isIgnoredParameter)) {
        return null;
      }
      state = new MethodState("function" + methods.size());
      methods.put(specialization, state);
      translateMethod(new ReferenceResolver(inputTable, syntax, function), argumentTypes, state);
    }
    return state.alwaysBailsOut ? null : state;
  }

  private void translateMethod(
      ReferenceResolver resolver, List<ValueType> argumentTypes, MethodState state) {
    var function = (FunctionNode) resolver.root;
    var parameters = new StringBuilder();
    for (int index = 0; index < argumentTypes.size(); index++) {
      if (index < function.getParameters().size()) {
        Symbol parameter =
            function.getBody().getExistingSymbol(function.getParameters().get(index).getName());
        state.assignLocal(requireNonNull(parameter), argumentTypes.get(index));
      } else {
        state.allocateVariable();
      }
      parameters.append("double ").append(MethodState.formatVariableName(index)).append(", ");
    }
    var statements = new StatementTranslator(this, resolver, state);
    String body = statements.translateBlock(function.getBody());
    String finalValue =
        function.getBody().isTerminal()
            ? JavaExpression.BAILOUT.code()
            : statements.translateReturnValue(null);
    state.isComplete = true;
    methodCode.append(
        """
        final double %s(%slong fuel, int depth) {
        %sif (depth <= 0) bailOut(fuel);
        callCount += 1L;
        fuel -= 1L;
        %s%sreturn returnValue(%s, fuel);
        }
        """
            .formatted(
                state.methodName,
                parameters,
                formatLocals(state, argumentTypes.size()),
                StatementTranslator.REFUEL,
                body,
                finalValue));
  }

  private @Nullable String formatClass(String entryCode) {
    String classBody =
        formatInputs(input -> true, input -> "double " + input.getJavaName() + ";\n")
            + "public double run(double[] values, long fuel, int depth) {\n"
            + formatInputs(
                input -> true,
                input -> "this." + input.getJavaName() + " = values[" + input.index + "];\n")
            + entryCode
            + "}\n"
            + methodCode;
    return classBody.length() <= MAX_CLASS_CHARS ? classBody : null;
  }

  private String formatInputStores() {
    return formatInputs(
        input -> input.isWritten,
        input ->
            input.isAppended
                ? "committedAppendLogSize = appendLogSize;\n" + formatStore(input)
                : formatStore(input));
  }

  private static String formatStore(Input input) {
    return "values[" + input.index + "] = " + input.getJavaName() + ";\n";
  }

  private String formatInputs(Predicate<Input> filter, Function<Input, String> formatter) {
    return inputTable.inputs.stream()
        .filter(input -> input.type.isOperand() && input.canonicalInput == input)
        .filter(filter)
        .map(formatter)
        .collect(joining());
  }

  private static String formatLocals(MethodState state, int parameterCount) {
    return IntStream.range(parameterCount, state.getVariableCount())
        .mapToObj(index -> "double " + MethodState.formatVariableName(index) + " = 0.0;\n")
        .collect(joining());
  }
}
