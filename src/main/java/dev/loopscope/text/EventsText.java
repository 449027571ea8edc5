package dev.loopscope.text;

/** The keys of {@code events.properties}: event dispatch and abort signals. */
public enum EventsText implements TextKey {
  CARD,
  ADDED,
  ADDED_ONCE,
  REPLACED,
  IGNORED_NULL_LISTENER,
  IGNORED_ABORTED,
  IGNORED_DUPLICATE,
  REMOVED,
  REMOVED_NONE,
  NO_LISTENERS,
  CALL_SYNC_CAPTURING,
  CALL_SYNC_AT_TARGET,
  CALL_SYNC_BUBBLING,
  CALL_NATIVE_CAPTURING,
  CALL_NATIVE_AT_TARGET,
  CALL_NATIVE_BUBBLING,
  STOP_PROPAGATION,
  STOP_IMMEDIATE_PROPAGATION,
  PREVENT_DEFAULT,
  PREVENT_PASSIVE,
  PREVENT_NOT_CANCELABLE,
  ABORT,
  ALREADY_ABORTED;

  private final String id = "events." + name();

  @Override
  public String getId() {
    return id;
  }
}
