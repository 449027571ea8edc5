package dev.loopscope.host.binding;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.InspectOptions;
import dev.loopscope.engine.inspect.ValueInspector;

/** Creates errors with Node error codes, and validates arguments. */
public final class NodeErrorFactory {
  private static final int MAX_STRING_LENGTH = 28;

  private final Realm realm;

  public NodeErrorFactory(Realm realm) {
    this.realm = realm;
  }

  /**
   * Creates an error such as {@code TypeError [ERR_INVALID_ARG_TYPE]}. Its {@code name} property
   * omits {@code code}.
   */
  public JsValue createCodedError(String errorType, String code, String message) {
    JsValue error =
        realm
            .getErrorHandler()
            .createError(errorType, message)
            .defineProperty("name", errorType + " [" + code + "]");
    error.defineProperty("stack", error.get("stack")).deleteProperty("name");
    HostFunctionBody toStringBody =
        call -> "%s [%s]: %s".formatted(errorType, code, call.getThis().get("message").asString());
    return error
        .defineProperty("toString", realm.getValues().createFunction("toString", toStringBody))
        .set("code", code);
  }

  /** Creates the Java exception that throws a coded error in guest code. */
  public RuntimeException createException(String errorType, String code, String message) {
    return createCodedError(errorType, code, message).toException();
  }

  /** Creates the error with which an API rejects when {@code signal} aborts. */
  public JsValue createAbortError(JsValue signal) {
    JsValue error =
        realm
            .getErrorHandler()
            .createError("Error", "The operation was aborted")
            .set("code", "ABORT_ERR")
            .set("name", "AbortError");
    return error.defineProperty("cause", signal.get("reason"));
  }

  /**
   * Creates an {@code ERR_INVALID_ARG_TYPE}. {@code expected} is a phrase such as {@code of type
   * string} or {@code an instance of Buffer}.
   */
  public RuntimeException createInvalidTypeError(String name, String expected, JsValue actual) {
    return createException(
        "TypeError",
        "ERR_INVALID_ARG_TYPE",
        "The \"%s\" %s must be %s. Received %s"
            .formatted(name, getArgumentKind(name), expected, describeReceivedValue(actual)));
  }

  /**
   * Creates an {@code ERR_INVALID_ARG_VALUE}. {@code reason} is a phrase such as {@code is invalid}
   * or {@code must be one of: ...}.
   */
  public RuntimeException createInvalidValueError(String name, String reason, JsValue actual) {
    return createException(
        "TypeError",
        "ERR_INVALID_ARG_VALUE",
        "The %s '%s' %s. Received %s"
            .formatted(getArgumentKind(name), name, reason, inspectValue(actual)));
  }

  /**
   * Creates an {@code ERR_OUT_OF_RANGE}. {@code range} is a phrase such as {@code an integer} or
   * {@code >= 0}.
   */
  public RuntimeException createOutOfRangeError(String name, String range, JsValue actual) {
    return createException(
        "RangeError",
        "ERR_OUT_OF_RANGE",
        "The value of \"%s\" is out of range. It must be %s. Received %s"
            .formatted(name, range, formatReceivedNumber(actual)));
  }

  /** Node groups the digits of an integer whose magnitude exceeds 2^32. */
  private static String formatReceivedNumber(JsValue actual) {
    String text = inspectValue(actual);
    return text.matches("-?\\d+n?") && Math.abs(Double.parseDouble(text.replace("n", ""))) > 0x1p32
        ? text.replaceAll("\\B(?=(\\d{3})+n?$)(?!n)", "_")
        : text;
  }

  public JsValue validateFunction(JsValue value, String name) {
    return validateType(value, name, "function");
  }

  public String validateString(JsValue value, String name) {
    return validateType(value, name, "string").asString();
  }

  public double validateNumber(JsValue value, String name) {
    return validateType(value, name, "number").asNumber();
  }

  public long validateInteger(JsValue value, String name, long min, long max) {
    double number = validateNumber(value, name);
    if (number != Math.rint(number) || Double.isInfinite(number)) {
      throw createOutOfRangeError(name, "an integer", value);
    }
    if (number < min || number > max) {
      throw createOutOfRangeError(name, ">= " + min + " && <= " + max, value);
    }
    return (long) number;
  }

  /** Validates that {@code value} is an options object or undefined. */
  public JsValue validateOptions(JsValue value, String name) {
    if (!value.isUndefined() && (!value.isObject() || value.isArray() || value.isFunction())) {
      throw createInvalidTypeError(name, "of type object", value);
    }
    return value;
  }

  /** Validates and returns {@code options.signal}, which may be undefined. */
  public JsValue validateSignalOption(JsValue options) {
    JsValue signal = validateOptions(options, "options").get("signal");
    if (!signal.isUndefined() && !signal.hasProperty("aborted")) {
      throw createInvalidTypeError("options.signal", "an instance of AbortSignal", signal);
    }
    return signal;
  }

  /** Validates that {@code typeof value} equals {@code expectedType}. */
  public JsValue validateType(JsValue value, String name, String expectedType) {
    if (!value.getTypeName().equals(expectedType)) {
      throw createInvalidTypeError(name, "of type " + expectedType, value);
    }
    return value;
  }

  /** Formats {@code value} for the "Received" clause of a Node error message. */
  public static String describeReceivedValue(JsValue value) {
    if (value.isNullish()) {
      return value.asString();
    }
    if (value.isFunction()) {
      return "function " + value.get("name").asString();
    }
    if (value.isObject()) {
      JsValue constructor = value.get("constructor");
      return constructor.hasProperty("name")
          ? "an instance of " + constructor.get("name").asString()
          : inspectValue(value);
    }
    boolean isTooLong = value.isString() && value.asString().length() > MAX_STRING_LENGTH;
    JsValue truncatedValue =
        isTooLong
            ? value
                .getRealm()
                .toJsValue(value.asString().substring(0, MAX_STRING_LENGTH - 3) + "...")
            : value;
    return "type " + value.getTypeName() + " (" + inspectValue(truncatedValue) + ")";
  }

  private static String inspectValue(JsValue value) {
    return ValueInspector.inspectValue(value.getRaw(), InspectOptions.DEFAULT);
  }

  private static String getArgumentKind(String name) {
    return name.contains(".") ? "property" : "argument";
  }
}
