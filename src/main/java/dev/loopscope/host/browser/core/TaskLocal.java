package dev.loopscope.host.browser.core;

/** A value scoped to one task and the microtasks that follow it. */
public final class TaskLocal<T> {
  private final BrowserEventLoop loop;
  private final T defaultValue;
  private T value;
  private int iteration;

  public TaskLocal(BrowserEventLoop loop, T defaultValue) {
    this.loop = loop;
    this.defaultValue = defaultValue;
    value = defaultValue;
  }

  public T get() {
    return iteration == loop.getIteration() ? value : defaultValue;
  }

  public void set(T newValue) {
    value = newValue;
    iteration = loop.getIteration();
  }
}
