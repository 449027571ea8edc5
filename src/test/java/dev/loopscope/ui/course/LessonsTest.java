package dev.loopscope.ui.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.UiText;
import dev.loopscope.trace.HostType;
import dev.loopscope.ui.WindowTestBase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LessonsTest extends WindowTestBase {
  private static final String LESSON_COMMENT = "\n/* lesson\ntitle: Mine\ngoal: See it.\n*/\n";

  @TempDir Path directory;

  @Test
  void showsGoalInitiallyAndTakeawayAtLastStep() {
    assertThat(getLessonTitles()).containsExactly("A first look");
    assertThat(getVisibleTexts(".lesson-text")).singleElement().asString().startsWith("Goal");
    assertThat(getLessonSource()).doesNotContain("lesson");

    push(KeyCode.END);
    assertThat(getVisibleTexts(".lesson-text")).singleElement().asString().startsWith("Takeaway");
    push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.L);
    assertThat(getLessonTitles()).containsExactly("첫 만남");
    interact(() -> session.outputHiddenProperty().set(true));
    assertThat(getVisibleTexts(".lesson-text")).singleElement().asString().startsWith("목표");
  }

  @Test
  void findsAndOpensLessonFromKeyboard() {
    push(KeyCode.SHORTCUT, KeyCode.L).write("await", 0).push(KeyCode.DOWN).push(KeyCode.ENTER);
    waitForRecording();
    assertThat(getLessonTitles()).containsExactly("A forgotten await");
    push(KeyCode.END);
    assertThat(getVisibleConsoleLines()).first().isEqualTo("caught awaited");
  }

  @Test
  void movesFocusOutOfEditorWhenLessonOpens() {
    push(KeyCode.SHORTCUT, KeyCode.E).push(KeyCode.F7);
    waitForRecording();
    push(KeyCode.RIGHT);
    assertThat(getStepIndex()).isOne();
  }

  @Test
  void opensLessonOnItsHostFromMenu() {
    clickOn("Lessons")
        .clickOn("Node's event loop")
        .moveTo("36. The nextTick queue", org.testfx.robot.Motion.HORIZONTAL_FIRST)
        .clickOn();
    waitForRecording();
    assertThat(getReplay().getHostType()).isEqualTo(HostType.NODE);
    assertThat(getLessonTitles()).containsExactly("The nextTick queue");
  }

  @Test
  void persistsProgressAndCurrentLessonAcrossRestart() throws Throwable {
    push(KeyCode.END).clickOn("#next-lesson");
    waitForRecording();
    closeWindow();
    openWindow();

    assertThat(getLessonTitles()).containsExactly("Calls stack up");
    push(KeyCode.SHORTCUT, KeyCode.L);
    assertThat(getVisibleTexts(".lesson-progress")).singleElement().asString().startsWith("1 of ");
    assertThat(getVisibleTexts(".lesson-browser .list-cell"))
        .startsWith("1. A first look, finished", "2. Calls stack up");

    push(KeyCode.ESCAPE)
        .clickOn("Lessons")
        .clickOn("Clear progress")
        .push(KeyCode.SHORTCUT, KeyCode.L);
    assertThat(getVisibleTexts(".lesson-progress")).singleElement().asString().startsWith("0 of ");
  }

  @Test
  void preservesUnsavedTextWhenLessonOpens() {
    pasteSource("console.log('mine');");
    assertThat(getLessonTitles()).isEmpty();

    push(KeyCode.F7);
    waitForRecording();
    assertThat(getLessonTitles()).containsExactly("A first look");
    clickOn(
        callOnFxThread(() -> session.getLocalizer().getCurrent().getText(UiText.DRAFT_RESTORE)));
    assertThat(getLessonSource()).isEqualTo("console.log('mine');");
  }

  @Test
  void opensDirectoryAsCourseAndSavesLesson() throws Throwable {
    Path file = Files.writeString(directory.resolve("1.js"), "console.log(1);\n" + LESSON_COMMENT);
    Files.writeString(directory.resolve("2-plain.js"), "console.log(2);\n");
    Files.writeString(directory.resolve("notes.txt"), "hello");
    interact(() -> session.openPath(directory));
    waitForRecording();
    assertThat(getLessonTitles()).containsExactly("Mine");
    assertThat(getVisibleTexts(".floating .styled-text"))
        .singleElement()
        .asString()
        .startsWith("notes.txt: Only JavaScript");

    pasteSource("console.log(3);\n");
    push(KeyCode.SHORTCUT, KeyCode.S);
    assertThat(file).hasContent("console.log(3);\n" + LESSON_COMMENT);

    closeWindow();
    openWindow();
    assertThat(getLessonSource()).isEqualTo("console.log(3);\n");
    push(KeyCode.F7);
    assertThat(getLessonTitles()).containsExactly("plain");
    clickOn("Lessons").clickOn("Back to the built-in course");
    assertThat(getLessonTitles()).containsExactly("A first look");
  }

  @Test
  void keepsCurrentCourseWhenDirectoryHasNoSnippets() {
    interact(() -> session.openPath(directory));
    assertThat(getVisibleTexts(".floating .heading")).containsExactly("No lessons in " + directory);
    assertThat(getLessonTitles()).containsExactly("A first look");
  }

  private List<String> getLessonTitles() {
    return getVisibleTexts(".lesson-bar > .lesson-title");
  }

  private String getLessonSource() {
    return callOnFxThread(() -> session.getDocument().textProperty().getValue());
  }

  @Test
  void keepsLessonCommentOnSaveAs() throws Throwable {
    Path copy = directory.resolve("built-in.js");
    interact(() -> session.getCourseModel().resumeCourse());
    interact(() -> session.getFileService().saveDocumentAs(copy));
    assertThat(Files.readString(copy))
        .isEqualTo(Files.readString(Path.of("samples/01-first-look.js")));

    Path secondCopy = directory.resolve("second.js");
    interact(() -> session.getFileService().saveDocumentAs(secondCopy));
    assertThat(secondCopy).hasSameTextualContentAs(copy);
  }
}
