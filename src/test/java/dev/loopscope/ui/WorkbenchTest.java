package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.UiText;
import java.util.ArrayList;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.util.Subscription;
import org.junit.jupiter.api.Test;

class WorkbenchTest extends WindowTestBase {
  @Test
  void keepsStepIndexAfterAddingDirective() {
    seekToStep(4);
    interact(() -> session.addDirective("seed 7"));
    waitForRecording();
    assertThat(getReplay().getRequest().source()).endsWith("// loopscope: seed 7\n");
    assertThat(getStepIndex()).isEqualTo(4);
  }

  @Test
  void blocksShortcutsUntilOverlayCloses() {
    push(KeyCode.F1).push(KeyCode.RIGHT);
    assertThat(getVisibleTexts(".shortcut-row > .label")).contains("Next callback", "N");
    assertThat(getStepIndex()).isZero();
    push(KeyCode.ESCAPE).push(KeyCode.RIGHT);
    assertThat(getVisibleTexts(".shortcut-row")).isEmpty();
    assertThat(getStepIndex()).isOne();
  }

  @Test
  void disablesPlaybackShortcutsWhileCenterIsReplaced() {
    Subscription centerSubscription =
        callOnFxThread(() -> workbench.replaceCenter(new Label("other")));
    push(KeyCode.RIGHT);
    assertThat(getVisibleTexts("#play")).isEmpty();
    assertThat(getStepIndex()).isZero();
    interact(centerSubscription::unsubscribe);
    assertThat(getVisibleTexts("#play")).containsExactly("Play");
  }

  @Test
  void passesConsoleLineToLineAction() {
    var receivedLines = new ArrayList<String>();
    openSnippet("a.js", "console.log('only');");
    interact(
        () ->
            workbench.addConsoleLineAction(
                UiText.RUN_GO_TO, line -> receivedLines.add(line.text())));
    push(KeyCode.END);
    assertThat(getVisibleConsoleLines()).containsExactly("only");
    clickOn("Go there");
    assertThat(receivedLines).containsExactly("only");

    interact(() -> session.outputHiddenProperty().set(true));
    assertThat(getVisibleConsoleLines()).isEmpty();
  }

  @Test
  void blocksEditingAndStepsOnPageDownInPresentationMode() {
    interact(() -> session.presentingProperty().set(true));
    push(KeyCode.SHORTCUT, KeyCode.E).push(KeyCode.ENTER).write("x", 0).push(KeyCode.PAGE_DOWN);
    assertThat(callOnFxThread(() -> session.getDocument().modifiedProperty().get())).isFalse();
    assertThat(getStepIndex()).isOne();
  }
}
