package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import dev.loopscope.trace.SourceSpan;

/** Thrown when source text has a syntax error. */
public final class ScriptSyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient SourceSpan span;
  private final int offset;

  ScriptSyntaxException(String message, SourceSpan span, int offset) {
    super(message, null, false, false);
    this.span = span;
    this.offset = offset;
  }

  /** Returns the span of the error, if the source text has spans. */
  public SourceSpan getSpan() {
    return span;
  }

  int getOffset() {
    return offset;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
