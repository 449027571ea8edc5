package dev.loopscope.engine.syntax;

import static dev.loopscope.engine.syntax.SyntaxNodes.containsAwait;
import static dev.loopscope.engine.syntax.SyntaxNodes.containsWord;
import static dev.loopscope.engine.syntax.SyntaxNodes.getCalleeName;
import static dev.loopscope.engine.syntax.SyntaxNodes.getMethodName;
import static dev.loopscope.engine.syntax.SyntaxNodes.isAwait;
import static dev.loopscope.engine.syntax.SyntaxNodes.parseNames;
import static dev.loopscope.engine.syntax.SyntaxNodes.streamOwnNodes;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import dev.loopscope.engine.syntax.ValueFlowAnalyzer.Use;
import dev.loopscope.trace.PromiseUse.UseType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the code that depends on the work of a call whose promise is discarded. */
final class DiscardAnalyzer {
  /** Bounds the analysis of one call, so that the total stays linear in a long source. */
  private static final int MAX_SUCCESSOR_COUNT = 12;

  /** The words of a name or a message that says the work is meant to run concurrently. */
  private static final Set<String> BACKGROUND_WORDS =
      parseNames(
          """
          background prefetch preload revalidate warm spawn schedule scheduled started queued
          dispatched fired launched kicked meanwhile forget blocking waiting running\
          """);

  /** The calls through which work reports its completion without its promise. */
  private static final Set<String> SIGNALLING_CALLS =
      parseNames("emit dispatchEvent postMessage abort end setInterval");

  private static final Set<String> PAUSE_WORDS =
      parseNames("sleep delay wait pause timeout backoff");

  private final CallGraph graph;
  private final CallNode call;
  private final Statement statement;
  private final FunctionNode function;
  private final EffectSummary effects;

  /** The statements that can run after {@code statement} in its function, in order. */
  private final List<Statement> successors = new ArrayList<>();

  /** {@code statement} is the one that discards the result of {@code call}. */
  DiscardAnalyzer(CallGraph graph, CallNode call, Statement statement) {
    this.graph = graph;
    this.call = call;
    this.statement = statement;
    effects = new EffectSummary(graph, call);
    function = collectSuccessors(statement);
  }

  /** Returns the code that depends on the promise of an ordinary call, or null. */
  @Nullable Use findCallDependent() {
    Use missingReturn = findMissingReturn();
    if (missingReturn != null || hasRejectionHandler() || isBackgroundWork()) {
      return missingReturn;
    }
    boolean isPromiseSyntax = SyntaxNodes.isPromiseApiCall(call);
    if (isPause()) {
      Node next =
          successors.isEmpty()
              ? graph.tree.findAncestor(statement, LoopNode.class)
              : successors.getFirst();
      if (next != null && (isAsyncContext() || !successors.isEmpty())) {
        return new Use(UseType.DELAY_DISCARDED, next, "");
      }
    }
    Use staleRead = isPromiseSyntax && !isOnlyUseOfWork() ? null : findStaleRead();
    if (staleRead != null) {
      return staleRead;
    }
    return isAsyncContext()
            && !isEventHandler()
            && (!isPromiseSyntax || getMethodName(call).equals("all"))
            && !isOrderingDemonstration()
            && !catchesOwnErrors(call.getFunction())
        ? findContinuation()
        : null;
  }

  /**
   * Returns the code that depends on the callbacks of a {@code forEach} or {@code map}, or null.
   */
  @Nullable Use findCallbackDependent() {
    Use staleRead = findStaleRead();
    return staleRead != null || isBackgroundWork() || catchesOwnErrors(call.getArgs().getLast())
        ? staleRead
        : findContinuation();
  }

