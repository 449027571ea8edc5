package dev.loopscope.recorder.worker;

import dev.loopscope.engine.syntax.SyntaxTree;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.snippet.SourceScanner.Segment;
import dev.loopscope.snippet.transpile.SourceLanguage;
import dev.loopscope.snippet.transpile.TranspileException;
import dev.loopscope.snippet.transpile.Transpiler;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Detects the language of a paste, which has no file name to state it. */
final class LanguageDetector {
  /**
   * Matches a call with type arguments, such as {@code f<T>(}, which JavaScript reads as
   * comparisons.
   */
  private static final Pattern GENERIC_CALL_PATTERN =
      Pattern.compile("(?<=[\\w$])<[A-Za-z_${\\['\"][^;()=+*\\n]{0,200}?(?<! )>\\(");

  /** Matches the start of a text whose first statement is a declaration. */
  private static final Pattern DECLARATION_PATTERN =
      Pattern.compile(
          "(?:\\s++|//.*+|(?s:/\\*.*?\\*/))*+(?:import|export|const|let|var|function|async|class|interface|type|enum|declare)\\s");

  private static final List<SourceLanguage> CANDIDATES =
      List.of(SourceLanguage.TYPESCRIPT, SourceLanguage.TSX);

  private LanguageDetector() {}

  /** Returns {@code paste} with the extension of its language in its name. */
  static Snippet renameByLanguage(Snippet paste) {
    if (paste.isHtml() || SourceLanguage.ofFileName(paste.name()) != SourceLanguage.JAVASCRIPT) {
      return paste;
    }
    SourceLanguage language = detectLanguage(paste.source(), paste.segments());
    return language == SourceLanguage.JAVASCRIPT
        ? paste
        : new Snippet(
            language.renameFile(paste.getFileName()),
            paste.source(),
            false,
            paste.segments(),
            paste.directives(),
            paste.projectFiles());
  }

  /**
   * Returns whether {@code source}, which contains tags, is code rather than a fragment of a page.
   */
  static boolean isScript(String source) {
    if (SyntaxTree.findErrorOffset(source).isEmpty()) {
      return true;
    }
    // Text followed by an element can parse as JSX, so the transpiler cannot decide.
    return DECLARATION_PATTERN.matcher(source).lookingAt();
  }

  /**
   * Returns JavaScript unless {@code source} needs another language. Valid JavaScript rarely loads
   * the transpiler.
   */
  private static SourceLanguage detectLanguage(String source, List<Segment> segments) {
    OptionalInt errorOffset = SyntaxTree.findErrorOffset(source);
    if (errorOffset.isEmpty()) {
      return hasGenericCall(source, segments)
          ? SourceLanguage.TYPESCRIPT
          : SourceLanguage.JAVASCRIPT;
    }
    SourceLanguage furthestLanguage = SourceLanguage.JAVASCRIPT;
    int furthestOffset = errorOffset.getAsInt();
    for (SourceLanguage language : CANDIDATES) {
      try {
        return Transpiler.hasExtendedSyntax(source, language)
            ? language
            : SourceLanguage.JAVASCRIPT;
      } catch (TranspileException e) {
        if (e.getOffset() > furthestOffset) {
          furthestLanguage = language;
          furthestOffset = e.getOffset();
        }
      }
    }
    // No parser accepts the text. JavaScript's error stands unless it is at another language's
    // syntax.
    return PasteNormalizer.hasExtendedSyntaxAt(source, errorOffset.getAsInt())
        ? furthestLanguage
        : SourceLanguage.JAVASCRIPT;
  }

  private static boolean hasGenericCall(String source, List<Segment> segments) {
    try {
      return source.contains(">(")
          && GENERIC_CALL_PATTERN
              .matcher(source)
              .results()
              .anyMatch(
                  match ->
                      SourceScanner.findSegment(segments, match.start()).kind()
                          == SourceScanner.Kind.CODE)
          && Transpiler.hasTypeArguments(source);
    } catch (TranspileException e) {
      return false;
    }
  }
}
