package dev.loopscope.ui.teach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.text.Language;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.ui.WindowTestBase;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class PredictModesTest extends WindowTestBase {
  private static final String QUIZ_SNIPPET =
      """
      setTimeout(function onTimeout() { console.log('timer'); });
      queueMicrotask(function onMicrotask() { console.log('micro'); });
      console.log('sync');
      """;
  private static final String RACE_SNIPPET =
      "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));\n";

  private void clickTiles(String... lines) {
    for (String line : lines) {
      clickOn((Node node) -> ("Place " + line + " next").equals(node.getAccessibleText()));
    }
  }

  private void waitForFeedback() {
    waitUntil(() -> !lookup(".feedback-banner").queryAll().isEmpty());
  }

  private List<String> getOrderedLines() {
    return getVisibleTexts(".slot > .mono").stream().filter(Objects::nonNull).toList();
  }

  @Test
  void hidesRunAndAcceptsCorrectOrderFromKeyboard() {
    openSnippet("quiz.js", QUIZ_SNIPPET);
    push(KeyCode.END).push(KeyCode.P);
    assertThat(getVisibleConsoleLines()).isEmpty();
    assertThat(getVisibleTexts(".job-card, .timeline-view, .caption-view")).isEmpty();
    assertThat(getVisibleTexts(".tile > .label")).containsExactly("timer", "micro", "sync");

    push(KeyCode.ENTER).push(KeyCode.BACK_SPACE).push(KeyCode.UP).push(KeyCode.ENTER);
    push(KeyCode.ENTER).push(KeyCode.RIGHT).push(KeyCode.SHIFT, KeyCode.UP);
    assertThat(getOrderedLines()).containsExactly("timer", "sync");
    push(KeyCode.SHIFT, KeyCode.DOWN).push(KeyCode.DELETE).push(KeyCode.DOWN);
    push(KeyCode.ENTER).push(KeyCode.ENTER).push(KeyCode.ENTER);
    waitForFeedback();
    assertThat(getOrderedLines()).containsExactly("sync", "micro", "timer");
    assertThat(getVisibleTexts(".feedback-banner .explanation-title")).containsExactly("✓ Right");

    push(KeyCode.ESCAPE);
    assertThat(getVisibleConsoleLines()).containsExactly("sync", "micro", "timer");
  }

  @Test
  void seeksToMistakeAndShowsRuleOnIncorrectAnswer() {
    openSnippet("quiz.js", QUIZ_SNIPPET);
    push(KeyCode.P);
    clickTiles("sync", "timer", "micro");
    clickOn("#teaching-predict-check");
    waitForFeedback();
    assertThat(getStepIndex()).isEqualTo(getReplay().getConsoleLines().get(1).stepIndex());
    assertThat(getVisibleTexts(".order-statement"))
        .containsExactly("Your first line is right. Then comes micro, not timer.");
    assertThat(getVisibleTexts(".explanation-section > .explanation-title"))
        .containsExactly("Microtasks run before tasks");

    push(KeyCode.ENTER);
    assertThat(getOrderedLines()).containsExactly("sync");
  }

  @Test
  void reordersLineOnDrag() {
    openSnippet("quiz.js", QUIZ_SNIPPET);
    push(KeyCode.P);
    clickTiles("timer", "sync", "micro");
    List<Node> slots = List.copyOf(lookup(".slot").queryAll());
    drag(slots.getFirst(), MouseButton.PRIMARY).dropTo(slots.getLast());
    assertThat(getOrderedLines()).containsExactly("sync", "micro", "timer");
  }

  @Test
  void acceptsAndPlaysFlippedRaceOrder() {
    openSnippet("race.js", RACE_SNIPPET);
    push(KeyCode.P);
    clickTiles("immediate", "timer");
    clickOn("#teaching-predict-check");
    waitUntil(() -> !lookup(".feedback-banner.correct").queryAll().isEmpty());
    assertThat(callOnFxThread(() -> session.getDocument().textProperty().getValue()))
        .isEqualTo(RACE_SNIPPET);

    clickOn("#teaching-predict-watch");
    waitForRecording();
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("immediate", "timer");
  }

  @Test
  void reportsTooFewLinesInBothLanguages() {
    openSnippet("one.js", "console.log(1);");
    push(KeyCode.P);
    assertThat(getVisibleTexts(".quiz-panel > .label"))
        .singleElement()
        .asString()
        .contains("nothing to put in order");
    interact(() -> session.getPreferences().languageProperty().setValue(Language.KOREAN));
    assertThat(getVisibleTexts(".quiz-panel > .label"))
        .singleElement()
        .asString()
        .contains("맞힐 것이 없습니다");
  }

  @Test
  void pausesPlaybackUntilNextJobQuestionIsAnswered() {
    openSnippet("quiz.js", QUIZ_SNIPPET);
    push(KeyCode.SHIFT, KeyCode.P).push(KeyCode.END);
    assertThat(getVisibleConsoleLines()).containsExactly("sync");
    assertThat(getVisibleTexts(".timeline-view")).isEmpty();
    assertThat(getVisibleTexts(".option .mono")).containsExactly("onTimeout", "onMicrotask");

    push(KeyCode.DIGIT1);
    waitForFeedback();
    assertThat(getVisibleTexts(".teaching-side-panel .explanation-title"))
        .containsExactly("✗ Not quite", "Microtasks run before tasks");
    assertThat(
            TestRecorder.getCardLabels(getReplay().getSnapshot(getStepIndex()), CardLocation.STACK))
        .containsExactly("onMicrotask");
    assertThat(getVisibleTexts(".score")).containsExactly("0 of 1 right");

    push(KeyCode.ENTER).push(KeyCode.END);
    assertThat(getVisibleConsoleLines()).containsExactly("sync", "micro", "timer");
  }
}
