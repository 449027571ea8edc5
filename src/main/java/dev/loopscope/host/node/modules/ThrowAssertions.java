package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.engine.inspect.BuiltInObjectType;
import dev.loopscope.engine.values.DeepEquality;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.text.LocalizableText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Implements {@code assert.throws}, {@code doesNotThrow}, {@code rejects} and {@code
 * doesNotReject}.
 */
record ThrowAssertions(NodeEnvironment env, AssertionErrorFactory assertionErrors) {
  /** The arguments of an assertion call. If the second argument is a string, it is the message. */
  private record Assertion(String operator, JsValue expected, JsValue message) {
    static Assertion of(String operator, HostCall call) {
      return call.getArgument(1).isString()
          ? new Assertion(operator, call.getArgument(2), call.getArgument(1))
          : new Assertion(operator, call.getArgument(1), call.getArgument(2));
    }

    String getErrorKind() {
      return operator.endsWith("ejects") || operator.endsWith("eject") ? "rejection" : "exception";
    }

    String getMessageSuffix() {
      return message.isTruthy() ? ": " + message.asString() : ".";
    }
  }

  void defineMethods(JsValue module) {
    for (String operator : List.of("throws", "doesNotThrow")) {
      module.defineVoidMethod(
          "assert." + operator,
          call -> {
            JsValue function = env.getErrorFactory().validateFunction(call.getArgument(0), "fn");
            List<JsValue> thrownErrors = new ArrayList<>();
            env.getRealm()
                .getErrorHandler()
                .runCatching(() -> function.call(null), thrownErrors::add);
            verifyAssertion(Assertion.of(operator, call), thrownErrors.stream().findFirst());
          });
    }
    for (String operator : List.of("rejects", "doesNotReject")) {
      module.defineMethod(
          "assert." + operator,
          call -> verifyAssertionAsync(Assertion.of(operator, call), call.getArgument(0)));
    }
  }

  /**
   * Verifies {@code assertion} when the promise settles. Node awaits twice: the promise, and then
   * the internal async function that awaited it.
   */
  private JsValue verifyAssertionAsync(Assertion assertion, JsValue promiseOrFunction) {
    Realm realm = env.getRealm();
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    Consumer<Optional<JsValue>> onSettled =
        rejectionReason ->
            env.getAgent()
                .getMicrotaskQueue()
                .add(
                    env.getAgent()
                        .createUntracedJob(
                            () ->
                                realm
                                    .getErrorHandler()
                                    .runCatching(
                                        () -> {
                                          verifyAssertion(assertion, rejectionReason);
                                          capability.resolve(null);
                                        },
                                        capability::reject)));
    realm
        .getErrorHandler()
        .runCatching(
            () -> {
              JsValue promise =
                  promiseOrFunction.isFunction() ? promiseOrFunction.call(null) : promiseOrFunction;
              if (!promise.get("then").isFunction()) {
                throw env.getErrorFactory()
                    .createInvalidTypeError(
                        "promiseFn", "of type function or an instance of Promise", promise);
              }
              realm
                  .getIntrinsic("Promise.resolve")
                  .call(realm.getIntrinsic("Promise"), promise)
                  .onSettled(
                      LocalizableText.ofLiteral("assert." + assertion.operator()),
                      value -> onSettled.accept(Optional.empty()),
                      reason -> onSettled.accept(Optional.of(reason)));
            },
            capability::reject);
    return capability.promise();
  }

  private void verifyAssertion(Assertion assertion, Optional<JsValue> thrownError) {
    JsValue expected = assertion.expected();
    if (assertion.operator().startsWith("doesNot")) {
      thrownError.ifPresent(
          error -> {
            throw findMismatch(error, expected).isPresent()
                ? error.toException()
                : createFailure(
                    assertion,
                    error,
                    "Got unwanted "
                        + assertion.getErrorKind()
                        + assertion.getMessageSuffix()
                        + "\nActual message: \""
                        + error.get("message").asString()
                        + '"');
          });
      return;
    }
    String nameSuffix =
        expected.get("name").isTruthy() ? " (" + expected.get("name").asString() + ")" : "";
    JsValue error =
        thrownError.orElseThrow(
            () ->
                createFailure(
                    assertion,
                    env.getRealm().toJsValue(null),
                    "Missing expected "
                        + assertion.getErrorKind()
                        + nameSuffix
                        + assertion.getMessageSuffix()));
    findMismatch(error, expected)
        .ifPresent(
            mismatchMessage -> {
              throw assertionErrors.createFailure(
                  assertion.operator(), error, expected, assertion.message(), mismatchMessage);
            });
  }

