package dev.loopscope.host.common;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.loop.Job;
import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;

/** Implements {@code queueMicrotask}. */
final class MicrotaskApi {
  private MicrotaskApi() {}

  static void installApi(Realm realm) {
    realm
        .getGlobalObject()
        .defineVoidMethod(
            "queueMicrotask",
            call -> {
              JsValue callback = ArgumentConverters.requireCallback(call);
              Job job =
                  callback.createJob(
                      Card.Kind.MICROTASK,
                      LocalizableText.ofLiteral("queueMicrotask"),
                      () -> callback.call(null));
              realm.getAgent().getMicrotaskQueue().add(job);
              realm.getAgent().getStepRecorder().recordStep(CoreText.QUEUE_MICROTASK.toText(), job);
            });
  }
}
