package dev.loopscope.host.node.net;

import dev.loopscope.host.common.ChannelEndpoint;
import dev.loopscope.loop.Agent;
import dev.loopscope.text.IoText;
import java.nio.ByteBuffer;

/**
 * The kernel's buffers for one direction of a connection, which hold the bytes that were sent but
 * not yet read. MODEL: their capacity is one of two values that are common on Linux.
 */
final class TcpSendBuffer {
  private static final int DEFAULT_CAPACITY_BYTES = 3_900_000;
  private static final int FLIPPED_CAPACITY_BYTES = 2_500_000;

  private final Agent agent;
  private final ChannelEndpoint<TcpSegment> channel;
  private int unreadByteCount;

  /** The capacity, or 0 until enough bytes are unread for it to matter. */
  private int capacityBytes;

  TcpSendBuffer(Agent agent, ChannelEndpoint<TcpSegment> channel) {
    this.agent = agent;
    this.channel = channel;
  }

  /** Returns how many of {@code byteCount} more bytes fit in the buffers. */
  int countAcceptedBytes(int byteCount) {
    if (capacityBytes == 0 && byteCount > FLIPPED_CAPACITY_BYTES - unreadByteCount) {
      capacityBytes =
          agent.getStepRecorder().recordRace(IoText.RACE_SOCKET_BUFFER.toText())
              ? FLIPPED_CAPACITY_BYTES
              : DEFAULT_CAPACITY_BYTES;
    }
    return capacityBytes == 0 ? byteCount : Math.min(byteCount, capacityBytes - unreadByteCount);
  }

  /** Sends the next {@code byteCount} bytes of {@code source}. */
  void sendBytes(ByteBuffer source, int byteCount) {
    var bytes = new byte[byteCount];
    source.get(bytes);
    unreadByteCount += byteCount;
    channel.postMessage(agent, TcpSegment.of(bytes));
  }

  void releaseBytes(int readByteCount) {
    unreadByteCount -= readByteCount;
  }

  /** Returns whether a third of the capacity is free, at which Linux reports a socket writable. */
  boolean isWritable() {
    return unreadByteCount <= capacityBytes / 3 * 2;
  }
}
