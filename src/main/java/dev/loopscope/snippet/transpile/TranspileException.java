package dev.loopscope.snippet.transpile;

import static java.util.Objects.requireNonNull;

/** A syntax error that prevents transpiling. */
public final class TranspileException extends Exception {
  private static final long serialVersionUID = 1;

  private final int offset;

  TranspileException(String message, int offset) {
    super(message, null, false, false);
    this.offset = offset;
  }

  /** Returns the offset of the error in the original text. */
  public int getOffset() {
    return offset;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
