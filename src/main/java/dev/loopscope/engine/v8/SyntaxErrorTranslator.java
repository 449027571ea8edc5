package dev.loopscope.engine.v8;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Translates a GraalJS syntax error to V8's message. V8 reports the actual token, whereas GraalJS
 * reports the expected one.
 */
record SyntaxErrorTranslator(TokenList precedingTokens, TokenList remainingTokens) {
  private static final MessageTranslationTable TRANSLATIONS =
      new MessageTranslationTable("syntax.txt");
  private static final Pattern LOCATION_PREFIX_PATTERN =
      Pattern.compile("^(?:SyntaxError: )?(?:.*?:\\d+:\\d+ )?");
  private static final Set<String> STATEMENT_HEADS =
      Set.of(
          "if",
          "for",
          "while",
          "switch",
          "catch",
          "with",
          "function",
          "async",
          "return",
          "await",
          "typeof");
  private static final Set<String> KEYWORDS =
      Set.of(
          ("break case catch class const continue debugger default delete do else export extends"
                  + " false finally for function if import in instanceof new null return super switch"
                  + " this throw true try typeof var void while with")
              .split(" "));

  static String translateMessage(String graalMessage, String source, int offset) {
    String message =
        LOCATION_PREFIX_PATTERN
            .matcher(graalMessage.lines().findFirst().orElse(""))
            .replaceFirst("");
    int errorOffset = Math.clamp(offset, 0, source.length());
    SyntaxErrorTranslator translator =
        new SyntaxErrorTranslator(
            TokenList.of(source.substring(0, errorOffset)),
            TokenList.of(source.substring(errorOffset)));
    return TRANSLATIONS
        .translateMessage(
            message, (placeholder, match) -> translator.resolvePlaceholder(placeholder))
        .orElse(message);
  }

  private Optional<String> resolvePlaceholder(String placeholder) {
    boolean isApplicable =
        switch (placeholder) {
          case "unexpected" -> true;
          case "after await" -> precedingTokens.getLast().equals("await");
          case "after rest" ->
              precedingTokens.get(precedingTokens.size() - 2).equals("...")
                  && remainingTokens.get(0).equals(",");
          case "at increment" -> Set.of("++", "--").contains(remainingTokens.get(1));
          case "private name" ->
              remainingTokens.tokens().stream().anyMatch(token -> token.startsWith("#"));
          case "in arguments" -> isInArguments();
          case "in template" ->
              precedingTokens.tokens().contains("`") || remainingTokens.get(0).equals("`");
          case "after throw" ->
              precedingTokens.getLast().equals("throw") || remainingTokens.get(0).equals("throw");
          case "nameless function" ->
              precedingTokens.getLast().equals("function") && remainingTokens.get(0).equals("(");
          case "at import" -> remainingTokens.get(0).equals("import");
          default -> throw new IllegalArgumentException(placeholder);
        };
    return isApplicable ? Optional.of(getPlaceholderText(placeholder)) : Optional.empty();
  }

  /**
   * Returns the text for {@code placeholder}. Most placeholders are only conditions and expand to
   * an empty string.
   */
  private String getPlaceholderText(String placeholder) {
    return switch (placeholder) {
      case "unexpected" -> formatUnexpectedToken(remainingTokens.get(0));
      case "private name" ->
          remainingTokens.tokens().stream()
              .filter(token -> token.startsWith("#"))
              .findFirst()
              .orElseThrow();
      default -> "";
    };
  }

  private boolean isInArguments() {
    int openIndex = precedingTokens.findOpeningBracket(precedingTokens.size());
    String callee = precedingTokens.get(openIndex - 1);
    boolean isMemberCall = precedingTokens.get(openIndex - 2).equals(".");
    boolean isCall =
        isMemberCall
            || callee.matches("[)\\]]")
            || (TokenList.isIdentifier(callee) && !STATEMENT_HEADS.contains(callee));
    return precedingTokens.get(openIndex).equals("(")
        && isCall
        && !precedingTokens.get(openIndex - 2).equals("function");
  }

  private static String formatUnexpectedToken(String token) {
    if (token.isEmpty()) {
      return "Unexpected end of input";
    }
    if (TokenList.isString(token)) {
      return token.startsWith("`") ? "Unexpected template string" : "Unexpected string";
    }
    if (TokenList.isNumber(token)) {
      return "Unexpected number";
    }
    if (token.equals("enum") || token.equals("await")) {
      return "Unexpected reserved word";
    }
    if (TokenList.isIdentifier(token) && !KEYWORDS.contains(token)) {
      return "Unexpected identifier '" + token + "'";
    }
    return token.matches("[\\p{Graph}&&[^@#\\\\'\"`]]+")
        ? "Unexpected token '" + token + "'"
        : "Invalid or unexpected token";
  }
}
