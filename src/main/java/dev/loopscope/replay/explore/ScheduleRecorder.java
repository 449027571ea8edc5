package dev.loopscope.replay.explore;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingRequest;
import java.util.concurrent.CompletableFuture;

/** Records a snippet for a search, which continues on the thread that completes the future. */
public interface ScheduleRecorder {
  CompletableFuture<Replay> recordSnippet(RecordingRequest request);
}
