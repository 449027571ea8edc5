package dev.loopscope.trace;

/** The construct that added a reaction to a promise. */
public enum ReactionType {
  AWAIT,
  THEN,
  /**
   * {@code then} with a second callback. On a promise that is already fulfilled, that callback can
   * never run, and the type is {@link #THEN}.
   */
  THEN_CATCH,
  CATCH,
  FINALLY,
  /** One input of {@code Promise.all}, {@code allSettled}, {@code any} or {@code race}. */
  COMBINATOR,
  /** A promise was resolved with this one, and adopts its state. */
  ADOPTION,
  /** A built-in, a host API or a package waits on the promise. */
  INTERNAL
}
