package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;

/** Supplies the built-in modules and globals of a {@link NodeEnvironment}. */
public interface BuiltInProvider {
  /** Creates the exports of the module {@code name}, or ends the run if it is not simulated. */
  JsValue createModule(NodeEnvironment env, String name);

  /** Defines Node's globals on the global object of {@code env}. */
  void installGlobals(NodeEnvironment env);
}
