package dev.loopscope.engine.v8;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.js.parser.ParserException;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.access.FrameSlotNode;
import com.oracle.truffle.js.nodes.access.GlobalScopeNode;
import com.oracle.truffle.js.nodes.access.TemporalDeadZoneCheckNode;
import com.oracle.truffle.js.nodes.binary.JSBinaryNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.nodes.module.ReadImportBindingNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.objects.JSNonProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.loopscope.engine.inspect.BinaryDataConverter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;

/** Translates a GraalJS runtime error to V8's message. */
record RuntimeErrorTranslator(ErrorContext context) {
  private static final MessageTranslationTable TRANSLATIONS =
      new MessageTranslationTable("errors.txt");

  static String translateError(ErrorContext context) {
    if (context.getError().getCause() instanceof ParserException cause
        && cause.getSource() != null) {
      return SyntaxErrorTranslator.translateMessage(
          context.getMessage(), cause.getSource().getContent(), cause.getPosition());
    }
    String lookupKey =
        context.getError().getErrorType()
            + " in "
            + context.getBuiltInName()
            + ": "
            + context.getMessage();
    return TRANSLATIONS
        .translateMessage(lookupKey, new RuntimeErrorTranslator(context)::resolvePlaceholder)
        .orElse(context.getMessage());
  }

  /**
   * Resolves {@code placeholder}, which is a name optionally followed by an argument index or a
   * group number of {@code match}.
   */
  private Optional<String> resolvePlaceholder(String placeholder, MatchResult match) {
    String name = placeholder.replaceFirst(" \\d$", "");
    int index = Character.digit(placeholder.charAt(placeholder.length() - 1), 10);
    return switch (name) {
      case "builtin" ->
          Optional.of(context.getBuiltInName()).filter(builtInName -> !builtInName.isEmpty());
      case "this" -> Optional.of(ErrorValueFormatter.formatValue(context.getReceiver()));
      case "argument" -> Optional.of(ErrorValueFormatter.formatValue(context.getArgument(index)));
      case "typed argument" ->
          Optional.of(ErrorValueFormatter.formatWithType(context.getArgument(index)));
      case "value" ->
          Optional.of(ErrorValueFormatter.formatValue(findDescribedValue(match.group(index))));
      case "typed value" ->
          Optional.of(ErrorValueFormatter.formatWithType(findDescribedValue(match.group(index))));
      case "type" ->
          Optional.of(ErrorValueFormatter.getTypeName(findDescribedValue(match.group(index))));
      case "callee" -> formatCallee();
      case "constructor" -> formatConstructor();
      case "superclass" ->
          formatOperand(
              "extends",
              (tokens, keywordIndex) ->
                  tokens.subList(
                      keywordIndex + 1,
                      keywordIndex + tokens.subListFrom(keywordIndex).findTopLevelToken("{")));
      case "searched key" -> formatOperand("in", TokenList::getPathBefore);
      case "owner" ->
          Optional.of(ErrorValueFormatter.formatValue(findPropertyOwner(match.group(1), match)));
      case "owner type" ->
          Optional.of(ErrorValueFormatter.getTypeName(findPropertyOwner(match.group(1), match)));
      case "frozen" ->
          resolveCondition(
              context.getArgument(0) instanceof JSNonProxyObject object && !object.isExtensible());
      case "index" -> formatComputedKey();
      case "dead zone" -> resolveCondition(isInTemporalDeadZone());
      case "arithmetic" ->
          resolveCondition(context.isInsideNode(JSBinaryNode.class) || isBinaryWithConstant());
      case "assignment" ->
          resolveCondition(!context.getBuiltInName().matches("(Object|Reflect)\\.define.*"));
      case "iteration" ->
          IterationErrorTranslator.translateNotIterable(
              context, findDescribedValue(match.group(index)));
      case "destructuring" ->
          IterationErrorTranslator.translateDestructuring(context, match.group(1), match.group(2));
      case "json" -> getJsonInput().flatMap(JsonParseErrorTranslator::findErrorMessage);
      case "cycle" -> JsonCycleFormatter.describeCycle(context.getArgument(0));
      default -> throw new IllegalArgumentException(placeholder);
    };
  }

  private static Optional<String> resolveCondition(boolean condition) {
    return condition ? Optional.of("") : Optional.empty();
  }

