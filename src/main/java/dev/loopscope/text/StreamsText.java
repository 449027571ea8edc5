package dev.loopscope.text;

/** The keys of {@code streams.properties}: web streams and the chunks of a body. */
public enum StreamsText implements TextKey {
  ORIGIN,
  CARD_PULL,
  CARD_WRITE,
  CARD_TRANSFORM,
  CARD_PIPE,
  CARD_AWAIT,
  CARD_CHUNK,
  QUEUED,
  CALL_PULL,
  CALL_PULL_FOR_READ,
  CALL_WRITE,
  CALL_TRANSFORM,
  CALL_END,
  CALL_STOP,
  BACKPRESSURE_ON,
  BACKPRESSURE_OFF,
  PIPE_STARTED,
  CHUNK_AWAITED,
  CHUNK_ARRIVED;

  private final String id = "streams." + name();

  @Override
  public String getId() {
    return id;
  }
}
