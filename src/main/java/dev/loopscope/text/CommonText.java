package dev.loopscope.text;

/** The keys of {@code common.properties}: the APIs that both hosts have. */
public enum CommonText implements TextKey {
  BLOB_READ,
  BLOB_READY;

  private final String id = "common." + name();

  @Override
  public String getId() {
    return id;
  }
}