  /** Fills {@code successors}, and returns the function that they are in. */
  private FunctionNode collectSuccessors(Node start) {
    Node node = start;
    while (!(node instanceof FunctionNode owner)) {
      Node parent = Objects.requireNonNull(graph.tree.getParent(node));
      if (parent instanceof Block block && !endsWithJump()) {
        List<Statement> statements = block.getStatements();
        statements.stream()
            .skip(statements.indexOf(node) + 1L)
            .filter(next -> !(next instanceof VarNode variable && variable.isFunctionDeclaration()))
            .limit(MAX_SUCCESSOR_COUNT - successors.size())
            .forEach(successors::add);
      } else if (parent instanceof TryNode attempt
          && attempt.getFinallyBody() != null
          && !attempt.getFinallyBody().equals(node)) {
        attempt.getFinallyBody().getStatements().stream()
            .limit(MAX_SUCCESSOR_COUNT - successors.size())
            .forEach(successors::add);
      }
      node = parent;
    }
    CallNode receiver = graph.findReceivingCall(owner);
    return receiver != null && !owner.isAsync() && getMethodName(receiver).equals("forEach")
        ? collectSuccessors(receiver)
        : owner;
  }

  /** Returns whether {@code call} is a delay, rather than a mock that gives a value after one. */
  private boolean isPause() {
    return effects.isDelay()
        && !getMethodName(call).equals("then")
        && call.getArgs().size() <= 1
        && (effects.calledFunctions.isEmpty() || containsWord(getCalleeName(call), PAUSE_WORDS));
  }

  private boolean endsWithJump() {
    return !successors.isEmpty() && successors.getLast().isTerminal();
  }

  private boolean isAsyncContext() {
    return function.isAsync() || (function.isModule() && containsAwait(function.getBody()));
  }

  private boolean isEventHandler() {
    return !function.isProgram()
        && findConsumer() == null
        && graph.findReferences(function).stream().noneMatch(this::isCallee);
  }

  private boolean isCallee(Node node) {
    return graph.getParent(node) instanceof CallNode parent && parent.getFunction().equals(node);
  }

  /** Returns whether {@code call} starts its own work, unlike a listener on a stored promise. */
  private boolean isOnlyUseOfWork() {
    Expression link = call;
    while (getMethodName(link).equals("then")) {
      link = ((AccessNode) ((CallNode) link).getFunction()).getBase();
    }
    return link instanceof CallNode source
        && (!SyntaxNodes.isPromiseApiCall(source) || getMethodName(source).equals("all"));
  }

  private boolean hasRejectionHandler() {
    Expression link = call;
    while (link instanceof CallNode chained && chained.getFunction() instanceof AccessNode method) {
      if (method.getProperty().equals("catch")
          || (method.getProperty().equals("then") && chained.getArgs().size() > 1)) {
        return true;
      }
      link = method.getBase();
    }
    return false;
  }

  /** Returns whether every {@code await} of the function {@code callee} is in a {@code try}. */
  private boolean catchesOwnErrors(Expression callee) {
    return graph.resolveFunctions(callee).stream()
        .flatMap(target -> streamOwnNodes(target.getBody()))
        .anyMatch(
            node ->
                node instanceof TryNode attempt
                    && !attempt.getCatches().isEmpty()
                    && containsAwait(attempt.getBody()));
  }

  /** Returns whether the work is a loop, a scheduler's next turn, or reports its own completion. */
  private boolean isBackgroundWork() {
    return effects.hasOpenEndedLoop
        || effects.callsCallback
        || effects.calledFunctions.contains(function)
        || containsWord(getCalleeName(call), BACKGROUND_WORDS)
        || !Collections.disjoint(effects.externalCalls, SIGNALLING_CALLS);
  }

  /** Returns whether the call only prints fixed messages between delays. */
  private boolean isOrderingDemonstration() {
    return effects.printsOutput
        && effects.isDelayWithOutput()
        && call.getArgs().stream()
            .allMatch(
                argument -> argument instanceof LiteralNode || argument instanceof FunctionNode);
  }

