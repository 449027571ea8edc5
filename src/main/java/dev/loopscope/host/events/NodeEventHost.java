package dev.loopscope.host.events;

import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;

/**
 * Node's event dispatch, which Node implements in JavaScript with {@code process.nextTick} and
 * timers: lib/internal/event_target.js.
 */
final class NodeEventHost implements EventHost {
  private final Realm realm;

  NodeEventHost(Realm realm) {
    this.realm = realm;
  }

  @Override
  public void onListenerFinished() {
    // All listeners of an event run inside one callback, so no queue is drained between them.
  }

  @Override
  public void onListenerError(JsValue error) {
    JsValue rethrow =
        realm
            .getValues()
            .createFunction(
                "emitUncaughtException",
                call -> {
                  throw error.toException();
                });
    realm.getIntrinsic("process").callMethod("nextTick", rethrow);
  }

  @Override
  public void onListenerResult(JsValue result) {
    if (result.isPromise()) {
      result.onSettled(null, unused -> {}, this::onListenerError);
    }
  }

  @Override
  public void scheduleAbortTimeout(long delayMillis, Runnable abortAction) {
    JsValue callback =
        realm
            .getValues()
            .createFunction(
                "AbortSignal.timeout", HostFunctionBody.ofVoid(call -> abortAction.run()));
    realm.getIntrinsic("setTimeout").call(null, callback, delayMillis).callMethod("unref");
  }
}
