package dev.loopscope.recorder.protocol;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/**
 * An exception that a bug in Loopscope caused.
 *
 * @param summary the root cause and its first frame in Loopscope, on one line
 */
public record ErrorReport(String summary, String stackTrace) {
  public static ErrorReport of(Throwable throwable) {
    Throwable cause = findRootCause(throwable);
    String frameSuffix =
        Arrays.stream(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.loopscope"))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
    var stackTrace = new StringWriter();
    throwable.printStackTrace(new PrintWriter(stackTrace));
    return new ErrorReport(cause + frameSuffix, stackTrace.toString());
  }

  public static Throwable findRootCause(Throwable throwable) {
    return throwable.getCause() == null ? throwable : findRootCause(throwable.getCause());
  }
}
