package dev.loopscope.engine.values;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import java.util.function.Function;

/** The peer of a host object that can appear in a transfer list, such as a {@code MessagePort}. */
public interface Transferable {
  /**
   * Detaches the object from its realm and returns a factory that recreates it in the receiving
   * realm.
   */
  Function<Realm, JsValue> detachForTransfer();

  /** The peer of an {@code ArrayBuffer} that cannot be transferred. */
  record Refusal() {}
}
