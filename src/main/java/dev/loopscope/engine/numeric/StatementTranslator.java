package dev.loopscope.engine.numeric;

import static java.util.stream.Collectors.joining;

import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.BlockStatement;
import com.oracle.js.parser.ir.BreakNode;
import com.oracle.js.parser.ir.EmptyNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.IfNode;
import com.oracle.js.parser.ir.JumpStatement;
import com.oracle.js.parser.ir.LabelNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.WhileNode;
import dev.loopscope.engine.syntax.SyntaxTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Translates the statements of one method. It counts an operation exactly where the interpreter has
 * a node with a statement tag.
 */
final class StatementTranslator {
  static final String REFUEL = "if (fuel < 0L) fuel = refuel(fuel);\n";
  private static final String COUNT_OPERATION = "fuel -= 1L;\n";

  /** Leaves the entered loop. The interpreter repeats the iteration, and so performs the jump. */
  private static final String EXIT_LOOP = "if (TRUE) return returnValue(0.0, fuel);\n";

  private final ReferenceResolver resolver;
  private final MethodState state;
  private final ExpressionTranslator expressions;

  /** The index of each loop and labelled statement, which is the suffix of its Java labels. */
  private final Map<Node, Integer> labelIndexes = new HashMap<>();

  private boolean hasLoopExit;

  StatementTranslator(
      ClassTranslator classTranslator, ReferenceResolver resolver, MethodState state) {
    this.resolver = resolver;
    this.state = state;
    expressions = new ExpressionTranslator(classTranslator, resolver, state);
  }

  /** Returns the condition of {@code loop}, or null if it has none. */
  static @Nullable Expression getCondition(LoopNode loop) {
    return loop.getTest() == null ? null : loop.getTest().getExpression();
  }

  /** Returns whether a translated statement jumps out of the entered loop. */
  boolean hasLoopExit() {
    return hasLoopExit;
  }

  /** Translates the head of the entered {@code loop}. */
  String translateEnteredHead(LoopNode loop) {
    return translateHead(loop, EXIT_LOOP);
  }

  /** Translates the body and the update expression of {@code loop}. */
  String translateIteration(LoopNode loop) {
    var initialLocals = new HashSet<>(state.assignedLocals);
    String body = "continue" + getLabelIndex(loop) + ": " + translateBlock(loop.getBody());
    state.assignedLocals = initialLocals; // A continue statement can skip any assignment.
    return loop instanceof ForNode forNode && forNode.getModify() != null
        ? body + translateEffect(forNode.getModify())
        : body;
  }

  String translateBlock(Block block) {
    // The declaration of a function takes effect at the start of its block.
    if (block.getStatements().stream()
        .anyMatch(
            statement -> statement instanceof VarNode node && node.isHoistableDeclaration())) {
      return "{\n" + translateBailout() + "}\n";
    }
    return block.getStatements().stream()
        .map(this::translateStatement)
        .collect(joining("", "{\n", "}\n"));
  }

  private String translateStatement(Statement statement) {
    return switch (statement) {
      case EmptyNode unused -> "";
      case BlockStatement block -> translateBlock(block.getBlock());
      case ExpressionStatement expression ->
          isDirective(expression) ? COUNT_OPERATION : translateEffect(expression.getExpression());
      case VarNode declaration -> translateDeclaration(declaration);
      case IfNode ifNode -> translateIf(ifNode);
      case LoopNode loop -> translateLoop(loop);
      case LabelNode label -> translateLabel(label);
      case JumpStatement jump -> translateJump(jump);
      case ReturnNode returnNode -> translateReturn(returnNode.getExpression());
      default -> translateBailout();
    };
  }

  private String translateBailout() {
    return "discard(" + state.createBailout().code() + ");\n";
  }

  private boolean isDirective(ExpressionStatement statement) {
    return statement.getExpression() instanceof LiteralNode<?> literal
        && literal.isString()
        && resolver.tree.getParent(statement) instanceof Block block
        && block.isFunctionBody()
        && !statement.equals(block.getLastStatement());
  }

  /** Returns whether the engine may fold {@code expression} and remove its statement. */
  private static boolean isConstant(Expression expression) {
    return !containsNode(expression, IdentNode.class);
  }

  static boolean containsNode(Node subtree, Class<? extends Node> type) {
    return SyntaxTree.listNodes(subtree, node -> true).stream().anyMatch(type::isInstance);
  }

  private String translateEffect(Expression expression) {
    return isConstant(expression)
        ? translateBailout()
        : COUNT_OPERATION + expressions.translateEffect(expression);
  }

