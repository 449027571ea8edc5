package dev.loopscope.ui.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.ui.WindowTestBase;
import java.util.Comparator;
import java.util.List;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ExplainModeTest extends WindowTestBase {
  private static final String SNIPPET =
      """
      setTimeout(function onTimeout() { console.log('timer'); }, 100);
      queueMicrotask(function onMicrotask() { console.log('micro'); });
      console.log('sync');
      """;

  private void clickExplainLink(int lineIndex) {
    getVisibleConsoleLines();
    List<Node> links =
        lookup("#console .link").<Node>queryAll().stream()
            .sorted(Comparator.comparingDouble(link -> link.localToScene(0, 0).getY()))
            .toList();
    clickOn(links.get(lineIndex));
  }

  /**
   * Waits until the nodes that match {@code selector} have {@code expectedTexts}. Explanations are
   * computed on a background thread.
   */
  private void waitForTexts(String selector, String... expectedTexts) {
    waitUntil(
        () ->
            lookup(selector).queryAll().stream()
                .map(node -> node.queryAccessibleAttribute(AccessibleAttribute.TEXT))
                .toList()
                .equals(List.of(expectedTexts)));
  }

  @Test
  void seeksToStepOfActivatedChainEntry() {
    openSnippet("a.js", SNIPPET);
    push(KeyCode.END).push(KeyCode.W);
    waitForTexts(".explanation-subject > .label", "timer");
    assertThat(getVisibleTexts(".explanation-row > .styled-text"))
        .startsWith("script registers the callback at line 1.", "It waits 100 ms in the APIs.");

    push(KeyCode.DOWN).push(KeyCode.DOWN).push(KeyCode.ENTER);
    assertThat(TestRecorder.formatPanes(getReplay().getSnapshot(getStepIndex())))
        .isEqualTo("task[onTimeout]");
    push(KeyCode.ESCAPE);
    assertThat(getVisibleTexts(".teaching-side-panel")).isEmpty();
  }

  @Test
  void explainsOrderOfTwoLinesWithSingleRule() {
    openSnippet("a.js", SNIPPET);
    push(KeyCode.END);
    clickExplainLink(2);
    waitForTexts(".order-statement", "micro comes before timer");
    assertThat(getVisibleTexts(".explanation-title"))
        .containsExactly("Microtasks run before tasks");

    clickExplainLink(0);
    waitForTexts(".order-statement", "sync comes before timer");
    interact(() -> lookup("#compared-line-selector").query().requestFocus());
    push(KeyCode.UP);
    waitForTexts(".order-statement", "sync comes before micro");
    assertThat(getVisibleTexts(".explanation-title")).containsExactly("The script finishes first");
  }

  @Test
  void showsCardCausalChainUntilSnippetChanges() {
    openSnippet("a.js", SNIPPET);
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    getVisibleTexts(".job-card");
    clickOn(lookup(".job-card.color-scheme-microtask").<Node>query());
    waitForTexts(".explanation-subject > .label", "onMicrotask", "queueMicrotask");
    assertThat(getVisibleTexts(".explanation-row > .styled-text"))
        .contains("It is held until script leaves the call stack.");

    openSnippet("b.js", "console.log(1);");
    assertThat(getVisibleTexts(".explanation-row")).isEmpty();
  }

  @Test
  void keepsDiagramWidthWhenPanelOpensDuringPresentation() {
    openSnippet("a.js", SNIPPET);
    push(KeyCode.F5).push(KeyCode.END).push(KeyCode.W);
    waitForTexts(".explanation-subject > .label", "timer");
    assertThat(lookup(".split-pane .teaching-side-panel").queryAll()).hasSize(1);

    push(KeyCode.F5);
    assertThat(lookup(".columns > .teaching-side-panel").queryAll()).hasSize(1);
    assertThat(getVisibleConsoleLines()).containsExactly("sync", "micro", "timer");
  }
}
