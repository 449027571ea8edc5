package dev.loopscope.engine.usage;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.ParameterNode;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import dev.loopscope.engine.syntax.Binding;
import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.engine.usage.ValueShape.ExpectedType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a value forward through variables, patterns, promises, callbacks, calls and returns, and
 * records in its {@link ValueShape} what the code reads from it. MODEL: control flow is ignored,
 * and a value that is stored in an object is not followed.
 */
final class ValueFlowTracer {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_USES = 2_000;

  private static final Set<String> ARRAY_METHODS =
      splitNames(
          "map forEach filter find findLast findIndex some every flatMap reduce sort toSorted "
              + "reverse join push pop shift unshift splice flat");
  private static final Set<String> SUBSET_METHODS =
      splitNames("filter sort toSorted reverse slice concat");
  private static final Set<String> SEQUENCE_MEMBERS =
      splitNames("length slice concat includes indexOf at");
  private static final Set<String> STRING_METHODS =
      splitNames(
          "toUpperCase toLowerCase trim split replace replaceAll startsWith endsWith substring "
              + "charAt padStart padEnd match localeCompare");
  private static final Set<TokenType> ARITHMETIC_OPERATORS =
      Set.of(
          TokenType.SUB,
          TokenType.MUL,
          TokenType.DIV,
          TokenType.MOD,
          TokenType.LT,
          TokenType.LE,
          TokenType.GT,
          TokenType.GE);

  /** An expression or pattern whose value has {@code shape}, or is a promise for such a value. */
  record Use(Node node, ValueShape shape, boolean isPromise) {}

  private final SyntaxTree tree;
  private final Set<Use> uses = new HashSet<>();
  private boolean readsPromiseAsValue;

  ValueFlowTracer(SyntaxTree tree) {
    this.tree = tree;
  }

  Set<Use> getUses() {
    return uses;
  }

  /** Returns whether the code uses a traced promise as if it were the promise's value. */
  boolean readsPromiseAsValue() {
    return readsPromiseAsValue;
  }

  /** Returns the dotted name of the callee, such as {@code Promise.all}, or an empty string. */
  static String getCalleeName(CallNode call) {
    return switch (call.getFunction()) {
      case IdentNode identifier -> identifier.getName();
      case AccessNode access ->
          (access.getBase() instanceof IdentNode base ? base.getName() : "")
              + "."
              + access.getProperty();
      default -> "";
    };
  }

  /** Returns the call whose callee is {@code node}, or null. */
  static @Nullable CallNode findCallOf(SyntaxTree tree, Node node) {
    return tree.getParent(node) instanceof CallNode call
            && !call.isNew()
            && node.equals(call.getFunction())
        ? call
        : null;
  }

  void traceValue(Node node, ValueShape shape, boolean isPromise) {
    if (!addUse(new Use(node, shape, isPromise))) {
      return;
    }
    switch (tree.getParent(node)) {
      case AccessNode access -> traceMember(access, shape, isPromise);
      case IndexNode access when node.equals(access.getBase()) && !isPromise ->
          traceIndex(access, shape);
      case CallNode call when node.equals(call.getFunction()) && !isPromise ->
          traceValue(call, shape.getResult(), false);
      case CallNode call -> traceArgument(call, call.getArgs().indexOf(node), shape, isPromise);
      case UnaryNode unary when unary.isTokenType(TokenType.AWAIT) -> {
        shape.isAwaited = true;
        traceValue(unary, shape, false);
      }
      case UnaryNode unary when unary.isTokenType(TokenType.SPREAD_ARRAY) && !isPromise ->
          shape.requireType(ExpectedType.ARRAY);
      case VarNode declaration -> traceTarget(declaration.getName(), shape, isPromise);
      case BinaryNode binary -> traceOperand(binary, node, shape, isPromise);
      case ForNode loop when loop.isForOf() && node.equals(loop.getModify()) ->
          traceIteration(loop, shape, isPromise);
      case JoinPredecessorExpression wrapper -> traceValue(wrapper, shape, isPromise);
      case TernaryNode ternary when !node.equals(ternary.getTest()) ->
          traceValue(ternary, shape, isPromise);
      case ReturnNode statement -> traceReturn(statement, shape, isPromise);
      case LiteralNode.ArrayLiteralNode array when isPromise ->
          traceValue(array, shape.wrapInArray(array.getElementExpressions().indexOf(node)), false);
      case null, default -> {}
    }
  }

