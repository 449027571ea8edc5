package dev.loopscope.engine;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A promise and the resolving functions through which the host settles it. */
public record PromiseCapability(JsValue promise, JsValue resolveFunction, JsValue rejectFunction) {
  /**
   * Runs {@code operation} with a new capability and returns its promise. An exception rejects the
   * promise instead of propagating.
   */
  public static JsValue runRejectingOnThrow(Realm realm, Consumer<PromiseCapability> operation) {
    PromiseCapability capability = realm.getValues().createPromiseCapability();
    realm.getErrorHandler().runCatching(() -> operation.accept(capability), capability::reject);
    return capability.promise();
  }

  public void resolve(@Nullable Object value) {
    resolveFunction.call(null, value);
  }

  public void reject(JsValue reason) {
    rejectFunction.call(null, reason);
  }
}
