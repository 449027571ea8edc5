package dev.loopscope.engine.v8;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Prints an expression as V8 quotes it in a message: {@code fetch(...).then is not a function}. */
final class CallPrinter {
  private static final String INTERMEDIATE_VALUE = "(intermediate value)";
  private static final Set<String> UNPRINTED_KEYWORDS =
      Set.of("new", "await", "yield", "function", "class");

  private CallPrinter() {}

  static String printExpression(TokenList expression) {
    if (expression.findTopLevelToken("=>") >= 0) {
      return INTERMEDIATE_VALUE;
    }
    if (expression.findTopLevelToken("?") >= 0) {
      return INTERMEDIATE_VALUE.repeat(3);
    }
    int index = findPrimaryEnd(expression);
    StringBuilder output = new StringBuilder(printPrimary(expression.subList(0, index)));
    for (; index < expression.size(); index = expression.findGroupEnd(index)) {
      String token = expression.get(index);
      TokenList innerTokens = expression.subList(index + 1, expression.findGroupEnd(index) - 1);
      if (token.equals("(") || token.startsWith("`")) {
        output.append("(...)");
      } else if (token.equals("[")) {
        boolean isStringKey = innerTokens.size() == 1 && TokenList.isString(innerTokens.get(0));
        output.append(
            isStringKey
                ? "." + TokenList.stripQuotes(innerTokens.get(0))
                : "[" + printExpression(innerTokens) + "]");
      } else if (token.equals(".") && expression.get(index + 1).startsWith("#")) {
        output.append('[').append(expression.get(++index)).append(']');
      } else if (token.equals(".") || token.equals("?.")) {
        output.append(
            TokenList.isIdentifier(expression.get(index + 1))
                ? token + expression.get(++index)
                : "");
      } else {
        return "("
            + output
            + " "
            + token
            + " "
            + printExpression(expression.subListFrom(index + 1))
            + ")";
      }
    }
    return output.toString();
  }

  private static int findPrimaryEnd(TokenList expression) {
    String firstToken = expression.get(0);
    if (!UNPRINTED_KEYWORDS.contains(firstToken)) {
      return expression.findGroupEnd(0);
    }
    int endIndex = expression.findTopLevelToken(firstToken.equals("new") ? "(" : "{");
    return endIndex < 0 || firstToken.equals("await") || firstToken.equals("yield")
        ? expression.size()
        : expression.findGroupEnd(endIndex);
  }

  private static String printPrimary(TokenList primary) {
    String firstToken = primary.get(0);
    TokenList innerTokens = primary.subList(1, primary.size() - 1);
    return switch (firstToken) {
      case "(" ->
          innerTokens.get(0).equals("async") ? INTERMEDIATE_VALUE : printExpression(innerTokens);
      case "[" ->
          splitElements(innerTokens).stream()
              .map(CallPrinter::printExpression)
              .collect(joining(",", "[", "]"));
      case "{" -> "{" + INTERMEDIATE_VALUE.repeat(splitElements(innerTokens).size()) + "}";
      case "super" -> INTERMEDIATE_VALUE;
      default ->
          UNPRINTED_KEYWORDS.contains(firstToken)
              ? INTERMEDIATE_VALUE
              : TokenList.isString(firstToken)
                  ? '"' + TokenList.stripQuotes(firstToken) + '"'
                  : firstToken;
    };
  }

  private static List<TokenList> splitElements(TokenList tokens) {
    List<TokenList> elements = new ArrayList<>();
    for (TokenList remainingTokens = tokens; remainingTokens.size() > 0; ) {
      int endIndex =
          remainingTokens.findTopLevelToken(",") < 0
              ? remainingTokens.size()
              : remainingTokens.findTopLevelToken(",");
      elements.add(remainingTokens.subList(0, endIndex));
      remainingTokens = remainingTokens.subListFrom(endIndex + 1);
    }
    return elements;
  }

  /** Returns the tokens of a call or {@code new} expression that precede its argument list. */
  static TokenList getCallee(TokenList callTokens) {
    if (callTokens.getLast().startsWith("`")) {
      return callTokens.subList(0, callTokens.size() - 1);
    }
    int argumentsIndex =
        callTokens.getLast().equals(")") ? callTokens.findOpeningBracket(callTokens.size() - 1) : 0;
    return argumentsIndex > 0 ? callTokens.subList(0, argumentsIndex) : callTokens;
  }
}