  /** Traces the parameter at {@code index} of the function that {@code callback} evaluates to. */
  void traceParameter(Expression callback, int index, ValueShape shape, boolean isPromise) {
    FunctionNode function = resolveFunction(callback);
    if (function == null || index < 0) {
      return;
    }
    for (Node node : SyntaxTree.listNodes(function, unused -> true)) {
      if (node instanceof ParameterNode parameter) {
        if (parameter.getIndex() == index
            && !parameter.isRestParameter()
            && function.equals(tree.findAncestor(node, FunctionNode.class))) {
          traceValue(parameter, shape, isPromise);
        }
      } else if (node instanceof IdentNode identifier
          && index < function.getParameters().size()
          && identifier.getName().equals(function.getParameters().get(index).getName())) {
        Binding binding = tree.resolveIdentifier(identifier);
        if (binding != null && function.equals(binding.getDeclaringFunction())) {
          traceTarget(identifier, shape, isPromise);
        }
      }
    }
  }

  /** Returns the function that {@code expression} is or names, or null. */
  @Nullable FunctionNode resolveFunction(Expression expression) {
    Binding binding = expression instanceof IdentNode name ? tree.resolveIdentifier(name) : null;
    Expression value = binding == null ? expression : binding.getConstantInitializer();
    return value instanceof FunctionNode function ? function : null;
  }

  private boolean addUse(Use use) {
    return use.shape.getDepth() <= MAX_DEPTH && uses.size() < MAX_USES && uses.add(use);
  }

  private void traceMember(AccessNode access, ValueShape shape, boolean isPromise) {
    String name = access.getProperty();
    CallNode call = findCallOf(tree, access);
    if (call != null && name.matches("then|done|catch|finally")) {
      shape.isAwaited = true;
      if (name.matches("catch|finally")) {
        traceValue(call, shape, true);
      } else if (!call.getArgs().isEmpty()) {
        traceParameter(call.getArgs().getFirst(), 0, shape, false);
      }
    } else if (isPromise) {
      readsPromiseAsValue = true;
    } else if (SEQUENCE_MEMBERS.contains(name) || (call != null && ARRAY_METHODS.contains(name))) {
      shape.requireType(
          SEQUENCE_MEMBERS.contains(name) ? ExpectedType.SEQUENCE : ExpectedType.ARRAY);
      if (call != null) {
        traceArrayMethod(call, name, shape);
      }
    } else if (call != null && STRING_METHODS.contains(name)) {
      shape.requireType(ExpectedType.STRING);
    } else if (call != null && name.matches("toFixed|toLocaleString")) {
      shape.requireType(ExpectedType.NUMBER);
    } else if (call != null && name.matches("toString|hasOwnProperty")) {
      shape.requireType(ExpectedType.UNKNOWN);
    } else if (call != null) {
      traceValue(call, shape.getProperty(name).getResult(), name.equals("json"));
    } else {
      traceValue(access, shape.getProperty(name), false);
    }
  }

  private void traceArrayMethod(CallNode call, String name, ValueShape shape) {
    if (ARRAY_METHODS.contains(name) && !call.getArgs().isEmpty()) {
      traceParameter(
          call.getArgs().getFirst(),
          name.equals("reduce") ? 1 : 0,
          shape.getElement(ValueShape.ANY_INDEX),
          false);
    }
    if (SUBSET_METHODS.contains(name)) {
      traceValue(call, shape, false);
    } else if (name.matches("find|findLast|pop|shift")) {
      traceValue(call, shape.getElement(ValueShape.ANY_INDEX), false);
    }
  }

  private void traceIndex(IndexNode access, ValueShape shape) {
    Expression index = access.getIndex();
    if (index instanceof LiteralNode<?> key && key.isString()) {
      traceValue(access, shape.getProperty(key.getString()), false);
    } else if (index instanceof LiteralNode<?> key && key.getValue() instanceof Integer position) {
      traceValue(access, shape.getElement(position), false);
    } else if (index instanceof IdentNode counter && counter.getName().matches("[ij]|index|idx")) {
      traceValue(access, shape.getElement(ValueShape.ANY_INDEX), false);
    } else {
      shape.requireType(ExpectedType.OBJECT);
    }
  }

