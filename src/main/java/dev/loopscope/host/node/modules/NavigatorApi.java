package dev.loopscope.host.node.modules;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.node.core.NodeEnvironment;
import java.util.List;

/** https://nodejs.org/docs/latest-v22.x/api/globals.html#navigator, for the simulated machine. */
public final class NavigatorApi {
  private NavigatorApi() {}

  public static JsValue createNavigator(NodeEnvironment env) {
    return HostInterface.define(env.getRealm(), "Navigator")
        .addMembers(
            prototype ->
                prototype
                    .defineGetter("hardwareConcurrency", call -> OsModule.CPU_COUNT)
                    .defineGetter("language", call -> "en-US")
                    .defineGetter("languages", call -> List.of("en-US"))
                    .defineGetter("platform", call -> "linux")
                    .defineGetter("userAgent", call -> "Node.js/22"))
        .buildInstance();
  }
}
