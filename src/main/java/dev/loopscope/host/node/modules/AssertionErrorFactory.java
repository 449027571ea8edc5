package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;

/** Creates the {@code AssertionError} class and its instances. */
final class AssertionErrorFactory {
  private static final String ERROR_PREFIX = "AssertionError [ERR_ASSERTION]";

  private final Realm realm;
  private final JsValue prototype;
  private final JsValue constructor;

  AssertionErrorFactory(Realm realm) {
    this.realm = realm;
    prototype =
        realm
            .getValues()
            .createObject(realm.getIntrinsic("Error.prototype"))
            .defineProperty(
                "toString",
                realm
                    .getValues()
                    .createUntracedFunction(
                        call -> ERROR_PREFIX + ": " + call.getThis().get("message").asString()));
    constructor =
        realm
            .getValues()
            .createConstructor(
                "AssertionError",
                prototype,
                call -> {
                  JsValue options = call.getArgument(0);
                  return createComparisonError(
                          options.get("operator").asString(),
                          options.get("actual"),
                          options.get("expected"),
                          options.get("message"))
                      .withPrototype(call.getThis().getPrototype());
                });
  }

  JsValue getConstructor() {
    return constructor;
  }

  /**
   * Returns the exception for a failed comparison. If {@code message} is an error, the exception
   * wraps that error instead.
   */
  RuntimeException createComparisonFailure(
      String operator, JsValue actual, JsValue expected, JsValue message) {
    return (message.isError()
            ? message
            : createComparisonError(operator, actual, expected, message))
        .toException();
  }

  /**
   * Returns the exception for any other failed assertion. {@code generatedMessage} is used if
   * {@code message} is null or undefined.
   */
  RuntimeException createFailure(
      String operator, JsValue actual, JsValue expected, JsValue message, String generatedMessage) {
    return (message.isError()
            ? message
            : createError(
                operator,
                actual,
                expected,
                message.isNullish() ? generatedMessage : message.asString(),
                message.isNullish()))
        .toException();
  }

  private JsValue createComparisonError(
      String operator, JsValue actual, JsValue expected, JsValue message) {
    String messageText =
        AssertionMessageFormatter.formatComparison(
            operator, actual, expected, message.isNullish() ? "" : message.asString());
    return createError(operator, actual, expected, messageText, message.isNullish());
  }

  private JsValue createError(
      String operator,
      JsValue actual,
      JsValue expected,
      String messageText,
      boolean isGeneratedMessage) {
    JsValue error =
        realm
            .getErrorHandler()
            .createError("Error", messageText)
            .withPrototype(prototype)
            .defineProperty("name", ERROR_PREFIX);
    return error
        .defineProperty("stack", error.get("stack"))
        .defineProperty("name", "AssertionError")
        .set("generatedMessage", isGeneratedMessage)
        .set("code", "ERR_ASSERTION")
        .set("actual", actual)
        .set("expected", expected)
        .set("operator", operator)
        .set("diff", "simple");
  }
}
