package dev.loopscope.host.node.modules;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * The listeners that one Node API function adds to emitters or event targets and removes together.
 */
final class ListenerGroup {
  private final NodeEnvironment env;
  private final Deque<Runnable> removalActions = new ArrayDeque<>();

  ListenerGroup(NodeEnvironment env) {
    this.env = env;
  }

  /**
   * Implements {@code events.once}. It is an async function in Node, so the returned promise is
   * resolved with an inner promise.
   */
  static JsValue createOncePromise(NodeEnvironment env, HostCall call) {
    PromiseCapability outerPromise = env.getRealm().getValues().createPromiseCapability();
    env.getRealm()
        .getErrorHandler()
        .runCatching(() -> outerPromise.resolve(waitForEvent(env, call)), outerPromise::reject);
    return outerPromise.promise();
  }

  private static JsValue waitForEvent(NodeEnvironment env, HostCall call) {
    PromiseCapability innerPromise = env.getRealm().getValues().createPromiseCapability();
    var listenerGroup = new ListenerGroup(env);
    listenerGroup.subscribeToEvent(
        "events.once",
        call,
        arguments -> {
          listenerGroup.removeAllListeners();
          innerPromise.resolve(arguments);
        },
        error -> {
          listenerGroup.removeAllListeners();
          innerPromise.reject(error);
        });
    return innerPromise.promise();
  }

  /**
   * Subscribes to the event, the {@code error} event and the abort signal specified by the
   * arguments {@code (emitter, event, options)} of {@code call}.
   */
  void subscribeToEvent(
      String apiName, HostCall call, Consumer<List<JsValue>> onEvent, Consumer<JsValue> onError) {
    JsValue target = call.getArgument(0);
    JsValue signal = env.getErrorFactory().validateSignalOption(call.getArgument(2));
    if (signal.get("aborted").isTruthy()) {
      throw env.getErrorFactory().createAbortError(signal).toException();
    }
    addListener(
        target,
        call.getArgument(1),
        apiName,
        listenerCall -> onEvent.accept(listenerCall.getArguments()));
    if (target.hasProperty("on")
        && !call.getArgument(1).equals(env.getRealm().toJsValue("error"))) {
      addListener(
          target, "error", apiName, listenerCall -> onError.accept(listenerCall.getArgument(0)));
    }
    addAbortListener(signal, apiName, onError);
  }

  /**
   * Calls {@code onError} with an {@code AbortError} when {@code signal} aborts. Does nothing if
   * {@code signal} is undefined.
   */
  void addAbortListener(JsValue signal, String apiName, Consumer<JsValue> onError) {
    if (!signal.isUndefined()) {
      addListener(
          signal,
          "abort",
          apiName,
          listenerCall -> onError.accept(env.getErrorFactory().createAbortError(signal)));
    }
  }

  void addListener(JsValue target, Object eventType, String apiName, Consumer<HostCall> listener) {
    addListener(
        target,
        eventType,
        env.getRealm().getValues().createFunction(apiName, HostFunctionBody.ofVoid(listener)));
  }

  void addListener(JsValue target, Object eventType, JsValue listener) {
    boolean isEmitter = target.get("on").isFunction();
    if (!isEmitter && !target.get("addEventListener").isFunction()) {
      throw env.getErrorFactory()
          .createInvalidTypeError("emitter", "an instance of EventEmitter", target);
    }
    target.callMethod(isEmitter ? "on" : "addEventListener", eventType, listener);
    removalActions.push(
        () ->
            target.callMethod(
                isEmitter ? "removeListener" : "removeEventListener", eventType, listener));
  }

  void removeAllListeners() {
    while (!removalActions.isEmpty()) {
      removalActions.pop().run();
    }
  }
}
