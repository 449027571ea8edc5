package dev.loopscope.engine.syntax;

import static dev.loopscope.engine.syntax.SyntaxNodes.getCalleeName;
import static dev.loopscope.engine.syntax.SyntaxNodes.getMethodName;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.TernaryNode;
import dev.loopscope.engine.syntax.ValueFlowAnalyzer.Use;
import dev.loopscope.trace.PromiseUse;
import dev.loopscope.trace.PromiseUse.UseType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes what one source does with the promises that its calls produce. */
public final class PromiseSiteAnalyzer {
  /** Maps a range of the parsed code to its span in the original text. */
  public interface SpanMapper {
    SourceSpan toSpan(int start, int end);
  }

  private final CallGraph graph;
  private final AwaitSequenceAnalyzer sequenceAnalyzer;
  private final SpanMapper spanMapper;
  private final Map<Integer, CallNode> callsByEndOffset = new HashMap<>();

  public PromiseSiteAnalyzer(SyntaxTree tree, SpanMapper spanMapper) {
    this.spanMapper = spanMapper;
    graph = new CallGraph(tree);
    sequenceAnalyzer = new AwaitSequenceAnalyzer(graph);
    tree.findNodes(CallNode.class).forEach(call -> callsByEndOffset.put(call.getFinish(), call));
  }

  /**
   * Returns the description of the call that ends at {@code endOffset}, or null if its promise is
   * used in a way that needs none.
   *
   * @param isCallbackResult whether the promise is the result of the call's async callback
   */
  public @Nullable StepChange describeCall(int siteId, int endOffset, boolean isCallbackResult) {
    CallNode call = callsByEndOffset.get(endOffset);
    if (call == null) {
      return null;
    }
    if (!isCallbackResult && SyntaxNodes.isAwait(graph.getParent(call))) {
      AwaitSequenceAnalyzer.Member member = sequenceAnalyzer.findMember(call);
      return member == null
          ? null
          : new StepChange.AwaitAnalyzed(
              siteId,
              toSpan(call),
              toSpan(member.firstCall()),
              member.index(),
              member.dependencyIndexes(),
              member.isInLoop());
    }
    CallNode arrayCall = isCallbackResult ? call : findCallbackReceiver(call);
    PromiseUse use = arrayCall == null ? describeResult(call) : describeCallbackResult(arrayCall);
    return use == null ? null : new StepChange.PromiseUseAnalyzed(siteId, use);
  }

  /** Returns the call whose synchronous, inline callback returns the result of {@code call}. */
  private @Nullable CallNode findCallbackReceiver(CallNode call) {
    FunctionNode function = graph.getFunction(call);
    return graph.getParent(call) instanceof ReturnNode
            && !function.isAsync()
            && !SyntaxNodes.isPromiseApiCall(call)
        ? graph.findReceivingCall(function)
        : null;
  }

  private @Nullable PromiseUse describeResult(CallNode call) {
    Statement statement = findDiscardingStatement(call);
    Use use =
        statement != null
            ? new DiscardAnalyzer(graph, call, statement).findCallDependent()
            : new ValueFlowAnalyzer(graph).findValueUse(List.of(call), false);
    if (use == null || (statement == null && isDeliberate(call, use))) {
      return null;
    }
    return new PromiseUse(use.type(), toSpan(call), "", toSpan(use.node()), use.name());
  }

  /** Returns whether {@code use} is also sensible for code that knows {@code call} is a promise. */
  private boolean isDeliberate(CallNode call, Use use) {
    boolean isNeutralUse =
        use.type() == UseType.LOGGED
            || use.type() == UseType.STORED
            || use.type() == UseType.TESTED;
    if (!isNeutralUse) {
      return SyntaxNodes.getReceiverName(call).equals("Promise") && use.type() == UseType.CONVERTED;
    }
    if (graph.isIndirectCall(call)) {
      return true;
    }
    if (SyntaxNodes.isPromiseApiCall(call)) {
      return use.type() != UseType.LOGGED
          || !(getMethodName(call).equals("all") || getMethodName(call).equals("then"));
    }
    // Code that logs a call and also waits for the same call shows the difference.
    return use.type() == UseType.LOGGED
        && SyntaxNodes.streamOwnNodes(graph.getFunction(call).getBody())
            .anyMatch(
                node ->
                    node instanceof CallNode other
                        && getCalleeName(other).equals(getCalleeName(call))
                        && other.toString().equals(call.toString())
                        && (SyntaxNodes.isAwait(graph.getParent(other))
                            || graph.findChainedCall(other) != null));
  }

  private @Nullable PromiseUse describeCallbackResult(CallNode call) {
    String method = getMethodName(call);
    Statement statement = findDiscardingStatement(call);
    Use use =
        switch (method) {
          case "filter", "some", "every", "find", "findIndex", "findLast", "findLastIndex" ->
              new Use(UseType.TESTED, call, "");
          case "sort", "toSorted" -> new Use(UseType.COMPUTED, call, "");
          case "replace", "replaceAll" ->
              statement == null ? new Use(UseType.CONVERTED, call, "") : null;
          case "reduce", "reduceRight" -> findAccumulatorUse(call);
          case "forEach", "map", "flatMap", "from" -> {
            Statement owner =
                method.equals("forEach")
                    ? graph.tree.findAncestor(call, Statement.class)
                    : statement;
            yield owner != null
                ? new DiscardAnalyzer(graph, call, owner).findCallbackDependent()
                : new ValueFlowAnalyzer(graph).findValueUse(List.of(call), true);
          }
          default -> null;
        };
    int nameEnd = call.getFunction().getFinish();
    return use == null
        ? null
        : new PromiseUse(
            use.type(),
            spanMapper.toSpan(nameEnd - method.length(), nameEnd),
            method,
            toSpan(use.node()),
            use.name());
  }

  private @Nullable Use findAccumulatorUse(CallNode call) {
    for (FunctionNode callback : graph.resolveFunctions(call.getArgs().getFirst())) {
      var references = graph.findParameterReferences(callback, 0);
      Use use = new ValueFlowAnalyzer(graph).findValueUse(references, false);
      if (use != null || references.isEmpty()) {
        return new Use(UseType.ACCUMULATED, use == null ? call : use.node(), "");
      }
    }
    return null;
  }

  /** Returns the statement that evaluates {@code value} and ignores it, or null. */
  private @Nullable Statement findDiscardingStatement(Node value) {
    Node parent = graph.getParent(value);
    return switch (parent) {
      case ExpressionStatement statement -> statement;
      case TernaryNode ternary when !ternary.getTest().equals(value) ->
          findDiscardingStatement(ternary);
      case BinaryNode binary when binary.isLogical() && binary.getFinish() == value.getFinish() ->
          findDiscardingStatement(binary);
      case null -> null;
      default -> parent.isTokenType(TokenType.NEW) ? findDiscardingStatement(parent) : null;
    };
  }

  /**
   * The parser starts some nodes at their operator, so the start is that of the first descendant.
   */
  private SourceSpan toSpan(Node node) {
    int start =
        SyntaxNodes.streamOwnNodes(node).mapToInt(Node::getStart).min().orElse(node.getStart());
    return spanMapper.toSpan(start, Math.max(start, node.getFinish()));
  }
}
