package dev.loopscope.engine.numeric;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.Symbol;
import dev.loopscope.engine.syntax.Binding;
import dev.loopscope.engine.syntax.SyntaxTree;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the identifiers and property paths in one loop or function to locals and inputs. */
final class ReferenceResolver {
  final SyntaxTree tree;
  final InputTable inputTable;

  /** The loop or function. */
  final Node root;

  private final Supplier<Input> functionResolver;
  private final Function<IdentNode, Input> variableResolver;

  /** Creates the resolver for {@code loop}, whose condition is the engine's {@code headNode}. */
  ReferenceResolver(
      InputTable inputTable,
      SyntaxTree tree,
      LoopNode loop,
      com.oracle.truffle.api.nodes.Node headNode) {
    this.inputTable = inputTable;
    this.tree = tree;
    root = loop;
    functionResolver = inputTable::resolveEnteredFunction;
    variableResolver = identifier -> inputTable.resolveVariable(headNode, identifier.getNameTS());
  }

  ReferenceResolver(InputTable inputTable, NumericOptimizer.FunctionSyntax syntax, Input function) {
    this.inputTable = inputTable;
    tree = syntax.tree();
    root = syntax.node();
    functionResolver = () -> function;
    variableResolver =
        identifier -> inputTable.resolveCapturedVariable(function, identifier.getNameTS());
  }

  /** Removes the node that the parser puts around a test or a conditional operand. */
  static Expression unwrapExpression(Expression expression) {
    return expression instanceof JoinPredecessorExpression wrapper
        ? unwrapExpression(wrapper.getExpression())
        : expression;
  }

  /** Returns the variable that {@code expression} names if {@link #root} declares it, or null. */
  @Nullable Symbol resolveLocal(Expression expression) {
    Binding binding =
        expression instanceof IdentNode identifier ? tree.resolveIdentifier(identifier) : null;
    Symbol symbol = binding == null ? null : binding.getSymbol();
    if (binding == null || symbol == null || symbol.isFunctionSelf()) {
      return null;
    }
    boolean isLocal =
        root instanceof FunctionNode
            ? root.equals(binding.getDeclaringFunction())
            : symbol.isBlockScoped()
                && binding.getDeclarations().stream().anyMatch(this::isInsideRoot);
    return isLocal ? symbol : null;
  }

  /**
   * Returns the input that {@code expression}, such as {@code n} or {@code a.b}, names, or null.
   */
  @Nullable Input resolveInput(Expression expression) {
    if (expression instanceof AccessNode access && !access.isPrivate() && !access.isSuper()) {
      Input owner = resolveInput(access.getBase());
      return owner == null ? null : inputTable.resolveProperty(owner, access.getPropertyTS());
    }
    if (!(expression instanceof IdentNode identifier) || resolveLocal(identifier) != null) {
      return null;
    }
    Binding binding = tree.resolveIdentifier(identifier);
    if (binding == null || identifier.isArguments()) {
      return null;
    }
    Symbol symbol = binding.getSymbol();
    FunctionNode declaringFunction = binding.getDeclaringFunction();
    if (symbol == null || declaringFunction == null) {
      return variableResolver.apply(identifier);
    }
    if (symbol.isFunctionSelf()) {
      return declaringFunction.equals(tree.findAncestor(identifier, FunctionNode.class))
          ? functionResolver.get()
          : null;
    }
    // The arguments object may hold the current value of a parameter.
    return symbol.isParam() && declaringFunction.needsArguments()
        ? null
        : variableResolver.apply(identifier);
  }

  private boolean isInsideRoot(Node node) {
    Node ancestor = node;
    while (ancestor != null && !ancestor.equals(root)) {
      ancestor = tree.getParent(ancestor);
    }
    return ancestor != null;
  }
}
