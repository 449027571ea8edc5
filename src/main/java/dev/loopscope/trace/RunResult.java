package dev.loopscope.trace;

import dev.loopscope.text.LocalizableText;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run.
 *
 * @param message the cause, for every outcome except {@code FINISHED}
 * @param span the span of the cause, or {@link SourceSpan#NONE}
 * @param exitCode the exit code that a Node snippet assigned or passed to {@code process.exit}
 * @param extendable whether a larger budget would record more steps
 */
public record RunResult(
    Outcome outcome,
    @Nullable LocalizableText message,
    SourceSpan span,
    @Nullable Integer exitCode,
    boolean extendable) {
  public static final RunResult FINISHED =
      new RunResult(Outcome.FINISHED, null, SourceSpan.NONE, null, false);

  /** The reason that a run terminated. */
  public enum Outcome {
    FINISHED,
    /** An uncaught error terminated a Node process. */
    CRASHED,
    SYNTAX_ERROR,
    UNSUPPORTED,
    LIMIT,
    UNREADABLE,
    /** A bug in Loopscope ended the run. */
    INTERNAL_ERROR;

    /** Returns the identifier used in JSON and bundle keys. */
    public String getId() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public static RunResult of(Outcome outcome, LocalizableText message, SourceSpan span) {
    return new RunResult(outcome, message, span, null, false);
  }
}
