package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.ConsoleLine;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class HostControlsTest extends WindowTestBase {
  @Test
  void displaysAndSwitchesHost() {
    pasteSource("console.log(typeof window);\nif (false) setImmediate(() => {});");
    assertThat(getVisibleTexts(".top-bar .segmented-selector .flat-button:selected"))
        .containsExactly("Node.js");
    assertThat(getConsoleOutput()).containsExactly("undefined");
    clickOn("Browser");
    waitForRecording();
    assertThat(getVisibleTexts(".top-bar .segmented-selector .flat-button:selected"))
        .containsExactly("Browser");
    assertThat(getConsoleOutput()).containsExactly("object");
  }

  @Test
  void flipsRaceByClickAndShortcut() {
    pasteSource(
        "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));");
    clickOn("Show");
    int raceStepIndex = getStepIndex();
    clickOn(".caption-view .flip-control");
    waitForRecording();
    assertThat(getStepIndex()).isEqualTo(raceStepIndex);
    assertThat(getConsoleOutput()).containsExactly("immediate", "timer");
    push(KeyCode.F);
    waitForRecording();
    assertThat(getConsoleOutput()).containsExactly("timer", "immediate");
  }

  @Test
  void addsMissingFileFromNotification() {
    pasteSource("require('fs').readFile('file.txt', error => console.log(error?.code ?? 'read'));");
    assertThat(getConsoleOutput()).containsExactly("ENOENT");
    clickOn("Add it");
    waitForRecording();
    assertThat(getConsoleOutput()).containsExactly("read");
    assertThat(getVisibleTexts(".banner")).isEmpty();
  }

  private List<String> getConsoleOutput() {
    return getReplay().getConsoleLines().stream().map(ConsoleLine::text).toList();
  }
}
