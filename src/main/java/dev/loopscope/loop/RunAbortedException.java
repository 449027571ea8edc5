package dev.loopscope.loop;

import dev.loopscope.trace.RunResult;
import org.jspecify.annotations.Nullable;

/**
 * Unwinds the stack of an agent whose run is finished. It bypasses the snippet's {@code catch} and
 * {@code finally} blocks.
 */
public final class RunAbortedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable RunResult result;

  /** Aborts the whole run with {@code result} or, if it is null, only the throwing agent. */
  public RunAbortedException(@Nullable RunResult result) {
    super(null, null, false, false);
    this.result = result;
  }

  public @Nullable RunResult getResult() {
    return result;
  }
}
