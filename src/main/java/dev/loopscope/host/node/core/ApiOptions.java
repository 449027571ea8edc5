package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.events.AbortSignalState;
import java.util.function.Consumer;

/** Operations on the {@code options} argument of a Node API. */
public final class ApiOptions {
  private ApiOptions() {}

  /**
   * Returns a shallow copy of {@code options}, or an empty object if {@code options} is not an
   * object.
   */
  public static JsValue copyOptions(JsValue options) {
    JsValue copy = options.getRealm().getValues().createObject();
    if (options.isObject()) {
      options.getKeys().forEach(key -> copy.set(key, options.get(key)));
    }
    return copy;
  }

  /**
   * Calls {@code onAbortError} when {@code options.signal} aborts, or on the next tick if it is
   * already aborted.
   */
  public static void addAbortListener(
      NodeEnvironment env, JsValue options, Consumer<JsValue> onAbortError) {
    JsValue signalValue = options.get("signal");
    AbortSignalState signal = signalValue.getPeer(AbortSignalState.class);
    Runnable abortAction =
        () -> onAbortError.accept(env.getErrorFactory().createAbortError(signalValue));
    if (signal != null && signal.isAborted()) {
      env.queueInternalTick("signal: abort", abortAction);
    } else if (signal != null) {
      signal.addAbortAlgorithm(reason -> abortAction.run());
    }
  }
}
