package dev.loopscope.trace;

/** The construct that created a promise. */
public enum PromiseKind {
  /** The result of an async function of the snippet. */
  ASYNC_CALL,
  /** {@code new Promise} or {@code Promise.withResolvers}. */
  CONSTRUCTOR,
  THEN,
  CATCH,
  FINALLY,
  /** {@code Promise.all}, {@code allSettled}, {@code any} or {@code race}. */
  COMBINATOR,
  /** {@code Promise.resolve} or {@code Promise.reject}. */
  RESOLVED,
  /** Any other built-in, a host API or a package. */
  HOST
}
