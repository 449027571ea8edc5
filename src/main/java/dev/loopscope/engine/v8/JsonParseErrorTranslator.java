package dev.loopscope.engine.v8;

import dev.loopscope.trace.SourcePosition;
import java.util.Optional;
import java.util.Set;

/**
 * Parses text as V8's {@code JSON.parse} does, to reproduce V8's message for the first syntax
 * error.
 */
final class JsonParseErrorTranslator {
  private static final int END_OF_INPUT = -1;
  private static final int EXCERPT_RADIUS = 10;
  private static final Set<String> SPECIAL_INPUTS =
      Set.of("undefined", "NaN", "Infinity", "[object Object]");

  private static final class JsonSyntaxException extends Exception {
    JsonSyntaxException(String message) {
      super(message, null, false, false);
    }
  }

  private final String text;
  private int offset;

  private JsonParseErrorTranslator(String text) {
    this.text = text;
  }

  /** Returns V8's error message for {@code text}, or empty if it is valid JSON. */
  static Optional<String> findErrorMessage(String text) {
    try {
      new JsonParseErrorTranslator(text).parseDocument();
      return Optional.empty();
    } catch (JsonSyntaxException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private void parseDocument() throws JsonSyntaxException {
    parseValue();
    if (peekToken() != END_OF_INPUT) {
      throw new JsonSyntaxException(
          "Unexpected non-whitespace character after JSON" + formatPosition());
    }
  }

  private void parseValue() throws JsonSyntaxException {
    switch (peekToken()) {
      case '{' -> parseObject();
      case '[' -> parseArray();
      case '"' -> parseString();
      case 't' -> parseKeyword("true");
      case 'f' -> parseKeyword("false");
      case 'n' -> parseKeyword("null");
      default -> parseNumber();
    }
  }

  private void parseObject() throws JsonSyntaxException {
    offset++;
    if (consumeToken('}')) {
      return;
    }
    String errorMessage = "Expected property name or '}'";
    do {
      checkSyntax(peekToken() == '"', errorMessage);
      parseString();
      checkSyntax(consumeToken(':'), "Expected ':' after property name");
      parseValue();
      errorMessage = "Expected double-quoted property name";
    } while (consumeToken(','));
    checkSyntax(consumeToken('}'), "Expected ',' or '}' after property value");
  }

  private void parseArray() throws JsonSyntaxException {
    offset++;
    if (consumeToken(']')) {
      return;
    }
    do {
      parseValue();
    } while (consumeToken(','));
    checkSyntax(consumeToken(']'), "Expected ',' or ']' after array element");
  }

  private void parseString() throws JsonSyntaxException {
    offset++;
    while (!consumeAnyOf("\"")) {
      checkSyntax(peekChar() != END_OF_INPUT, "Unterminated string");
      checkSyntax(peekChar() >= ' ', "Bad control character in string literal");
      if (!consumeAnyOf("\\")) {
        offset++;
      } else if (peekChar() == END_OF_INPUT) {
        throw createUnexpectedTokenError();
      } else if (consumeAnyOf("u")) {
        for (int digitIndex = 0; digitIndex < 4; digitIndex++) {
          checkSyntax(consumeAnyOf("0123456789abcdefABCDEF"), "Bad Unicode escape");
        }
      } else {
        checkSyntax(consumeAnyOf("\"\\/bfnrt"), "Bad escaped character");
      }
    }
  }

  private void parseNumber() throws JsonSyntaxException {
    if (consumeAnyOf("-")) {
      checkSyntax(isDigit(), "No number after minus sign");
    } else if (!isDigit()) {
      throw createUnexpectedTokenError();
    }
    if (consumeAnyOf("0")) {
      checkSyntax(!isDigit(), "Unexpected number");
    }
    consumeDigits();
    if (consumeAnyOf(".")) {
      checkSyntax(consumeDigits(), "Unterminated fractional number");
    }
    if (consumeAnyOf("eE")) {
      consumeAnyOf("+-");
      checkSyntax(consumeDigits(), "Exponent part is missing a number");
    }
  }

  private void parseKeyword(String keyword) throws JsonSyntaxException {
    for (int i = 0; i < keyword.length(); i++) {
      if (!consumeAnyOf(keyword.substring(i, i + 1))) {
        checkSyntax(peekChar() != '"', "Unexpected string");
        checkSyntax(peekChar() != '-' && !isDigit(), "Unexpected number");
        throw createUnexpectedTokenError();
      }
    }
  }

  private JsonSyntaxException createUnexpectedTokenError() {
    if (peekChar() == END_OF_INPUT) {
      return new JsonSyntaxException("Unexpected end of JSON input");
    }
    if (SPECIAL_INPUTS.contains(text)) {
      return new JsonSyntaxException('"' + text + "\" is not valid JSON");
    }
    boolean isShortInput = text.length() <= 2 * EXCERPT_RADIUS;
    boolean truncatesStart = !isShortInput && offset >= EXCERPT_RADIUS;
    boolean truncatesEnd = !isShortInput && offset < text.length() - EXCERPT_RADIUS;
    String excerpt =
        text.substring(
            truncatesStart ? offset - EXCERPT_RADIUS : 0,
            truncatesEnd ? offset + EXCERPT_RADIUS : text.length());
    return new JsonSyntaxException(
        "Unexpected token '"
            + text.charAt(offset)
            + "', "
            + (truncatesStart ? "..." : "")
            + '"'
            + excerpt
            + '"'
            + (truncatesEnd ? "..." : "")
            + " is not valid JSON");
  }

  private void checkSyntax(boolean condition, String errorMessage) throws JsonSyntaxException {
    if (!condition) {
      throw new JsonSyntaxException(errorMessage + " in JSON" + formatPosition());
    }
  }

  private String formatPosition() {
    int line = SourcePosition.of(text, offset).line();
    return " at position "
        + offset
        + " (line "
        + line
        + " column "
        + (offset - text.lastIndexOf('\n', offset - 1))
        + ")";
  }

  private int peekChar() {
    return offset < text.length() ? text.charAt(offset) : END_OF_INPUT;
  }

  private int peekToken() {
    while (" \t\r\n".indexOf(peekChar()) >= 0) {
      offset++;
    }
    return peekChar();
  }

  private boolean consumeToken(char token) {
    return peekToken() == token && consumeAnyOf(String.valueOf(token));
  }

  private boolean consumeAnyOf(String allowedChars) {
    boolean isMatch = allowedChars.indexOf(peekChar()) >= 0;
    offset += isMatch ? 1 : 0;
    return isMatch;
  }

  private boolean isDigit() {
    return peekChar() >= '0' && peekChar() <= '9';
  }

  private boolean consumeDigits() {
    int startOffset = offset;
    while (isDigit()) {
      offset++;
    }
    return offset > startOffset;
  }
}
