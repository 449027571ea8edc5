package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.TemplateLiteralNode;
import com.oracle.js.parser.ir.UnaryNode;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves that code which has already run many times runs again until an operation in it fails. It
 * is either a loop with no exit, or a function that on every path calls or schedules itself,
 * directly or through others.
 */
final class CycleProver {
  /**
   * The global functions that always call their first argument later, with those that cancel it.
   */
  private static final Map<String, Set<String>> CANCELLERS_BY_SCHEDULER =
      Map.of(
          "setTimeout", Set.of("clearTimeout", "clearInterval"),
          "setImmediate", Set.of("clearImmediate"),
          "requestAnimationFrame", Set.of("cancelAnimationFrame"),
          "requestIdleCallback", Set.of("cancelIdleCallback"),
          "queueMicrotask", Set.of(),
          "process.nextTick", Set.of());

  /** The properties of an element that are assigned text, which is not a promise. */
  private static final Set<String> TEXT_PROPERTIES =
      Set.of("textContent", "innerText", "innerHTML");

  private final SyntaxTree tree;
  private final ConstantResolver constants;
  private final ControlFlow controlFlow;
  private final Set<String> usedNames;
  private final Set<Node> activeFunctions = new HashSet<>();

  /** {@code usedNames} has the variables and properties that any source mentions. */
  CycleProver(SyntaxTree tree, Set<String> assignedNames, Set<String> usedNames) {
    this.tree = tree;
    this.usedNames = usedNames;
    constants = new ConstantResolver(tree, assignedNames);
    controlFlow = new ControlFlow(tree);
  }

  boolean isInEndlessCycle(int callOffset) {
    FunctionNode function = tree.findFunction(callOffset);
    LoopNode loop = tree.findLoop(callOffset);
    if (loop != null
        && function.equals(tree.findAncestor(loop, FunctionNode.class))
        && controlFlow.hasNoExit(loop)) {
      return alwaysResumes(loop) && !consumesInput(loop, new HashSet<>());
    }
    var reachedFunctions = new HashSet<FunctionNode>();
    var pendingFunctions = new ArrayDeque<>(findSuccessors(function));
    while (!pendingFunctions.isEmpty()) {
      FunctionNode successor = pendingFunctions.remove();
      if (reachedFunctions.add(successor)) {
        pendingFunctions.addAll(findSuccessors(successor));
      }
    }
    return reachedFunctions.contains(function) && !consumesInput(function, new HashSet<>());
  }

  /** Returns the functions that every run of {@code function} calls or schedules. */
  List<FunctionNode> findSuccessors(FunctionNode function) {
    if (!alwaysResumes(function.getBody())) {
      return List.of();
    }
    return controlFlow.listUnconditionalCalls(function).stream()
        .map(call -> constants.resolveFunction(getCallTarget(call)))
        .filter(Objects::nonNull)
        .toList();
  }

  /** Returns the callback that {@code call} is certain to invoke, or else its callee. */
  private Expression getCallTarget(CallNode call) {
    String path = constants.getGlobalPath(call.getFunction());
    Set<String> cancellers = CANCELLERS_BY_SCHEDULER.get(path);
    boolean invokesArgument =
        (cancellers != null && cancellers.stream().noneMatch(usedNames::contains))
            || path.equals("Promise")
            || (call.getFunction() instanceof AccessNode method
                && Set.of("then", "finally").contains(constants.getMethodName(call))
                && alwaysSettles(method.getBase()));
    return invokesArgument && !call.getArgs().isEmpty()
        ? call.getArgs().getFirst()
        : call.getFunction();
  }

  /** Returns whether {@code subtree} has no {@code yield}, and no {@code await} that may hang. */
  boolean alwaysResumes(Node subtree) {
    return ControlFlow.listOwnNodes(subtree).stream()
        .allMatch(
            node ->
                !(node instanceof UnaryNode unary)
                    || switch (unary.tokenType()) {
                      case AWAIT -> alwaysSettles(unary.getExpression());
                      case YIELD, YIELD_STAR -> false;
                      default -> true;
                    });
  }

  /** Returns whether {@code value} is not a promise, or is one that is certain to settle. */
  private boolean alwaysSettles(@Nullable Expression value) {
    return value == null
        || switch (value) {
          case UnaryNode unary when unary.isTokenType(TokenType.NEW) ->
              unary.getExpression() instanceof CallNode call
                  && constants.getGlobalPath(call.getFunction()).equals("Promise")
                  && alwaysCallsResolve(constants.resolveFunction(getCallTarget(call)));
          case UnaryNode unary ->
              !unary.isTokenType(TokenType.SPREAD_ARRAY)
                  && !unary.isTokenType(TokenType.SPREAD_ARGUMENT);

          case BinaryNode binary ->
              binary.isTokenType(TokenType.ADD)
                  || binary.isTokenType(TokenType.ASSIGN_ADD)
                  || (binary.isTokenType(TokenType.ASSIGN)
                      && binary.getLhs() instanceof AccessNode target
                      && TEXT_PROPERTIES.contains(target.getProperty()));
          case CallNode call -> callAlwaysSettles(call);
          default ->
              value instanceof LiteralNode
                  || value instanceof TemplateLiteralNode
                  || constants.getGlobalPath(value).equals("undefined")
                  || (constants.resolveVariable(value) instanceof UnaryNode unary
                      && unary.isTokenType(TokenType.AWAIT));
        };
  }

