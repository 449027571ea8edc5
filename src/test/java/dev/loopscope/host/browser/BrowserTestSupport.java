package dev.loopscope.host.browser;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import java.util.List;
import java.util.stream.IntStream;

/** Test helpers that record browser runs and query their replays. */
public final class BrowserTestSupport {
  private BrowserTestSupport() {}

  /** Records {@code source} in the browser host and verifies the replay invariants. */
  public static Replay recordAndVerify(String source) {
    Replay replay = TestRecorder.recordInBrowser(source);
    ReplayInvariants.assertInvariants(replay);
    return replay;
  }

  public static List<String> recordConsoleLines(String source) {
    return TestRecorder.getConsoleLines(recordAndVerify(source));
  }

  /** Returns the first step whose caption contains {@code captionFragment}. */
  public static StepSnapshot findStepByCaption(Replay replay, String captionFragment) {
    List<String> captions = TestRecorder.getCaptions(replay);
    return replay.getSnapshot(
        IntStream.range(0, captions.size())
            .filter(stepIndex -> captions.get(stepIndex).contains(captionFragment))
            .findFirst()
            .orElseThrow(
                () ->
                    new AssertionError(
                        "no caption contains \"" + captionFragment + "\" in " + captions)));
  }

  public static String formatPanesAtCaption(Replay replay, String captionFragment) {
    return TestRecorder.formatPanes(findStepByCaption(replay, captionFragment));
  }
}
