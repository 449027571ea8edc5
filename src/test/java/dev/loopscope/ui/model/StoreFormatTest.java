package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.fail;

import dev.loopscope.TestRecorder;
import dev.loopscope.course.Lesson;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.Draft;
import dev.loopscope.storage.DraftRepository;
import dev.loopscope.text.Language;
import dev.loopscope.view.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxToolkit;

/** Verifies that a data directory written by a release in format 1 opens without loss. */
class StoreFormatTest {
  private static final Path FIXTURE_DIRECTORY = Path.of("src/test/resources/saved/store-format-1");
  private static final String UNSAVED_TEXT =
      "// 저장하지 않은 코드\nsetTimeout(() => console.log('format 1'), 10);\n";

  @TempDir Path temporaryDirectory;
  private DataDirectory dataDirectory;

  @BeforeEach
  void copyFixture() throws IOException {
    dataDirectory = new DataDirectory(temporaryDirectory.resolve("data"));
    try (Stream<Path> files = Files.walk(FIXTURE_DIRECTORY)) {
      for (Path file : files.toList()) {
        Files.copy(file, dataDirectory.getPath().resolve(FIXTURE_DIRECTORY.relativize(file)));
      }
    }
  }

  @AfterEach
  void closeDataDirectory() {
    dataDirectory.close();
  }

  @Test
  void readsBothDrafts() throws IOException {
    assertThat(new DraftRepository(dataDirectory).listUnlockedDrafts((file, cause) -> fail(cause)))
        .extracting(
            Draft::id, Draft::name, Draft::file, Draft::text, Draft::originalText, Draft::archived)
        .containsExactlyInAnyOrder(
            tuple(
                "e4ce84c0-e447-435f-8873-20846ec402f1",
                "snippet.js",
                null,
                UNSAVED_TEXT,
                "",
                false),
            tuple(
                "2b90bbf2-bb5d-4dff-b92b-e55456f65bb8",
                "snippet.js",
                null,
                "console.log('older draft');\n",
                "",
                true));
  }

  @Test
  void restoresPreferencesCourseProgressAndUnsavedText() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    FxToolkit.setupFixture(
        () -> {
          var session = new WindowSession(dataDirectory, TestRecorder.getSharedRecorder());
          try {
            session.openInitialDocument(null);
            UserPreferences preferences = session.getPreferences();
            assertThat(preferences.themeProperty().getValue()).isEqualTo(Theme.LIGHT);
            assertThat(preferences.languageProperty().getValue()).isEqualTo(Language.KOREAN);
            assertThat(preferences.zoomProperty().getValue()).isEqualTo(1.0);
            assertThat(preferences.reducedMotionProperty().getValue()).isFalse();
            CourseModel courseModel = session.getCourseModel();
            assertThat(courseModel.courseProperty().getValue().lessons())
                .filteredOn(courseModel::isCompleted)
                .extracting(Lesson::path)
                .containsExactly("01-first-look.js");
            assertThat(session.getDocument().textProperty().getValue()).isEqualTo(UNSAVED_TEXT);
            assertThat(session.getDocument().modifiedProperty().get()).isTrue();
            assertThat(session.getSettings().getCorruptFileBackup()).isEmpty();
          } finally {
            session.close();
          }
        });
  }
}
