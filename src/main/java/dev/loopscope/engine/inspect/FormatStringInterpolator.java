package dev.loopscope.engine.inspect;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.GlobalBuiltins;
import com.oracle.truffle.js.builtins.JSBuiltinsContainer;
import com.oracle.truffle.js.builtins.json.JSONBuiltins;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.loopscope.engine.inspect.InspectOptions.Flag;
import java.util.Iterator;
import java.util.List;

/**
 * Implements {@code util.format}: a leading string may contain format specifiers, and unconsumed
 * values are appended.
 */
record FormatStringInterpolator(InspectOptions options) {
  String formatValues(List<?> values) {
    StringBuilder output = new StringBuilder();
    Iterator<?> remainingValues = values.iterator();
    if (values.size() > 1 && values.getFirst() instanceof TruffleString) {
      interpolateTemplate(remainingValues.next().toString(), remainingValues, output);
    } else if (remainingValues.hasNext()) {
      output.append(formatArgument(remainingValues.next()));
    }
    remainingValues.forEachRemaining(value -> output.append(' ').append(formatArgument(value)));
    return output.toString();
  }

  private String formatArgument(Object value) {
    return value instanceof TruffleString text
        ? text.toJavaStringUncached()
        : ValueInspector.inspectValue(value, options);
  }

  private void interpolateTemplate(String template, Iterator<?> values, StringBuilder output) {
    int index = 0;
    while (index < template.length()) {
      char character = template.charAt(index++);
      if (character != '%' || index == template.length()) {
        output.append(character);
        continue;
      }
      char specifier = template.charAt(index++);
      if (specifier == '%') {
        output.append('%');
      } else if (values.hasNext() && "sdifjoOc".indexOf(specifier) >= 0) {
        output.append(formatSpecifier(specifier, values.next()));
      } else {
        output.append('%').append(specifier);
      }
    }
  }

  private String formatSpecifier(char specifier, Object value) {
    return switch (specifier) {
      case 's' -> formatAsString(value);
      case 'd', 'i', 'f' ->
          PrimitiveFormatter.formatPrimitive(
              convertToNumber(specifier, value), options.withFlag(Flag.COLORS, false), 0);
      case 'j' -> formatAsJson(value);
      case 'o' ->
          ValueInspector.inspectValue(
              value,
              options
                  .withFlag(Flag.SHOW_HIDDEN, true)
                  .withFlag(Flag.SHOW_PROXY, true)
                  .withDepth(4));
      case 'O' -> ValueInspector.inspectValue(value, options);
      default -> ""; // %c styles the text in a browser.
    };
  }

  private String formatAsString(Object value) {
    boolean usesToString =
        value instanceof TruffleString
            || (ObjectMirror.unwrapProxies(value) instanceof JSObject object
                && (object instanceof JSFunctionObject || hasCustomStringConversion(object)));
    return usesToString
        ? JSRuntime.toString(value).toString()
        : ValueInspector.inspectValue(value, options.withFlag(Flag.COLORS, false).withDepth(0));
  }

  /**
   * Returns whether {@code object} is converted to a string by anything other than a method of an
   * ECMAScript built-in class.
   */
  private static boolean hasCustomStringConversion(JSObject object) {
    for (JSObject holder : ObjectMirror.getPrototypeChain(object)) {
      for (Object key : List.of(Symbol.SYMBOL_TO_PRIMITIVE, Strings.TO_STRING)) {
        if (ObjectMirror.getOwnProperty(holder, key) != null
            && ObjectMirror.getDataProperty(holder, key) instanceof JSFunctionObject method) {
          return !method.getFunctionData().isBuiltin()
              || holder == object
              || ObjectMirror.getHostDescription(object) != null;
        }
      }
    }
    return false;
  }

  private static Object convertToNumber(char specifier, Object value) {
    if (value instanceof Symbol) {
      return Double.NaN;
    }
    if (value instanceof BigInt && specifier != 'f') {
      return value;
    }
    return specifier == 'd'
        ? JSRuntime.toNumber(value)
        : callBuiltin(
            GlobalBuiltins.GLOBAL_FUNCTIONS, specifier == 'i' ? "parseInt" : "parseFloat", value);
  }

  private static String formatAsJson(Object value) {
    try {
      return JSRuntime.toString(callBuiltin(JSONBuiltins.BUILTINS, "stringify", value)).toString();
    } catch (JSException exception) {
      if (String.valueOf(exception.getMessage()).contains("Converting circular structure")) {
        return "[Circular]";
      }
      throw exception;
    }
  }

  /**
   * Calls a new instance of the built-in function {@code name}, which a snippet cannot have
   * patched.
   */
  private static Object callBuiltin(JSBuiltinsContainer container, String name, Object argument) {
    return JSFunction.call(
        JSRealm.get(null).lookupFunction(container, Strings.fromJavaString(name)),
        Undefined.instance,
        new Object[] {argument});
  }
}
