package dev.loopscope.engine.syntax;

import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.Evaluator;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Proves what a call reads or returns, so that a value need not be computed nor a getter run. */
public final class CallSiteAnalyzer {
  private CallSiteAnalyzer() {}

  /** Returns whether the call of the running host function is a statement of its own. */
  public static boolean isResultDiscarded() {
    Optional<Node> callNode =
        Truffle.getRuntime().iterateFrames(frame -> Optional.ofNullable(frame.getCallNode()), 1);
    SourceSection section =
        callNode == null ? null : callNode.map(Node::getEncapsulatingSourceSection).orElse(null);
    // The last statement of evaluated code is its result.
    if (section == null || isEvaluatedCode(section.getSource().getName())) {
      return false;
    }
    SyntaxTree tree = findTree(section);
    if (tree == null) {
      return false;
    }
    CallNode call =
        tree.findInnermostNode(CallNode.class, section.getCharIndex(), section.getCharEndIndex());
    return call != null && tree.getParent(call) instanceof ExpressionStatement;
  }

  /** Returns whether the GraalJS value {@code callback} ignores its argument at {@code index}. */
  public static boolean isArgumentIgnored(Object callback, int index) {
    FunctionNode node = findFunctionNode(callback);
    return node != null
        && !node.isProgram()
        && node.hasSimpleParameterList()
        && node.getNumOfParams() <= index
        && SyntaxTree.listNodes(node, child -> true).stream()
            .noneMatch(
                child ->
                    child instanceof IdentNode identifier
                        && identifier.getName().equals("arguments"));
  }

  private static boolean isEvaluatedCode(String sourceName) {
    return sourceName.equals(Evaluator.EVAL_SOURCE_NAME)
        || sourceName.startsWith(Evaluator.EVAL_AT_SOURCE_NAME_PREFIX);
  }

  private static @Nullable SyntaxTree findTree(SourceSection section) {
    SyntaxTree tree =
        section.isAvailable() && !section.getSource().isInternal()
            ? SyntaxTree.of(section.getSource())
            : null;
    return tree == null || tree.hasDynamicScope() ? null : tree;
  }

  /** Returns the string literal that is the whole body of the GraalJS value {@code getter}. */
  public static @Nullable String findConstantResult(@Nullable Object getter) {
    FunctionNode node = findFunctionNode(getter);
    return node != null
            && node.getBody().getStatementCount() == 1
            && node.getBody().getFirstStatement() instanceof ReturnNode result
            && result.getExpression() instanceof LiteralNode<?> literal
            && literal.isString()
        ? literal.getString()
        : null;
  }

  private static @Nullable FunctionNode findFunctionNode(@Nullable Object value) {
    if (!(value instanceof JSFunctionObject.Unbound function)
        || function.getFunctionData().isBuiltin()) {
      return null;
    }
    SourceSection section = function.getFunctionData().getRootNode().getSourceSection();
    return section == null || findTree(section) == null ? null : SyntaxTree.findFunctionOf(section);
  }
}
