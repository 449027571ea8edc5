package dev.loopscope.ui.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.WindowTestBase;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PageTabTest extends WindowTestBase {
  private static final String BUSY_LOOP_PAGE =
      """
      <button id="go">Go</button><p id="out">Ready</p>
      <script>
        go.onclick = function handle() { out.textContent = 'Clicked'; };
        setTimeout(function work() {
          out.textContent = 'Working';
          for (const end = Date.now() + 1000; Date.now() < end; );
        }, 100);
      </script>
      """;

  private void openPage(String name, String source) {
    openSnippet(name, source);
    clickOn("Page");
  }

  private int findLastStepWithCaption(String captionFragment) {
    List<String> captions = TestRecorder.getCaptions(getReplay());
    return IntStream.range(0, captions.size())
        .filter(i -> captions.get(i).contains(captionFragment))
        .max()
        .orElseThrow();
  }

  private String getDocumentText() {
    return callOnFxThread(() -> session.getDocument().textProperty().getValue());
  }

  @Test
  void queuesClickDuringBusyLoopAndDelaysPaint() {
    openPage("freeze.html", BUSY_LOOP_PAGE);
    int busyStepIndex = findLastStepWithCaption("iterations");
    seekToStep(busyStepIndex);
    assertThat(getVisibleTexts("#page-painted .page-text")).containsExactly("Ready");
    assertThat(getVisibleTexts("#page-dom .page-text")).containsExactly("Working");
    assertThat(getVisibleTexts("#page-dom .page-title"))
        .containsExactly("In the DOM, not yet painted");

    clickOn("#page-painted .page-button");
    waitForRecording();
    assertThat(getDocumentText())
        .containsPattern("<!-- loopscope: click #go at [56]\\d\\d[.\\d]*ms -->\n$");
    assertThat(getStepIndex()).isEqualTo(busyStepIndex);

    StepSnapshot queuedSnapshot = getReplay().getSnapshot(busyStepIndex + 1);
    assertThat(TestRecorder.getCardLabels(queuedSnapshot, CardLocation.STACK)).startsWith("work");
    assertThat(TestRecorder.getCardLabels(queuedSnapshot, CardLocation.TASK))
        .containsExactly("handle");

    int paintStepIndex = findLastStepWithCaption("paints the page");
    assertThat(UnitConversions.toMillis(getReplay().getStep(paintStepIndex).timeNanos()))
        .isGreaterThan(1100);
    seekToStep(paintStepIndex - 1);
    assertThat(getVisibleTexts("#page-painted .page-text")).containsExactly("Ready");
    assertThat(getVisibleTexts("#page-dom .page-text")).containsExactly("Clicked");
    seekToStep(paintStepIndex);
    assertThat(getVisibleTexts("#page-painted .page-text")).containsExactly("Clicked");
  }

  @Test
  void convertsTypingToSingleDirective() {
    openPage(
        "type.html",
        "<input id=q value=ab><script>q.onchange = () => console.log(q.value)</script>");
    seekToStep(getReplay().getStepCount() - 1);
    clickOn("#page-dom .page-field")
        .push(KeyCode.END)
        .push(KeyCode.BACK_SPACE)
        .write("x y")
        .push(KeyCode.ENTER);
    waitForRecording();
    assertThat(getDocumentText()).contains("type #q \"\\bx y\\n\" at ");
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("ax y");
    assertThat(getVisibleTexts(".page-hint").getFirst()).startsWith("Added type #q");
  }

  @Test
  void rendersMarkupInTextNodeLiterally() {
    openPage("text.js", "document.body.append('<b>_x</b>')");
    seekToStep(getReplay().getStepCount() - 1);
    assertThat(getVisibleTexts("#page-painted .page-text")).containsExactly("<b>_x</b>");
  }

  @Test
  void setsResponseFromRequestCardForm() {
    openSnippet(
        "ask.js",
        "fetch('/api/user').then(async (r) => console.log(r.status, await r.text()), () =>"
            + " console.log('failed'));");
    int requestStepIndex = findLastStepWithCaption("reached its last line");
    seekToStep(requestStepIndex);
    clickOn("Answer…").write("99").push(KeyCode.ENTER);
    assertThat(getVisibleTexts(".response-error")).containsExactly("A status is from 200 to 599.");
    write("404")
        .clickOn("#response-body")
        .push(KeyCode.SHORTCUT, KeyCode.A)
        .write("no one")
        .clickOn("#response-apply");
    waitForRecording();
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("404 no one");
    assertThat(getStepIndex()).isEqualTo(requestStepIndex);

    clickOn("Answer…").clickOn("#response-network-error").clickOn("#response-apply");
    waitForRecording();
    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("failed");
    assertThat(Directive.parseAll(getDocumentText())).hasSize(1);
  }
}
