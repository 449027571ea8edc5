package dev.loopscope.ui.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.ui.WindowTestBase;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ExploreModeTest extends WindowTestBase {
  private static final String TWO_REQUESTS =
      """
      for (const name of ['a', 'b']) fetch('/' + name).then(() => console.log(name));
      """;
  private static final String RETRY =
      """
      const load = () => fetch('/a').then(() => console.log('ok'), () => { console.log('retry'); load(); });
      load();
      """;

  private void waitForLines(String selector, String... expectedTexts) {
    waitUntil(
        () ->
            lookup(selector).queryAll().stream()
                .map(node -> ((Label) node).getText())
                .toList()
                .equals(List.of(expectedTexts)));
  }

  @Test
  void opensFromRaceBannerAndPlaysClickedOutput() {
    openSnippet("a.js", TWO_REQUESTS);
    clickOn("Explore");
    waitForLines(".varying-line", "a", "b", "b", "a");
    assertThat(getVisibleTexts("#exploration-status"))
        .containsExactly("Complete: every race was tried both ways.");

    Node secondOutput = lookup(".explored-output").nth(1).query();
    clickOn(secondOutput);
    waitForRecording();
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("b", "a");
    assertThat(secondOutput.getPseudoClassStates()).map(Object::toString).contains("current");
  }

  @Test
  void opensFromRaceCaption() {
    openSnippet("a.js", TWO_REQUESTS);
    seekToStep(getReplay().getRaces().getFirst().stepIndex());
    assertThat(getVisibleTexts(".explore-link")).containsExactly("Explore");
    clickOn(".explore-link");
    waitForLines(".varying-line", "a", "b", "b", "a");
  }

  @Test
  void opensWithKeyAndFailsFirstRequests() {
    openSnippet("a.js", RETRY);
    push(KeyCode.E);
    waitForLines(".fixed-line", "ok");
    clickOn("#failure-count .increment-arrow-button");
    waitForLines(".fixed-line", "retry", "ok");
    assertThat(getReplay().getRequest().source()).endsWith("// loopscope: fail first 1\n");
  }

  @Test
  void failsFirstRequestsFromResponseForm() {
    openSnippet("a.js", RETRY);
    seekToStep(getReplay().getJobExecutions().get(1).stepIndex() - 3);
    clickOn("Answer…").clickOn("#response-failure-count").push(KeyCode.SHORTCUT, KeyCode.A);
    write("2").clickOn("#response-apply");
    waitForRecording();
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("retry", "retry", "ok");
    assertThat(getReplay().getRequest().source())
        .isEqualTo(RETRY + "// loopscope: fail first 2 /a\n");
  }
}
