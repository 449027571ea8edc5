package dev.loopscope.engine.numeric;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.LoopNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.objects.Dead;

/**
 * Proves that a loop whose condition was true cannot end: its body stays in the numeric subset, has
 * no exit and no recursion, and changes nothing that the condition reads.
 */
record EndlessLoopProver(ReferenceResolver resolver) {
  static boolean isEndless(NumericOptimizer optimizer, ReferenceResolver resolver) {
    var loop = (LoopNode) resolver.root;
    var state = new MethodState("proof");
    var statements =
        new StatementTranslator(
            new ClassTranslator(optimizer, resolver.inputTable), resolver, state);
    statements.translateIteration(loop);
    Expression condition = StatementTranslator.getCondition(loop);
    return !state.hasBailout
        && !statements.hasLoopExit()
        && (condition == null || new EndlessLoopProver(resolver).isInvariant(condition, false));
  }

  /**
   * Returns whether {@code expression} has no effect and always has the same value.
   *
   * @param isConverted whether an operator converts the value, which would call an object's methods
   */
  private boolean isInvariant(Expression expression, boolean isConverted) {
    return switch (ReferenceResolver.unwrapExpression(expression)) {
      case LiteralNode<?> literal -> !literal.isArray() && !literal.isTokenType(TokenType.REGEX);
      case UnaryNode unary ->
          switch (unary.tokenType()) {
            case NOT, TYPEOF -> isInvariant(unary.getExpression(), false);
            case ADD, SUB, BIT_NOT -> isInvariant(unary.getExpression(), true);
            default -> false;
          };
      case BinaryNode binary -> {
        boolean convertsOperands =
            binary.isLogical()
                ? isConverted
                : !binary.isTokenType(TokenType.EQ_STRICT)
                    && !binary.isTokenType(TokenType.NE_STRICT);
        yield !binary.isAssignment()
            && isInvariant(binary.getLhs(), convertsOperands)
            && isInvariant(binary.getRhs(), convertsOperands);
      }
      case Expression reference -> {
        Input input = resolver.resolveInput(reference);
        yield input != null
            && !input.isWritten
            && input.value != Dead.instance()
            && !(isConverted && JSRuntime.isObject(input.value));
      }
    };
  }
}
