package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One variable of a {@link SyntaxTree}. All identifiers that name it share the instance. */
public final class Binding {
  final List<VarNode> declarations = new ArrayList<>();
  final List<IdentNode> references = new ArrayList<>();
  final List<IdentNode> assignments = new ArrayList<>();

  private final String name;
  private final @Nullable Symbol symbol;
  private final @Nullable FunctionNode function;

  Binding(String name, @Nullable Symbol symbol, @Nullable FunctionNode function) {
    this.name = name;
    this.symbol = symbol;
    this.function = function;
  }

  public String getName() {
    return name;
  }

  /** Returns whether the source does not declare the variable. */
  public boolean isFree() {
    return symbol == null;
  }

  /** Returns the parser's symbol, which has the kind of declaration, or null if it is free. */
  public @Nullable Symbol getSymbol() {
    return symbol;
  }

  /** Returns the function, or the root, that declares the variable; null if it is free. */
  public @Nullable FunctionNode getDeclaringFunction() {
    return function;
  }

  /** Returns the declarations. A simple parameter and an import have none. */
  public List<VarNode> getDeclarations() {
    return Collections.unmodifiableList(declarations);
  }

  /** Returns every identifier that reads or assigns the variable. */
  public List<IdentNode> getReferences() {
    return Collections.unmodifiableList(references);
  }

  /** Returns the references that are the target of an assignment, an update or a loop head. */
  public List<IdentNode> getAssignments() {
    return Collections.unmodifiableList(assignments);
  }

  /** Returns whether anything in the source, other than a sole declaration, sets the variable. */
  public boolean isAssigned() {
    if (symbol == null) {
      return !assignments.isEmpty();
    }
    boolean hasImplicitValue =
        symbol.isVarRedeclaredHere() || (symbol.isParam() && !symbol.isBlockScoped());
    return !assignments.isEmpty()
        || symbol.isHoistedBlockFunctionDeclaration()
        || declarations.size() > (hasImplicitValue ? 0 : 1);
  }

  /** Returns the initializer or declared function if the variable is never assigned, or null. */
  public @Nullable Expression getConstantInitializer() {
    if (isAssigned() || symbol == null) {
      return null;
    }
    if (declarations.isEmpty()) {
      return symbol.isFunctionSelf() ? function : null;
    }
    return declarations.getFirst().getInit();
  }
}
