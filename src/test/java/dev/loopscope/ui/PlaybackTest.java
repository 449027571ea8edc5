package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.PlaybackController;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PlaybackTest extends WindowTestBase {
  private static final String ORDERING_SNIPPET =
      """
      console.log('a');
      setTimeout(() => console.log('d'));
      Promise.resolve().then(() => console.log('c'));
      console.log('b');
      """;

  private void playUntilPaused() {
    interact(
        () -> session.getPlayback().speedProperty().setValue(PlaybackController.SPEEDS.getLast()));
    push(KeyCode.SPACE);
    waitUntil(() -> !session.getPlayback().playingProperty().get());
  }

  @Test
  void playsStepsBackwardAndScrubsPastedSnippet() {
    pasteSource(ORDERING_SNIPPET);
    assertThat(getVisibleConsoleLines()).isEmpty();

    playUntilPaused();
    assertThat(getVisibleConsoleLines()).containsExactly("a", "b", "c", "d");

    int lastOutputStepIndex = getReplay().getConsoleLines().getLast().stepIndex();
    type(KeyCode.LEFT, getStepIndex() - lastOutputStepIndex + 1);
    assertThat(getVisibleConsoleLines()).containsExactly("a", "b", "c");

    Bounds timelineBounds = bounds(lookup(".timeline-view").queryParent()).query();
    drag(timelineBounds.getCenterX(), timelineBounds.getCenterY())
        .moveTo(timelineBounds.getMaxX() - 1, timelineBounds.getCenterY());
    assertThat(getStepIndex()).isEqualTo(getReplay().getStepCount() - 1);
    dropTo(timelineBounds.getMinX() + 1, timelineBounds.getCenterY());
    assertThat(getStepIndex()).isZero();
    assertThat(getVisibleConsoleLines()).isEmpty();
  }

  @Test
  void skipsToEachCallbackInOrder() {
    pasteSource(ORDERING_SNIPPET);
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    push(KeyCode.N);
    assertThat(getVisibleConsoleLines()).containsExactly("a", "b");
    push(KeyCode.N);
    assertThat(getVisibleConsoleLines()).containsExactly("a", "b", "c");
    push(KeyCode.HOME);
    assertThat(getStepIndex()).isZero();
  }

  @Test
  void pausesAtBreakpointAndMarksPendingLines() {
    pasteSource(ORDERING_SNIPPET);
    interact(() -> session.getBreakpoints().toggleBreakpoint(SourceSpan.MAIN_FILE, 4));
    playUntilPaused();
    assertThat(getVisibleTexts(".gutter:current > .gutter-number")).containsExactly(" 4");
    assertThat(getVisibleTexts(".gutter > .pending-marker"))
        .containsExactly(
            "A callback from line 2 has yet to run", "A callback from line 3 has yet to run");
  }

  @Test
  void recordsAgainAfterTypingAndStaysAtLastStep() {
    pasteSource(ORDERING_SNIPPET);
    push(KeyCode.END).push(KeyCode.SHORTCUT, KeyCode.E).write("console.log('new');", 0);
    waitForRecording();
    assertThat(getVisibleConsoleLines()).containsExactly("a", "b", "new", "c", "d");
  }

  @Test
  void marksSyntaxErrorAndClearsDiagram() {
    push(KeyCode.END);
    pasteSource("1;\nlet a = );");
    assertThat(getVisibleTexts(".banner .heading"))
        .containsExactly("Syntax error · line 2, column 9");
    assertThat(getVisibleTexts(".gutter:error > .gutter-number")).containsExactly(" 2");
    assertThat(getVisibleConsoleLines()).isEmpty();
    assertThat(getVisibleTexts(".job-card")).isEmpty();
  }

  @Test
  void extendsRecordingOfEndlessInterval() {
    pasteSource("setInterval(() => console.log('tick'), 1000);");
    int initialLineCount = getReplay().getConsoleLines().size();
    seekToStep(5);
    clickOn("Show more");
    waitForRecording();
    assertThat(getReplay().getConsoleLines()).hasSizeGreaterThan(initialLineCount);
    assertThat(getStepIndex()).isEqualTo(5);
  }

  @Test
  void stopsSlowRecordingAndRecordsNextSnippet() {
    interact(
        () ->
            session
                .getDocument()
                .openSnippet("slow.js", "/(a+)+\\1b/.test('a'.repeat(60));", null));
    waitUntil(() -> session.getRecording().slowProperty().get());
    push(KeyCode.SHORTCUT, KeyCode.E)
        .push(KeyCode.ESCAPE); // Escape only moves focus out of the editor.
    clickOn("Stop");
    waitForRecording();
    assertThat(getVisibleTexts(".banner .styled-text"))
        .singleElement()
        .asString()
        .startsWith("You stopped");
    pasteSource(ORDERING_SNIPPET);
    assertThat(getReplay().getRunResult()).isEqualTo(RunResult.FINISHED);
  }

  @Test
  void showsVariablesOfSelectedFrame() {
    pasteSource(
        """
        function counter(start) {
          return function next(by) {
            console.log(start + by);
          };
        }
        function use(label) { counter(40)(2); }
        use('x');
        """);
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
    assertThat(getVisibleTexts("#variables .row")).contains("by = 2", "start = 40");
    push(KeyCode.SHORTCUT, KeyCode.PAGE_DOWN);
    assertThat(getVisibleTexts("#variables .row")).contains("label = 'x'").doesNotContain("by = 2");
  }

  @Test
  void expandsValueAndKeepsExpansionWhileStepping() {
    pasteSource(
        "const user = { tags: ['a'] };\nconsole.log(1);\nuser.tags.push('b');\nconsole.log(2);");
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
    assertThat(getVisibleTexts("#variables .row"))
        .containsExactly("user = { tags: [ 'a' ] }, collapsed");
    clickOn("#variables .variable");
    waitUntil(() -> getVisibleTexts("#variables .row").contains("tags: [ 'a' ], collapsed"));
    push(KeyCode.DOWN);
    push(KeyCode.ENTER);
    waitUntil(() -> getVisibleTexts("#variables .row").contains("0: 'a'"));
    seekToStep(getReplay().getConsoleLines().getLast().stepIndex());
    assertThat(getVisibleTexts("#variables .row")).endsWith("0: 'a'", "1: 'b'");
    push(KeyCode.ENTER);
    assertThat(getVisibleTexts("#variables .row")).endsWith("tags: [ 'a', 'b' ], collapsed");
  }

  @Test
  void showsVariablesOfSuspendedFunctionAcrossAwaits() {
    pasteSource(
        """
        async function load(id) {
          await null;
          id++;
          queueMicrotask(() => console.log(2));
          await null;
        }
        load(7);
        console.log(1);
        """);
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    clickOn("resume load(7)");
    waitUntil(() -> getVisibleTexts("#variables .row").contains("id = 7"));
    seekToStep(getReplay().getConsoleLines().getLast().stepIndex());
    waitUntil(() -> getVisibleTexts("#variables .row").contains("id = 8"));
    assertThat(getVisibleTexts(".frame-bar .annotation")).containsExactly("paused at line 5");
  }

  @Test
  void loadsVariablesOutsideRecordedRange() {
    pasteSource("for (let i = 0; i < 3000; i++) console.log(i);");
    seekToStep(getReplay().getConsoleLines().get(2500).stepIndex());
    push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
    waitUntil(() -> !lookup("#variables .variable").queryAll().isEmpty());
    assertThat(getVisibleTexts("#variables .row")).contains("i = 2500");
  }

  @Test
  void showsPromiseStateAndReactions() {
    pasteSource(
        "new Promise(done => setTimeout(done, 9, 7)).then(function show() {});\nconsole.log(1);");
    seekToStep(getReplay().getConsoleLines().getFirst().stepIndex());
    push(KeyCode.SHORTCUT, KeyCode.DIGIT3);
    assertThat(getVisibleTexts("#promises .row").getFirst())
        .startsWith("pending #1")
        .endsWith("waiting: show");
    push(KeyCode.END);
    assertThat(getVisibleTexts("#promises .row").getFirst())
        .startsWith("fulfilled")
        .endsWith("→ 7");
  }

  @Test
  void switchesLanguageAndKeepsStepIndex() {
    seekToStep(3);
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.L);
    assertThat(getVisibleTexts("#play")).containsExactly("재생");
    assertThat(getStepIndex()).isEqualTo(3);
  }
}
