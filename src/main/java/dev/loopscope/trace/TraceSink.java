package dev.loopscope.trace;

/**
 * Receives a trace during recording: one {@link #onStarted} call, any number of {@link #addChunk}
 * calls, and one {@link #onFinished} call.
 */
public interface TraceSink {
  void onStarted(HostType hostType);

  void addChunk(StepChunk chunk);

  void onFinished(RunResult result);

  /** Reports that the main process read the project file {@code path} for the run. */
  default void onFileRead(String path) {}
}
