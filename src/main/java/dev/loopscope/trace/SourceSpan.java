package dev.loopscope.trace;

import dev.loopscope.text.FileText;
import dev.loopscope.text.LocalizableText;
import org.jspecify.annotations.Nullable;

/**
 * A character range in one source file of a run.
 *
 * @param file the path of a {@link StepChange.SourceLoaded} file, or {@link #MAIN_FILE}
 * @param line the 1-based line of {@code start}, or 0 for {@link #NONE}
 * @param start the offset of the first character
 * @param end the offset after the last character
 */
public record SourceSpan(String file, int line, int start, int end) {
  /** The {@code file} of a span in the snippet itself. */
  public static final String MAIN_FILE = "";

  public static final SourceSpan NONE = new SourceSpan(0, 0, 0);

  /** Creates a span in the snippet itself. */
  public SourceSpan(int line, int start, int end) {
    this(MAIN_FILE, line, start, end);
  }

  public boolean exists() {
    return line > 0;
  }

  /** Returns whether this span is in the snippet itself, or is {@link #NONE}. */
  public boolean inMainFile() {
    return file.equals(MAIN_FILE);
  }

  /** Returns this span if it is in {@code visibleFile}, and otherwise {@link #NONE}. */
  public SourceSpan restrictToFile(String visibleFile) {
    return file.equals(visibleFile) ? this : NONE;
  }

  /** Returns the span with the same start that ends at {@code newEnd}. */
  public SourceSpan withEnd(int newEnd) {
    return new SourceSpan(file, line, start, newEnd);
  }

  /** Returns the location for a sentence: {@code line 3}, or {@code line 3 of lib/api.js}. */
  public LocalizableText toLineText() {
    return inMainFile()
        ? FileText.LINE.withArguments(line)
        : FileText.LINE_IN_FILE.withArguments(line, file);
  }

  /**
   * Returns the location for a label: {@code line 3}, {@code api.js:3}, or empty for {@link #NONE}.
   */
  public LocalizableText toLineLabel() {
    if (!exists()) {
      return LocalizableText.EMPTY;
    }
    return inMainFile()
        ? toLineText()
        : LocalizableText.ofLiteral(file.substring(file.lastIndexOf('/') + 1) + ":" + line);
  }

  // The codec looks up several spans for each step, and the generated methods are slow until C2
  // compiles them.
  @Override
  public int hashCode() {
    return start * 31 + end;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceSpan span
        && start == span.start
        && end == span.end
        && line == span.line
        && file.equals(span.file);
  }
}
