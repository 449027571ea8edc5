package dev.loopscope.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The resources of a block with {@code using} declarations or of a {@code DisposableStack}. It runs
 * DisposeResources in steps, between which the caller awaits.
 *
 * @see <a
 *     href="https://tc39.es/proposal-explicit-resource-management/#sec-disposeresources">DisposeResources</a>
 */
public final class DisposeCapability {
  /** {@code disposer} is null for {@code await using} of null or undefined. */
  private record Resource(@Nullable Supplier<JsValue> disposer, boolean isAsync) {}

  private final Realm realm;
  private final Deque<Resource> resources = new ArrayDeque<>();
  private @Nullable JsValue error;
  private @Nullable JsValue awaitedValue;
  private boolean needsAwait;
  private boolean hasAwaited;

  public DisposeCapability(Realm realm) {
    this.realm = realm;
  }

  /** Creates the object through which the code of a lowered block uses a new capability. */
  static JsValue createScope(Realm realm) {
    var capability = new DisposeCapability(realm);
    ValueFactory values = realm.getValues();
    return values
        .createObject()
        .set(
            "use",
            values.createUntracedFunction(
                call -> capability.addResource(call.getArgument(0), false)))
        .set(
            "useAsync",
            values.createUntracedFunction(
                call -> capability.addResource(call.getArgument(0), true)))
        .set(
            "fail",
            values.createUntracedFunction(
                HostFunctionBody.ofVoid(call -> capability.addError(call.getArgument(0)))))
        .set("hasResources", values.createUntracedFunction(call -> !capability.resources.isEmpty()))
        .set(
            "advance",
            values.createUntracedFunction(
                HostFunctionBody.ofVoid(call -> capability.disposeUntilAwait())))
        .set("needsAwait", values.createUntracedFunction(call -> capability.awaitedValue != null))
        .set("getResult", values.createUntracedFunction(call -> capability.getAwaitedValue()))
        .set(
            "rethrow",
            values.createUntracedFunction(
                HostFunctionBody.ofVoid(call -> capability.throwIfFailed())));
  }

  /** Adds {@code value}, which must be nullish or have a dispose method, and returns it. */
  public JsValue addResource(JsValue value, boolean isAsync) {
    if (value.isNullish()) {
      if (isAsync) {
        resources.push(new Resource(null, true));
      }
      return value;
    }
    if (!value.isObject()) {
      throw realm
          .getErrorHandler()
          .createException("TypeError", "An object is expected with `using` declarations");
    }
    JsValue asyncMethod = isAsync ? value.get(realm.getIntrinsic("Symbol.asyncDispose")) : null;
    boolean hasAsyncMethod = asyncMethod != null && !asyncMethod.isNullish();
    JsValue method =
        hasAsyncMethod
            ? requireNonNull(asyncMethod)
            : value.get(realm.getIntrinsic("Symbol.dispose"));
    if (!method.isFunction()) {
      throw realm
          .getErrorHandler()
          .createException(
              "TypeError",
              "Symbol(Symbol."
                  + (hasAsyncMethod ? "asyncDispose" : "dispose")
                  + ") is not a function");
    }
    addDisposer(
        isAsync && !hasAsyncMethod
            ? () -> callIgnoringResult(method, value)
            : () -> method.call(value),
        isAsync);
    return value;
  }

  /**
   * Calls a synchronous dispose method for an asynchronous disposal, which turns a throw into a
   * rejection.
   */
  private JsValue callIgnoringResult(JsValue method, JsValue receiver) {
    JsValue[] result = {realm.toJsValue(null)};
    realm
        .getErrorHandler()
        .runCatching(
            () -> method.call(receiver),
            reason -> {
              PromiseCapability capability = realm.getValues().createPromiseCapability();
              capability.reject(reason);
              result[0] = capability.promise();
            });
    return result[0];
  }

  public void addDisposer(Supplier<JsValue> disposer, boolean isAsync) {
    resources.push(new Resource(disposer, isAsync));
  }

  /**
   * Disposes resources, last first, and returns true if {@link #getAwaitedValue} must be awaited
   * next.
   */
  public boolean disposeUntilAwait() {
    awaitedValue = null;
    while (awaitedValue == null && !resources.isEmpty()) {
      Resource resource = resources.getFirst();
      if (!resource.isAsync && needsAwait && !hasAwaited) {
        break;
      }
      resources.pop();
      Supplier<JsValue> disposer = resource.disposer;
      if (disposer == null) {
        needsAwait = true;
        continue;
      }
      realm
          .getErrorHandler()
          .runCatching(
              () -> {
                JsValue result = disposer.get();
                awaitedValue = resource.isAsync ? result : null;
                hasAwaited |= resource.isAsync;
              },
              this::addError);
    }
    if (needsAwait && !hasAwaited) {
      needsAwait = false;
      awaitedValue = realm.toJsValue(null);
    }
    return awaitedValue != null;
  }

  public JsValue getAwaitedValue() {
    return requireNonNull(awaitedValue);
  }

  /** Records {@code newError}, which suppresses any earlier one. */
  public void addError(JsValue newError) {
    error = error == null ? newError : SuppressedErrorClass.createError(realm, newError, error);
  }

  public void throwIfFailed() {
    if (error != null) {
      throw error.toException();
    }
  }
}
