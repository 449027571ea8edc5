package dev.loopscope.engine.syntax;

import static dev.loopscope.engine.syntax.SyntaxNodes.getCalleeName;
import static dev.loopscope.engine.syntax.SyntaxNodes.parseNames;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.Assignment;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IndexNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.WhileNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What a piece of code and the functions that it calls can do. MODEL: state is identified by the
 * name of its variable or property, so aliases are missed and equal names are merged.
 */
final class EffectSummary {
  private static final Set<String> MUTATING_METHODS =
      parseNames("push pop shift unshift splice set add delete clear append appendChild");
  private static final Set<String> DELAY_CALLS =
      parseNames("Promise setTimeout sleep delay wait pause random floor round min max pow");

  /** The state that is read, and that outlives the summarized code. */
  final Set<String> readNames = new HashSet<>();

  /** The state that is modified, other than by {@code count++} or {@code push}. */
  final Set<String> writtenNames = new LinkedHashSet<>();

  /** The state that {@code count++} or {@code push} modifies. */
  final Set<String> accumulatedNames = new LinkedHashSet<>();

  /** The state that is modified before the first {@code await} of an async function. */
  final Set<String> synchronouslyWrittenNames = new HashSet<>();

  /** The names of the called functions that the source does not define. */
  final Set<String> externalCalls = new HashSet<>();

  final Set<FunctionNode> calledFunctions = new HashSet<>();
  boolean printsOutput;

  /** Whether it calls a function value that it was given, other than a promise's resolver. */
  boolean callsCallback;

  /** Whether it waits in a loop that has no fixed number of iterations. */
  boolean hasOpenEndedLoop;

  private final CallGraph graph;
  private final Node subtree;
  private final Deque<Node> pendingNodes = new ArrayDeque<>();

  EffectSummary(CallGraph graph, Node subtree) {
    this.graph = graph;
    this.subtree = subtree;
    pendingNodes.add(subtree);
    while (!pendingNodes.isEmpty()) {
      Node root = pendingNodes.remove();
      SyntaxNodes.streamAllNodes(root).forEach(node -> addNode(node, root));
    }
  }

  boolean modifiesState() {
    return !writtenNames.isEmpty() || !accumulatedNames.isEmpty();
  }

  /** Returns whether the code does nothing but wait for a timer. */
  boolean isDelay() {
    return !printsOutput && isDelayWithOutput() && !externalCalls.isEmpty();
  }

  /** Returns whether the code does nothing but wait for timers and print. */
  boolean isDelayWithOutput() {
    return !modifiesState() && !callsCallback && DELAY_CALLS.containsAll(externalCalls);
  }

  private void addNode(Node node, Node root) {
    switch (node) {
      case CallNode call -> addCall(call, root);
      case WhileNode loop -> hasOpenEndedLoop |= SyntaxNodes.containsAwait(loop);
      case ForNode loop ->
          hasOpenEndedLoop |=
              loop.isForAwaitOf() || (!loop.isForInOrOf() && loop.getTest() == null);
      case Assignment<?> assignment
          when node.isAssignment()
              && !(node instanceof VarNode)
              && !node.isTokenType(TokenType.ASSIGN_INIT) -> {
        boolean isCounter =
            node instanceof UnaryNode && graph.getParent(node) instanceof ExpressionStatement;
        addWrite(assignment.getAssignmentDest(), root, isCounter ? accumulatedNames : writtenNames);
      }
      case UnaryNode deletion when node.isTokenType(TokenType.DELETE) ->
          addWrite(deletion.getExpression(), root, writtenNames);
      case Expression value when !isWriteTarget(value) && isSharedState(value, root) ->
          readNames.add(LoadedSources.getName(value));
      default -> {}
    }
  }

