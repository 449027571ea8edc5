package dev.loopscope.engine.v8;

import static java.util.Objects.requireNonNullElse;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.ErrorFormatter;
import dev.loopscope.engine.inspect.ObjectMirror;

/** Formats values as V8 does in error messages, without running snippet code. */
final class ErrorValueFormatter {
  private ErrorValueFormatter() {}

  /**
   * Formats {@code value} as {@code #<User>}, {@code [object Array]}, a function's source or a
   * primitive's text.
   */
  static String formatValue(Object value) {
    return switch (ObjectMirror.unwrapProxies(value)) {
      case JSFunctionObject function -> JSRuntime.safeToString(function).toString();
      case JSErrorObject error -> ErrorFormatter.formatHeader(error);
      case JSArrayObject unused -> "[object Array]";
      case JSObject object -> "#<" + getClassName(object) + ">";
      default -> JSRuntime.safeToString(value).toString();
    };
  }

  static String getClassName(JSObject object) {
    return requireNonNullElse(ObjectMirror.getConstructorName(object), "Object");
  }

  /**
   * Formats the type of {@code value} and, for a primitive, the value itself, as in {@code number
   * 5}.
   */
  static String formatWithType(Object value) {
    if (value instanceof TruffleString text) {
      return "string \"" + text + '"';
    }
    boolean includesValue =
        value instanceof Number || value instanceof Boolean || value == Null.instance;
    return getTypeName(value) + (includesValue ? " " + formatValue(value) : "");
  }

  static String getTypeName(Object value) {
    return JSRuntime.typeof(value).toString();
  }

  /**
   * Creates a value of the type that GraalJS's {@code description} implies, for use when the
   * original value is unavailable.
   */
  static Object createPlaceholder(String description, JSRealm realm) {
    if (description.matches("-?\\d+(\\.\\d+)?|NaN")) {
      return Double.valueOf(description);
    }
    if (description.matches("(?s)(\\(\\d+\\))?\\[(?!object (?!Array)).*")) {
      return JSArray.createEmptyZeroLength(realm.getContext(), realm);
    }
    return switch (description) {
      case "undefined" -> Undefined.instance;
      case "null" -> Null.instance;
      case "true", "false" -> Boolean.valueOf(description);
      default ->
          description.matches("(?s)\\w*\\{.*|\\[object .*")
              ? JSOrdinary.create(realm.getContext(), realm)
              : Strings.fromJavaString(description);
    };
  }
}
