package dev.loopscope.view.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.swing.text.Segment;
import org.fife.ui.rsyntaxtextarea.Token;
import org.fife.ui.rsyntaxtextarea.TokenMaker;
import org.fife.ui.rsyntaxtextarea.TokenTypes;
import org.fife.ui.rsyntaxtextarea.modes.HTMLTokenMaker;
import org.fife.ui.rsyntaxtextarea.modes.JavaScriptTokenMaker;

/** Tokenizes one line at a time for syntax highlighting, using RSyntaxTextArea's lexers. */
public final class LineTokenizer {
  /** The lexer state at the start of the first line. */
  public static final int INITIAL_STATE = TokenTypes.NULL;

  /**
   * A longer line is assumed to be minified code, whose thousands of style spans would make layout
   * very slow.
   */
  private static final int MAX_HIGHLIGHTED_LINE_LENGTH = 2_000;

  /** Keywords that one of the lexers classifies as identifiers. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "async",
          "await",
          "of",
          "let",
          "const",
          "yield",
          "class",
          "import",
          "export",
          "undefined");

  /** Words that JavaScript 1.x reserved and that are now valid identifiers. */
  private static final Set<String> OBSOLETE_RESERVED_WORDS =
      Set.of(
          "abstract",
          "boolean",
          "byte",
          "char",
          "double",
          "each",
          "final",
          "float",
          "goto",
          "int",
          "long",
          "native",
          "short",
          "synchronized",
          "throws",
          "transient",
          "volatile");

  private final boolean isHtml;
  private final TokenMaker tokenMaker;

  /** Consecutive characters with the same {@code styleClass}, which is empty for plain text. */
  public record StyleRun(int length, String styleClass) {}

  public LineTokenizer(boolean isHtml) {
    this.isHtml = isHtml;
    JavaScriptTokenMaker.setE4xSupported(false);
    tokenMaker = isHtml ? new HTMLTokenMaker() : new JavaScriptTokenMaker();
  }

  /** Returns the lexer state at the end of {@code line}, given its start {@code state}. */
  public int getEndState(String line, int state) {
    return line.length() > MAX_HIGHLIGHTED_LINE_LENGTH
        ? state
        : tokenMaker.getLastTokenTypeOnLine(toSegment(line), state);
  }

  /**
   * Returns style runs that cover {@code line} exactly, which the lexer's tokens do not always do.
   */
  public List<StyleRun> tokenizeLine(String line, int state) {
    if (line.isEmpty() || line.length() > MAX_HIGHLIGHTED_LINE_LENGTH) {
      return List.of(new StyleRun(line.length(), ""));
    }
    var styleClasses = new String[line.length()];
    Arrays.fill(styleClasses, "");
    Token token = tokenMaker.getTokenList(toSegment(line), state, 0);
    for (; token != null && token.isPaintable(); token = token.getNextToken()) {
      int start = Math.clamp(token.getOffset(), 0, line.length());
      int end = Math.clamp(token.getEndOffset(), start, line.length());
      Arrays.fill(styleClasses, start, end, getTokenStyle(token.getType(), line, start, end));
    }
    if (!isHtml) {
      ExtendedSyntaxStyler.addStyles(line, styleClasses);
    }
    var styleRuns = new ArrayList<StyleRun>();
    for (int start = 0, end = 1; end <= styleClasses.length; end++) {
      if (end == styleClasses.length || !styleClasses[end].equals(styleClasses[start])) {
        styleRuns.add(new StyleRun(end - start, styleClasses[start]));
        start = end;
      }
    }
    return styleRuns;
  }

  private static String getTokenStyle(int tokenType, String line, int start, int end) {
    return switch (tokenType) {
      case TokenTypes.COMMENT_EOL,
          TokenTypes.COMMENT_MULTILINE,
          TokenTypes.COMMENT_DOCUMENTATION,
          TokenTypes.COMMENT_KEYWORD,
          TokenTypes.COMMENT_MARKUP,
          TokenTypes.MARKUP_COMMENT,
          TokenTypes.MARKUP_DTD ->
          "comment";
      case TokenTypes.LITERAL_STRING_DOUBLE_QUOTE,
          TokenTypes.LITERAL_CHAR,
          TokenTypes.LITERAL_BACKQUOTE,
          TokenTypes.ERROR_STRING_DOUBLE,
          TokenTypes.ERROR_CHAR,
          TokenTypes.REGEX,
          TokenTypes.MARKUP_TAG_ATTRIBUTE_VALUE ->
          "string";
      case TokenTypes.LITERAL_NUMBER_DECIMAL_INT,
          TokenTypes.LITERAL_NUMBER_FLOAT,
          TokenTypes.LITERAL_NUMBER_HEXADECIMAL,
          TokenTypes.ERROR_NUMBER_FORMAT,
          TokenTypes.LITERAL_BOOLEAN ->
          "number";
      case TokenTypes.MARKUP_TAG_NAME -> "keyword";
      case TokenTypes.MARKUP_TAG_ATTRIBUTE -> "function";
      case TokenTypes.RESERVED_WORD, TokenTypes.RESERVED_WORD_2, TokenTypes.DATA_TYPE ->
          getWordStyle(line, start, end, true);
      case TokenTypes.IDENTIFIER, TokenTypes.FUNCTION, TokenTypes.ERROR_IDENTIFIER ->
          getWordStyle(line, start, end, false);
      default -> "";
    };
  }

  private static String getWordStyle(String line, int start, int end, boolean isReservedWord) {
    String word = line.substring(start, end);
    boolean isMemberAccess = line.startsWith(".", start - 1) && !line.startsWith("...", start - 3);
    if (!isMemberAccess
        && (KEYWORDS.contains(word)
            || (isReservedWord && !OBSOLETE_RESERVED_WORDS.contains(word)))) {
      return "keyword";
    }
    boolean isIdentifier =
        !word.isEmpty() && Character.isJavaIdentifierPart(word.charAt(word.length() - 1));
    return isIdentifier && line.startsWith("(", end) ? "function" : "";
  }

  private Segment toSegment(String line) {
    return new Segment(
        (isHtml ? line : ExtendedSyntaxStyler.maskMarkup(line)).toCharArray(), 0, line.length());
  }
}
