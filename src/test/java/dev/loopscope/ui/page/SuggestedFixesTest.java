package dev.loopscope.ui.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.ui.WindowTestBase;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SuggestedFixesTest extends WindowTestBase {
  @Test
  void sendsRequestFromBannerAndListsResponse() {
    openSnippet(
        "server.js", "require('http').createServer((req, res) => res.end(req.url)).listen(3000);");
    assertThat(getVisibleTexts(".tab-label")).doesNotContain("Responses");

    clickOn("Send a request").push(KeyCode.SHORTCUT, KeyCode.A).write("users").push(KeyCode.ENTER);
    assertThat(getVisibleTexts(".response-error")).singleElement().asString().contains("/users");
    write("/users").push(KeyCode.ENTER);
    waitForRecording();
    waitUntil(() -> getStepIndex() == getReplay().getExchanges().getFirst().stepIndex());

    assertThat(getReplay().getRequest().source()).contains("request GET /users at 100ms");
    assertThat(String.join("\n", getVisibleTexts("#responses .mono")))
        .contains("200 OK", "\n/users");
    assertThat(getReplay().getConsoleLines()).isEmpty();

    openSnippet("other.js", "console.log(1);");
    assertThat(getVisibleTexts(".tab-label")).doesNotContain("Responses");
  }

  @Test
  void addsCallAndThenStubs() {
    openSnippet("order.js", "async function main() { console.log((await fetchOrder()).total); }");

    clickOn("Add a call");
    waitForRecording();
    clickOn("Add stubs");
    waitForRecording();

    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("1");
  }

  @Test
  void opensInventedResponseWithWhatTheCodeReads() {
    openSnippet(
        "search.js",
        "fetch('/search').then((r) => r.json()).then((data) => console.log(data.items.length));");

    clickOn("Edit the response").clickOn("#response-apply");
    waitForRecording();

    assertThat(TestRecorder.getConsoleLines(getReplay())).containsExactly("2");
  }
}
