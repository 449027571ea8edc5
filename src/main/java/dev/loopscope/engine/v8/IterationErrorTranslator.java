package dev.loopscope.engine.v8;

import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.nodes.function.SpreadArgumentNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Produces V8's messages, which quote the source, for a value that cannot be iterated or
 * destructured.
 */
final class IterationErrorTranslator {
  private IterationErrorTranslator() {}

  static Optional<String> translateNotIterable(ErrorContext context, Object value) {
    TokenList tokens = context.streamEnclosingTokens().findFirst().orElse(TokenList.of(""));
    Optional<TokenList> iterable = findIterable(tokens);
    if (iterable.isEmpty() && tokens.get(0).equals("[") && isInLoopHead(context)) {
      return Optional.of(".for is not iterable");
    }
    if (iterable.isEmpty()) {
      return Optional.of(
          ErrorValueFormatter.formatWithType(value)
              + " is not iterable (cannot read property Symbol(Symbol.iterator))");
    }
    if (tokens.get(0).equals("...")
        && context.streamEnclosingNodes().limit(8).anyMatch(SpreadArgumentNode.class::isInstance)) {
      return Optional.of(
          JSRuntime.isNullOrUndefined(value)
              ? CallPrinter.printExpression(iterable.get())
                  + " is not iterable (cannot read property "
                  + ErrorValueFormatter.formatValue(value)
                  + ")"
              : "Spread syntax requires ...iterable[Symbol.iterator] to be a function");
    }
    String iterableText = CallPrinter.printExpression(iterable.get());
    String protocolName =
        tokens.get(1).equals("await") && tokens.get(0).equals("for")
            ? "async iterable"
            : "iterable";
    return Optional.of(
        iterableText.endsWith("(...)")
            ? CallPrinter.printExpression(CallPrinter.getCallee(iterable.get()))
                + " is not a function or its return value is not "
                + protocolName
            : iterableText + " is not " + protocolName);
  }

  private static Optional<TokenList> findIterable(TokenList tokens) {
    return switch (tokens.get(0)) {
      case "..." -> Optional.of(tokens.subListFrom(1));
      case "for" -> {
        int openIndex = tokens.tokens().indexOf("(");
        TokenList loopHead = tokens.subList(openIndex + 1, tokens.findGroupEnd(openIndex) - 1);
        yield Optional.of(loopHead.subListFrom(loopHead.findTopLevelToken("of") + 1));
      }
      case "[" -> findInitializer(tokens);
      default -> Optional.empty();
    };
  }

  private static Optional<TokenList> findInitializer(TokenList pattern) {
    int endIndex = pattern.findGroupEnd(0);
    return pattern.get(endIndex).equals("=")
        ? Optional.of(pattern.subListFrom(endIndex + 1))
        : Optional.empty();
  }

  /** Returns whether the error is in a loop head, where V8 names the destructured value ".for". */
  private static boolean isInLoopHead(ErrorContext context) {
    return context.streamEnclosingTokens().limit(4).anyMatch(tokens -> tokens.get(0).equals("for"));
  }

  private static boolean isInNestedPattern(ErrorContext context, String key) {
    return context
        .streamEnclosingTokens()
        .limit(4)
        .filter(tokens -> tokens.get(0).matches("[{\\[]") && tokens.findGroupEnd(0) < tokens.size())
        .anyMatch(
            tokens ->
                Collections.indexOfSubList(
                        tokens.subList(1, tokens.findGroupEnd(0)).tokens(), List.of("{", key))
                    >= 0);
  }

  /**
   * Returns the message for reading {@code key} from null or undefined, if it is the first read of
   * a destructuring pattern.
   */
  static Optional<String> translateDestructuring(
      ErrorContext context, String key, String nullishText) {
    boolean isExplicitAccess =
        context
            .streamEnclosingNodes()
            .filter(PropertyNode.class::isInstance)
            .findFirst()
            .flatMap(ErrorContext::tokenizeNode)
            .isPresent();
    return context
        .streamEnclosingTokens()
        .limit(isExplicitAccess || isInNestedPattern(context, key) ? 0 : 3)
        .filter(tokens -> tokens.get(0).equals("{"))
        .findFirst()
        .filter(
            pattern -> key.isEmpty() || (pattern.get(1).equals(key) && !pattern.get(2).equals("=")))
        .map(
            pattern -> {
              String fallbackName =
                  isInLoopHead(context)
                      ? ".for"
                      : nullishText.equals("null") ? "object null" : nullishText;
              return "Cannot destructure "
                  + (key.isEmpty() ? "" : "property '" + key + "' of ")
                  + "'"
                  + findInitializer(pattern).map(CallPrinter::printExpression).orElse(fallbackName)
                  + "' as it is "
                  + nullishText
                  + ".";
            });
  }
}
