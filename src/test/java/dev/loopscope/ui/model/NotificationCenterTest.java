package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.UiText;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotificationCenterTest {
  @TempDir Path dataDirectoryPath;
  private DataDirectory dataDirectory;
  private NotificationCenter center;

  @BeforeEach
  void createCenter() {
    dataDirectory = new DataDirectory(dataDirectoryPath);
    center =
        new NotificationCenter(
            new ObservableLocalizer(new UserPreferences(new SettingsRepository(dataDirectory))));
  }

  @AfterEach
  void closeDataDirectory() {
    dataDirectory.close();
  }

  @Test
  void replacesNotificationWithSameKey() {
    center.postNotification(createWarning(UiText.STORE_DAMAGED.withArguments("first")));
    center.postNotification(createWarning(CourseText.LESSON_MISSING.withArguments("a.js")));
    center.postNotification(createWarning(UiText.STORE_DAMAGED.withArguments("second")));
    assertThat(center.getNotifications())
        .extracting(UserNotification::message)
        .containsExactly(
            CourseText.LESSON_MISSING.withArguments("a.js"),
            UiText.STORE_DAMAGED.withArguments("second"));
  }

  @Test
  void identifiesTitledNotificationByTitleKey() {
    UserNotification notification =
        createWarning(CourseText.PROBLEM_FILE_TYPE.toText())
            .withTitle(CourseText.EMPTY.withArguments("course"));
    center.postNotification(notification);
    center.removeNotification(CourseText.PROBLEM_FILE_TYPE);
    assertThat(center.getNotifications()).containsExactly(notification);
    center.removeNotification(CourseText.EMPTY);
    assertThat(center.getNotifications()).isEmpty();
  }

  @Test
  void reportsFileAndCauseOfIoFailure() {
    center.reportIoFailure(UiText.STORE_FAILED, Path.of("data"), new IOException("disk full"));
    assertThat(center.getNotifications())
        .containsExactly(
            UserNotification.of(
                UserNotification.Severity.ERROR,
                UiText.STORE_FAILED.withArguments("data", "disk full")));
  }

  private static UserNotification createWarning(LocalizableText message) {
    return UserNotification.of(UserNotification.Severity.WARNING, message);
  }
}