  private RuntimeException createFailure(Assertion assertion, JsValue actual, String message) {
    return assertionErrors.createFailure(
        assertion.operator(), actual, assertion.expected(), env.getRealm().toJsValue(message), "");
  }

  /**
   * Returns a message describing how {@code error} differs from {@code expected}, or empty if it
   * matches.
   */
  private Optional<String> findMismatch(JsValue error, JsValue expected) {
    if (expected.isNullish()) {
      return Optional.empty();
    }
    if (BuiltInObjectType.REG_EXP.isInstance(expected.getRaw())) {
      JsValue errorText = env.getRealm().toJsValue(error.asString());
      return expected.callMethod("test", errorText).isTruthy()
          ? Optional.empty()
          : Optional.of(AssertionMessageFormatter.formatMatchFailure(true, expected, errorText));
    }
    return expected.isFunction()
        ? findFunctionMismatch(error, expected)
        : findPropertyMismatch(error, expected);
  }

  private Optional<String> findFunctionMismatch(JsValue error, JsValue expected) {
    JsValue prototype = expected.get("prototype");
    if (inheritsFrom(error, prototype)) {
      return Optional.empty();
    }
    String name = expected.get("name").asString();
    JsValue errorPrototype = env.getRealm().getIntrinsic("Error.prototype");
    if (prototype.equals(errorPrototype) || inheritsFrom(prototype, errorPrototype)) {
      String receivedText =
          error.isError()
              ? error.get("constructor").get("name").asString()
                  + (error.get("message").isTruthy()
                      ? "\"\n\nError message:\n\n" + error.get("message").asString()
                      : "\"")
              : AssertionMessageFormatter.inspectValue(error) + '"';
      return Optional.of(
          "The error is expected to be an instance of \""
              + name
              + "\". Received \""
              + receivedText);
    }
    JsValue validationResult = expected.call(env.getRealm().getValues().createObject(), error);
    return validationResult.equals(env.getRealm().toJsValue(true))
        ? Optional.empty()
        : Optional.of(
            "The "
                + (name.isEmpty() ? "" : '"' + name + "\" ")
                + "validation function is expected to return \"true\". Received "
                + AssertionMessageFormatter.inspectValue(validationResult)
                + (error.isError() ? "\n\nCaught error:\n\n" + error.asString() : ""));
  }

  private boolean inheritsFrom(JsValue value, JsValue prototype) {
    return prototype.isObject()
        && env.getRealm()
            .getIntrinsic("Object.prototype.isPrototypeOf")
            .call(prototype, value)
            .isTruthy();
  }

  private Optional<String> findPropertyMismatch(JsValue error, JsValue expected) {
    JsValue prototype = env.getRealm().getValues().createObject();
    env.getRealm().getValues().createConstructor("Comparison", prototype, call -> null);
    JsValue actualProperties = env.getRealm().getValues().createObject(prototype);
    JsValue expectedProperties = env.getRealm().getValues().createObject(prototype);
    for (String key :
        Stream.concat(
                expected.getKeys().stream(),
                expected.isError() ? Stream.of("name", "message") : Stream.empty())
            .toList()) {
      JsValue actualValue = error.get(key);
      JsValue expectedValue = expected.get(key);
      if (error.hasProperty(key)) {
        actualProperties.set(key, actualValue);
      }
      boolean matchesRegExp =
          actualValue.isString()
              && BuiltInObjectType.REG_EXP.isInstance(expectedValue.getRaw())
              && expectedValue.callMethod("test", actualValue).isTruthy();
      expectedProperties.set(key, matchesRegExp ? actualValue : expectedValue);
    }
    return DeepEquality.isDeepEqual(actualProperties.getRaw(), expectedProperties.getRaw(), true)
        ? Optional.empty()
        : Optional.of(
            AssertionMessageFormatter.formatComparison(
                "deepStrictEqual", actualProperties, expectedProperties, ""));
  }
}
