package dev.loopscope.text;

/** The keys of {@code messaging.properties}: message ports and web workers. */
public enum MessagingText implements TextKey {
  QUEUED,
  MESSAGE_BUFFERED,
  SENT_PORT,
  SENT_WORKER,
  SENT_PAGE,
  CLOSED,
  CLOSING,
  WRONG_ORIGIN,
  BROADCAST,
  WORKER_STARTED,
  WORKER_LOADING,
  WORKER_LOADED,
  WORKER_THREW,
  WORKER_FAILED,
  CARD_WORKER_START,
  WORKER_FETCHED,
  WORKER_TERMINATED,
  WORKER_CLOSING;

  private final String id = "messaging." + name();

  @Override
  public String getId() {
    return id;
  }
}
