package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.common.PerformanceApi;
import dev.loopscope.host.common.PerformanceObserver;
import dev.loopscope.host.node.core.Immediate;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.host.node.core.TimerCallback;

/** The {@code perf_hooks} module. */
public final class PerfHooksModule {

  private PerfHooksModule() {}

  public static JsValue createExports(NodeEnvironment env) {
    Realm realm = env.getRealm();
    return realm
        .getValues()
        .createObject()
        .set("performance", PerformanceApi.of(realm).getPerformanceObject())
        .set(
            "PerformanceObserver",
            PerformanceObserver.createClass(
                realm,
                (callback, action) -> new Immediate(env, TimerCallback.of(callback, action))));
  }
}
