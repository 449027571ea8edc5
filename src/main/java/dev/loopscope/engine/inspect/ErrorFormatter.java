package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.syntax.CallSiteAnalyzer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Formats an error as its stack trace, with the class name in the header. */
public final class ErrorFormatter {
  private static final String FRAME_PREFIX = "\n    at";
  private static final int MIN_COLLAPSED_FRAMES = 4;

  private ErrorFormatter() {}

  /** Returns {@code Name: message}, in the format of {@code Error.prototype.toString}. */
  public static String formatHeader(JSObject error) {
    return formatHeader(error, /* invokesGetter= */ false);
  }

  private static String formatHeader(JSObject error, boolean invokesGetter) {
    Object message = ObjectMirror.getDataProperty(error, Strings.MESSAGE);
    String messageText =
        message == Undefined.instance || message instanceof JSObject
            ? ""
            : JSRuntime.safeToString(message).toString();
    String name = getErrorName(error, invokesGetter);
    return name.isEmpty() || messageText.isEmpty() ? name + messageText : name + ": " + messageText;
  }

  /**
   * Without {@code invokesGetter}, and unless a {@code name} getter returns a literal, the class
   * name is used, which is what nearly all other getters return.
   */
  private static String getErrorName(JSObject error, boolean invokesGetter) {
    PropertyDescriptor nameProperty = ObjectMirror.findProperty(error, Strings.NAME);
    if (nameProperty != null && nameProperty.isAccessorDescriptor()) {
      if (invokesGetter) {
        Object name = JSObject.get(error, Strings.NAME);
        return name == Undefined.instance ? "Error" : JSRuntime.toJavaString(name);
      }
      String constantName = CallSiteAnalyzer.findConstantResult(nameProperty.getGet());
      return constantName != null
          ? constantName
          : Objects.requireNonNullElse(ObjectMirror.getConstructorName(error), "Error");
    }
    return nameProperty != null && nameProperty.getValue() instanceof TruffleString text
        ? text.toString()
        : "Error";
  }

  /** Returns the already formatted stack of {@code error}, or formats it as V8 would now. */
  public static String getStack(JSObject error) {
    return getStack(error, /* invokesGetter= */ false);
  }

  private static String getStack(JSObject error, boolean invokesGetter) {
    GraalJSException exception = JSError.getException(error);
    if (exception != null
        && JSDynamicObject.getOrNull(error, JSError.FORMATTED_STACK_NAME) == null) {
      return formatHeader(error, invokesGetter)
          + StackTraceFormatter.formatFrames(exception.getJSStackTrace());
    }
    String stack = ObjectMirror.getStringProperty(error, JSError.STACK_NAME);
    return stack.isEmpty() ? formatHeader(error) : stack;
  }

  /**
   * Formats {@code error}. Also removes from {@code keys} the properties that the stack already
   * contains, and adds the non-enumerable properties "cause" and "errors".
   */
  static String formatError(
      JSObject error, ObjectTypeName typeName, List<Object> keys, InspectOptions options) {
    boolean invokesGetter = options.hasFlag(InspectOptions.Flag.CUSTOM_INSPECT);
    String stack = getStack(error, invokesGetter);
    if (!options.hasFlag(InspectOptions.Flag.SHOW_HIDDEN)) {
      keys.removeIf(
          key ->
              List.of("name", "message", "stack").contains(key.toString())
                  && stack.contains(ObjectMirror.getStringProperty(error, key)));
    }
    for (TruffleString key : List.of(Strings.CAUSE, JSError.ERRORS_NAME)) {
      boolean isRelevant =
          key.equals(Strings.CAUSE)
              || ObjectMirror.getDataProperty(error, key) instanceof JSArrayObject;
      if (isRelevant && ObjectMirror.getOwnProperty(error, key) != null && !keys.contains(key)) {
        keys.add(key);
      }
    }
    String renamedStack = insertClassName(stack, getErrorName(error, invokesGetter), typeName);
    String message = ObjectMirror.getStringProperty(error, Strings.MESSAGE);
    int framesOffset =
        renamedStack.indexOf(
            FRAME_PREFIX,
            renamedStack.contains(message) ? renamedStack.indexOf(message) + message.length() : 0);
    return framesOffset < 0
        ? "[" + renamedStack + "]"
        : renamedStack.substring(0, framesOffset)
            + collapseCauseFrames(error, renamedStack.substring(framesOffset));
  }

  private static String insertClassName(String stack, String name, ObjectTypeName typeName) {
    boolean startsWithName =
        stack.equals(name) || stack.startsWith(name + ":") || stack.startsWith(name + "\n");
    if (!startsWithName || (typeName.constructorName() != null && !name.endsWith("Error"))) {
      return stack;
    }
    String prefix = typeName.formatPrefix(name).stripTrailing();
    return (prefix.contains(name) ? prefix : prefix + " [" + name + "]")
        + stack.substring(name.length());
  }

  private static String collapseCauseFrames(JSObject error, String frames) {
    if (!(ObjectMirror.getDataProperty(error, Strings.CAUSE) instanceof JSErrorObject cause)) {
      return frames;
    }
    List<String> lines = new ArrayList<>(frames.lines().toList());
    List<String> causeLines =
        getStack(cause).lines().dropWhile(line -> !line.startsWith("    at")).toList();
    for (int startIndex = 1; startIndex < lines.size(); startIndex++) {
      int matchIndex = causeLines.indexOf(lines.get(startIndex));
      int sharedFrameCount = 0;
      while (matchIndex >= 0
          && startIndex + sharedFrameCount < lines.size()
          && matchIndex + sharedFrameCount < causeLines.size()
          && lines
              .get(startIndex + sharedFrameCount)
              .equals(causeLines.get(matchIndex + sharedFrameCount))) {
        sharedFrameCount++;
      }
      if (sharedFrameCount >= MIN_COLLAPSED_FRAMES) {
        lines.subList(startIndex + 1, startIndex + sharedFrameCount - 1).clear();
        lines.add(
            startIndex + 1,
            "    ... " + (sharedFrameCount - 2) + " lines matching cause stack trace ...");
        break;
      }
    }
    return String.join("\n", lines);
  }
}
