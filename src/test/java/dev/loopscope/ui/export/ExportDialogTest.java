package dev.loopscope.ui.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.export.ExportedFiles;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.WindowTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportDialogTest extends WindowTestBase {
  @TempDir Path outputDirectory;

  @Test
  void exportsSlideRangeUsingKeyboard() throws IOException {
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.E);
    setFieldText("#export-range", "2-4");
    setFieldText("#export-output", outputDirectory.resolve("slides.pdf").toString());
    push(KeyCode.ENTER);
    waitForNotification(ExportText.DONE);

    assertThat(ExportedFiles.readPageTexts(outputDirectory.resolve("slides.pdf")))
        .hasSize(3)
        .first()
        .asString()
        .contains(TestRecorder.getCaption(getReplay(), 1));
    assertThat(getVisibleTexts("#export-start")).isEmpty();
  }

  @Test
  void exportsCurrentStepAsPngWithStepNumberInFileName() throws IOException {
    seekToStep(4);
    clickOn("#export");
    setFieldText("#export-output", outputDirectory.resolve("talk.pdf").toString());
    clickOn("PNG").clickOn("#export-start");
    waitForNotification(ExportText.DONE_ONE);
    assertThat(ExportedFiles.listFileNames(outputDirectory)).containsExactly("talk-step-5.png");
  }

  @Test
  void showsValidationErrorsInDialog() {
    clickOn("#export");
    setFieldText("#export-range", "900");
    assertThat(getDialogMessage()).startsWith("There is no step 900.");
    assertThat(lookup("#export-start").queryAs(Button.class).isDisabled()).isTrue();

    setFieldText("#export-range", "1");
    setFieldText("#export-output", outputDirectory.resolve("nowhere/slides.pdf").toString());
    clickOn("#export-start");
    waitUntil(() -> getDialogMessage().contains("no such folder"));
  }

  @Test
  void staysResponsiveDuringExportAndKeepsExistingFileOnCancel() throws IOException {
    Path existingFile = Files.writeString(outputDirectory.resolve("old.pdf"), "old");
    openSnippet("long.js", "for (let i = 0; i < 800; i++) queueMicrotask(() => {})");
    clickOn("#export");
    setFieldText("#export-output", existingFile.toString());
    assertThat(getVisibleTexts("#export-start")).containsExactly("Replace");

    clickOn("#export-start").push(KeyCode.ESCAPE).push(KeyCode.PAGE_DOWN);
    assertThat(getStepIndex()).isEqualTo(1);
    assertThat(getVisibleTexts("#export").getFirst()).matches("Exporting \\d+%");
    clickOn("#export").clickOn("#export-cancel");
    waitUntil(() -> getDialogMessage().contains("cancelled"));

    assertThat(existingFile).hasContent("old");
    assertThat(ExportedFiles.listFileNames(outputDirectory)).containsExactly("old.pdf");
  }

  private void setFieldText(String selector, String text) {
    interact(() -> lookup(selector).queryAs(TextField.class).setText(text));
  }

  private String getDialogMessage() {
    return workbench.getWindow().getScene().lookup(".export-dialog .message").getAccessibleText();
  }

  private void waitForNotification(TextKey messageKey) {
    waitUntil(
        () ->
            session.getNotificationCenter().getNotifications().stream()
                .anyMatch(
                    notification -> notification.message().hasSameTemplate(messageKey.toText())));
  }
}
