package dev.loopscope.recorder.worker;

import dev.loopscope.engine.syntax.SourceFacts;
import dev.loopscope.host.common.Snippet;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.snippet.ProjectFiles;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.snippet.transpile.SourceLanguage;
import java.util.List;

/** Scans the text of a request, and lets the engine's parser decide what a scanner cannot. */
final class SnippetParser {
  private SnippetParser() {}

  static Snippet parseSnippet(String fileName, String text, ProjectFiles projectFiles) {
    boolean isHtml =
        SnippetReader.hasHtmlExtension(fileName)
            || (SourceLanguage.ofFileName(fileName) == SourceLanguage.JAVASCRIPT
                && (SourceScanner.startsWithMarkup(text)
                    || (SourceScanner.hasMarkupAfterText(text)
                        && !LanguageDetector.isScript(PasteNormalizer.normalizeSource(text)))));
    List<SourceScanner.Segment> segments =
        SourceScanner.scanSegments(
            text, isHtml, script -> SourceFacts.parse(script).map(SourceFacts::findRegexOffsets));
    String source = PasteNormalizer.normalizeSource(text, segments);
    return new Snippet(
        fileName, source, isHtml, segments, Directive.parseAll(source, segments), projectFiles);
  }
}
