package dev.loopscope.host.node.core;

import dev.loopscope.text.LocalizableText;

/**
 * A libuv handle or request, such as a timer or a socket. It keeps the process alive while it is
 * both open and referenced, which is its initial state.
 */
public final class LoopHandle {
  private final LoopHandleRegistry registry;
  private final LocalizableText keepAliveReason;
  private boolean open = true;
  private boolean referenced = true;

  LoopHandle(LoopHandleRegistry registry, LocalizableText keepAliveReason) {
    this.registry = registry;
    this.keepAliveReason = keepAliveReason;
    registry.adjustCount(keepAliveReason, 1);
  }

  public boolean hasRef() {
    return referenced;
  }

  public boolean isOpen() {
    return open;
  }

  /** Implements {@code ref()} if {@code isReferenced} is true, and {@code unref()} otherwise. */
  public void setRef(boolean isReferenced) {
    updateState(open, isReferenced);
  }

  public void close() {
    updateState(false, referenced);
  }

  public void reopenHandle() {
    updateState(true, referenced);
  }

  private void updateState(boolean newOpen, boolean newReferenced) {
    boolean wasKeepingAlive = open && referenced;
    open = newOpen;
    referenced = newReferenced;
    if (wasKeepingAlive != (open && referenced)) {
      registry.adjustCount(keepAliveReason, wasKeepingAlive ? -1 : 1);
    }
  }
}
