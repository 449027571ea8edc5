package dev.loopscope.host.node.stream;

/** An option of {@code events.on} that only built-in modules can set, as the options' peer. */
public enum EventIteratorOption {
  /** The iterator yields the first argument of each event instead of an array. */
  FIRST_ARGUMENT_ONLY
}
