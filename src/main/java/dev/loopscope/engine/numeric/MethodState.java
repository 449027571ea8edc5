package dev.loopscope.engine.numeric;

import com.oracle.js.parser.ir.Symbol;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The locals of one generated method, and what is known at the point that is being translated. */
final class MethodState {
  final String methodName;

  /** The locals that hold a value on every path to this point. */
  Set<Symbol> assignedLocals = new HashSet<>();

  /** The {@code let} variables that are past their temporal dead zone. */
  final Set<Symbol> declaredLocals = new HashSet<>();

  /** The type of the first translated {@code return}. One of another type bails out. */
  @Nullable ValueType returnType;

  boolean hasJump;
  boolean hasBailout;

  /** Whether every execution bails out, so that compiling the method is pointless. */
  boolean alwaysBailsOut;

  boolean isComplete;

  private final Map<Symbol, JavaExpression> locals = new HashMap<>();
  private int variableCount;
  private int branchDepth;

  MethodState(String methodName) {
    this.methodName = methodName;
  }

  static String formatVariableName(int index) {
    return "local" + index;
  }

  int getVariableCount() {
    return variableCount;
  }

  String allocateVariable() {
    return formatVariableName(variableCount++);
  }

  /** Returns the variable for {@code symbol}, or null if it may be undefined or uninitialized. */
  @Nullable JavaExpression readLocal(Symbol symbol) {
    return assignedLocals.contains(symbol) ? locals.get(symbol) : null;
  }

  /** Returns the variable for {@code symbol}, or null if its first value had another type. */
  @Nullable JavaExpression assignLocal(Symbol symbol, ValueType type) {
    JavaExpression variable =
        locals.computeIfAbsent(
            symbol, unused -> new JavaExpression(allocateVariable(), type, double.class));
    assignedLocals.add(symbol);
    return variable.type() == type ? variable : null;
  }

  JavaExpression createBailout() {
    hasBailout = true;
    alwaysBailsOut |= branchDepth == 0 && !hasJump;
    return JavaExpression.BAILOUT;
  }

  /** Translates code that may be skipped, whose assignments are therefore not definite. */
  <T> T translateBranch(Supplier<T> translation) {
    var savedLocals = new HashSet<>(assignedLocals);
    branchDepth++;
    T result = translation.get();
    branchDepth--;
    assignedLocals = savedLocals;
    return result;
  }
}
