package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.node.core.Immediate;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.NodeTimer;
import dev.loopscope.host.node.core.ScheduledCallback;
import dev.loopscope.host.node.core.TimerCallback;
import java.util.function.Function;

/** The {@code timers/promises} module. */
public final class TimersPromisesModule {
  /**
   * The number of microtasks added by the {@code finally} that Node chains to the promise when a
   * signal is passed.
   */
  private static final int MICROTASKS_WITH_SIGNAL = 5;

  private final NodeEnvironment env;
  private final Realm realm;

  private TimersPromisesModule(NodeEnvironment env) {
    this.env = env;
    realm = env.getRealm();
  }

  public static JsValue createExports(NodeEnvironment env) {
    var timersPromises = new TimersPromisesModule(env);
    JsValue undefined = env.getRealm().toJsValue(null);
    JsValue scheduler =
        env.getRealm()
            .getValues()
            .createObject()
            .defineMethod(
                "scheduler.wait",
                call ->
                    timersPromises.createTimeoutPromise(
                        call.getArgument(0), undefined, call.getArgument(1)))
            .defineMethod(
                "scheduler.yield",
                call -> timersPromises.createImmediatePromise(undefined, undefined));
    return env.getRealm()
        .getValues()
        .createObject()
        .defineMethod(
            "setTimeout",
            call ->
                timersPromises.createTimeoutPromise(
                    call.getArgument(0), call.getArgument(1), call.getArgument(2)))
        .defineMethod(
            "setImmediate",
            call -> timersPromises.createImmediatePromise(call.getArgument(0), call.getArgument(1)))
        .defineMethod(
            "setInterval", call -> new IntervalAsyncIterator(env, call).createIteratorObject())
        .set("scheduler", scheduler);
  }

  /**
   * Returns {@code options.signal} or undefined. Throws if {@code delay} or {@code options} is
   * invalid, or if the signal is aborted.
   */
  static JsValue validateArguments(NodeEnvironment env, JsValue delay, JsValue options) {
    if (!delay.isUndefined()) {
      env.getErrorFactory().validateNumber(delay, "delay");
    }
    JsValue signal = env.getErrorFactory().validateSignalOption(options);
    if (!options.get("ref").isUndefined()) {
      env.getErrorFactory().validateType(options.get("ref"), "options.ref", "boolean");
    }
    if (signal.get("aborted").isTruthy()) {
      throw env.getErrorFactory().createAbortError(signal).toException();
    }
    return signal;
  }

  static void applyRefOption(ScheduledCallback scheduledCallback, JsValue options) {
    scheduledCallback
        .getHandle()
        .setRef(options.get("ref").isUndefined() || options.get("ref").isTruthy());
  }

  private JsValue createTimeoutPromise(JsValue delay, JsValue value, JsValue options) {
    return createTimerPromise(
        delay, value, options, callback -> new NodeTimer(env, callback, delay, false));
  }

  private JsValue createImmediatePromise(JsValue value, JsValue options) {
    return createTimerPromise(
        realm.toJsValue(null), value, options, callback -> new Immediate(env, callback));
  }

  private JsValue createTimerPromise(
      JsValue delay,
      JsValue value,
      JsValue options,
      Function<TimerCallback, ScheduledCallback> scheduler) {
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    realm
        .getErrorHandler()
        .runCatching(
            () -> {
              JsValue signal = validateArguments(env, delay, options);
              var listenerGroup = new ListenerGroup(env);
              Runnable resolveAction =
                  () -> settlePromise(signal, listenerGroup, () -> capability.resolve(value));
              ScheduledCallback scheduledCallback =
                  scheduler.apply(
                      TimerCallback.ofInternal(env.getAgent(), "resolve", resolveAction));
              applyRefOption(scheduledCallback, options);
              listenerGroup.addAbortListener(
                  signal,
                  "cancel timer",
                  error -> {
                    scheduledCallback.clear();
                    settlePromise(signal, listenerGroup, () -> capability.reject(error));
                  });
            },
            capability::reject);
    return capability.promise();
  }

  private void settlePromise(JsValue signal, ListenerGroup listenerGroup, Runnable settleAction) {
    listenerGroup.removeAllListeners();
    if (signal.isUndefined()) {
      settleAction.run();
    } else {
      env.runAfterMicrotasks(MICROTASKS_WITH_SIGNAL, settleAction);
    }
  }
}
