package dev.loopscope.engine.numeric;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.TernaryNode;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates the expressions of one method. A private method returns null for a bailout. */
final class ExpressionTranslator {
  private final ClassTranslator classTranslator;
  private final ReferenceResolver resolver;
  private final MethodState state;

  ExpressionTranslator(
      ClassTranslator classTranslator, ReferenceResolver resolver, MethodState state) {
    this.classTranslator = classTranslator;
    this.resolver = resolver;
    this.state = state;
  }

  /** Translates {@code expression} to a number, a boolean or a bailout. */
  JavaExpression translateOperand(Expression expression) {
    JavaExpression result = translateResult(expression);
    return result.type().isOperand() ? result : state.createBailout();
  }

  /** Translates {@code expression}, which may also call a function that returns nothing. */
  JavaExpression translateResult(Expression expression) {
    JavaExpression result =
        switch (ReferenceResolver.unwrapExpression(expression)) {
          case LiteralNode<?> literal -> translateLiteral(literal.getValue());
          case UnaryNode unary -> translateUnary(unary);
          case BinaryNode binary -> translateBinary(binary);
          case TernaryNode ternary -> translateTernary(ternary);
          case CallNode call -> translateCall(call, true);
          case Expression reference -> translateReference(reference);
        };
    return result != null ? result : state.createBailout();
  }

  /** Returns a Java statement that evaluates {@code expression} for its effects. */
  String translateEffect(Expression expression) {
    Expression operand = ReferenceResolver.unwrapExpression(expression);
    return formatEffect(
        operand instanceof CallNode call ? translateCall(call, false) : translateResult(operand));
  }

  /** Returns a Java statement that assigns {@code initializer} to the variable {@code name}. */
  String translateDeclaration(Expression name, Expression initializer) {
    return formatEffect(translateStore(name, translateOperand(initializer), true));
  }

  /** Returns a Java boolean expression for the truthiness of {@code expression}. */
  String translateCondition(Expression expression) {
    if (ReferenceResolver.unwrapExpression(expression) instanceof BinaryNode binary
        && (binary.isTokenType(TokenType.AND) || binary.isTokenType(TokenType.OR))) {
      return "(%s %s %s)"
          .formatted(
              translateCondition(binary.getLhs()),
              binary.tokenType().getName(),
              state.translateBranch(() -> translateCondition(binary.getRhs())));
    }
    return translateOperand(expression).asCondition();
  }

  private String formatEffect(@Nullable JavaExpression result) {
    return "discard(" + (result != null ? result : state.createBailout()).asDouble() + ");\n";
  }

  /** Returns the number for the value of a literal, or NaN if it has another type. */
  static double parseNumber(@Nullable Object literalValue) {
    return literalValue instanceof Number number && !(number instanceof BigInteger)
        ? number.doubleValue()
        : Double.NaN;
  }