  private boolean callAlwaysSettles(CallNode call) {
    String path = constants.getGlobalPath(call.getFunction());
    if (path.equals("Promise.resolve")) {
      return call.getArgs().stream().allMatch(this::alwaysSettles);
    }
    if (path.equals("fetch")
        || path.startsWith("console.")
        || CANCELLERS_BY_SCHEDULER.containsKey(path)) {
      return true;
    }
    if (call.getFunction() instanceof AccessNode method
        && constants.resolveFunction(method) == null) {
      return switch (constants.getMethodName(call)) {
        case "then", "catch", "finally" ->
            alwaysSettles(method.getBase())
                && call.getArgs().stream().allMatch(this::returnsSettlingValue);
        case "json", "text" -> true;
        default -> false;
      };
    }
    return returnsSettlingValue(call.getFunction());
  }

  private boolean returnsSettlingValue(Expression function) {
    FunctionNode callee = constants.resolveFunction(function);
    if (callee == null) {
      return constants.getGlobalPath(function).startsWith("console.");
    }
    if (!activeFunctions.add(callee)) {
      return true; // Waiting for endless recursion is endless too.
    }
    boolean settles =
        alwaysResumes(callee.getBody())
            && ControlFlow.listOwnNodes(callee.getBody()).stream()
                .allMatch(
                    node ->
                        !(node instanceof ReturnNode result)
                            || alwaysSettles(result.getExpression()));
    activeFunctions.remove(callee);
    return settles;
  }

  private boolean alwaysCallsResolve(@Nullable FunctionNode executor) {
    return executor != null
        && executor.hasSimpleParameterList()
        && executor.getNumOfParams() > 0
        && controlFlow.listUnconditionalCalls(executor).stream()
            .anyMatch(call -> callsResolve(call, executor));
  }

  /** Returns whether {@code call} is the only use of the first parameter of {@code executor}. */
  private boolean callsResolve(CallNode call, FunctionNode executor) {
    Binding binding = constants.findConstantBinding(getCallTarget(call));
    return binding != null
        && executor.equals(binding.getDeclaringFunction())
        && binding.getName().equals(executor.getParameters().getFirst().getName())
        && binding.getReferences().size() == 1;
  }

  /**
   * Returns whether {@code subtree}, or a function that it names, uses the next element of a list.
   * Such code fails at the end of the list, so it is not endless.
   */
  private boolean consumesInput(Node subtree, Set<Node> visitedNodes) {
    if (!visitedNodes.add(subtree)) {
      return false;
    }
    for (Node node : SyntaxTree.listNodes(subtree, child -> true)) {
      Expression operand =
          switch (node) {
            case BaseNode access -> access.getBase();
            case CallNode call -> call.getFunction();
            case BinaryNode binary
                when binary.isAssignment()
                    && (binary.getLhs() instanceof ObjectNode
                        || binary.getLhs() instanceof LiteralNode) ->
                binary.getRhs();
            default -> null;
          };
      FunctionNode function =
          node instanceof IdentNode || node instanceof AccessNode
              ? constants.resolveFunction((Expression) node)
              : null;
      if ((operand != null && isNextElement(operand))
          || (function != null && consumesInput(function, visitedNodes))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether {@code value} is removed from a list, or is read at an index that persists. */
  private boolean isNextElement(Expression value) {
    return switch (constants.resolveVariable(value)) {
      case CallNode call -> Set.of("shift", "pop").contains(constants.getMethodName(call));
      case IndexNode access -> {
        Expression index =
            access.getIndex() instanceof UnaryNode update
                ? update.getExpression()
                : access.getIndex();
        Binding counter =
            index instanceof IdentNode identifier ? tree.resolveIdentifier(identifier) : null;
        yield counter != null && isAdvancingIndex(counter, access);
      }
      case null, default -> false;
    };
  }

  /** Returns whether {@code counter} is only ever incremented, or is a parameter. */
  private boolean isAdvancingIndex(Binding counter, Node access) {
    if (counter.getDeclarations().isEmpty()) {
      FunctionNode function = counter.getDeclaringFunction();
      return function != null && !(tree.getParent(function) instanceof CallNode);
    }
    LoopNode loop = tree.findAncestor(access, LoopNode.class);
    boolean isLocal =
        Objects.equals(
                counter.getDeclaringFunction(), tree.findAncestor(access, FunctionNode.class))
            && (loop == null || !controlFlow.hasNoExit(loop));
    return !isLocal
        && counter.isAssigned()
        && counter.getAssignments().stream()
            .map(tree::getParent)
            .noneMatch(writer -> writer != null && writer.isTokenType(TokenType.ASSIGN));
  }
}