  /** Returns the first read, before any wait, of state that the discarded work assigns later. */
  private @Nullable Use findStaleRead() {
    var lateNames = new LinkedHashSet<>(effects.writtenNames);
    lateNames.addAll(effects.accumulatedNames);
    lateNames.removeAll(effects.synchronouslyWrittenNames);
    Use staleRead = null;
    for (Statement successor : lateNames.isEmpty() ? List.<Statement>of() : successors) {
      var successorEffects = new EffectSummary(graph, successor);
      String name =
          lateNames.stream().filter(successorEffects.readNames::contains).findFirst().orElse(null);
      boolean isSynchronous = !startsAsyncWork(successor, successorEffects);
      if (name != null && !isSynchronous && !isAsyncContext()) {
        return null; // The state is also read later, so the code shows it before and after.
      }
      if (awaitsDelay(successor) || successorEffects.hasOpenEndedLoop) {
        return null;
      }
      if (name != null && staleRead == null && isSynchronous) {
        staleRead = new Use(UseType.DISCARDED_BEFORE_READ, successor, name);
      }
      if (containsAwait(successor)) {
        break;
      }
    }
    return staleRead;
  }

  private static boolean startsAsyncWork(Statement successor, EffectSummary successorEffects) {
    return successorEffects.calledFunctions.stream().anyMatch(FunctionNode::isAsync)
        || !Collections.disjoint(
            successorEffects.externalCalls,
            Set.of("Promise", "setTimeout", "setInterval", "addEventListener", "on"))
        || (!(successor instanceof ReturnNode)
            && streamOwnNodes(successor)
                .anyMatch(
                    node ->
                        getMethodName(node).equals("then")
                            || (node instanceof FunctionNode && successor instanceof VarNode)));
  }

  private static boolean awaitsDelay(Statement successor) {
    return successor instanceof ExpressionStatement expression
        && expression.getExpression() instanceof UnaryNode await
        && isAwait(await)
        && streamOwnNodes(await)
            .anyMatch(
                node ->
                    node instanceof CallNode pause
                        && (containsWord(getCalleeName(pause), PAUSE_WORDS)
                            || getCalleeName(pause).equals("Promise")));
  }

  /** Returns whether {@code successor} calls the same function, which tracks overlapping calls. */
  private boolean overlapsSameOperation(Statement successor) {
    return !effects.synchronouslyWrittenNames.isEmpty()
        && streamOwnNodes(successor)
            .anyMatch(
                node ->
                    node instanceof CallNode other
                        && getCalleeName(other).equals(getCalleeName(call)));
  }

  /** Returns the code that continues as if the work were complete, or null. */
  private @Nullable Use findContinuation() {
    if (successors.stream()
        .anyMatch(
            next ->
                awaitsDelay(next)
                    || overlapsSameOperation(next)
                    || SyntaxNodes.containsStringWord(next, BACKGROUND_WORDS))) {
      return null;
    }
    for (Statement successor : successors) {
      var successorEffects = new EffectSummary(graph, successor);
      if (containsAwait(successor)
          || (successorEffects.printsOutput && !startsAsyncWork(successor, successorEffects))) {
        return new Use(UseType.DISCARDED, successor, "");
      }
      if (function.isProgram()) {
        return null; // Later top-level statements are often unrelated.
      }
    }
    // A call that only a condition triggers, such as a full buffer's flush, is a side task.
    IfNode branch = graph.tree.findAncestor(statement, IfNode.class);
    Consumer consumer =
        branch != null && graph.getFunction(branch).equals(function) ? null : findConsumer();
    return consumer == null ? null : new Use(UseType.DISCARDED, consumer.node, "");
  }

  private @Nullable Use findMissingReturn() {
    boolean isLast =
        graph.getFunction(statement).equals(function)
            && successors.stream()
                .allMatch(
                    next ->
                        next instanceof ExpressionStatement expression
                            && SyntaxNodes.isPrintCall(expression.getExpression()));
    Consumer consumer = isLast && !function.isProgram() ? findConsumer() : null;
    if (consumer == null) {
      return null;
    }
    LoopNode loop = graph.tree.findAncestor(statement, LoopNode.class);
    boolean isInLoop = loop != null && graph.getFunction(loop).equals(function);
    if (consumer.usesValue && !(function.isAsync() && (isInLoop || isPause()))) {
      return new Use(UseType.VALUE_NOT_RETURNED, consumer.node, "");
    }
    return function.isAsync()
            || hasRejectionHandler()
            || effects.hasOpenEndedLoop
            || effects.callsCallback
            || containsWord(getCalleeName(call), BACKGROUND_WORDS)
        ? null
        : new Use(UseType.COMPLETION_NOT_RETURNED, consumer.node, "");
  }

