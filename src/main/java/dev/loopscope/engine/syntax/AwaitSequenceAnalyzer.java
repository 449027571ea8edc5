package dev.loopscope.engine.syntax;

import static dev.loopscope.engine.syntax.SyntaxNodes.containsWord;
import static dev.loopscope.engine.syntax.SyntaxNodes.getCalleeName;
import static dev.loopscope.engine.syntax.SyntaxNodes.getMethodName;
import static dev.loopscope.engine.syntax.SyntaxNodes.isAwait;
import static dev.loopscope.engine.syntax.SyntaxNodes.parseNames;
import static dev.loopscope.engine.syntax.SyntaxNodes.streamAllNodes;
import static dev.loopscope.engine.syntax.SyntaxNodes.streamOwnNodes;

import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BaseNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds sequences of awaited calls that only read, and which of them use each other's results. A
 * statement that can print, branch or have a side effect ends a sequence.
 *
 * <p>MODEL: a side effect outside the source cannot be seen, so a function's name also counts.
 */
final class AwaitSequenceAnalyzer {
  private static final Set<String> READING_WORDS =
      parseNames(
          """
          get fetch load read readdir find query list search count lookup download request stat
          json text\
          """);
  private static final Set<String> MUTATING_WORDS =
      parseNames(
          """
          save create insert update delete remove write append put post patch set add send connect
          open close init initialize setup start stop begin commit rollback lock acquire release
          login authenticate authorize register charge pay reserve transfer withdraw deposit migrate
          upload publish deploy install next take receive pop shift dequeue enqueue question prompt
          ask confirm step poll retry measure benchmark mkdir rename unlink\
          """);
  private static final Set<String> MUTATING_COMMANDS =
      parseNames("post put patch delete insert update begin commit");
  private static final Set<String> SEQUENTIAL_WORDS =
      parseNames("sequential sequentially sequence serial serially series throttled");
  private static final Set<String> PAGINATION_WORDS =
      parseNames("page cursor offset batch chunk attempt");

  /**
   * One awaited call of a sequence.
   *
   * @param firstCall identifies the sequence
   * @param dependencyIndexes the indexes of the earlier members whose results it uses
   * @param isInLoop whether the sequence is the body of a loop with independent iterations
   */
  record Member(CallNode firstCall, int index, List<Integer> dependencyIndexes, boolean isInLoop) {}

  private final CallGraph graph;
  private final Set<Block> analyzedBlocks = new HashSet<>();
  private final Map<CallNode, Member> membersByCall = new HashMap<>();

  AwaitSequenceAnalyzer(CallGraph graph) {
    this.graph = graph;
  }

  /** Returns the role of the awaited {@code call}, or null if it is in no sequence. */
  @Nullable Member findMember(CallNode call) {
    Block block = graph.tree.findAncestor(call, Block.class);
    if (block != null
        && analyzedBlocks.add(block)
        && !containsWord(graph.getFunction(block).getName(), SEQUENTIAL_WORDS)) {
      analyzeBlock(block);
    }
    return membersByCall.get(call);
  }

  private void analyzeBlock(Block block) {
    boolean isInLoop = graph.getParent(block) instanceof ForNode loop && isIndependentLoop(loop);
    var sequence = new Sequence(isInLoop);
    for (Statement statement : block.getStatements()) {
      if (!sequence.addStatement(statement)) {
        sequence.publishMembers();
        sequence = new Sequence(isInLoop);
      }
    }
    sequence.publishMembers();
  }

  private final class Sequence {
    private final boolean isInLoop;
    private final List<CallNode> calls = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();

    /** For each variable or property, the members on whose results its value depends. */
    private final Map<String, Set<Integer>> sourcesByName = new HashMap<>();

    private final Set<String> callTexts = new HashSet<>();

    Sequence(boolean isInLoop) {
      this.isInLoop = isInLoop;
    }

    /** Adds the awaits of {@code statement}; returns false if the sequence ends with it. */
    boolean addStatement(Statement statement) {
      List<UnaryNode> awaits = findAwaits(statement);
      if (!awaits.stream().allMatch(await -> isReorderable(await, statement))) {
        return false;
      }
      for (UnaryNode await : awaits) {
        var call = (CallNode) await.getExpression();
        Set<Integer> sources = findSources(call);
        if (!callTexts.add(call.toString())) {
          sources.add(calls.size() - 1); // A repeated call samples a value that changes.
        }
        calls.add(call);
        members.add(new Member(calls.getFirst(), members.size(), List.copyOf(sources), isInLoop));
      }
      Set<Integer> sources = findSources(statement);
      findAssignedNames(statement).forEach(name -> sourcesByName.put(name, sources));
      return isInLoop || isPlainAssignment(statement, !sources.isEmpty());
    }

