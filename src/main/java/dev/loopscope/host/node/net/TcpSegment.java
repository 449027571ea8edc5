package dev.loopscope.host.node.net;

import java.nio.ByteBuffer;

/**
 * A unit of transmission on a TCP connection.
 *
 * @param readByteCount for a {@code WINDOW_UPDATE}, the number of bytes that its sender has read
 */
public record TcpSegment(Kind kind, ByteBuffer bytes, int readByteCount) {
  public static final TcpSegment FIN = new TcpSegment(Kind.FIN, ByteBuffer.allocate(0), 0);
  static final TcpSegment RESET = new TcpSegment(Kind.RESET, ByteBuffer.allocate(0), 0);

  /**
   * Payload data, freed buffer space, the end of the sender's data (FIN), or an abort of the
   * connection (RST).
   */
  public enum Kind {
    DATA,
    WINDOW_UPDATE,
    FIN,
    RESET
  }

  public static TcpSegment of(byte[] data) {
    return new TcpSegment(Kind.DATA, ByteBuffer.wrap(data), 0);
  }

  public static TcpSegment ofWindowUpdate(int readByteCount) {
    return new TcpSegment(Kind.WINDOW_UPDATE, ByteBuffer.allocate(0), readByteCount);
  }
}