  /** Code that waits for the result of a function, and may also use its value. */
  private record Consumer(Node node, boolean usesValue) {}

  private @Nullable Consumer findConsumer() {
    return function.isProgram() ? null : findFunctionConsumer(function, 0);
  }

  private @Nullable Consumer findFunctionConsumer(FunctionNode producer, int depth) {
    if (depth > 3) {
      return null;
    }
    for (Node reference : graph.findReferences(producer)) {
      for (Node result : findResults(reference)) {
        Consumer consumer = findResultConsumer(result, depth);
        if (consumer != null) {
          return consumer;
        }
      }
    }
    return null;
  }

  /** Returns the expressions that evaluate to the result of the function {@code reference}. */
  private List<Node> findResults(Node reference) {
    if (!(graph.getParent(reference) instanceof CallNode parent)) {
      return List.of();
    }
    boolean isRetry =
        getMethodName(parent).equals("catch")
            && effects.calledFunctions.contains(graph.getFunction(parent));
    if (isCallee(reference) || getMethodName(parent).equals("then") || isRetry) {
      return List.of(parent);
    }
    if (getMethodName(parent).equals("map")) {
      return findCombinators(parent);
    }
    return graph.resolveFunctions(parent.getFunction()).stream()
        .flatMap(
            callee ->
                graph.findParameterReferences(callee, parent.getArgs().indexOf(reference)).stream())
        .filter(this::isCallee)
        .map(parameter -> Objects.requireNonNull(graph.getParent(parameter)))
        .toList();
  }

  /** Returns the calls, such as {@code Promise.all}, that receive {@code array}. */
  private List<Node> findCombinators(Node array) {
    Binding binding =
        graph.getParent(array) instanceof VarNode variable
            ? graph.findBinding(variable.getName())
            : null;
    return (binding == null ? List.of(array) : binding.getReferences())
        .stream()
            .<Node>map(graph::findReceivingCall)
            .filter(receiver -> SyntaxNodes.getReceiverName(receiver).equals("Promise"))
            .toList();
  }

  private @Nullable Consumer findResultConsumer(Node result, int depth) {
    Node parent = graph.getParent(result);
    if (parent != null && isAwait(parent)) {
      return new Consumer(parent, !(graph.getParent(parent) instanceof ExpressionStatement));
    }
    CallNode chained = graph.findChainedCall(result);
    if (chained != null && getMethodName(chained).equals("then") && !chained.getArgs().isEmpty()) {
      Expression callback = chained.getArgs().getFirst();
      return new Consumer(
          callback,
          graph.resolveFunctions(callback).stream().allMatch(next -> next.getNumOfParams() > 0));
    }
    if (chained != null && SyntaxNodes.PROMISE_METHODS.contains(getMethodName(chained))) {
      Consumer consumer = findResultConsumer(chained, depth);
      return consumer == null
              && getMethodName(chained).equals("finally")
              && !chained.getArgs().isEmpty()
          ? new Consumer(chained.getArgs().getFirst(), false)
          : consumer;
    }
    boolean isPrinted = parent != null && SyntaxNodes.isPrintCall(parent);
    if ((isPrinted || parent instanceof VarNode)
        && result instanceof CallNode direct
        && graph.resolveFunctions(direct.getFunction()).contains(function)
        && !function.isAsync()
        && streamOwnNodes(function.getBody()).noneMatch(ReturnNode.class::isInstance)) {
      return new Consumer(result, true);
    }
    return parent instanceof ReturnNode
        ? findFunctionConsumer(graph.getFunction(parent), depth + 1)
        : null;
  }
}
