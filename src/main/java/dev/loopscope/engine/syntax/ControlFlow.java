package dev.loopscope.engine.syntax;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.JumpStatement;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.SwitchNode;
import com.oracle.js.parser.ir.ThrowNode;
import com.oracle.js.parser.ir.TryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds which code of a function always runs, unless an operation in it fails. */
final class ControlFlow {
  private final SyntaxTree tree;

  ControlFlow(SyntaxTree tree) {
    this.tree = tree;
  }

  /** Returns the nodes of {@code subtree}, other than those inside its nested functions. */
  static List<Node> listOwnNodes(Node subtree) {
    return SyntaxTree.listNodes(subtree, node -> !(node instanceof FunctionNode));
  }

  boolean hasNoExit(LoopNode loop) {
    boolean isAlwaysTrue =
        loop.getTest() == null
            || (loop.getTest().getExpression() instanceof LiteralNode<?> literal
                && (Objects.equals(literal.getValue(), true)
                    || Objects.equals(literal.getValue(), 1)));
    return isAlwaysTrue
        && !(loop instanceof ForNode forLoop && forLoop.isForInOrOf())
        && !canJumpOut(loop.getBody());
  }

  /** Returns the calls that every run of {@code function} makes. */
  List<CallNode> listUnconditionalCalls(FunctionNode function) {
    List<CallNode> calls = new ArrayList<>();
    collectUnconditionalCalls(function.getBody(), calls);
    return calls;
  }

  private void collectUnconditionalCalls(Node node, List<CallNode> calls) {
    switch (node) {
      case Block block -> {
        for (Statement statement : block.getStatements()) {
          collectUnconditionalCalls(statement, calls);
          if (canJumpOut(statement)) {
            return;
          }
        }
      }
      case BlockStatement statement -> collectUnconditionalCalls(statement.getBlock(), calls);
      case TryNode statement -> {
        collectUnconditionalCalls(statement.getBody(), calls);
        if (statement.getFinallyBody() != null) {
          collectUnconditionalCalls(statement.getFinallyBody(), calls);
        }
      }
      default ->
          SyntaxTree.listNodes(node, ControlFlow::evaluatesAllChildren).stream()
              .filter(child -> child instanceof CallNode call && !call.isOptionalChain())
              .forEach(call -> calls.add((CallNode) call));
    }
  }

  private static boolean evaluatesAllChildren(Node node) {
    return switch (node) {
      case CallNode call -> !call.isOptionalChain();
      case BinaryNode binary ->
          binary.isTokenType(TokenType.ASSIGN) || binary.isTokenType(TokenType.ASSIGN_INIT);
      default ->
          node instanceof ExpressionStatement
              || node instanceof VarNode
              || node instanceof ReturnNode
              || node instanceof UnaryNode
              || node instanceof AccessNode;
    };
  }

  /** Returns whether {@code subtree} has a statement that transfers control out of it. */
  private boolean canJumpOut(Node subtree) {
    List<Node> nodes = listOwnNodes(subtree);
    return nodes.stream()
        .anyMatch(
            node ->
                switch (node) {
                  case ReturnNode result -> true;
                  case ThrowNode error ->
                      !isResponseCheck(error) && !nodes.contains(findCatchingStatement(error));
                  case JumpStatement jump ->
                      jump.getLabelName() != null || !nodes.contains(findJumpTarget(jump));
                  default -> false;
                });
  }

  private @Nullable Node findJumpTarget(JumpStatement jump) {
    Node ancestor = tree.getParent(jump);
    while (ancestor != null
        && !(ancestor instanceof LoopNode)
        && !(ancestor instanceof SwitchNode && jump instanceof BreakNode)) {
      ancestor = tree.getParent(ancestor);
    }
    return ancestor;
  }

  /** Returns whether {@code error} can leave its function, other than for a failed response. */
  boolean canEscapeFunction(ThrowNode error) {
    return !isResponseCheck(error) && findCatchingStatement(error) == null;
  }

  private @Nullable TryNode findCatchingStatement(ThrowNode error) {
    for (Node node = error;
        node != null && !(node instanceof FunctionNode);
        node = tree.getParent(node)) {
      if (tree.getParent(node) instanceof TryNode statement
          && node.equals(statement.getBody())
          && !statement.getCatchBlocks().isEmpty()) {
        return statement;
      }
    }
    return null;
  }

  /** Returns whether {@code error} is guarded by {@code if (!response.ok)}: a failed operation. */
  private boolean isResponseCheck(ThrowNode error) {
    IfNode guard = tree.findAncestor(error, IfNode.class);
    return guard != null
        && guard.getPass().equals(tree.getParent(error))
        && guard.getTest() instanceof UnaryNode negation
        && negation.isTokenType(TokenType.NOT)
        && negation.getExpression() instanceof AccessNode access
        && access.getProperty().equals("ok");
  }
}