  /**
   * Returns the argument that GraalJS formatted as {@code description}, or else a value of the same
   * type.
   */
  private Object findDescribedValue(String description) {
    return context.getArguments().stream()
        .filter(argument -> JSRuntime.safeToString(argument).toString().equals(description))
        .findFirst()
        .orElseGet(
            () ->
                ErrorValueFormatter.createPlaceholder(description, context.getError().getRealm()));
  }

  /**
   * Returns the input of {@code JSON.parse}. An object is not converted again, because that could
   * run snippet code.
   */
  private Optional<String> getJsonInput() {
    Object argument = context.getArgument(0);
    if (!(argument instanceof JSObject)) {
      return Optional.of(ErrorValueFormatter.formatValue(argument));
    }
    return BinaryDataConverter.copyBytes(argument)
        .map(buffer -> new String(buffer, UTF_8))
        .or(
            () ->
                Optional.of("[object Object]")
                    .filter(
                        text -> context.getMessage().endsWith("token o in JSON at position 1")));
  }

  private Optional<String> formatComputedKey() {
    return context
        .streamEnclosingTokens()
        .findFirst()
        .filter(tokens -> tokens.getLast().equals("]"))
        .map(
            tokens ->
                tokens.subList(tokens.findOpeningBracket(tokens.size() - 1) + 1, tokens.size() - 1))
        .map(
            keyTokens ->
                context
                    .evaluateExpression(keyTokens)
                    .map(ErrorValueFormatter::formatValue)
                    .orElse("undefined"));
  }

  private Optional<String> formatCallee() {
    return context
        .streamEnclosingNodes()
        .limit(context.getBuiltInName().isEmpty() ? 2 : 0)
        .filter(JSFunctionCallNode.class::isInstance)
        .findFirst()
        .flatMap(ErrorContext::tokenizeNode)
        .filter(call -> call.getLast().matches("(?s)\\)|`.*"))
        .map(call -> CallPrinter.printExpression(CallPrinter.getCallee(call)));
  }

  private Optional<String> formatConstructor() {
    return context
        .streamEnclosingTokens()
        .findFirst()
        .filter(tokens -> tokens.get(0).equals("new"))
        .map(tokens -> CallPrinter.printExpression(CallPrinter.getCallee(tokens.subListFrom(1))));
  }

  /**
   * Formats the operand of {@code keyword} in the failing statement: its value if available, or
   * else its source.
   */
  private Optional<String> formatOperand(
      String keyword, BiFunction<TokenList, Integer, TokenList> operandSelector) {
    return context
        .streamEnclosingTokens()
        .limit(3)
        .filter(tokens -> tokens.tokens().indexOf(keyword) > 0)
        .findFirst()
        .map(tokens -> operandSelector.apply(tokens, tokens.tokens().indexOf(keyword)))
        .map(
            operand ->
                context
                    .evaluateExpression(operand)
                    .map(ErrorValueFormatter::formatValue)
                    .orElseGet(() -> CallPrinter.printExpression(operand)));
  }

  /**
   * Returns the object whose {@code propertyKey} could not be written. The last group of {@code
   * match} describes it.
   */
  private Object findPropertyOwner(String propertyKey, MatchResult match) {
    if (!context.getBuiltInName().isEmpty()) {
      return context.getBuiltInName().contains(".prototype.")
          ? context.getReceiver()
          : context.getArgument(0);
    }
    TokenList tokens = context.streamEnclosingTokens().findFirst().orElse(TokenList.of(""));
    int dotIndex = Collections.indexOfSubList(tokens.tokens(), List.of(".", propertyKey));
    return context
        .evaluateExpression(
            tokens.getPathBefore(dotIndex < 0 ? tokens.tokens().indexOf("[") : dotIndex))
        .orElseGet(
            () ->
                findDescribedValue(
                    match.groupCount() > 1
                        ? match.group(2)
                        : TokenList.isNumber(propertyKey) ? "[]" : "{}"));
  }

  /**
   * Returns whether the variable is uninitialized rather than undeclared. GraalJS raises the same
   * message for both, but from different node types.
   */
  private boolean isInTemporalDeadZone() {
    Node node = context.getError().getLocation();
    return node instanceof FrameSlotNode
        || node instanceof TemporalDeadZoneCheckNode
        || context.isInsideNode(GlobalScopeNode.class)
        || node instanceof ReadImportBindingNode;
  }

  private boolean isBinaryWithConstant() {
    return context
        .streamEnclosingTokens()
        .findFirst()
        .filter(tokens -> tokens.size() > 2 && !tokens.get(0).equals("+"))
        .isPresent();
  }
}
