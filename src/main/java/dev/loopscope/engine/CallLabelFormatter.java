package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import dev.loopscope.engine.inspect.ValueInspector;
import dev.loopscope.text.TextTruncator;
import java.util.StringJoiner;

/** Formats a call with short previews of its arguments, such as {@code fetchUser(2)}. */
final class CallLabelFormatter {
  private static final int MAX_ARGUMENT_LENGTH = 16;

  /** An argument after the first is omitted if the list would be longer. */
  private static final int MAX_ARGUMENT_LIST_LENGTH = 20;

  /** A longer string is not read, because that would flatten it. */
  private static final int MAX_READ_STRING_LENGTH = 1_000;

  private CallLabelFormatter() {}

  /** Returns the label of the call in {@code frame}, which must run snippet code. */
  static String formatCall(CallFrame frame) {
    String name = requireNonNull(frame.callee).name();
    String arguments = formatArguments(frame);
    if (!isAnonymous(frame)) {
      return name + "(" + arguments + ")";
    }
    return arguments.isEmpty() ? name : "async (" + arguments + ") => …";
  }

  static boolean isAnonymous(CallFrame frame) {
    return FunctionDescriptorCache.isAnonymousName(
        frame.getFunctionData().getName().toJavaStringUncached());
  }

  /** Formats the arguments, without those that a built-in passes beyond the declared parameters. */
  private static String formatArguments(CallFrame frame) {
    Object[] arguments = requireNonNull(frame.locals).getArguments();
    boolean isCalledBySnippet = frame.parent != null && frame.parent.locals != null;
    int argumentCount =
        Math.min(
            JSArguments.getUserArgumentCount(arguments),
            isCalledBySnippet ? Integer.MAX_VALUE : frame.getFunctionData().getLength());
    var previews = new StringJoiner(", ");
    for (int i = 0; i < argumentCount; i++) {
      String preview = formatArgument(JSArguments.getUserArgument(arguments, i));
      if (i > 0 && previews.length() + preview.length() > MAX_ARGUMENT_LIST_LENGTH) {
        return previews.add("…").toString();
      }
      previews.add(preview);
    }
    return previews.toString();
  }

  private static String formatArgument(Object value) {
    if (value instanceof JSFunctionObject function) {
      String name = function.getFunctionData().getName().toJavaStringUncached();
      return FunctionDescriptorCache.isAnonymousName(name)
          ? "ƒ"
          : TextTruncator.truncateToFit(name, MAX_ARGUMENT_LENGTH);
    }
    String preview = ValueInspector.formatPreview(value);
    if (preview.length() <= MAX_ARGUMENT_LENGTH) {
      return preview;
    }
    if (value instanceof TruffleString text && Strings.length(text) <= MAX_READ_STRING_LENGTH) {
      return abbreviateString(text.toJavaStringUncached());
    }
    if (!JSRuntime.isObject(value)) {
      return TextTruncator.truncateToFit(preview, MAX_ARGUMENT_LENGTH);
    }
    // An object's first property is usually the one that identifies it.
    int commaIndex = preview.indexOf(", ");
    boolean hasShortFirstProperty =
        preview.startsWith("{")
            && commaIndex > 0
            && commaIndex < MAX_ARGUMENT_LENGTH
            && preview.lastIndexOf('{', commaIndex) == 0
            && preview.lastIndexOf('[', commaIndex) < 0;
    return hasShortFirstProperty
        ? preview.substring(0, commaIndex) + ", … }"
        : value instanceof JSArrayObject ? "[…]" : "{…}";
  }

  /**
   * Keeps the end of a path or URL, where those differ, and the start of any other {@code text}.
   */
  private static String abbreviateString(String text) {
    int keptLength = MAX_ARGUMENT_LENGTH - "'…'".length();
    String excerpt =
        text.contains("/") && text.codePointCount(0, text.length()) > keptLength
            ? "…" + text.substring(text.offsetByCodePoints(text.length(), -keptLength))
            : TextTruncator.truncateToFit(text, keptLength + 1);
    return ValueInspector.formatPreview(Strings.fromJavaString(excerpt));
  }
}
