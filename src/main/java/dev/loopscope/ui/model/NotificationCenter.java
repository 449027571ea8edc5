package dev.loopscope.ui.model;

import dev.loopscope.storage.AtomicFile;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import java.io.IOException;
import java.nio.file.Path;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * Holds the notifications that are unrelated to the run. Each remains until it is dismissed or its
 * action runs.
 */
public final class NotificationCenter {
  private final ObservableList<UserNotification> notifications =
      FXCollections.observableArrayList();
  private final ObservableLocalizer localizer;

  public NotificationCenter(ObservableLocalizer localizer) {
    this.localizer = localizer;
  }

  public ObservableList<UserNotification> getNotifications() {
    return notifications;
  }

  /** Adds {@code notification}, replacing any earlier one with the same identifying template. */
  public void postNotification(UserNotification notification) {
    removeByTemplate(notification.getIdentifyingText());
    notifications.add(notification);
  }

  public void removeNotification(TextKey typeKey) {
    removeByTemplate(typeKey.toText());
  }

  private void removeByTemplate(LocalizableText text) {
    notifications.removeIf(notification -> notification.getIdentifyingText().hasSameTemplate(text));
  }

  /**
   * Posts an error notification. The arguments of {@code messageKey} are {@code file} and the
   * description of {@code cause}.
   */
  public void reportIoFailure(TextKey messageKey, Path file, IOException cause) {
    String reason = localizer.getCurrent().localizePlain(AtomicFile.describeFailure(cause));
    postNotification(
        UserNotification.of(
            UserNotification.Severity.ERROR, messageKey.withArguments(file, reason)));
  }
}
