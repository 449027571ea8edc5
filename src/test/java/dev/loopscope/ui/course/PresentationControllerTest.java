package dev.loopscope.ui.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.ui.WindowTestBase;
import java.util.ArrayList;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PresentationControllerTest extends WindowTestBase {
  @Test
  void entersFullScreenAndHidesUnusedPanes() {
    assertThat(getVisibleTexts(".diagram-pane > .heading")).contains("Waiting on a promise");
    clickOn("Present");
    waitUntil(() -> workbench.getWindow().isFullScreen());
    assertThat(getVisibleTexts(".logo")).isEmpty();
    assertThat(getVisibleTexts(".diagram-pane > .heading"))
        .contains("Task queue")
        .doesNotContain("Waiting on a promise");

    push(KeyCode.ESCAPE);
    waitUntil(() -> !workbench.getWindow().isFullScreen());
    assertThat(getVisibleTexts(".logo")).containsExactly("Loopscope");
    push(KeyCode.RIGHT);
    assertThat(getStepIndex()).isOne();
  }

  @Test
  void navigatesStepsAndLessonsWithPageKeys() {
    int lastStepIndex = getReplay().getStepCount() - 1;
    push(KeyCode.F5)
        .push(KeyCode.PAGE_UP)
        .push(KeyCode.PAGE_DOWN)
        .push(KeyCode.PAGE_DOWN)
        .push(KeyCode.PAGE_UP);
    assertThat(getStepIndex()).isOne();

    push(KeyCode.END).push(KeyCode.PAGE_DOWN);
    waitForRecording();
    assertThat(getReplay().getRequest().fileName()).isEqualTo("02-call-stack.js");
    assertThat(getStepIndex()).isZero();

    push(KeyCode.PAGE_UP);
    waitForRecording();
    assertThat(getReplay().getRequest().fileName()).isEqualTo("01-first-look.js");
    assertThat(getStepIndex()).isEqualTo(lastStepIndex);

    push(KeyCode.F5).push(KeyCode.PAGE_DOWN);
    assertThat(callOnFxThread(() -> session.getDocument().nameProperty().getValue()))
        .isEqualTo("01-first-look.js");
  }

  @Test
  void skipsNonKeyStepsOnlyWhilePresenting() {
    openSnippet(
        "steps.js",
        "let a = 1;\na++;\nqueueMicrotask(function job() {\n  a++;\n  console.log(a);\n});\n");
    push(KeyCode.F5).push(KeyCode.K);
    var visitedStates = new ArrayList<String>();
    while (getStepIndex() < getReplay().getStepCount() - 1) {
      push(KeyCode.PAGE_DOWN);
      visitedStates.add(
          TestRecorder.formatPanes(getReplay().getSnapshot(getStepIndex()))
              + " "
              + getVisibleConsoleLines());
    }
    assertThat(visitedStates)
        .containsExactly(
            "stack[script] []",
            "stack[script, queueMicrotask] microtask[job] []",
            "stack[job] []",
            "stack[job, console.log] [3]",
            " [3]");

    push(KeyCode.ESCAPE).push(KeyCode.HOME).push(KeyCode.PAGE_DOWN).push(KeyCode.PAGE_DOWN);
    assertThat(getStepIndex()).isEqualTo(2);
  }
}
