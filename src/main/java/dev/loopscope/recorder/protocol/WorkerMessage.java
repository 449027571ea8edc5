package dev.loopscope.recorder.protocol;

import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.TraceCodec;
import dev.loopscope.trace.TraceStep;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * A message on the pipes between the parent and the worker, framed as a kind, a payload length and
 * the payload.
 */
public final class WorkerMessage {
  /** The exit status of a worker whose heap is exhausted, which then sends no {@code RUN_ENDED}. */
  public static final int OUT_OF_MEMORY_EXIT_STATUS = 3;

  /**
   * The message type. The first four are sent to the worker, and the others are sent to the parent.
   */
  public enum Kind {
    /** The payload is a {@link RecordingRequest}. */
    RECORD,
    /**
     * The payload is the {@link dev.loopscope.text.LocalizableText} with the cancellation reason.
     */
    CANCEL,
    /** Requests the cause of a run's timeout. */
    DIAGNOSE_TIMEOUT,
    /** The response to {@link #READ_ENTRY}. The payload is a {@code ProjectEntry}. */
    ENTRY,
    /** Requests a file of the project. The payload is its path. */
    READ_ENTRY,
    /** The payload is the {@link HostType}. */
    RUN_STARTED,
    /** The payload is the bytes of a {@link dev.loopscope.trace.StepChunk}. */
    CHUNK,
    /**
     * The response to {@link #DIAGNOSE_TIMEOUT}. The payload is a {@link
     * dev.loopscope.text.RecorderText}.
     */
    TIMEOUT_CAUSE,
    /** The payload is the {@link RunResult}. */
    RUN_ENDED,
    /**
     * Replaces {@link #RUN_ENDED} after an internal error. The payload is an {@link ErrorReport}.
     */
    RUN_FAILED
  }

  private final Kind kind;
  private final byte[] payload;

  public WorkerMessage(Kind kind, byte[] payload) {
    this.kind = kind;
    this.payload = payload;
  }

  public static WorkerMessage of(Kind kind, Object value) {
    return new WorkerMessage(kind, TraceCodec.encodeValue(value));
  }

  /**
   * Encodes and decodes a value of each payload type. The first use is slow, so both processes call
   * this at startup.
   */
  public static void warmUpCodec() {
    for (Object value :
        List.of(
            RecordingRequest.of("", "", HostType.BROWSER), RunResult.FINISHED, new TraceStep[0])) {
      TraceCodec.decodeValue(TraceCodec.encodeValue(value), value.getClass());
    }
  }

  /**
   * Blocks until the next message is read from {@code inputStream}. Throws {@link IOException} if
   * the pipe is closed.
   */
  public static WorkerMessage read(DataInputStream inputStream) throws IOException {
    int kindOrdinal = inputStream.readUnsignedByte();
    if (kindOrdinal >= Kind.values().length) {
      throw new IOException("invalid message kind ordinal: " + kindOrdinal);
    }
    var payload = new byte[inputStream.readInt()];
    inputStream.readFully(payload);
    return new WorkerMessage(Kind.values()[kindOrdinal], payload);
  }

  public void write(DataOutputStream outputStream) throws IOException {
    outputStream.writeByte(kind.ordinal());
    outputStream.writeInt(payload.length);
    outputStream.write(payload);
    outputStream.flush();
  }

  public Kind getKind() {
    return kind;
  }

  public byte[] getPayload() {
    return payload;
  }

  public <T> T decodePayload(Class<T> type) {
    return TraceCodec.decodeValue(payload, type);
  }
}
