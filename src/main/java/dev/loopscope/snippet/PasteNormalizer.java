package dev.loopscope.snippet;

import dev.loopscope.snippet.SourceScanner.Segment;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.snippet.transpile.TranspileException;
import dev.loopscope.snippet.transpile.Transpiler;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.Optional;

/**
 * Normalizes source text pasted from blogs, chats and other editors, so that it runs like plain
 * source code.
 */
public final class PasteNormalizer {
  /** The characters next to which a space can be inserted without changing tokenization. */
  private static final String TOKEN_DELIMITERS = " \t\n()[]{};,";

  private PasteNormalizer() {}

  /**
   * Replaces Markdown fences, a shebang, and non-ASCII spaces or invisible characters in {@code
   * source} with spaces. Literals, the length and the line structure are preserved.
   */
  public static String normalizeSource(String source) {
    return normalizeSource(source, SourceScanner.scanSegments(source));
  }

  /** Normalizes {@code source}, whose {@code segments} also describe the result. */
  public static String normalizeSource(String source, List<Segment> segments) {
    var output = new StringBuilder(source.length());
    for (Segment segment : segments) {
      switch (segment.kind()) {
        case LITERAL, TEXT -> output.append(source, segment.start(), segment.end());
        case WRAPPER -> output.repeat(' ', segment.end() - segment.start());
        case CODE, COMMENT, MARKUP -> appendNormalized(source, segment, output);
      }
    }
    return output.toString();
  }

  /**
   * Explains a syntax error caused by a copy-and-paste artifact, an unclosed bracket or, if {@code
   * isJavaScriptFile}, code in another language.
   *
   * @param errorSpan the location of the error reported by the parser
   */
  public static Optional<RunResult> diagnoseSyntaxError(
      String source, SourceSpan errorSpan, String parserMessage, boolean isJavaScriptFile) {
    return errorSpan.exists()
        ? new SyntaxErrorDiagnoser(source, errorSpan, parserMessage).findDiagnosis(isJavaScriptFile)
        : Optional.empty();
  }

  /**
   * Returns whether {@code source} appears to have TypeScript or JSX at {@code errorOffset}, where
   * it fails as JavaScript.
   */
  public static boolean hasExtendedSyntaxAt(String source, int errorOffset) {
    return new SyntaxErrorDiagnoser(source, new SourceSpan(1, errorOffset, errorOffset), "")
        .detectExtendedSyntax()
        .isPresent();
  }

  /**
   * Returns {@code fileName}, with the extension that {@code source} needs if it is TypeScript or
   * JSX under a JavaScript name.
   */
  public static String suggestFileName(String fileName, String source) {
    if (SourceLanguage.ofFileName(fileName) != SourceLanguage.JAVASCRIPT
        || SourceScanner.isHtml(source)
        || !SyntaxErrorDiagnoser.mayHaveExtendedSyntax(source)) {
      return fileName;
    }
    for (SourceLanguage language : List.of(SourceLanguage.TYPESCRIPT, SourceLanguage.TSX)) {
      try {
        return Transpiler.hasExtendedSyntax(normalizeSource(source), language)
            ? language.renameFile(fileName)
            : fileName;
      } catch (TranspileException e) { // The next language may parse it.
      }
    }
    return fileName;
  }

  /**
   * Appends the normalized {@code segment} to {@code output}. An invisible character can occur
   * inside an identifier, where a space cannot, so it is removed and the padding is inserted after
   * the identifier.
   */
  private static void appendNormalized(String source, Segment segment, StringBuilder output) {
    for (int offset = segment.start(); offset < segment.end(); offset++) {
      char character = normalizeCharAt(source, offset);
      if (isInvisible(source, offset)) {
        continue;
      }
      if (TOKEN_DELIMITERS.indexOf(character) >= 0 || endsWithDelimiter(output)) {
        output.repeat(' ', offset - output.length());
      }
      output.append(character);
    }
    output.repeat(' ', segment.end() - output.length());
  }

  private static boolean endsWithDelimiter(StringBuilder text) {
    return text.isEmpty() || TOKEN_DELIMITERS.indexOf(text.charAt(text.length() - 1)) >= 0;
  }

  private static char normalizeCharAt(String source, int offset) {
    char character = source.charAt(offset);
    if (character == '\r') {
      return source.startsWith("\n", offset + 1) ? ' ' : '\n';
    }
    return Character.getType(character) == Character.SPACE_SEPARATOR ? ' ' : character;
  }

  private static boolean isInvisible(String source, int offset) {
    char character = source.charAt(offset);
    // Zero-width joiners and non-joiners are significant in some writing systems and in emoji.
    boolean isJoiner = character == '\u200C' || character == '\u200D';
    boolean isSignificantJoiner =
        isJoiner
            && offset > 0
            && source.charAt(offset - 1) > '\u00FF'
            && !isBlank(source.charAt(offset - 1));
    return Character.getType(character) == Character.FORMAT && !isSignificantJoiner;
  }

  /** Returns whether {@code character} is whitespace or an invisible format character. */
  static boolean isBlank(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || Character.getType(character) == Character.FORMAT;
  }
}
