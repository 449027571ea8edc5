package dev.loopscope.engine.values;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import java.util.function.Function;

/** The peer of a host object that a structured clone can copy, such as a {@code Blob}. */
public interface SerializableHostObject {
  /**
   * Captures the current state and returns a factory that creates a copy in any realm, any number
   * of times.
   */
  Function<Realm, JsValue> serializeObject();
}
