package dev.loopscope.text;

/** The keys of {@code storage.properties}: Web Storage and IndexedDB. */
public enum StorageText implements TextKey {
  SET,
  RACE_KEY_ORDER,
  ORIGIN,
  TRANSACTION,
  REQUEST,
  REQUEST_BLOCKED,
  REQUEST_COMPLETED,
  COMMIT,
  ABORT,
  OPEN_BLOCKED;

  private final String id = "storage." + name();

  @Override
  public String getId() {
    return id;
  }
}