    private Set<Integer> findSources(Node subtree) {
      var sources = new TreeSet<Integer>();
      if (calls.isEmpty()) {
        return sources;
      }
      streamAllNodes(subtree).filter(calls::contains).map(calls::indexOf).forEach(sources::add);
      new EffectSummary(graph, subtree)
          .readNames.forEach(name -> sources.addAll(sourcesByName.getOrDefault(name, Set.of())));
      return sources;
    }

    void publishMembers() {
      boolean hasIndependentMembers =
          members.stream()
              .anyMatch(
                  member ->
                      member.index > 0 && !member.dependencyIndexes.contains(member.index - 1));
      if (isInLoop || hasIndependentMembers) {
        members.forEach(member -> membersByCall.put(calls.get(member.index), member));
      }
    }
  }

  /** Returns the {@code await} expressions of {@code subtree} in evaluation order. */
  private static List<UnaryNode> findAwaits(Node subtree) {
    return streamOwnNodes(subtree)
        .filter(SyntaxNodes::isAwait)
        .map(UnaryNode.class::cast)
        .sorted(Comparator.comparingInt(await -> await.getExpression().getFinish()))
        .toList();
  }

  /** Returns whether {@code statement} only computes and stores a value. */
  private boolean isPlainAssignment(Statement statement, boolean usesResult) {
    boolean isAssignment =
        statement instanceof VarNode
            || (statement instanceof ExpressionStatement expression
                && (expression.getExpression().isAssignment()
                    || getMethodName(expression.getExpression()).equals("push")));
    return isAssignment
        && streamOwnNodes(statement)
            .allMatch(
                node ->
                    !(node instanceof CallNode call)
                        || (usesResult
                            && (isAwait(graph.getParent(call))
                                || graph.resolveFunctions(call.getFunction()).isEmpty()
                                || isReadOnly(call))));
  }

  /** Returns the variables and properties that {@code subtree} declares, assigns or fills. */
  private Set<String> findAssignedNames(Node subtree) {
    var names = new HashSet<String>();
    for (Node node : streamOwnNodes(subtree).toList()) {
      Node target =
          switch (node) {
            case VarNode declaration -> declaration.getName();
            case BinaryNode assignment when assignment.isAssignment() -> assignment.getLhs();
            case UnaryNode update when update.isAssignment() -> update.getExpression();
            case AccessNode method
                when Set.of("push", "set", "add").contains(method.getProperty()) ->
                method.getBase();
            default -> null;
          };
      while (target instanceof BaseNode member) {
        names.add(LoadedSources.getName(member));
        target = member.getBase();
      }
      if (target != null) {
        streamOwnNodes(target)
            .filter(name -> graph.findBinding(name) != null)
            .forEach(name -> names.add(LoadedSources.getName(name)));
      }
    }
    names.remove("");
    return names;
  }

  /** Returns whether {@code await} always runs in {@code statement}, for the value of a read. */
  private boolean isReorderable(UnaryNode await, Statement statement) {
    for (Node node = await;
        node != null && !node.equals(statement);
        node = graph.tree.getParent(node)) {
      if (node instanceof JoinPredecessorExpression
          || node instanceof Block
          || (node instanceof BinaryNode binary && binary.isLogical())) {
        return false;
      }
    }
    Node parent = graph.getParent(await);
    Binding variable =
        parent instanceof VarNode declaration ? graph.findBinding(declaration.getName()) : null;
    return !(parent instanceof ExpressionStatement)
        && (variable == null || !variable.getReferences().isEmpty())
        && await.getExpression() instanceof CallNode call
        && !SyntaxNodes.getReceiverName(call).equals("Promise")
        && !call.isImport()
        && !graph.isIndirectCall(call)
        && isReadOnly(call);
  }

