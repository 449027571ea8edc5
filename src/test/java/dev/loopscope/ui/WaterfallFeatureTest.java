package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.SourceSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaterfallFeatureTest extends WindowTestBase {
  private static final String SOURCE =
      "async function load() { await null; return 7; }\nconst result = load();";

  @Test
  void switchesViewByKeyAndFollowsPlayback() {
    openSnippet("load.js", SOURCE);
    assertThat(getVisibleTexts(".waterfall-view")).isEmpty();

    push(KeyCode.V);
    waitForRow("load()");
    assertThat(getVisibleTexts(".diagram-view")).isEmpty();
    assertThat(getVisibleTexts(".row-outcome")).isEmpty();
    push(KeyCode.END);
    assertThat(getVisibleTexts(".row-outcome")).contains("✓ 7");

    push(KeyCode.V);
    assertThat(getVisibleTexts(".diagram-view")).hasSize(1);
  }

  @Test
  void highlightsCodeOfSelectedRowWhileVisible() {
    openSnippet("load.js", SOURCE);
    push(KeyCode.V);
    waitForRow("load()");

    type(KeyCode.DOWN, KeyCode.DOWN, KeyCode.ENTER);

    assertThat(callOnFxThread(() -> session.highlightedSpanProperty().getValue()).line())
        .isEqualTo(2);
    assertThat(getVisibleTexts(".row-outcome")).contains("✓ 7");
    clickOn("Event loop");
    assertThat(callOnFxThread(() -> session.highlightedSpanProperty().getValue()))
        .isEqualTo(SourceSpan.NONE);
  }

  @Test
  void collapsesRowWithKeyThatNoWindowCommandTakes() {
    openSnippet("load.js", SOURCE);
    push(KeyCode.V);
    waitForRow("load()");

    type(KeyCode.DOWN, KeyCode.X);

    assertThat(getVisibleTexts(".row-name")).containsExactly("load.js");
  }

  @Test
  void rebuildsRowsForNewRun() {
    clickOn("Waterfall");
    openSnippet("load.js", SOURCE);

    waitForRow("load()");
    assertThat(getVisibleTexts(".row-name")).containsExactly("load.js", "load()");
  }

  @Test
  void showsPanesInsteadWhileOutputIsHidden() {
    clickOn("Waterfall");

    interact(() -> session.outputHiddenProperty().set(true));
    assertThat(getVisibleTexts(".waterfall-view")).isEmpty();
    interact(() -> session.outputHiddenProperty().set(false));
    assertThat(getVisibleTexts(".waterfall-view")).hasSize(1);
  }

  @Test
  void opensLessonInItsView(@TempDir Path courseDirectory) throws IOException {
    Files.writeString(
        courseDirectory.resolve("1.js"), SOURCE + "\n/* lesson\nview: waterfall\n*/\n");
    Files.writeString(courseDirectory.resolve("2.js"), SOURCE);

    interact(() -> session.openPath(courseDirectory));
    waitForRow("load()");
    push(KeyCode.F7);

    assertThat(getVisibleTexts(".waterfall-view")).isEmpty();
  }

  private void waitForRow(String name) {
    waitUntil(
        () ->
            lookup(".row-name").queryAllAs(Text.class).stream()
                .anyMatch(text -> text.getText().equals(name)));
  }
}
