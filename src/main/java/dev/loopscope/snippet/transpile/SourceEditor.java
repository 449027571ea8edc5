package dev.loopscope.snippet.transpile;

import com.caoccao.javet.swc4j.ast.expr.Swc4jAstIdent;
import com.caoccao.javet.swc4j.ast.interfaces.ISwc4jAst;
import com.caoccao.javet.swc4j.ast.pat.Swc4jAstBindingIdent;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.loopscope.snippet.transpile.TranspiledSource.Segment;
import dev.loopscope.snippet.transpile.TranspiledSource.SegmentKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Collects edits of a text, at offsets of the original. No edit adds or removes a line. Insertions
 * at one offset appear in the order of the calls, before a replacement that starts there.
 */
final class SourceEditor {
  private static final Pattern TRIVIA_PATTERN =
      Pattern.compile("(?:[\\s\\h\\uFEFF]++|//.*+|(?s:/\\*.*?\\*/))*+");

  private record Edit(
      int start, int end, String code, SegmentKind kind, int originalStart, int originalEnd) {}

  private final int originalLength;
  private final String text;
  private final char[] characters;
  private final Map<Integer, Integer> castEnds = new HashMap<>();
  private final List<Edit> edits = new ArrayList<>();

  SourceEditor(String originalText) {
    originalLength = originalText.length();
    // The spans of the tree can include the suffix.
    text = originalText + SwcParser.TEXT_SUFFIX;
    characters = text.toCharArray();
    blankRange(originalLength, text.length());
  }

  static int getStart(ISwc4jAst node) {
    return node.getSpan().getStart();
  }

  static int getEnd(ISwc4jAst node) {
    // The span of an arrow function's parameter name includes its type.
    return node instanceof Swc4jAstIdent name && name.getParent() instanceof Swc4jAstBindingIdent
        ? getStart(name) + name.getSym().length()
        : node.getSpan().getEnd();
  }

  /** Returns {@code value} as a string literal. */
  static String quoteString(String value) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
  }

  String getText() {
    return text;
  }

  /** Returns the original text of {@code node}. The tree's own names and values are only ASCII. */
  String getText(ISwc4jAst node) {
    return text.substring(getStart(node), getEnd(node));
  }

  /** Returns the offset of the first token at or after {@code offset}. */
  int skipTrivia(int offset) {
    Matcher matcher = TRIVIA_PATTERN.matcher(text).region(offset, text.length());
    return matcher.lookingAt() ? matcher.end() : offset;
  }

  /**
   * Returns the offset of {@code token} in a range with no literal, or {@code end} if it is absent.
   */
  int findToken(String token, int start, int end) {
    int offset = skipTrivia(start);
    while (offset < end && !text.startsWith(token, offset)) {
      offset = skipTrivia(offset + 1);
    }
    return Math.min(offset, end);
  }

  /**
   * Returns the end of the next token after {@code offset} if it is {@code token}, or else {@code
   * offset}.
   */
  int skipToken(String token, int offset) {
    int tokenStart = skipTrivia(offset);
    return text.startsWith(token, tokenStart) ? tokenStart + token.length() : offset;
  }

  /** Replaces the range with spaces. */
  void blankRange(int start, int end) {
    for (int i = start; i < end; i++) {
      characters[i] = characters[i] == '\n' ? '\n' : ' ';
    }
  }

  /**
   * Blanks the suffix of an expression. A range that ends before the suffix maps to one that
   * includes it.
   */
  void blankSuffix(int start, int end) {
    blankRange(start, end);
    if (start < end && end <= originalLength) {
      castEnds.put(start, end);
    }
  }

  void blankNode(ISwc4jAst node) {
    blankRange(getStart(node), getEnd(node));
  }

  /** Blanks a statement or a class member, and leaves a semicolon that ends the previous one. */
  void eraseStatement(ISwc4jAst node) {
    blankNode(node);
    overwriteText(getStart(node), ";");
  }

  /** Writes {@code code} over as many characters at {@code offset}. */
  void overwriteText(int offset, String code) {
    code.getChars(0, code.length(), characters, offset);
  }

  /** Replaces the range with {@code code}, which maps to it. */
  void replaceRange(int start, int end, String code) {
    edits.add(new Edit(start, end, code, SegmentKind.MAPPED, start, end));
  }

  /**
   * Inserts {@code code}, which maps to the range from {@code originalStart} to {@code
   * originalEnd}.
   */
  void insertMapped(int offset, String code, int originalStart, int originalEnd) {
    edits.add(new Edit(offset, offset, code, SegmentKind.MAPPED, originalStart, originalEnd));
  }

  /** Inserts a part of an expression that is displayed. */
  void insertText(int offset, String code) {
    insertMapped(offset, code, offset, offset);
  }

  /** Inserts statements that are not displayed. */
  void insertHidden(int offset, String code) {
    edits.add(new Edit(offset, offset, code, SegmentKind.HIDDEN, offset, offset));
  }

  /**
   * Blanks {@code node}, which {@code editAction} edits, and returns its code for use elsewhere.
   */
  String extractCode(ISwc4jAst node, Runnable editAction) {
    int previousEditCount = edits.size();
    editAction.run();
    List<Edit> nodeEdits = edits.subList(previousEditCount, edits.size());
    String code = applyEdits(nodeEdits, getStart(node), getEnd(node)).getCode();
    nodeEdits.clear();
    // The line breaks move with the code.
    Arrays.fill(characters, getStart(node), getEnd(node), ' ');
    return code;
  }

  TranspiledSource applyEdits() {
    return applyEdits(edits, 0, characters.length);
  }

  private TranspiledSource applyEdits(List<Edit> rangeEdits, int start, int end) {
    rangeEdits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    var code = new StringBuilder();
    var segments = new ArrayList<Segment>();
    int offset = start;
    for (Edit edit : rangeEdits) {
      copyRange(offset, edit.start, code, segments);
      int codeStart = code.length();
      code.append(edit.code);
      if (code.length() > codeStart) {
        segments.add(createSegment(edit.kind, codeStart, edit.originalStart, edit.originalEnd));
      }
      for (int i = edit.start; i < edit.end; i++) {
        code.append(characters[i] == '\n' ? "\n" : "");
      }
      offset = Math.max(offset, edit.end);
    }
    copyRange(offset, end, code, segments);
    return new TranspiledSource(code.toString(), segments, castEnds);
  }

  private void copyRange(int start, int end, StringBuilder code, List<Segment> segments) {
    if (start < end) {
      segments.add(createSegment(SegmentKind.COPIED, code.length(), start, end));
      code.append(characters, start, end - start);
    }
  }

  private Segment createSegment(SegmentKind kind, int codeStart, int start, int end) {
    return new Segment(
        kind, codeStart, Math.min(start, originalLength), Math.min(end, originalLength));
  }
}
