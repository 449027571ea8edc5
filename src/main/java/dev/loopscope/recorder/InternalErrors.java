package dev.loopscope.recorder;

import dev.loopscope.recorder.protocol.ErrorReport;
import dev.loopscope.storage.ErrorLog;
import dev.loopscope.text.RecorderText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;

/** Logs the internal errors of a recording, and converts them to run results. */
public final class InternalErrors {
  static final ErrorLog LOG = ErrorLog.createDefault();

  private InternalErrors() {}

  /** Logs {@code report}, and returns a result whose message names the log file. */
  public static RunResult reportError(ErrorReport report) {
    LOG.appendEntry(report.stackTrace());
    return RunResult.of(
        RunResult.Outcome.INTERNAL_ERROR,
        RecorderText.FAILED.withArguments(report.summary(), LOG.getFile()),
        SourceSpan.NONE);
  }
}