  private void traceArgument(CallNode call, int index, ValueShape shape, boolean isPromise) {
    switch (getCalleeName(call)) {
      case "Promise.all", "Promise.resolve" -> traceValue(call, shape, true);
      case "Promise.race", "Promise.any" ->
          traceValue(call, shape.getElement(ValueShape.ANY_INDEX), true);
      case "Object.keys", "Object.values", "Object.entries" ->
          shape.requireType(ExpectedType.OBJECT);
      case "Array.isArray" -> shape.suggestType(ExpectedType.ARRAY);
      case "resolve" -> {
        CallNode creation = tree.findAncestor(call, CallNode.class);
        while (creation != null && !getCalleeName(creation).equals("Promise")) {
          creation = tree.findAncestor(creation, CallNode.class);
        }
        // The parent of a constructor call is the "new" operator.
        Node promise = creation == null ? null : tree.getParent(creation);
        if (promise != null) {
          traceValue(promise, shape, true);
        }
      }
      default -> traceParameter(call.getFunction(), index, shape, isPromise);
    }
  }

  private void traceOperand(BinaryNode binary, Node operand, ValueShape shape, boolean isPromise) {
    if (binary.isTokenType(TokenType.ASSIGN) || binary.isTokenType(TokenType.ASSIGN_INIT)) {
      if (operand.equals(binary.getRhs())) {
        traceTarget(binary.getLhs(), shape, isPromise);
      }
    } else if (binary.isLogical()) {
      traceValue(binary, shape, isPromise);
    } else if (ARITHMETIC_OPERATORS.contains(binary.tokenType())) {
      readsPromiseAsValue |= isPromise;
      shape.suggestType(ExpectedType.NUMBER);
    }
  }

  private void traceIteration(ForNode loop, ValueShape shape, boolean isPromise) {
    readsPromiseAsValue |= isPromise;
    if (!isPromise) {
      traceTarget(loop.getInit(), shape.getElement(ValueShape.ANY_INDEX), false);
    }
  }

  /** Traces the variables of {@code target}, an identifier or a destructuring pattern. */
  private void traceTarget(Node target, ValueShape shape, boolean isPromise) {
    if (target instanceof IdentNode identifier) {
      Binding binding = tree.resolveIdentifier(identifier);
      if (binding != null) {
        binding.getReferences().forEach(reference -> traceValue(reference, shape, isPromise));
      }
    } else if (target instanceof BinaryNode withDefault) {
      traceTarget(withDefault.getLhs(), shape, isPromise);
    } else if (target instanceof ObjectNode || target instanceof LiteralNode.ArrayLiteralNode) {
      readsPromiseAsValue |= isPromise;
      if (!isPromise && addUse(new Use(target, shape, false))) {
        tracePattern(target, shape);
      }
    }
  }

  private void tracePattern(Node pattern, ValueShape shape) {
    if (pattern instanceof ObjectNode object) {
      for (PropertyNode property : object.getElements()) {
        if (!property.isRest() && !property.isComputed()) {
          traceTarget(property.getValue(), shape.getProperty(property.getKeyName()), false);
        }
      }
    } else {
      List<Expression> elements = ((LiteralNode.ArrayLiteralNode) pattern).getElementExpressions();
      for (int i = 0; i < elements.size(); i++) {
        if (elements.get(i) != null) {
          traceTarget(elements.get(i), shape.getElement(i), false);
        }
      }
    }
  }

  /** Continues at each call that yields what the function of {@code statement} returns. */
  private void traceReturn(ReturnNode statement, ValueShape shape, boolean isPromise) {
    FunctionNode function = tree.findAncestor(statement, FunctionNode.class);
    if (function == null) {
      return;
    }
    for (CallNode call : tree.findNodes(CallNode.class)) {
      if (function.equals(resolveFunction(call.getFunction()))
          || (call.getFunction() instanceof AccessNode method
              && function.isMethod()
              && method.getProperty().equals(function.getName()))) {
        traceValue(call, shape, isPromise || function.isAsync());
      } else if (!call.getArgs().isEmpty()
          && function.equals(resolveFunction(call.getArgs().getFirst()))) {
        if (getCalleeName(call).endsWith(".then")) {
          traceValue(call, shape, true);
        } else if (getCalleeName(call).endsWith(".map")) {
          traceValue(call, shape.wrapInArray(ValueShape.ANY_INDEX), false);
        }
      }
    }
  }

  private static Set<String> splitNames(String names) {
    return Set.of(names.split(" "));
  }
}
