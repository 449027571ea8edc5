package dev.loopscope.host.binding;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.trace.HostType;
import java.util.List;

/** Argument conversions shared by many host APIs. */
public final class ArgumentConverters {
  private ArgumentConverters() {}

  /** Converts {@code argument} to a string, or returns {@code defaultValue} if it is undefined. */
  public static String toOptionalString(JsValue argument, String defaultValue) {
    return argument.isUndefined() ? defaultValue : argument.asString();
  }

  /** Returns the elements of {@code iterable} as a list. */
  public static List<JsValue> iterableToList(JsValue iterable) {
    return iterable.getRealm().getIntrinsic("Array.from").call(null, iterable).asList();
  }

  /**
   * Throws Node's {@code ERR_MISSING_ARGS} unless {@code call} has an argument for each of the one
   * or two {@code parameterNames}. In the browser, {@link HostInterface} has already checked the
   * count.
   */
  public static void requireArguments(HostCall call, String... parameterNames) {
    if (call.getArgumentCount() < parameterNames.length) {
      String message =
          "The \"%s\" argument%s must be specified"
              .formatted(
                  String.join("\" and \"", parameterNames), parameterNames.length == 1 ? "" : "s");
      throw new NodeErrorFactory(call.getThis().getRealm())
          .createException("TypeError", "ERR_MISSING_ARGS", message);
    }
  }

  /**
   * Returns the first argument of {@code call}, or throws the host's error if it is not a function.
   */
  public static JsValue requireCallback(HostCall call) {
    JsValue callback = call.getArgument(0);
    if (callback.getRealm().getHostType() == HostType.NODE) {
      return new NodeErrorFactory(callback.getRealm()).validateFunction(callback, "callback");
    }
    if (!callback.isFunction()) {
      throw call.createTypeError("parameter 1 is not of type 'Function'.");
    }
    return callback;
  }
}
