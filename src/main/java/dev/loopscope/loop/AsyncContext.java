package dev.loopscope.loop;

import dev.loopscope.trace.CardSlot;
import java.util.Map;

/**
 * The stores of {@code AsyncLocalStorage}, or the scheduling state of a browser task, that are
 * active on one agent. A job or a clock event captures them when it is created, and restores them
 * while it runs.
 */
public final class AsyncContext {
  private Map<Object, Object> stores = Map.of();

  private boolean limitedToMicrotasks;

  AsyncContext() {}

  /** Stops tasks and event listeners from restoring the stores that they captured. */
  public void limitToMicrotasks() {
    limitedToMicrotasks = true;
  }

  /** Activates the stores that {@code job} captured, if they propagate to it. */
  void enterJob(Job job) {
    CardSlot slot = job.getSlot();
    if (!limitedToMicrotasks || slot == null || slot.location().isDrainedAfterCallback()) {
      stores = job.asyncContext;
    }
  }

  /** Returns the active stores by storage instance. The map must not be modified. */
  public Map<Object, Object> getStores() {
    return stores;
  }

  public void setStores(Map<Object, Object> stores) {
    this.stores = stores;
  }
}
