package dev.loopscope.trace;

import dev.loopscope.text.SnippetText;
import java.time.Duration;

/**
 * The limits that protect the machine's resources. Limits on a run's work are in {@link
 * dev.loopscope.trace.RecordingBudget}.
 */
public final class ResourceLimits {
  /** The maximum length of a snippet, in characters. */
  public static final int MAX_SOURCE_CHARS = 1_000_000;

  /** The maximum size of one file that a snippet reads from its project. */
  public static final int MAX_PROJECT_FILE_MB = 32;

  /** The maximum size of all files that one run reads from its project. */
  public static final int MAX_PROJECT_TOTAL_MB = 96;

  /** The maximum total length of the package files whose parsed form is kept between runs. */
  public static final int MAX_CACHED_PACKAGE_CHARS = 6_000_000;

  /** The maximum heap size of the worker process. */
  public static final int MAX_HEAP_MB = 512;

  /** The multiple of the CPU time limit after which a run ends in real time. */
  public static final int REAL_TIME_FACTOR = 10;

  /** The CPU time limit of a run with the standard budget. */
  public static final Duration STANDARD_TIME_LIMIT = Duration.ofSeconds(12);

  private ResourceLimits() {}

  public static RunResult createSourceTooLongResult() {
    var message = SnippetText.TOO_LONG.withArguments(UnitConversions.formatCount(MAX_SOURCE_CHARS));
    return RunResult.of(RunResult.Outcome.LIMIT, message, SourceSpan.NONE);
  }
}
