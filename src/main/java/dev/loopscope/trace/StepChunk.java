package dev.loopscope.trace;

import java.util.List;

/**
 * Up to {@link #MAX_STEPS} consecutive steps, encoded. A trace is transferred from the worker
 * process and retained in this form.
 */
public final class StepChunk {
  /** The maximum number of steps in a chunk, which bounds the steps that a seek must replay. */
  public static final int MAX_STEPS = 256;

  private final byte[] bytes;

  public StepChunk(byte[] bytes) {
    this.bytes = bytes;
  }

  public static StepChunk of(List<TraceStep> steps) {
    return new StepChunk(TraceCodec.encodeSteps(steps));
  }

  public List<TraceStep> decodeSteps() {
    return TraceCodec.decodeSteps(bytes);
  }

  public byte[] getBytes() {
    return bytes;
  }
}