  private void addCall(CallNode call, Node root) {
    if (SyntaxNodes.isPrintCall(call)) {
      printsOutput = true;
      return;
    }
    call.getArgs().stream().filter(IdentNode.class::isInstance).forEach(this::addFunctions);
    if (MUTATING_METHODS.contains(SyntaxNodes.getMethodName(call))) {
      addWrite(
          ((BaseNode) call.getFunction()).getBase(),
          root,
          getCalleeName(call).equals("push") ? accumulatedNames : writtenNames);
    }
    if (addFunctions(call.getFunction())) {
      return;
    }
    if (graph.isIndirectCall(call)) {
      callsCallback |= !isResolver(call.getFunction());
    } else if (!SyntaxNodes.PROMISE_METHODS.contains(getCalleeName(call))) {
      externalCalls.add(getCalleeName(call));
    }
  }

  /** Adds the functions that {@code value} denotes, and returns whether there are any. */
  private boolean addFunctions(Expression value) {
    var functions = graph.resolveFunctions(value);
    functions.stream().filter(calledFunctions::add).forEach(pendingNodes::add);
    return !functions.isEmpty();
  }

  /** Returns whether {@code callee} is a parameter of the executor of a summarized promise. */
  private boolean isResolver(Expression callee) {
    Binding binding = graph.findBinding(callee);
    FunctionNode function = binding == null ? null : binding.getDeclaringFunction();
    CallNode call = function == null ? null : graph.findReceivingCall(function);
    return call != null
        && getCalleeName(call).equals("Promise")
        && (call.equals(subtree) || !isDescendant(subtree, call));
  }

  private void addWrite(Expression target, Node root, Set<String> names) {
    Expression state = target;
    while (state instanceof IndexNode element) {
      state = element.getBase();
    }
    // An element or property of a parameter belongs to the caller.
    if (isSharedState(state, root) || (!state.equals(target) && isParameter(state))) {
      names.add(LoadedSources.getName(state));
      if (precedesFirstAwait(target)) {
        synchronouslyWrittenNames.add(LoadedSources.getName(state));
      }
    }
  }

  private boolean precedesFirstAwait(Node node) {
    FunctionNode function = graph.getFunction(node);
    return function.isAsync()
        && SyntaxNodes.streamOwnNodes(function.getBody())
            .filter(SyntaxNodes::isAwait)
            .allMatch(await -> isInEarlierStatement(node, await));
  }

  private boolean isInEarlierStatement(Node node, Node laterNode) {
    Statement statement = graph.tree.findAncestor(node, Statement.class);
    return statement != null && statement.getFinish() <= laterNode.getStart();
  }

  private boolean isParameter(Node node) {
    Binding binding = graph.findBinding(node);
    return binding != null && !binding.isFree() && binding.getDeclarations().isEmpty();
  }

  /**
   * Returns whether {@code value} names a variable or property that is not local to {@code root}.
   */
  private boolean isSharedState(Expression value, Node root) {
    if (value instanceof AccessNode access) {
      Binding base = graph.findBinding(access.getBase());
      return base == null || isParameter(access.getBase()) || isSharedState(access.getBase(), root);
    }
    Binding binding = graph.findBinding(value);
    FunctionNode function = binding == null ? null : binding.getDeclaringFunction();
    return binding != null && (function == null || !isDescendant(function, root));
  }

  private boolean isDescendant(Node node, Node ancestor) {
    Node current = node;
    while (current != null && !current.equals(ancestor)) {
      current = graph.tree.getParent(current);
    }
    return current != null;
  }

  /** Returns whether {@code value} is modified and its previous value is not otherwise used. */
  private boolean isWriteTarget(Expression value) {
    Node parent = graph.getParent(value);
    return switch (parent) {
      case BinaryNode binary -> binary.isAssignment() && binary.getLhs().equals(value);
      case UnaryNode unary -> unary.isAssignment();
      case VarNode declaration -> declaration.getName().equals(value);
      case AccessNode method -> MUTATING_METHODS.contains(method.getProperty());
      case null, default -> false;
    };
  }
}
