package dev.loopscope.host.browser.css;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Parses text into component values: https://drafts.csswg.org/css-syntax/#tokenization */
final class CssTokenizer {
  /** A block that is nested deeper is read as delimiters, which bounds the recursion. */
  private static final int MAX_DEPTH = 200;

  private final String input;
  private int offset;
  private int depth;

  private CssTokenizer(String input) {
    this.input = input;
  }

  static List<CssToken> tokenize(String input) {
    return new CssTokenizer(input).readTokens(-1);
  }

  /** Returns the tokens of {@code input} without top-level white space. */
  static List<CssToken> parseComponents(String input) {
    return CssToken.removeWhitespace(tokenize(input));
  }

  private List<CssToken> readTokens(int closingCharacter) {
    var tokens = new ArrayList<CssToken>();
    depth++;
    while (offset < input.length() && !skipCharacter(closingCharacter)) {
      if (input.startsWith("/*", offset)) {
        int endIndex = input.indexOf("*/", offset + 2);
        offset = endIndex < 0 ? input.length() : endIndex + 2;
      } else {
        tokens.add(readToken());
      }
    }
    depth--;
    return tokens;
  }

  private CssToken readToken() {
    int start = offset;
    char character = peekCharacter(0);
    if (isWhitespace(character)) {
      while (isWhitespace(peekCharacter(0))) {
        offset++;
      }
      return createToken(CssToken.Type.WHITESPACE, " ", List.of(), start);
    }
    if (startsNumber()) {
      return readNumeric();
    }
    if (startsIdentifier()) {
      return readIdentifierOrFunction();
    }
    offset++;
    if (character == '"' || character == '\'') {
      String content = readUntil(character);
      return createToken(CssToken.Type.STRING, content, List.of(), start);
    }
    if ((character == '#' && startsNameCharacter()) || (character == '@' && startsIdentifier())) {
      return createToken(
          character == '#' ? CssToken.Type.HASH : CssToken.Type.AT_KEYWORD,
          readName(),
          List.of(),
          start);
    }
    return switch (depth < MAX_DEPTH ? character : ' ') {
      case '(' -> createToken(CssToken.Type.PARENTHESES, "", readTokens(')'), start);
      case '[' -> createToken(CssToken.Type.BRACKETS, "", readTokens(']'), start);
      case '{' -> createToken(CssToken.Type.BRACES, "", readTokens('}'), start);
      default -> createToken(CssToken.Type.DELIMITER, String.valueOf(character), List.of(), start);
    };
  }

  private CssToken createToken(
      CssToken.Type type, String text, List<CssToken> children, int start) {
    return new CssToken(type, text, 0, children, input.substring(start, offset));
  }

  private CssToken readIdentifierOrFunction() {
    int start = offset;
    String name = readName();
    if (depth >= MAX_DEPTH || !skipCharacter('(')) {
      return createToken(CssToken.Type.IDENTIFIER, name, List.of(), start);
    }
    if (!name.equalsIgnoreCase("url")) {
      return createToken(
          CssToken.Type.FUNCTION, name.toLowerCase(Locale.ROOT), readTokens(')'), start);
    }
    while (isWhitespace(peekCharacter(0))) {
      offset++;
    }
    boolean isQuoted = peekCharacter(0) == '"' || peekCharacter(0) == '\'';
    String url = isQuoted ? readTokens(')').getFirst().text() : readUntil(')').strip();
    return createToken(CssToken.Type.URL, url, List.of(), start);
  }

  private CssToken readNumeric() {
    int start = offset++;
    skipDigits();
    if (input.charAt(start) != '.' && peekCharacter(0) == '.' && isDigit(peekCharacter(1))) {
      offset++;
      skipDigits();
    }
    int signLength = peekCharacter(1) == '+' || peekCharacter(1) == '-' ? 1 : 0;
    if (Character.toLowerCase(peekCharacter(0)) == 'e' && isDigit(peekCharacter(1 + signLength))) {
      offset += 1 + signLength;
      skipDigits();
    }
    double number = Double.parseDouble(input.substring(start, offset));
    String unit =
        skipCharacter('%') ? "%" : startsIdentifier() ? readName().toLowerCase(Locale.ROOT) : "";
    return new CssToken(
        CssToken.Type.NUMERIC, unit, number, List.of(), input.substring(start, offset));
  }

  private String readName() {
    var name = new StringBuilder();
    while (startsNameCharacter()) {
      appendCharacter(name);
    }
    return name.toString();
  }

  /** Reads up to and including {@code terminator}. A string also ends before a line break. */
  private String readUntil(char terminator) {
    var content = new StringBuilder();
    while (offset < input.length()
        && !skipCharacter(terminator)
        && (terminator == ')' || peekCharacter(0) != '\n')) {
      appendCharacter(content);
    }
    return content.toString();
  }

  private void appendCharacter(StringBuilder output) {
    char character = input.charAt(offset++);
    if (character != '\\' || offset == input.length()) {
      output.append(character);
      return;
    }
    int start = offset;
    while (offset < start + 6 && HexFormat.isHexDigit(peekCharacter(0))) {
      offset++;
    }
    if (offset > start) {
      int codePoint = HexFormat.fromHexDigits(input, start, offset);
      output.appendCodePoint(
          codePoint > 0 && Character.isValidCodePoint(codePoint) ? codePoint : 0xFFFD);
      offset += isWhitespace(peekCharacter(0)) ? 1 : 0;
    } else if (!skipCharacter('\n')) {
      output.append(input.charAt(offset++));
    }
  }

  private boolean startsNumber() {
    int distance = peekCharacter(0) == '+' || peekCharacter(0) == '-' ? 1 : 0;
    return isDigit(peekCharacter(peekCharacter(distance) == '.' ? distance + 1 : distance));
  }

  private boolean startsIdentifier() {
    return peekCharacter(0) == '-'
        ? peekCharacter(1) == '-' || isNameStart(peekCharacter(1))
        : isNameStart(peekCharacter(0));
  }

  private boolean startsNameCharacter() {
    return isNameStart(peekCharacter(0)) || isDigit(peekCharacter(0)) || peekCharacter(0) == '-';
  }

  private void skipDigits() {
    while (isDigit(peekCharacter(0))) {
      offset++;
    }
  }

  private boolean skipCharacter(int expected) {
    boolean matches = peekCharacter(0) == expected;
    offset += matches ? 1 : 0;
    return matches;
  }

  private char peekCharacter(int distance) {
    return offset + distance < input.length() ? input.charAt(offset + distance) : '\0';
  }

  private static boolean isNameStart(char character) {
    return character >= 0x80
        || character == '_'
        || character == '\\'
        || Character.isLetter(character);
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  static boolean isWhitespace(char character) {
    return " \t\n\r\f".indexOf(character) >= 0;
  }
}
