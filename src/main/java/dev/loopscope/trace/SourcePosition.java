package dev.loopscope.trace;

/** A 1-based {@code line} and {@code column} in a source text. */
public record SourcePosition(int line, int column) {
  public static SourcePosition of(String text, int offset) {
    String prefix = text.substring(0, Math.min(offset, text.length()));
    int line = 1 + (int) prefix.chars().filter(character -> character == '\n').count();
    return new SourcePosition(line, prefix.length() - prefix.lastIndexOf('\n'));
  }
}
