package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.loop.Agent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code AsyncLocalStorage} stores captured when a socket, a server or a port was created. Its
 * callbacks run with these stores, not with those of the sender.
 */
public record AsyncContextSnapshot(Agent agent, Map<Object, Object> stores) {
  public static AsyncContextSnapshot captureCurrent(NodeEnvironment env) {
    return new AsyncContextSnapshot(env.getAgent(), env.getAgent().getAsyncContext().getStores());
  }

  /**
   * Returns a job action that sets {@code stores} as the context and runs {@code action}. The loop
   * restores the previous context after the job.
   */
  public Runnable bindAction(Runnable action) {
    return () -> {
      agent.getAsyncContext().setStores(stores);
      action.run();
    };
  }

  /** Calls {@code function} with {@code stores} as the context, and then restores the context. */
  public JsValue callFunction(JsValue function, @Nullable JsValue thisValue, Object[] arguments) {
    Map<Object, Object> previousStores = agent.getAsyncContext().getStores();
    agent.getAsyncContext().setStores(stores);
    try {
      return function.call(thisValue, arguments);
    } finally {
      agent.getAsyncContext().setStores(previousStores);
    }
  }
}
