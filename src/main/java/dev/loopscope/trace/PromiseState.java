package dev.loopscope.trace;

/** The state of a promise. */
public enum PromiseState {
  PENDING,
  /** Pending, but resolved with another promise whose state it will adopt. */
  FOLLOWING,
  FULFILLED,
  REJECTED
}
