package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.truffle.api.source.SourceSection;
import java.util.List;

/** Finds the {@code console} calls that every call of a function reaches without suspending. */
public final class ConsoleCallFinder {
  private ConsoleCallFinder() {}

  /** Returns the offsets of those calls in the function whose text is {@code section}. */
  public static List<Integer> findCallOffsets(SourceSection section) {
    SyntaxTree tree = SyntaxTree.of(section.getSource());
    FunctionNode function = SyntaxTree.findFunctionOf(section);
    if (tree == null || function == null) {
      return List.of();
    }
    return findCallOffsets(tree, function).stream()
        .filter(offset -> section.getCharIndex() <= offset && offset < section.getCharEndIndex())
        .toList();
  }

  /** Returns the offsets of those calls in {@code functionBody}. */
  public static List<Integer> findCallOffsets(String functionBody) {
    SyntaxTree tree = SyntaxTree.parse(functionBody);
    return tree == null ? List.of() : findCallOffsets(tree, tree.getRoot());
  }

  private static List<Integer> findCallOffsets(SyntaxTree tree, FunctionNode function) {
    var controlFlow = new ControlFlow(tree);
    int stopOffset =
        ControlFlow.listOwnNodes(function.getBody()).stream()
            .filter(node -> canStopFunction(node, controlFlow))
            .mapToInt(Node::getStart)
            .min()
            .orElse(Integer.MAX_VALUE);
    return controlFlow.listUnconditionalCalls(function).stream()
        .filter(
            call ->
                call.getFinish() <= stopOffset
                    && getReceiverName(call).equals("console")
                    && !isInTryBlock(tree, call))
        .map(call -> ((AccessNode) call.getFunction()).getBase().getStart())
        .toList();
  }

  private static boolean canStopFunction(Node node, ControlFlow controlFlow) {
    return switch (node) {
      case ThrowNode error -> true;
      case UnaryNode unary ->
          unary.isTokenType(TokenType.AWAIT)
              || unary.isTokenType(TokenType.YIELD)
              || unary.isTokenType(TokenType.YIELD_STAR);
      case LoopNode loop ->
          (loop instanceof ForNode forLoop && forLoop.isForAwaitOf())
              || controlFlow.hasNoExit(loop);
      case CallNode call ->
          getReceiverName(call).equals("process")
              && LoadedSources.getName(call.getFunction()).equals("exit");
      default -> false;
    };
  }

  /** Returns whether {@code call} is in a {@code try} block, whose code is expected to throw. */
  private static boolean isInTryBlock(SyntaxTree tree, CallNode call) {
    for (Node node = call;
        node != null && !(node instanceof FunctionNode);
        node = tree.getParent(node)) {
      if (tree.getParent(node) instanceof TryNode statement && node.equals(statement.getBody())) {
        return true;
      }
    }
    return false;
  }

  private static String getReceiverName(CallNode call) {
    return call.getFunction() instanceof AccessNode access
        ? LoadedSources.getName(access.getBase())
        : "";
  }
}