  private String translateDeclaration(VarNode declaration) {
    if (declaration.isDestructuring()) {
      return translateBailout();
    }
    String code =
        declaration.hasInit()
            ? COUNT_OPERATION
                + expressions.translateDeclaration(declaration.getName(), declaration.getInit())
            : "";
    Symbol local = resolver.resolveLocal(declaration.getName());
    if (local != null && declaration.isLet()) {
      state.declaredLocals.add(local);
    }
    return code;
  }

  private String translateIf(IfNode ifNode) {
    String condition = expressions.translateCondition(ifNode.getTest());
    var definiteLocals = new HashSet<Symbol>();
    String consequent =
        state.translateBranch(
            () -> {
              String code = translateBlock(ifNode.getPass());
              definiteLocals.addAll(state.assignedLocals);
              return code;
            });
    String alternative =
        state.translateBranch(
            () -> {
              String code =
                  ifNode.getFail() == null ? "" : "else " + translateBlock(ifNode.getFail());
              definiteLocals.retainAll(state.assignedLocals);
              return code;
            });
    state.assignedLocals = definiteLocals;
    return COUNT_OPERATION + "if (" + condition + ") " + consequent + alternative;
  }

  private String translateLoop(LoopNode loop) {
    Expression condition = getCondition(loop);
    boolean hasUncountedHead =
        condition == null
            ? loop.hasPerIterationScope() && containsNode(loop, FunctionNode.class)
            : isConstant(condition) && !condition.isAlwaysTrue();
    if (hasUncountedHead
        || (loop instanceof ForNode forIn && (forIn.isForInOrOf() || forIn.isForAwaitOf()))) {
      return translateBailout();
    }
    String initializer =
        loop instanceof ForNode forNode && forNode.getInit() != null
            ? translateEffect(forNode.getInit())
            : "";
    String label = "break" + getLabelIndex(loop);
    String exit = "break " + label + ";\n";
    String body =
        state.translateBranch(
            () ->
                loop instanceof WhileNode whileNode && whileNode.isDoWhile()
                    ? translateIteration(loop) + translateHead(loop, exit)
                    : translateHead(loop, exit) + translateIteration(loop));
    return initializer + label + ": while (TRUE) {\n" + body + REFUEL + "}\n";
  }

  private String translateHead(LoopNode loop, String exit) {
    Expression condition = getCondition(loop);
    return condition == null
        ? COUNT_OPERATION
        : COUNT_OPERATION + "if (!" + expressions.translateCondition(condition) + ") " + exit;
  }

  private String translateLabel(LabelNode label) {
    Set<Symbol> initialLocals = new HashSet<>(state.assignedLocals);
    String code = "break" + getLabelIndex(label) + ": " + translateBlock(label.getBody());
    state.assignedLocals = initialLocals;
    return code;
  }

  private String translateJump(JumpStatement jump) {
    state.hasJump = true;
    boolean isBreak = jump instanceof BreakNode;
    Node target = findJumpTarget(jump);
    if (!labelIndexes.containsKey(target) || (isBreak && target.equals(resolver.root))) {
      hasLoopExit = true;
      return EXIT_LOOP;
    }
    return COUNT_OPERATION
        + "if (TRUE) break "
        + (isBreak ? "break" : "continue")
        + getLabelIndex(target)
        + ";\n";
  }

  /** Returns the loop that {@code jump} continues, or the loop or label that it leaves. */
  private Node findJumpTarget(JumpStatement jump) {
    Node outermostLoop = jump;
    for (Node node = jump; node != null; node = resolver.tree.getParent(node)) {
      if (node instanceof LoopNode) {
        outermostLoop = node;
        if (jump.getLabelName() == null) {
          break;
        }
      } else if (node instanceof LabelNode label
          && label.getLabelName().equals(jump.getLabelName())) {
        return jump instanceof BreakNode ? label : outermostLoop;
      }
    }
    return outermostLoop;
  }

  private String translateReturn(@Nullable Expression argument) {
    if (resolver.root instanceof LoopNode) {
      state.hasJump = true;
      hasLoopExit = true;
      return EXIT_LOOP;
    }
    String value = translateReturnValue(argument);
    state.hasJump = true;
    return COUNT_OPERATION + "if (TRUE) return returnValue(" + value + ", fuel);\n";
  }

  /** Returns the code of the function's result, where a null {@code argument} is undefined. */
  String translateReturnValue(@Nullable Expression argument) {
    JavaExpression value =
        argument == null
            ? JavaExpression.ofEncoded("0.0", ValueType.UNDEFINED)
            : expressions.translateResult(argument);
    if (state.returnType == null && value.type() != ValueType.UNSUPPORTED) {
      state.returnType = value.type();
    }
    return (value.type() == state.returnType ? value : state.createBailout()).asDouble();
  }

  private int getLabelIndex(Node target) {
    labelIndexes.putIfAbsent(target, labelIndexes.size());
    return labelIndexes.getOrDefault(target, 0);
  }
}
