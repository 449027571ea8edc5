package dev.loopscope.engine.syntax;

import static dev.loopscope.engine.syntax.SyntaxNodes.containsWord;
import static dev.loopscope.engine.syntax.SyntaxNodes.getCalleeName;
import static dev.loopscope.engine.syntax.SyntaxNodes.getMethodName;
import static dev.loopscope.engine.syntax.SyntaxNodes.getReceiverName;
import static dev.loopscope.engine.syntax.SyntaxNodes.parseNames;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.PropertyNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.SwitchNode;
import com.oracle.js.parser.ir.TemplateLiteralNode;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import dev.loopscope.trace.PromiseUse.UseType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows one promise through variables, properties, arrays and parameters, to find code that uses
 * it as if it were its value. Any sign that the code expects a promise cancels the result.
 */
final class ValueFlowAnalyzer {
  /** The words of a name or a log label that says its value is a promise. */
  private static final Set<String> PROMISE_WORDS =
      parseNames("promise promises pending flight inflight future thenable tail deferred");

  private static final Set<String> CONVERSION_CALLS =
      parseNames("String Number parseInt parseFloat stringify parse alert encodeURIComponent");
  private static final Set<String> ELEMENT_CALLBACK_METHODS =
      parseNames("forEach map flatMap filter find some every sort");
  private static final Set<String> TEXT_PROPERTIES = parseNames("textContent innerText innerHTML");

  /** An operation of {@code type} at {@code node}; {@code name} is as in {@code PromiseUse}. */
  record Use(UseType type, Node node, String name) {}

  private final CallGraph graph;
  private final List<Use> uses = new ArrayList<>();
  private final Set<Node> visitedNodes = new HashSet<>();
  private boolean expectsPromise;
  private boolean isReturned;

  ValueFlowAnalyzer(CallGraph graph) {
    this.graph = graph;
  }

  /**
   * Returns the first use as a value of the promise in {@code expressions}, or null.
   *
   * @param isArray whether each expression is an array of promises
   */
  @Nullable Use findValueUse(List<? extends Node> expressions, boolean isArray) {
    expressions.forEach(expression -> followValue(expression, isArray));
    return expectsPromise
        ? null
        : uses.stream()
            .filter(use -> !isReturned || isArray || use.type != UseType.LOGGED)
            .min(
                Comparator.comparing((Use use) -> use.type == UseType.STORED)
                    .thenComparingInt(use -> use.node.getFinish()))
            .orElse(null);
  }

  private void followValue(Node value, boolean isArray) {
    if (!visitedNodes.add(value)) {
      return;
    }
    Node parent = graph.getParent(value);
    switch (parent) {
      case VarNode declaration -> followTarget(declaration.getName(), value, isArray);
      case BinaryNode binary -> followOperand(binary, value, isArray);
      case UnaryNode unary -> followOperand(unary, isArray);
      case CallNode call -> followArgument(call, value, isArray);
      case AccessNode access when isArray -> followArrayMember(access, value);
      case AccessNode access -> {
        expectsPromise |=
            SyntaxNodes.PROMISE_METHODS.contains(access.getProperty())
                || access.getProperty().equals("constructor")
                || isAssignmentTarget(access);
        uses.add(new Use(UseType.PROPERTY_READ, access, access.getProperty()));
      }
      case IndexNode element when isArray -> followValue(element, false);
      case IndexNode element ->
          addUse(element.getBase().equals(value) ? UseType.UNPACKED : UseType.CONVERTED, element);
      case TernaryNode ternary when !ternary.getTest().equals(value) ->
          followValue(ternary, isArray);
      case ForNode loop when loop.isForInOrOf() -> {
        expectsPromise |= isArray && loop.isForAwaitOf();
        if (isArray) {
          followTarget(loop.getInit(), value, false);
        } else {
          addUse(UseType.UNPACKED, value);
        }
      }
      case TemplateLiteralNode template -> addUse(UseType.CONVERTED, value);
      case SwitchNode statement -> addUse(UseType.COMPUTED, value);
      case LiteralNode<?> array -> followValue(array, true);
      case PropertyNode property when property.getKey() != null && !property.isComputed() -> {
        followProperty(Objects.toString(property.getKeyName(), ""), isArray);
        addUse(UseType.STORED, value);
      }
      case ReturnNode result -> {
        isReturned = true;
        if (isArray) {
          addUse(UseType.STORED, value);
        }
      }
      case ExpressionStatement statement -> {}
      case null, default -> {
        if (!(parent instanceof IfNode
            || parent instanceof LoopNode
            || parent instanceof TernaryNode)) {
          expectsPromise = true;
        } else if (!isArray) {
          addUse(UseType.TESTED, value);
        }
      }
    }
  }

