package dev.loopscope.ui.model;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TextKey;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Provides the localizer of the selected language. Its bindings update when the language changes.
 */
public final class ObservableLocalizer {
  private final ObjectProperty<TextLocalizer> currentLocalizer = new SimpleObjectProperty<>();

  public ObservableLocalizer(UserPreferences preferences) {
    currentLocalizer.bind(preferences.languageProperty().map(TextLocalizer::of));
  }

  public ObservableValue<TextLocalizer> currentProperty() {
    return currentLocalizer;
  }

  public TextLocalizer getCurrent() {
    return currentLocalizer.get();
  }

  /**
   * Returns the observable text for {@code key}, as in {@code
   * label.textProperty().bind(localizer.createTextBinding(key))}.
   */
  public ObservableValue<String> createTextBinding(TextKey key, Object... args) {
    return currentLocalizer.map(localizer -> localizer.getText(key, args));
  }
}
