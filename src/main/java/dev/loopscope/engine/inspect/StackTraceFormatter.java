package dev.loopscope.engine.inspect;

import static java.util.stream.Collectors.joining;

import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.loopscope.trace.SourcePosition;
import java.util.Arrays;
import java.util.regex.Matcher;

/**
 * Formats the {@code at} lines of an error's stack.
 *
 * <p>MODEL: the frames of Node's internal modules are omitted.
 */
public final class StackTraceFormatter {
  private StackTraceFormatter() {}

  /** Formats {@code frames} one per line, each preceded by a newline. */
  public static String formatFrames(JSStackTraceElement[] frames) {
    return Arrays.stream(frames).map(frame -> "\n    at " + formatFrame(frame)).collect(joining());
  }

  /** Formats the frames that called the currently running host function. */
  public static String formatCurrentStack() {
    return formatFrames(JSException.create(JSErrorType.Error, "").getJSStackTrace());
  }

  private static String formatFrame(JSStackTraceElement frame) {
    String line = mapPosition(frame, frame.toString()).replace("(native)", "(<anonymous>)");
    if (frame.getThis() instanceof JSFunctionObject receiver && line.contains("Function.")) {
      String name = ObjectMirror.getStringProperty(receiver, Strings.NAME);
      return name.isEmpty()
          ? line
          : line.replaceFirst("\\bFunction(?=\\.)", Matcher.quoteReplacement(name));
    }
    return line;
  }

  /**
   * Replaces the position in {@code line}, the text of {@code frame}, with that in the original
   * source.
   */
  private static String mapPosition(JSStackTraceElement frame, String line) {
    var position = new SourcePosition(frame.getLineNumber(), frame.getColumnNumber());
    SourcePosition originalPosition =
        EmbedderData.of(JSRealm.get(null))
            .positionMapper()
            .apply(String.valueOf(frame.getFileName()), position);
    return line.replace(
        ":" + position.line() + ":" + position.column(),
        ":" + originalPosition.line() + ":" + originalPosition.column());
  }
}
