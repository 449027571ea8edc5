package dev.loopscope.snippet.transpile;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Generated JavaScript, with the map from its offsets to those of the original text. Each line
 * keeps its number.
 */
public final class TranspiledSource {
  /** The prefix of every identifier that the transpiler introduces. */
  public static final String GENERATED_NAME_PREFIX = "__loopscope";

  /**
   * The global function that generated code calls for each block with a {@code using} declaration.
   */
  public static final String DISPOSE_SCOPE_FACTORY = GENERATED_NAME_PREFIX + "CreateDisposeScope";

  /** How a range of the code relates to the original text. */
  enum SegmentKind {
    /** Each character has the position of one original character. */
    COPIED,
    /** The range as a whole stands for a range of the original. */
    MAPPED,
    /** The range has no counterpart, and a statement that starts in it is not displayed. */
    HIDDEN
  }

  /** A non-empty range of the code, from {@code codeStart} to the start of the next segment. */
  record Segment(SegmentKind kind, int codeStart, int originalStart, int originalEnd) {}

  private final String code;
  private final List<Segment> segments;
  private final int[] codeStarts;

  /** The end of each erased suffix, such as {@code as T}, by the end of its operand. */
  private final Map<Integer, Integer> castEnds;

  TranspiledSource(String code, List<Segment> segments, Map<Integer, Integer> castEnds) {
    this.castEnds = Map.copyOf(castEnds);
    this.code = code;
    this.segments = List.copyOf(segments);
    codeStarts = segments.stream().mapToInt(Segment::codeStart).toArray();
  }

  public String getCode() {
    return code;
  }

  /** Returns whether the code at {@code codeOffset} has no counterpart in the original. */
  public boolean isHidden(int codeOffset) {
    return codeOffset >= code.length() || findSegment(codeOffset).kind == SegmentKind.HIDDEN;
  }

  /** Maps the start of a range of the code to the original. */
  public int toOriginalStart(int codeOffset) {
    Segment segment = findSegment(codeOffset);
    return segment.kind == SegmentKind.COPIED
        ? Math.min(segment.originalStart + codeOffset - segment.codeStart, segment.originalEnd)
        : segment.originalStart;
  }

  /** Maps the exclusive end of a range of the code to the original. */
  public int toOriginalEnd(int codeOffset) {
    Segment segment = findSegment(codeOffset - 1);
    int end =
        segment.kind == SegmentKind.COPIED
            ? Math.min(segment.originalStart + codeOffset - segment.codeStart, segment.originalEnd)
            : segment.originalEnd;
    while (castEnds.containsKey(end)) {
      end = castEnds.get(end);
    }
    return end;
  }

  /** Returns the first offset of the code that maps to {@code originalOffset} or beyond it. */
  public int toCodeOffset(int originalOffset) {
    for (Segment segment : segments) {
      if (segment.kind != SegmentKind.HIDDEN && segment.originalEnd > originalOffset) {
        return segment.codeStart
            + (segment.kind == SegmentKind.COPIED
                ? Math.max(0, originalOffset - segment.originalStart)
                : 0);
      }
    }
    return code.length();
  }

  private Segment findSegment(int codeOffset) {
    if (segments.isEmpty()) {
      return new Segment(SegmentKind.COPIED, 0, 0, 0);
    }
    int index = Arrays.binarySearch(codeStarts, codeOffset);
    return segments.get(index >= 0 ? index : Math.max(0, -index - 2));
  }
}
