package dev.loopscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.DocumentTabs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTabsTest extends WindowTestBase {
  private static final String API =
      "exports.load = () => {\n  setTimeout(() => console.log('loaded'));\n};\n";
  private static final String MAIN = "const api = require('./api.js');\napi.load();\n";
  private static final String PASTE = "// api.js\n" + API + "// main.js\n" + MAIN;

  @TempDir Path projectDirectory;

  @Test
  void showsTabsOnlyForSeveralFiles() {
    assertThat(getVisibleTexts(".file-name")).isEmpty();
    pasteSource(PASTE);
    assertThat(getVisibleTexts(".file-name")).containsExactlyInAnyOrder("main.js", "api.js");
    assertThat(getEditorText()).isEqualTo(MAIN);
    assertThat(getConsoleOutput()).containsExactly("loaded");
    pasteSource("console.log(1);");
    assertThat(getVisibleTexts(".file-name")).isEmpty();
    clickOn("Restore");
    assertThat(getTabNames()).containsExactly("main.js", "api.js");
  }

  @Test
  void followsRunAndPausesAtBreakpointOfOtherFile() {
    pasteSource(PASTE);
    push(KeyCode.F6)
        .push(KeyCode.SHORTCUT, KeyCode.E)
        .push(KeyCode.DOWN)
        .push(KeyCode.F9)
        .push(KeyCode.ESCAPE)
        .push(KeyCode.F6);
    assertThat(getEditorText()).isEqualTo(MAIN);
    push(KeyCode.F8);
    waitUntil(() -> session.getPlayback().getStepIndex() > 0);
    assertThat(getReplay().getStep(getStepIndex()).span())
        .extracting(SourceSpan::file, SourceSpan::line)
        .containsExactly("api.js", 2);
    assertThat(getEditorText()).isEqualTo(API);
    assertThat(callOnFxThread(() -> getCodeArea().getParagraph(1).getParagraphStyle()))
        .containsExactly("current-line");
  }

  @Test
  void goesToErrorInOtherFile() {
    pasteSource(PASTE.replace("setTimeout(", "let missing("));
    clickOn("Go there");
    assertThat(getEditorText()).isEqualTo(API.replace("setTimeout(", "let missing("));
    assertThat(callOnFxThread(() -> getCodeArea().getCurrentParagraph())).isEqualTo(1);
  }

  @Test
  void opensMissingFileAsTabWithCaret() {
    pasteSource("// loopscope: host node\nrequire('./util.js');\n");
    clickOn("Add it");
    push(KeyCode.SHORTCUT, KeyCode.A).write("console.log(`a`)", 0);
    waitForRecording();
    assertThat(getEditorText()).isEqualTo("console.log(`a`)");
    assertThat(getConsoleOutput()).containsExactly("a");
  }

  @Test
  void addsRenamesAndClosesFile() {
    pasteSource("require('./util.js');\n");
    push(KeyCode.SHORTCUT, KeyCode.T)
        .write("util", 0)
        .push(KeyCode.ENTER)
        .write("console.log(2)", 0);
    waitForRecording();
    assertThat(getConsoleOutput()).containsExactly("2");
    push(KeyCode.F2).write("snippet", 0).push(KeyCode.ENTER);
    push(KeyCode.F2).write("cancelled", 0).push(KeyCode.ESCAPE);
    assertThat(getTabNames()).containsExactly("snippet.js", "util.js");
    push(KeyCode.SHORTCUT, KeyCode.W);
    assertThat(getTabNames()).containsExactly("snippet.js");
    clickOn("Restore");
    assertThat(getEditorText()).isEqualTo("console.log(2)");
  }

  @Test
  void savesPasteAsOneFileWithAllTabs() {
    pasteSource(PASTE);
    Path file = projectDirectory.resolve("saved.js");
    interact(() -> session.getFileService().saveDocumentAs(file));
    openSnippet("other.js", "1;");
    interact(() -> session.openPath(file));
    waitForRecording();
    assertThat(getTabNames()).containsExactly("saved.js", "api.js");
    assertThat(getConsoleOutput()).containsExactly("loaded");
    assertThat(projectDirectory.resolve("api.js")).doesNotExist();
  }

  @Test
  void hidesCommentsOfEveryFileInPrediction() {
    pasteSource(PASTE.replace("exports.load", "console.log('api'); // First.\nexports.load"));
    push(KeyCode.P);
    assertThat(getEditorText()).isEqualTo(MAIN.strip());
    clickOn(lookup(".file-name").nth(3).<Node>query());
    assertThat(getEditorText()).isEqualTo("console.log('api');\n" + API.strip());
  }

  @Test
  void runsDraftsAndSavesEditOfFileOnDisk() throws Throwable {
    openProject();
    editOtherFile();
    assertThat(getConsoleOutput()).containsExactly("edited", "loaded");
    closeWindow();
    openWindow();
    assertThat(getConsoleOutput()).containsExactly("edited", "loaded");
    push(KeyCode.SHORTCUT, KeyCode.S);
    assertThat(Files.readString(projectDirectory.resolve("api.js")))
        .isEqualTo("console.log('edited');" + API.replace("\n", "\r\n"));
    assertThat(Files.readString(projectDirectory.resolve("main.js"))).isEqualTo(MAIN);
    assertThat(session.getDocument().modifiedProperty().get()).isFalse();
  }

  @Test
  void reloadsChangedFileUnlessItHasEdits() throws IOException {
    openProject();
    Files.writeString(projectDirectory.resolve("api.js"), API.replace("loaded", "new"));
    waitForConsoleOutput("new");
    editOtherFile();
    Files.writeString(projectDirectory.resolve("api.js"), "// changed again");
    Files.writeString(projectDirectory.resolve("main.js"), MAIN + "console.log('main');\n");
    waitForConsoleOutput("edited", "main", "new");
    push(KeyCode.SHORTCUT, KeyCode.S);
    assertThat(projectDirectory.resolve("api.js")).hasContent("// changed again");
    clickOn("Overwrite");
    assertThat(Files.readString(projectDirectory.resolve("api.js")))
        .startsWith("console.log('edited');");
  }

  @Test
  void opensDirectoryLessonWithTabsForItsFiles() throws IOException {
    Path lessonDirectory = Files.createDirectory(projectDirectory.resolve("01-page"));
    Files.writeString(
        lessonDirectory.resolve("index.html"),
        "<link rel=stylesheet href='a.css'><script src='a.js'></script>");
    Files.writeString(lessonDirectory.resolve("a.css"), "p {}");
    Files.writeString(lessonDirectory.resolve("a.js"), "console.log(1);");
    interact(() -> session.openPath(projectDirectory));
    waitForRecording();
    assertThat(getTabNames()).containsExactly("index.html", "a.js", "a.css");
    assertThat(session.getCourseModel().currentLessonProperty().getValue().path())
        .isEqualTo("01-page/index.html");
  }

  @Test
  void savesNewFileInProjectUnlessItsPathLeadsOut() throws IOException {
    openProject();
    interact(
        () -> {
          session.getDocument().getTabs().addFile("lib/new.js", "1;");
          session.getDocument().getTabs().addFile("../outside.js", "2;");
          session.getFileService().saveDocument();
        });
    assertThat(projectDirectory.resolve("lib/new.js")).hasContent("1;");
    assertThat(projectDirectory.resolveSibling("outside.js")).doesNotExist();
    assertThat(projectDirectory.resolve("main.js"))
        .hasContent(MAIN + "// loopscope: file ../outside.js \"2;\"\n");
  }

  private void openProject() throws IOException {
    Files.writeString(projectDirectory.resolve("main.js"), MAIN);
    Files.writeString(projectDirectory.resolve("api.js"), API.replace("\n", "\r\n"));
    interact(() -> session.openPath(projectDirectory.resolve("main.js")));
    waitForRecording();
    assertThat(getTabNames()).containsExactly("main.js", "api.js");
  }

  private void editOtherFile() {
    clickOn("api.js").push(KeyCode.SHORTCUT, KeyCode.E).write("console.log('edited');", 0);
    waitForRecording();
  }

  private void waitForConsoleOutput(String... expectedLines) {
    waitUntil(
        () ->
            !session.getRecording().busyProperty().get()
                && listLines(session.getPlayback().replayProperty().getValue())
                    .equals(List.of(expectedLines)));
  }

  private List<String> getConsoleOutput() {
    return listLines(getReplay());
  }

  private static List<String> listLines(Replay replay) {
    return replay.getConsoleLines().stream().map(ConsoleLine::text).toList();
  }

  private List<String> getTabNames() {
    return callOnFxThread(
        () ->
            session.getDocument().getTabs().tabsProperty().getValue().stream()
                .map(DocumentTabs.FileTab::name)
                .toList());
  }

  private CodeArea getCodeArea() {
    return lookup(".code-area")
        .match(
            node ->
                Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible))
        .queryAs(CodeArea.class);
  }

  private String getEditorText() {
    return callOnFxThread(() -> getCodeArea().getText());
  }
}
