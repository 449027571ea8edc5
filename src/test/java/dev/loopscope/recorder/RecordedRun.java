package dev.loopscope.recorder;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.util.List;

/** A completed run recorded by a worker process, with accessors for test assertions. */
record RecordedRun(Replay replay) {
  static RecordedRun recordWith(Recorder recorder, String source) {
    return recordWith(recorder, RecordingRequest.of("snippet.js", source, null));
  }

  static RecordedRun recordWith(Recorder recorder, RecordingRequest request) {
    var builder = new ReplayBuilder(request);
    recorder.recordSnippet(request, builder).join();
    return new RecordedRun(builder.build());
  }

  List<String> getConsoleLines() {
    return replay.getConsoleLines().stream().map(ConsoleLine::text).toList();
  }

  RunResult.Outcome getOutcome() {
    return replay.getRunResult().outcome();
  }

  String getResultMessage() {
    LocalizableText message = replay.getRunResult().message();
    return message == null
        ? ""
        : TextLocalizer.ENGLISH.localizeStyled(message, replay).toPlainText();
  }
}
