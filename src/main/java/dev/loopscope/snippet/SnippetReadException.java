package dev.loopscope.snippet;

import static java.util.Objects.requireNonNull;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;

/** Thrown when a file cannot be read as a snippet. */
public final class SnippetReadException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient RunResult runResult;

  SnippetReadException(RunResult runResult) {
    super(String.valueOf(runResult.message()));
    this.runResult = runResult;
  }

  SnippetReadException(TextKey messageKey, Object... messageArguments) {
    this(
        RunResult.of(
            RunResult.Outcome.UNREADABLE,
            messageKey.withArguments(messageArguments),
            SourceSpan.NONE));
  }

  /** Returns the result of the run that could not start. */
  public RunResult getRunResult() {
    return runResult;
  }

  /** Returns the error message, which includes the position in the file if there is one. */
  public LocalizableText getLocalizableMessage() {
    return requireNonNull(runResult.message());
  }
}
