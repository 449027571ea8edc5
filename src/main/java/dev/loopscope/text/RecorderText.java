package dev.loopscope.text;

/** The keys of {@code recorder.properties}: the recorder and its worker process. */
public enum RecorderText implements TextKey {
  STOPPED,
  SUPERSEDED,
  TIME_LIMIT,
  REGEX,
  BIG_INT,
  MEMORY_LIMIT,
  WORKER_EXITED,
  CANNOT_START,
  FAILED,
  REAL_TIME_LIMIT;

  private final String id = "recorder." + name();

  @Override
  public String getId() {
    return id;
  }
}
