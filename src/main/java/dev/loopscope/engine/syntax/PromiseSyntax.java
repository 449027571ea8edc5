package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Facts about the code that creates or awaits a promise at an {@code offset} of a {@code tree}. */
public final class PromiseSyntax {
  /** The functions whose callbacks cannot run once the event loop is empty. */
  private static final Set<String> SCHEDULING_FUNCTIONS =
      Set.of(
          "setTimeout",
          "setInterval",
          "setImmediate",
          "queueMicrotask",
          "requestAnimationFrame",
          "nextTick");

  private PromiseSyntax() {}

  /**
   * Returns whether the code is a {@code new Promise} whose {@code resolve} and {@code reject} are
   * reachable only from its executor and from the callbacks that this schedules.
   */
  public static boolean hasConfinedResolvers(SyntaxTree tree, int offset) {
    CallNode call =
        tree.findInnermostNode(
            CallNode.class, offset + "new ".length(), offset + "new Promise".length());
    if (call == null
        || !call.isNew()
        || call.getArgs().isEmpty()
        || !(call.getArgs().getFirst() instanceof FunctionNode executor)) {
      return false;
    }
    for (Node node : SyntaxTree.listNodes(executor, child -> true)) {
      Binding binding = node instanceof IdentNode name ? tree.resolveIdentifier(name) : null;
      if (binding != null
          && executor.equals(binding.getDeclaringFunction())
          && binding.getSymbol() != null
          && binding.getSymbol().isParam()
          && !isConfined(tree, node, executor)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether {@code node}, and each function around it in {@code executor}, is not stored.
   */
  private static boolean isConfined(SyntaxTree tree, Node node, FunctionNode executor) {
    for (Node value = node;
        value != null && !value.equals(executor);
        value = tree.findAncestor(value, FunctionNode.class)) {
      if (!(tree.getParent(value) instanceof CallNode call
          && (call.getFunction().equals(value)
              || SCHEDULING_FUNCTIONS.contains(LoadedSources.getName(call.getFunction()))))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether the code is in a loop that is written to wait indefinitely for work: one with
   * no condition or with only a flag, a {@code for await} that ends its function, or a function
   * that restarts itself with no arguments.
   */
  public static boolean isInServiceLoop(SyntaxTree tree, int offset) {
    LoopNode loop = tree.findLoop(offset);
    FunctionNode function = tree.findFunction(offset);
    if (loop == null || !function.equals(tree.findAncestor(loop, FunctionNode.class))) {
      return restartsItself(function);
    }
    if (loop instanceof ForNode forLoop && forLoop.isForInOrOf()) {
      return forLoop.isForAwaitOf() && isLastStatement(tree, loop);
    }
    return loop.getTest() == null || isFlag(loop.getTest().getExpression());
  }

  private static boolean restartsItself(FunctionNode function) {
    return !function.getName().isEmpty()
        && SyntaxTree.listNodes(function, child -> true).stream()
            .anyMatch(
                node ->
                    node instanceof CallNode call
                        && (call.getArgs().isEmpty() ? List.of(call.getFunction()) : call.getArgs())
                            .stream()
                                .map(LoadedSources::getName)
                                .anyMatch(function.getName()::equals));
  }

  private static boolean isLastStatement(SyntaxTree tree, Node statement) {
    Node parent = tree.getParent(statement);
    return switch (parent) {
      case Block block ->
          statement.equals(block.getLastStatement()) && isLastStatement(tree, block);
      case BlockStatement blockStatement -> isLastStatement(tree, blockStatement);
      case TryNode tryNode -> isLastStatement(tree, tryNode);
      case null, default -> parent instanceof FunctionNode;
    };
  }

  private static boolean isFlag(@Nullable Node test) {
    return switch (test) {
      case null -> true;
      case UnaryNode negation when negation.isTokenType(TokenType.NOT) ->
          isFlag(negation.getExpression());
      case AccessNode access -> !Set.of("length", "size").contains(access.getProperty());
      default -> test instanceof LiteralNode<?> || test instanceof IdentNode;
    };
  }

  /**
   * Returns whether the code is inside the text of a {@code try} block that has a {@code catch}.
   */
  public static boolean isInTryBlock(SyntaxTree tree, int offset) {
    return tree.findNodes(TryNode.class).stream()
        .anyMatch(
            tryNode ->
                !tryNode.getCatchBlocks().isEmpty()
                    && tryNode.getBody().getStart() <= offset
                    && offset < tryNode.getBody().getFinish());
  }
}
