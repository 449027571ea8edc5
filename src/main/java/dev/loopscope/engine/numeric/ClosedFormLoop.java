package dev.loopscope.engine.numeric;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.EmptyNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ExpressionStatement;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.Statement;
import com.oracle.js.parser.ir.UnaryNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop that only adds constant integers to variables, such as {@code for (let i = 0; i < 2e10;
 * i++) count++}. Any number of its iterations take one multiplication.
 */
final class ClosedFormLoop {
  private static final double MAX_EXACT_INTEGER = 0x1p53;

  /** The smallest number of iterations that takes the interpreter longer than the analysis. */
  private static final long MIN_SKIPPED_ITERATIONS = 256;

  private final ReferenceResolver resolver;
  private final Map<Input, Double> strides = new HashMap<>();
  private final Set<Input> invariants = new HashSet<>();
  private long operationsPerIteration = 1;

  /** The number of iterations whose condition is certainly true. */
  private double remainingIterations;

  private ClosedFormLoop(ReferenceResolver resolver) {
    this.resolver = resolver;
  }

  /** Analyzes the loop of {@code resolver}, or returns null if it has no closed form. */
  static @Nullable ClosedFormLoop analyzeLoop(ReferenceResolver resolver) {
    var loop = (LoopNode) resolver.root;
    var closedForm = new ClosedFormLoop(resolver);
    for (Statement statement : loop.getBody().getStatements()) {
      if (!(statement instanceof EmptyNode)
          && !(statement instanceof ExpressionStatement expression
              && closedForm.tryAddStatement(expression.getExpression()))) {
        return null;
      }
    }
    Expression update = loop instanceof ForNode forNode ? forNode.getModify() : null;
    Expression condition = StatementTranslator.getCondition(loop);
    return (update == null || closedForm.tryAddStatement(update))
            && condition != null
            && closedForm.tryAddCondition(ReferenceResolver.unwrapExpression(condition))
            && Collections.disjoint(closedForm.invariants, closedForm.strides.keySet())
        ? closedForm
        : null;
  }

  /** Skips all but the last iterations, pausing for each clock event. */
  boolean trySkipIterations(OperationMeter meter, Activation activation) {
    double exactCount = remainingIterations;
    for (var entry : strides.entrySet()) {
      double margin = MAX_EXACT_INTEGER - Math.abs(ValueType.encodeValue(entry.getKey().value));
      exactCount = Math.min(exactCount, margin / Math.abs(entry.getValue()) - 2);
    }
    if (!(exactCount >= MIN_SKIPPED_ITERATIONS)
        || exactCount * operationsPerIteration > MAX_EXACT_INTEGER) {
      return false;
    }
    long totalCount = (long) exactCount;
    for (long skippedCount = 0; skippedCount < totalCount; ) {
      long batchCount =
          Math.ceilDiv(
              meter.getOperationsUntilEvent((totalCount - skippedCount) * operationsPerIteration),
              operationsPerIteration);
      skippedCount += batchCount;
      for (var entry : strides.entrySet()) {
        Input input = entry.getKey();
        double value = ValueType.encodeValue(input.value) + entry.getValue() * skippedCount;
        input.slot.writeValue(ValueType.NUMBER.decodeValue(value));
      }
      activation.reportProgress(batchCount, 0);
      meter.countOperations(batchCount * operationsPerIteration);
    }
    return true;
  }

  private boolean tryAddStatement(Expression expression) {
    operationsPerIteration++;
    return tryAddUpdate(ReferenceResolver.unwrapExpression(expression));
  }

  private boolean tryAddUpdate(Expression expression) {
    if (expression instanceof UnaryNode unary) {
      return switch (unary.tokenType()) {
        case INCPREFIX, INCPOSTFIX -> tryAddStride(unary.getExpression(), 1);
        case DECPREFIX, DECPOSTFIX -> tryAddStride(unary.getExpression(), -1);
        default -> false;
      };
    }
    return expression instanceof BinaryNode binary
        && switch (binary.tokenType()) {
          case COMMARIGHT -> tryAddUpdate(binary.getLhs()) && tryAddUpdate(binary.getRhs());
          case ASSIGN_ADD -> tryAddStride(binary.getLhs(), evaluateInvariant(binary.getRhs()));
          case ASSIGN_SUB -> tryAddStride(binary.getLhs(), -evaluateInvariant(binary.getRhs()));
          case ASSIGN ->
              binary.getRhs() instanceof BinaryNode sum
                  && sum.isTokenType(TokenType.ADD)
                  && resolver.resolveInput(sum.getLhs()) == resolver.resolveInput(binary.getLhs())
                  && tryAddStride(binary.getLhs(), evaluateInvariant(sum.getRhs()));
          default -> false;
        };
  }

  private boolean tryAddStride(Expression target, double stride) {
    Input input = resolver.resolveInput(target);
    return input != null
        && input.type == ValueType.NUMBER
        && input.slot.isWritable()
        && ValueType.encodeValue(input.value) % 1 == 0
        && stride % 1 == 0
        && stride != 0
        && strides.putIfAbsent(input, stride) == null;
  }

  private boolean tryAddCondition(Expression condition) {
    Expression operand = condition;
    TokenType comparison = TokenType.NE;
    double limit = 0;
    if (condition instanceof BinaryNode binary) {
      operand = binary.getLhs();
      comparison = binary.tokenType();
      limit = evaluateInvariant(binary.getRhs());
    }
    if (operand instanceof UnaryNode unary) {
      if (!tryAddUpdate(unary)) {
        return false;
      }
      operand = unary.getExpression();
    }
    Input counter = resolver.resolveInput(operand);
    Double stride = strides.get(counter);
    if (counter == null || stride == null || !Double.isFinite(limit)) {
      return false;
    }
    // The margin covers an update in the condition, and the rounding of this division.
    remainingIterations = (limit - ValueType.encodeValue(counter.value)) / stride - 4;
    return switch (comparison) {
      case LT, LE -> stride > 0;
      case GT, GE -> stride < 0;
      case NE, NE_STRICT -> true;
      default -> false;
    };
  }

  /** Returns the value of {@code expression}, or NaN unless it is plain arithmetic on numbers. */
  private double evaluateInvariant(Expression expression) {
    if (expression instanceof LiteralNode<?> literal) {
      return ExpressionTranslator.parseNumber(literal.getValue());
    }
    if (expression instanceof BinaryNode binary) {
      double left = evaluateInvariant(binary.getLhs());
      double right = evaluateInvariant(binary.getRhs());
      return switch (binary.tokenType()) {
        case ADD -> left + right;
        case SUB -> left - right;
        case MUL -> left * right;
        case DIV -> left / right;
        case EXP -> Double.isNaN(left) ? left : Math.pow(left, right);
        default -> Double.NaN;
      };
    }
    Input input = resolver.resolveInput(expression);
    if (input == null || input.type != ValueType.NUMBER) {
      return Double.NaN;
    }
    invariants.add(input);
    return ValueType.encodeValue(input.value);
  }
}
