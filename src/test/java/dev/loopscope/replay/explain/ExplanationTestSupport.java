package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/**
 * Test support for computing explanations in this process. {@code main} prints the explanations for
 * the given files.
 */
public final class ExplanationTestSupport {
  public static final ScheduleRecorder RECORDER =
      request -> CompletableFuture.completedFuture(TestRecorder.recordRequest(request));

  private static final TextLocalizer KOREAN = new TextLocalizer(Locale.KOREAN);

  private ExplanationTestSupport() {}

  /**
   * Returns the English text of {@code entries}, and asserts that each has a Korean translation.
   */
  public static List<String> localizeEntries(Replay replay, List<ExplanationEntry> entries) {
    for (ExplanationEntry entry : entries) {
      assertThat(KOREAN.localizeStyled(entry.text(), replay).toPlainText())
          .containsPattern("\\p{IsHangul}|Error");
    }
    return entries.stream()
        .map(entry -> TextLocalizer.ENGLISH.localizeStyled(entry.text(), replay).toPlainText())
        .toList();
  }

  public static void main(String[] filePaths) throws IOException {
    for (String filePath : filePaths) {
      HostType hostType = filePath.contains("node") ? HostType.NODE : null;
      Replay replay =
          TestRecorder.recordRequest(
              RecordingRequest.of(filePath, Files.readString(Path.of(filePath)), hostType));
      List<String> lines = TestRecorder.getConsoleLines(replay);
      for (int laterIndex = 1; laterIndex < lines.size(); laterIndex++) {
        OrderExplanation explanation =
            new OrderExplainer(replay).explainOrder(laterIndex - 1, laterIndex, RECORDER).join();
        System.out.printf(
            "%s < %s: %s %s%n",
            lines.get(laterIndex - 1),
            lines.get(laterIndex),
            explanation.rule(),
            localizeEntries(replay, explanation.entries()));
      }
    }
  }
}
