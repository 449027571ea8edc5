package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;

/** {@code util.promisify.custom}: the symbol under which a function stores its promisified form. */
public final class PromisifyCustom {
  private PromisifyCustom() {}

  public static JsValue getSymbol(Realm realm) {
    return realm.getIntrinsic("Symbol.for").call(null, "nodejs.util.promisify.custom");
  }

  /** Sets {@code replacement} as the result of {@code util.promisify(function)}. */
  public static void setReplacement(JsValue function, JsValue replacement) {
    function.defineProperty(getSymbol(function.getRealm()), replacement);
  }
}
