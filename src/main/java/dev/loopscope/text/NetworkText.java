package dev.loopscope.text;

/** The keys of {@code network.properties}: fetch, XMLHttpRequest and WebSocket. */
public enum NetworkText implements TextKey {
  ORIGIN,
  ORIGIN_DEFAULT,
  SENT,
  SENT_DEFAULT,
  RESPONDED,
  FAILED,
  ABORTED,
  SYNC,
  CARD_BODY,
  BODY,
  BODY_LOCAL,
  BODY_READY,
  SOCKET_ORIGIN,
  SOCKET_CONNECTING,
  SOCKET_ARRIVED,
  SOCKET_ECHO,
  SOCKET_SENT,
  SOCKET_DROPPED,
  SOCKET_CLOSING,
  RACE_OVERLAP,
  RACE_DEADLINE,
  RACE_TIMEOUT,
  SLOWER,
  FASTER;

  private final String id = "network." + name();

  @Override
  public String getId() {
    return id;
  }
}
