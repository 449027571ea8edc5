package dev.loopscope.trace;

/** The stack, queue or holding area that contains a card. */
public enum CardLocation {
  STACK("stack"),
  /** Held by the host: an active timer, a listener, a request, or a socket in the kernel. */
  APIS("apis"),
  /** Held by a pending promise, and in no queue. */
  WAITING("waiting"),
  MICROTASK("microtask"),
  TASK("task"),
  ANIMATION_FRAME("animationFrame"),
  IDLE("idle"),
  NEXT_TICK("nextTick"),
  TIMERS("timers"),
  PENDING("pending"),
  POLL("poll"),
  CHECK("check"),
  CLOSE("close"),
  /** Running in Node's thread pool. {@link CardSlot#order} is the 0-based thread index. */
  POOL("pool"),
  /** Waiting for a free thread in the thread pool. */
  POOL_QUEUE("poolQueue");

  private final String id;

  CardLocation(String id) {
    this.id = id;
  }

  /** Returns the identifier used in JSON, style sheets and bundle keys. */
  public String getId() {
    return id;
  }

  /** Returns whether the event loop drains this queue after every callback. */
  public boolean isDrainedAfterCallback() {
    return this == MICROTASK || this == NEXT_TICK;
  }
}
