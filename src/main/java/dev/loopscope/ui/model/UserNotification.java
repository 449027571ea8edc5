package dev.loopscope.ui.model;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import java.util.List;

/**
 * A message displayed in a banner, with its action buttons.
 *
 * @param title the heading, or {@link LocalizableText#EMPTY}
 */
public record UserNotification(
    Severity severity, LocalizableText title, LocalizableText message, List<Action> actions) {
  /** The severity, whose lowercase name is used as a CSS style class. */
  public enum Severity {
    INFO,
    WARNING,
    ERROR
  }

  /** An action button, labeled by the text key {@code textKey}. */
  public record Action(TextKey textKey, Runnable handler) {}

  public static UserNotification of(Severity severity, LocalizableText message, Action... actions) {
    return new UserNotification(severity, LocalizableText.EMPTY, message, List.of(actions));
  }

  public UserNotification withTitle(LocalizableText newTitle) {
    return new UserNotification(severity, newTitle, message, actions);
  }

  /** Returns the text whose template identifies this type of notification. */
  LocalizableText getIdentifyingText() {
    return title.equals(LocalizableText.EMPTY) ? message : title;
  }
}