  private boolean isReadOnly(CallNode call) {
    if (getMethodName(call).equals("then")) {
      return ((AccessNode) call.getFunction()).getBase() instanceof CallNode receiver
          && isReadOnly(receiver)
          && !new EffectSummary(graph, call).modifiesState();
    }
    String name = getCalleeName(call);
    List<String> words = SyntaxNodes.splitWords(name);
    boolean hasReadingName = !words.isEmpty() && READING_WORDS.contains(words.getFirst());
    var effects = new EffectSummary(graph, call);
    return !name.equals("read") // A stream's read advances its position.
        && (hasReadingName
            || (!graph.resolveFunctions(call.getFunction()).isEmpty()
                && !effects.printsOutput
                && !effects.modifiesState()
                && !containsWord(name, MUTATING_WORDS)))
        && effects.writtenNames.isEmpty()
        && Collections.disjoint(effects.accumulatedNames, effects.readNames)
        && !effects.callsCallback
        && !effects.hasOpenEndedLoop
        && effects.externalCalls.stream()
            .map(SyntaxNodes::splitWords)
            .noneMatch(
                callee ->
                    !callee.isEmpty()
                        && !callee.contains("timeout")
                        && MUTATING_WORDS.contains(callee.getFirst()))
        && !hasMutatingCommand(call, effects);
  }

  /** Returns whether an HTTP method or SQL statement that writes is passed to a request. */
  private static boolean hasMutatingCommand(CallNode call, EffectSummary effects) {
    // Options in a variable can hold any method.
    return (getCalleeName(call).equals("fetch")
            && call.getArgs().size() > 1
            && !LoadedSources.getName(call.getArgs().get(1)).isEmpty())
        || (getCalleeName(call).equals("query")
            && SyntaxNodes.containsStringWord(call, MUTATING_COMMANDS))
        || effects.calledFunctions.stream()
            .flatMap(SyntaxNodes::streamAllNodes)
            .anyMatch(node -> LoadedSources.getName(node).equals("method"))
        || streamAllNodes(call).anyMatch(node -> LoadedSources.getName(node).equals("method"));
  }

  /** Returns whether each iteration of {@code loop} only reads, from its own loop variable. */
  private boolean isIndependentLoop(ForNode loop) {
    Block body = loop.getBody();
    FunctionNode function = graph.getFunction(loop);
    LoopNode outerLoop = graph.tree.findAncestor(loop, LoopNode.class);
    Node step = loop.isForInOrOf() ? loop.getInit() : loop.getModify();
    Node range = loop.isForInOrOf() ? loop.getModify() : loop.getTest();
    if (loop.isForAwaitOf()
        || step == null
        || range == null
        || function.isGenerator()
        || (outerLoop != null && graph.getFunction(outerLoop).equals(function))
        || streamOwnNodes(body).anyMatch(AwaitSequenceAnalyzer::isControlTransfer)
        || !body.getStatements().stream()
            .allMatch(
                statement ->
                    findAwaits(statement).stream()
                        .allMatch(await -> isReorderable(await, statement)))) {
      return false;
    }
    var effects = new EffectSummary(graph, body);
    Set<String> carriedNames = findAssignedNames(body);
    Set<String> localNames =
        streamOwnNodes(body)
            .filter(VarNode.class::isInstance)
            .map(node -> ((VarNode) node).getName().getName())
            .collect(Collectors.toSet());
    carriedNames.removeAll(localNames);
    Set<String> loopNames = findVariableNames(step);
    List<UnaryNode> awaits = findAwaits(body);
    if (awaits.isEmpty()
        || effects.printsOutput
        || effects.callsCallback
        || !Collections.disjoint(carriedNames, findVariableNames(range))
        || !Collections.disjoint(carriedNames, loopNames)
        || loopNames.stream().anyMatch(name -> containsWord(name, PAGINATION_WORDS))
        || containsWord(
            getCalleeName((CallNode) awaits.getFirst().getExpression()), PAGINATION_WORDS)) {
      return false;
    }
    // The inputs of the waits are their calls and the declarations that they can use.
    var inputNames = new HashSet<String>();
    awaits.forEach(await -> inputNames.addAll(new EffectSummary(graph, await).readNames));
    body.getStatements().stream()
        .filter(statement -> statement.getFinish() <= awaits.getLast().getStart())
        .forEach(statement -> inputNames.addAll(new EffectSummary(graph, statement).readNames));
    return Collections.disjoint(inputNames, carriedNames)
        && !Collections.disjoint(inputNames, loopNames);
  }

  private static boolean isControlTransfer(Node node) {
    return node instanceof BreakNode
        || node instanceof ReturnNode
        || node instanceof ThrowNode
        || node instanceof TryNode;
  }

  private Set<String> findVariableNames(Node subtree) {
    return streamOwnNodes(subtree)
        .filter(node -> graph.findBinding(node) != null)
        .map(LoadedSources::getName)
        .collect(Collectors.toSet());
  }
}