  private void followOperand(UnaryNode unary, boolean isArray) {
    switch (unary.tokenType()) {
      case AWAIT -> {
        expectsPromise |= !isArray;
        addUse(UseType.ARRAY_AWAITED, unary);
      }
      case NEW -> followValue(unary, isArray);
      case NOT -> addUse(UseType.TESTED, unary);
      case ADD, SUB, BIT_NOT -> addUse(UseType.COMPUTED, unary);
      case SPREAD_ARRAY, SPREAD_ARGUMENT, SPREAD_OBJECT -> {
        if (isArray) {
          followValue(unary, true);
        } else {
          addUse(UseType.UNPACKED, unary);
        }
      }
      default -> expectsPromise = true;
    }
  }

  private void followOperand(BinaryNode binary, Node value, boolean isArray) {
    boolean isLeft =
        !binary.getRhs().equals(value) && value.getFinish() <= binary.getLhs().getFinish();
    switch (binary.tokenType()) {
      case ASSIGN, ASSIGN_INIT -> {
        if (!isLeft) {
          followTarget(binary.getLhs(), value, isArray);
        }
      }
      case AND, OR, NULLISHCOALESC -> {
        if (isLeft && !isArray && !binary.isTokenType(TokenType.NULLISHCOALESC)) {
          addUse(UseType.TESTED, value);
        }
        followValue(binary, isArray);
      }
      case EQ, NE, EQ_STRICT, NE_STRICT -> {
        Expression other = isLeft ? binary.getRhs() : binary.getLhs();
        // Two promises can be compared for identity.
        if (other instanceof LiteralNode || LoadedSources.getName(other).equals("undefined")) {
          addUse(UseType.COMPUTED, value);
        }
      }
      case INSTANCEOF, IN, COMMARIGHT, ASSIGN_NULLCOAL, ASSIGN_OR, ASSIGN_AND ->
          expectsPromise = true;
      default ->
          addUse(isStringConcatenation(binary) ? UseType.CONVERTED : UseType.COMPUTED, value);
    }
  }

  private static boolean isStringConcatenation(BinaryNode binary) {
    return binary.isTokenType(TokenType.ADD)
        && SyntaxNodes.streamOwnNodes(binary)
            .anyMatch(node -> node instanceof LiteralNode<?> literal && literal.isString());
  }

  /** Follows {@code value}, which is assigned to {@code target}. */
  private void followTarget(Expression target, Node value, boolean isArray) {
    Binding binding = graph.findBinding(target);
    if (binding != null) {
      expectsPromise |= !isArray && isPromiseName(binding.getName());
      int useCount = uses.size();
      boolean holdsOtherValues = !binding.getAssignments().isEmpty();
      followReferences(
          binding.getReferences().stream()
              .filter(
                  reference ->
                      !holdsOtherValues
                          || reference.getStart() >= value.getStart()
                          || !graph.getFunction(reference).equals(graph.getFunction(value))
                          || graph.tree.findAncestor(value, LoopNode.class) != null)
              .toList(),
          isArray,
          holdsOtherValues && !graph.getFunction(value).equals(binding.getDeclaringFunction()));
      // A name such as p or p1 is the convention for a promise that is logged on purpose.
      if (SyntaxNodes.splitWords(binding.getName()).equals(List.of("p"))) {
        uses.subList(useCount, uses.size()).removeIf(use -> use.type == UseType.LOGGED);
      }
    } else if (target instanceof AccessNode property) {
      if (TEXT_PROPERTIES.contains(property.getProperty())) {
        addUse(UseType.CONVERTED, value);
      } else {
        followProperty(property.getProperty(), isArray);
      }
    } else if (target instanceof IndexNode element) {
      followContainer(element.getBase(), value);
    } else if (!isArray) {
      addUse(UseType.UNPACKED, value);
    } else {
      SyntaxNodes.streamOwnNodes(target)
          .filter(node -> graph.findBinding(node) != null)
          .forEach(element -> followTarget((Expression) element, value, false));
    }
  }

