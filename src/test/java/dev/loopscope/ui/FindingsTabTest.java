package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.findings.Finding;
import dev.loopscope.replay.findings.RuleId;
import dev.loopscope.snippet.Directive;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.junit.jupiter.api.Test;

class FindingsTabTest extends WindowTestBase {
  private static final String BLOCKING_SOURCE =
      """
      setTimeout(function ring() {}, 10);
      const end = Date.now() + 300;
      while (Date.now() < end) {}
      """;

  private List<Finding> getFindings() {
    return callOnFxThread(() -> session.getFindings().getCurrentFindings());
  }

  private List<String> getTabTitles() {
    return callOnFxThread(
        () ->
            lookup(".tab-pane").queryAs(TabPane.class).getTabs().stream()
                .map(Tab::getText)
                .toList());
  }

  private void waitForFindings() {
    waitUntil(() -> !session.getFindings().getCurrentFindings().isEmpty());
  }

  private void fireLink(String textPrefix) {
    interact(() -> workbench.selectTab("findings"));
    assertThat(getVisibleTexts(".finding-title")).containsExactly("The event loop is blocked");
    interact(
        () ->
            lookup(".finding-link").queryAllAs(Button.class).stream()
                .filter(link -> link.getText().startsWith(textPrefix))
                .findFirst()
                .orElseThrow()
                .fire());
  }

  @Test
  void showsTabAndMarkOnlyWhileRunHasFindings() {
    openSnippet("late.js", BLOCKING_SOURCE);
    waitForFindings();
    assertThat(getTabTitles()).contains("Findings (1)");
    waitUntil(() -> !lookup(".finding-mark").queryAll().isEmpty());

    interact(() -> session.outputHiddenProperty().set(true));
    assertThat(getTabTitles()).noneMatch(title -> title.startsWith("Findings"));
    waitUntil(() -> lookup(".finding-mark").queryAll().isEmpty());

    interact(() -> session.outputHiddenProperty().set(false));
    assertThat(getTabTitles()).contains("Findings (1)");

    openSnippet("correct.js", "console.log(1);");
    assertThat(getTabTitles()).noneMatch(title -> title.startsWith("Findings"));
  }

  @Test
  void seeksToStepOfFindingInItsFile() {
    openSnippet(
        "main.js",
        Directive.appendTo(
            "require('./slow.js');", "file slow.js " + Directive.quoteArgument(BLOCKING_SOURCE)));
    waitForFindings();
    assertThat(lookup(".finding-mark").queryAll()).isEmpty();

    fireLink("Go to step");

    assertThat(getStepIndex()).isEqualTo(getFindings().getFirst().stepIndex()).isPositive();
    assertThat(callOnFxThread(() -> session.getDocument().getTabs().getSelectedTab().name()))
        .isEqualTo("slow.js");
    waitUntil(() -> !lookup(".finding-mark").queryAll().isEmpty());
  }

  @Test
  void opensLessonAndHidesItsFindingUntilPlayed() {
    openSnippet("late.js", BLOCKING_SOURCE);
    waitForFindings();

    fireLink("Open the lesson");
    waitForRecording();
    assertThat(
            callOnFxThread(
                () -> session.getCourseModel().currentLessonProperty().getValue().path()))
        .isEqualTo(RuleId.BLOCKED_LOOP.getLessonPath());
    assertThat(getFindings()).isEmpty();

    seekToStep(getReplay().getStepCount() - 1);
    waitForFindings();
    seekToStep(0);
    assertThat(getFindings()).hasSize(1);
  }

  @Test
  void hidesFindingsInPresentationUntilPlayed() {
    openSnippet("late.js", BLOCKING_SOURCE);
    waitForFindings();

    interact(() -> session.presentingProperty().set(true));
    assertThat(getFindings()).isEmpty();

    seekToStep(getReplay().getStepCount() - 1);
    assertThat(getFindings()).hasSize(1);
  }
}
