package dev.loopscope.ui.editor;

import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.snippet.SourceScanner;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.StringJoiner;

/** Removes the comments from a snippet, so that they do not reveal the answer to a quiz. */
public final class CommentStripper {
  private CommentStripper() {}

  /** Returns {@code files} without the comments of their scripts and pages. */
  public static SourceBundle stripComments(SourceBundle files) {
    var strippedTexts = new LinkedHashMap<>(files.declaredTexts());
    strippedTexts.replaceAll(
        (path, text) -> SnippetReader.hasSnippetExtension(path) ? stripComments(text) : text);
    return new SourceBundle(files.mainName(), stripComments(files.mainText()), strippedTexts);
  }

  /**
   * Returns {@code source} without comments, preserving line numbers. Directives are kept because
   * they affect the run.
   */
  public static String stripComments(String source) {
    var removedOffsets = new BitSet();
    for (SourceScanner.Segment segment : SourceScanner.scanSegments(source)) {
      removedOffsets.set(
          segment.start(), segment.end(), segment.kind() == SourceScanner.Kind.COMMENT);
    }
    for (Directive directive : Directive.parseAll(source)) {
      removedOffsets.clear(directive.span().start(), directive.span().end());
    }
    var strippedSource = new StringJoiner("\n");
    int lineOffset = 0;
    for (String line : source.split("\n", -1)) {
      var strippedLine = new StringBuilder();
      for (int i = 0; i < line.length(); i++) {
        if (!removedOffsets.get(lineOffset + i)) {
          strippedLine.append(line.charAt(i));
        }
      }
      strippedSource.add(
          strippedLine.length() < line.length() ? strippedLine.toString().stripTrailing() : line);
      lineOffset += line.length() + 1;
    }
    return strippedSource.toString().stripTrailing();
  }
}
