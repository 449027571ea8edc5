package dev.loopscope.host.browser.messaging;

import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.loop.Agent;
import java.util.function.Consumer;

/** Creates the global scope of a dedicated worker and runs its event loop. */
@FunctionalInterface
public interface WorkerRunner {
  /**
   * Runs the event loop of {@code agent} on the calling thread, after {@code initializer} has
   * queued the worker's script.
   */
  void runWorker(
      Agent agent, GlobalScope parentScope, String scriptUrl, Consumer<GlobalScope> initializer);
}
