package dev.loopscope.ui.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.storage.Draft;
import dev.loopscope.trace.HostType;
import dev.loopscope.ui.WindowTestBase;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class CompareModeTest extends WindowTestBase {
  private static final String AWAIT_SNIPPET =
      "(async () => { await 1; console.log('in'); })();\nconsole.log('out');\n";

  private void waitForHeadline(String expectedPrefix) {
    waitUntil(
        () ->
            lookup(".comparison-headline").query().getAccessibleText().startsWith(expectedPrefix));
  }

  @Test
  void highlightsAndExplainsDivergenceBetweenHosts() {
    openSnippet(
        "a.js",
        "setTimeout(() => console.log('one'), 1);\nsetTimeout(() => console.log('zero'), 0);");
    push(KeyCode.C);
    waitForHeadline("They part at output line 1");
    assertThat(getVisibleTexts(".output-column .list-cell:divergent"))
        .containsExactlyInAnyOrder("First difference: zero", "First difference: one");
    assertThat(getVisibleTexts(".output-column .explanation-title"))
        .containsExactlyInAnyOrder(
            "The timer that is due first runs first",
            "Equal timers run in the order they were set");

    clickOn("#teaching-compare-panes");
    assertThat(getVisibleTexts(".output-column .divergent-line"))
        .containsExactlyInAnyOrder("≠ zero", "≠ one");
    assertThat(getVisibleTexts(".output-column .job-card > .name"))
        .filteredOn("console.log"::equals)
        .hasSize(2);

    clickOn(lookup("#teaching-compare-watch").nth(1).<Node>query());
    waitForRecording();
    assertThat(getReplay().getHostType()).isEqualTo(HostType.NODE);
    assertThat(getVisibleConsoleLines()).containsExactly("one");
  }

  @Test
  void comparesAndSwapsVersionsWithoutDataLoss() {
    openSnippet("a.js", AWAIT_SNIPPET);
    push(KeyCode.C).clickOn("#teaching-compare-versions");
    waitForHeadline("The two versions are the same");

    String sourceWithoutAwait = AWAIT_SNIPPET.replace("await ", "");
    interact(
        () ->
            Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, sourceWithoutAwait)));
    clickOn(lookup(".comparison-view .code-area").nth(1).<Node>query());
    push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.V);
    waitForHeadline("They part at output line 1");
    assertThat(getVisibleTexts(".output-column .explanation-title"))
        .containsExactlyInAnyOrder("await always gives way", "A call is synchronous");
    assertThat(getReplay().getRequest().source()).isEqualTo(AWAIT_SNIPPET);

    clickOn(lookup("#teaching-compare-watch").nth(1).<Node>query());
    waitForRecording();
    assertThat(getVisibleConsoleLines()).containsExactly("in");
    clickOn("Swap back");
    waitForRecording();
    assertThat(getReplay().getRequest().source()).isEqualTo(AWAIT_SNIPPET);
  }

  @Test
  void namesFileInWhichVersionsDiffer() {
    openSnippet("a.js", "require('./b.js');\n// loopscope: file b.js \"console.log(1);\"\n");
    push(KeyCode.C).clickOn("#teaching-compare-versions");
    waitForHeadline("The two versions are the same");
    clickOn(lookup(".comparison-view .file-name").nth(3).<Node>query());
    clickOn(lookup(".comparison-view .code-area").nth(1).<Node>query());
    push(KeyCode.SHORTCUT, KeyCode.A).write("console.log(2);", 0);
    waitUntil(
        () ->
            lookup(".comparison-headline").queryParent().getChildrenUnmodifiable().stream()
                .anyMatch(
                    node ->
                        node instanceof Text text && text.getText().contains("line 1 of b.js")));
  }

  @Test
  void savesEditedAlternateVersionAsDraft() {
    openSnippet("a.js", AWAIT_SNIPPET);
    push(KeyCode.C).clickOn("#teaching-compare-versions").clickOn("#teaching-compare-versions");
    waitForHeadline("The two versions are the same");
    clickOn(lookup(".comparison-view .code-area").nth(1).<Node>query());
    push(KeyCode.SHORTCUT, KeyCode.A).write("1;", 0);

    openSnippet("b.js", "2;");
    waitUntil(() -> !session.getDraftAutosaver().listUnlockedDrafts().isEmpty());
    assertThat(callOnFxThread(session.getDraftAutosaver()::listUnlockedDrafts))
        .singleElement()
        .returns("other-a.js", Draft::name)
        .returns("1;", Draft::text)
        .returns(true, Draft::archived);
  }

  @Test
  void scrollsToDivergenceInLongOutput() {
    openSnippet(
        "a.js", "for (let i = 0; i < 10002; i++) console.log(i === 5000 ? typeof window : i);");
    push(KeyCode.C);
    waitForHeadline("They part at output line 5,001");
    assertThat(getVisibleTexts(".output-column .list-cell:divergent"))
        .containsExactlyInAnyOrder("First difference: object", "First difference: undefined");
    assertThat(lookup(".output-column > .list-view").queryListView().getFixedCellSize())
        .isPositive();
  }
}