  private void followContainer(Expression container, Node element) {
    if (container instanceof IdentNode || container instanceof AccessNode) {
      expectsPromise |= isPromiseName(LoadedSources.getName(container));
      int useCount = uses.size();
      followTarget(container, element, true);
      removePresenceTests(useCount);
    }
  }

  private void followProperty(String name, boolean isArray) {
    expectsPromise |= isPromiseName(name);
    followReferences(graph.getAccesses(name), isArray, true);
  }

  /**
   * Follows the reads among {@code references}. If {@code isOptional}, a test of them checks
   * whether a promise is present, as a cache does.
   */
  private void followReferences(
      List<? extends Node> references, boolean isArray, boolean isOptional) {
    int useCount = uses.size();
    references.stream()
        .filter(reference -> !isAssignmentTarget(reference))
        .forEach(reference -> followValue(reference, isArray));
    if (isOptional) {
      removePresenceTests(useCount);
    }
  }

  private void removePresenceTests(int startIndex) {
    uses.subList(startIndex, uses.size())
        .removeIf(use -> use.type == UseType.TESTED || isEqualityOperand(use.node));
  }

  private boolean isEqualityOperand(Node node) {
    return graph.getParent(node) instanceof BinaryNode binary
        && binary.isComparison()
        && !binary.isRelational();
  }

  private void followArrayMember(AccessNode member, Node array) {
    CallNode call = graph.findChainedCall(array);
    String method = getMethodName(call);
    if (call == null || method.equals("push") || method.equals("unshift")) {
      return;
    }
    if (method.equals("join")) {
      addUse(UseType.CONVERTED, member);
    } else if (call.getArgs().isEmpty()) {
      expectsPromise = true;
    } else if (method.equals("reduce")) {
      followParameter(call.getArgs().getFirst(), 1, false);
    } else if (LoadedSources.getName(call.getArgs().getFirst()).equals("Boolean")) {
      addUse(UseType.TESTED, member);
      followValue(call, true);
    } else if (ELEMENT_CALLBACK_METHODS.contains(method)) {
      followParameter(call.getArgs().getFirst(), 0, false);
    } else {
      expectsPromise = true;
    }
  }

  private void followArgument(CallNode call, Node value, boolean isArray) {
    String receiver = getReceiverName(call);
    if (SyntaxNodes.isPrintCall(call)) {
      expectsPromise |= SyntaxNodes.containsStringWord(call, PROMISE_WORDS);
      addUse(UseType.LOGGED, value);
    } else if (CONVERSION_CALLS.contains(getCalleeName(call))) {
      addUse(UseType.CONVERTED, value);
    } else if (receiver.equals("Math")) {
      addUse(UseType.COMPUTED, value);
    } else if (receiver.equals("Object")
        && Set.of("keys", "values", "entries").contains(getMethodName(call))
        && !isArray) {
      addUse(UseType.UNPACKED, value);
    } else if (getMethodName(call).equals("push")) {
      followContainer(((AccessNode) call.getFunction()).getBase(), value);
    } else {
      followParameter(call.getFunction(), call.getArgs().indexOf(value), isArray);
    }
  }

  private void followParameter(Expression callee, int index, boolean isArray) {
    List<FunctionNode> functions = graph.resolveFunctions(callee);
    if (functions.size() != 1 || index < 0) {
      expectsPromise = true;
      return;
    }
    FunctionNode function = functions.getFirst();
    expectsPromise |=
        index < function.getParameters().size()
            && isPromiseName(function.getParameters().get(index).getName());
    followReferences(graph.findParameterReferences(function, index), isArray, true);
  }

  private boolean isAssignmentTarget(Node node) {
    return graph.getParent(node) instanceof BinaryNode binary
        && binary.isTokenType(TokenType.ASSIGN)
        && binary.getLhs().equals(node);
  }

  private static boolean isPromiseName(String name) {
    return containsWord(name, PROMISE_WORDS);
  }

  private void addUse(UseType type, Node node) {
    uses.add(new Use(type, node, ""));
  }
}
