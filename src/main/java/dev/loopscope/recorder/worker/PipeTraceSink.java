package dev.loopscope.recorder.worker;

import static java.util.Objects.requireNonNull;

import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the trace from the worker to its parent process through standard output. */
final class PipeTraceSink implements TraceSink {
  private final DataOutputStream outputStream =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  private @Nullable RunResult runResult;

  @Override
  public void onStarted(HostType host) {
    sendMessage(WorkerMessage.of(WorkerMessage.Kind.RUN_STARTED, host));
  }

  @Override
  public void addChunk(StepChunk chunk) {
    sendMessage(new WorkerMessage(WorkerMessage.Kind.CHUNK, chunk.getBytes()));
  }

  /**
   * Stores {@code runResult}, which is sent only after the worker has verified that it can accept
   * another run.
   */
  @Override
  public void onFinished(RunResult runResult) {
    this.runResult = runResult;
  }

  void sendResult() {
    sendMessage(WorkerMessage.of(WorkerMessage.Kind.RUN_ENDED, requireNonNull(runResult)));
  }

  synchronized void sendMessage(WorkerMessage message) {
    try {
      message.write(outputStream);
    } catch (IOException pipeClosed) {
      Runtime.getRuntime().halt(0);
    }
  }
}
