package dev.loopscope.host.binding;

import dev.loopscope.engine.JsValue;

/** Holds the values of event handler attributes, such as {@code onclick}. */
public interface EventHandlerStore {
  JsValue getHandler(JsValue target, String type);

  void setHandler(JsValue target, String type, JsValue callback);
}
