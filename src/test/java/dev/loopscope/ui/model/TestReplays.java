package dev.loopscope.ui.model;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceStep;
import java.util.List;
import java.util.stream.IntStream;

/** Builds replays for the playback models, without running a snippet. */
final class TestReplays {
  private TestReplays() {}

  /** Creates a finished replay with one step on each of {@code lines}. */
  static Replay createWithStepsOnLines(int... lines) {
    var builder = new ReplayBuilder(RecordingRequest.of("snippet.js", "", HostType.BROWSER));
    builder.onStarted(HostType.BROWSER);
    builder.addChunk(
        StepChunk.of(
            IntStream.of(lines)
                .mapToObj(
                    line ->
                        new TraceStep(
                            0,
                            0,
                            LocalizableText.EMPTY,
                            0,
                            new SourceSpan(line, 0, 0),
                            SourceSpan.NONE,
                            null,
                            List.of()))
                .toList()));
    builder.onFinished(RunResult.FINISHED);
    return builder.build();
  }
}