  private static @Nullable JavaExpression translateLiteral(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return JavaExpression.ofBoolean(flag ? "TRUE" : "!TRUE");
    }
    double number = parseNumber(value);
    return Double.isFinite(number) ? JavaExpression.ofDouble(Double.toString(number)) : null;
  }

  private @Nullable JavaExpression translateReference(Expression reference) {
    Symbol local = resolver.resolveLocal(reference);
    if (local != null) {
      return state.readLocal(local);
    }
    Input input = resolver.resolveInput(reference);
    return input != null && input.type.isOperand()
        ? JavaExpression.ofEncoded(accessInput(input), input.type)
        : null;
  }

  private String accessInput(Input input) {
    input.isUsedByFunction |= resolver.root instanceof FunctionNode;
    return input.getJavaName();
  }

  private @Nullable JavaExpression translateStore(
      Expression target, @Nullable JavaExpression value, boolean isDeclaration) {
    if (value == null || !value.type().isOperand()) {
      return null;
    }
    Symbol local = resolver.resolveLocal(target);
    String variableName;
    if (local != null) {

      boolean isAssignable =
          isDeclaration || !local.isBlockScoped() || state.declaredLocals.contains(local);
      JavaExpression variable = isAssignable ? state.assignLocal(local, value.type()) : null;
      if (variable == null) {
        return null;
      }
      variableName = variable.code();
    } else {
      Input input = resolver.resolveInput(target);
      if (input == null || input.type != value.type() || !input.slot.isWritable()) {
        return null;
      }
      input.isWritten = true;
      variableName = accessInput(input);
    }
    return JavaExpression.ofEncoded(variableName + " = " + value.asDouble(), value.type());
  }

  private @Nullable JavaExpression translateUnary(UnaryNode unary) {
    Expression operand = unary.getExpression();
    return switch (unary.tokenType()) {
      case NOT -> JavaExpression.ofBoolean("!" + translateCondition(operand));
      case ADD -> JavaExpression.ofDouble(translateOperand(operand).asDouble());
      case SUB -> JavaExpression.ofDouble("negate(" + translateOperand(operand).asDouble() + ")");
      case BIT_NOT -> JavaExpression.ofInt("~" + translateOperand(operand).asInt());
      case INCPREFIX -> translateUpdate(operand, " + 1.0", false);
      case DECPREFIX -> translateUpdate(operand, " - 1.0", false);
      case INCPOSTFIX -> translateUpdate(operand, " + 1.0", true);
      case DECPOSTFIX -> translateUpdate(operand, " - 1.0", true);
      default -> null;
    };
  }

  private @Nullable JavaExpression translateUpdate(
      Expression target, String operation, boolean isPostfix) {
    String oldValue = translateOperand(target).asDouble();
    JavaExpression store =
        translateStore(target, JavaExpression.ofDouble(oldValue + operation), false);
    return store == null || !isPostfix
        ? store
        : JavaExpression.ofDouble("selectFirst(" + oldValue + ", " + store.code() + ")");
  }

  private @Nullable JavaExpression translateBinary(BinaryNode binary) {
    String operator = binary.tokenType().getName();
    switch (binary.tokenType()) {
      case ASSIGN -> {
        return translateStore(binary.getLhs(), translateOperand(binary.getRhs()), false);
      }
      case ASSIGN_INIT -> {
        return null;
      }
      case AND, OR -> {
        return translateLogical(binary);
      }
      default -> {}
    }
    JavaExpression left = translateOperand(binary.getLhs());
    JavaExpression right = translateOperand(binary.getRhs());
    if (!left.type().isOperand() || !right.type().isOperand()) {
      return null;
    }
    return binary.isAssignment()
        ? translateStore(
            binary.getLhs(),
            translateOperator(operator.substring(0, operator.length() - 1), left, right),
            false)
        : translateOperator(operator, left, right);
  }

  private static @Nullable JavaExpression translateOperator(
      String operator, JavaExpression left, JavaExpression right) {
    String doubleArguments = "(" + left.asDouble() + ", " + right.asDouble() + ")";
    return switch (operator) {
      case "+", "-", "*", "/" ->
          JavaExpression.ofDouble(left.asDouble() + operator + right.asDouble());
      case "%" -> JavaExpression.ofDouble("computeRemainder" + doubleArguments);
      case "**" -> JavaExpression.ofDouble("Math.pow" + doubleArguments);
      case "&", "|", "^", "<<", ">>" ->
          JavaExpression.ofInt(left.asInt() + operator + right.asInt());
      case ">>>" ->
          JavaExpression.ofDouble("toUint32(" + left.asInt() + ">>>" + right.asInt() + ")");
      case "<", "<=", ">", ">=", "==", "!=" ->
          JavaExpression.ofBoolean(left.asDouble() + operator + right.asDouble());
      case "===", "!==" ->
          left.type() == right.type()
              ? translateOperator(operator.substring(0, 2), left, right)
              : null;
      case "," -> JavaExpression.ofEncoded("selectSecond" + doubleArguments, right.type());
      default -> null;
    };
  }

  private @Nullable JavaExpression translateLogical(BinaryNode binary) {
    JavaExpression left = translateOperand(binary.getLhs());
    JavaExpression right = state.translateBranch(() -> translateOperand(binary.getRhs()));
    if (left.type() == ValueType.BOOLEAN && right.type() == ValueType.BOOLEAN) {
      return JavaExpression.ofBoolean(
          left.asCondition() + binary.tokenType().getName() + right.asCondition());
    }
    String temporary = state.allocateVariable();
    String negation = binary.isTokenType(TokenType.AND) ? "!" : "";
    return selectOperand(
        negation + "isTruthy(" + temporary + " = " + left.asDouble() + ")",
        JavaExpression.ofEncoded(temporary, left.type()),
        right);
  }

  private @Nullable JavaExpression translateTernary(TernaryNode ternary) {
    return selectOperand(
        translateCondition(ternary.getTest()),
        state.translateBranch(() -> translateOperand(ternary.getTrueExpression())),
        state.translateBranch(() -> translateOperand(ternary.getFalseExpression())));
  }

  /** Creates a conditional expression whose second operand bails out if it has another type. */
  private @Nullable JavaExpression selectOperand(
      String condition, JavaExpression first, JavaExpression second) {
    ValueType type = first.type().isOperand() ? first.type() : second.type();
    JavaExpression alternative =
        second.type() == type ? second : state.translateBranch(state::createBailout);
    return type.isOperand()
        ? JavaExpression.ofEncoded(
            condition + " ? " + first.asDouble() + " : " + alternative.asDouble(), type)
        : null;
  }

  private @Nullable JavaExpression translateCall(CallNode call, boolean isResultUsed) {
    Input callee = call.isImport() ? null : resolver.resolveInput(call.getFunction());
    if (callee == null || !(callee.value instanceof JSFunctionObject function)) {
      return null;
    }
    List<JavaExpression> arguments = call.getArgs().stream().map(this::translateOperand).toList();
    List<ValueType> argumentTypes = arguments.stream().map(JavaExpression::type).toList();
    if (argumentTypes.contains(ValueType.UNSUPPORTED)) {
      return null;
    }
    if (ArrayLengthSlot.isPushFunction(function)) {
      return arguments.size() == 1 && call.getFunction() instanceof AccessNode access
          ? translatePush(access.getBase(), arguments.getFirst())
          : null;
    }
    String mathName = classTranslator.mathLibrary.findFunctionName(function);
    if (mathName != null) {
      return mathName.equals("random") && arguments.isEmpty()
          ? translateRandom()
          : MathLibrary.translateCall(mathName, arguments);
    }
    MethodState method = classTranslator.translateFunction(callee, argumentTypes);
    if (method == null) {
      return null;
    }
    if (method.returnType == null && isResultUsed) {
      method.returnType = ValueType.NUMBER; // A recursive call precedes the first return.
    }
    state.hasBailout |= method.hasBailout || !method.isComplete;
    var code = new StringBuilder("selectFirst(" + method.methodName + "(");
    arguments.forEach(argument -> code.append(argument.asDouble()).append(", "));
    code.append("fuel, depth - 1), fuel = returnedFuel)");
    return JavaExpression.ofEncoded(
        code.toString(), Objects.requireNonNullElse(method.returnType, ValueType.UNDEFINED));
  }

  private @Nullable JavaExpression translatePush(Expression receiver, JavaExpression element) {
    Input length =
        resolver.inputTable.resolveProperty(
            Objects.requireNonNull(resolver.resolveInput(receiver)), Strings.LENGTH);
    if (!length.canAppend()) {
      return null;
    }
    length.isWritten = true;
    length.isAppended = true;
    state.hasBailout = true; // The log, or the array, can become too long.
    return JavaExpression.ofDouble(
        "appendElement(%1$s, %2$s, %3$s, %4$s = %4$s + 1.0, fuel)"
            .formatted(
                length.index,
                element.type() == ValueType.BOOLEAN ? 1 : 0,
                element.asDouble(),
                accessInput(length)));
  }

  private JavaExpression translateRandom() {
    Input drawCount = resolver.inputTable.resolveRandomDrawCount();
    drawCount.isWritten = true;
    // Janino generates invalid code for a compound assignment whose value is used.
    return JavaExpression.ofDouble(
        "computeRandom(%1$s = %1$s + 1.0)".formatted(accessInput(drawCount)));
  }
}
