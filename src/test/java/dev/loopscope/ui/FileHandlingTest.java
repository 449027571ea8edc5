package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileHandlingTest extends WindowTestBase {
  @TempDir Path tempDirectory;

  private String getDocumentText() {
    return callOnFxThread(() -> session.getDocument().textProperty().getValue());
  }

  private Path openFile(String content) throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("quiz.js"), content);
    interact(() -> session.getFileService().openFile(file));
    return file;
  }

  @Test
  void restoresUnsavedTextInNextWindow() throws Throwable {
    pasteSource("console.log('draft');");
    closeWindow();
    openWindow();
    assertThat(getDocumentText()).isEqualTo("console.log('draft');");
  }

  @Test
  void keepsUnsavedTextAsDraftWhenOpeningFile() throws IOException {
    pasteSource("console.log('draft');");
    openFile("1;");
    assertThat(getDocumentText()).isEqualTo("1;");
    clickOn("Restore");
    assertThat(getDocumentText()).isEqualTo("console.log('draft');");
  }

  @Test
  void preservesLineEndingsAndDeletesDraftOnSave() throws Throwable {
    Path file = openFile("1;\r\n");
    pasteSource("2;\n3;\n");
    push(KeyCode.SHORTCUT, KeyCode.S);
    assertThat(Files.readString(file)).isEqualTo("2;\r\n3;\r\n");
    closeWindow();
    openWindow();
    assertThat(callOnFxThread(() -> session.getDraftAutosaver().listUnlockedDrafts())).isEmpty();
    assertThat(callOnFxThread(() -> session.getDocument().nameProperty().getValue()))
        .isEqualTo("01-first-look.js");
  }

  @Test
  void promptsBeforeOverwritingExternalChange() throws IOException {
    Path file = openFile("1;");
    pasteSource("2;");
    Files.writeString(file, "3;");
    push(KeyCode.SHORTCUT, KeyCode.S);
    assertThat(file).hasContent("3;");
    clickOn("Overwrite");
    assertThat(file).hasContent("2;");
  }

  @Test
  void reportsNonUtf8FileAndKeepsDocument() throws IOException {
    String originalText = getDocumentText();
    Path file = Files.write(tempDirectory.resolve("photo.js"), new byte[] {'a', -1});
    interact(() -> session.getFileService().openFile(file));
    assertThat(getVisibleTexts(".floating .styled-text"))
        .singleElement()
        .asString()
        .contains("not UTF-8");
    assertThat(getDocumentText()).isEqualTo(originalText);
  }

  @Test
  void reportsSaveFailureAndKeepsDocumentModified() {
    pasteSource("2;");
    interact(() -> session.getFileService().saveDocumentAs(tempDirectory.resolve("gone/a.js")));
    assertThat(getVisibleTexts(".floating .styled-text"))
        .singleElement()
        .asString()
        .contains("no such folder");
    assertThat(callOnFxThread(() -> session.getDocument().modifiedProperty().get())).isTrue();
  }

  @Test
  void reportsCorruptSettingsFile() throws Throwable {
    closeWindow();
    Files.writeString(dataDirectoryPath.resolve("settings.properties"), "???");
    openWindow();
    assertThat(getVisibleTexts(".floating .styled-text"))
        .singleElement()
        .asString()
        .contains("settings.damaged");
  }
}
