package dev.loopscope.ui.model;

import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.text.Language;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleObjectProperty;

/** The appearance and language preferences, persisted between launches. */
public final class UserPreferences {
  private static final List<Double> ZOOM_FACTORS =
      List.of(0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0);

  private final SettingsRepository settings;
  private final Property<Theme> theme;
  private final Property<Language> language;
  private final Property<Double> zoom;
  private final Property<Boolean> reducedMotion;

  public UserPreferences(SettingsRepository settings) {
    this.settings = settings;
    theme = createPersistentProperty("theme", List.of(Theme.values()), Theme.DARK);
    language = createPersistentProperty("language", List.of(Language.values()), Language.SYSTEM);
    zoom = createPersistentProperty("zoom", ZOOM_FACTORS, 1.0);
    reducedMotion = createPersistentProperty("reducedMotion", List.of(false, true), false);
  }

  public Property<Theme> themeProperty() {
    return theme;
  }

  public Property<Language> languageProperty() {
    return language;
  }

  public Property<Double> zoomProperty() {
    return zoom;
  }

  public Property<Boolean> reducedMotionProperty() {
    return reducedMotion;
  }

  /** Changes the zoom by {@code offset} entries of {@code ZOOM_FACTORS}. */
  public void adjustZoom(int offset) {
    zoom.setValue(DiscreteScale.getValueAtOffset(ZOOM_FACTORS, zoom.getValue(), offset));
  }

  /**
   * Creates a property that is persisted under {@code key}. A stored value that is not in {@code
   * options} yields {@code defaultValue}.
   */
  public <T> Property<T> createPersistentProperty(String key, List<T> options, T defaultValue) {
    String storedValue = settings.get(key).orElse("");
    T initialValue =
        options.stream()
            .filter(option -> option.toString().equalsIgnoreCase(storedValue))
            .findFirst()
            .orElse(defaultValue);
    var property = new SimpleObjectProperty<>(initialValue);
    property.subscribe(
        (oldValue, newValue) -> settings.put(key, newValue.toString().toLowerCase(Locale.ROOT)));
    return property;
  }
}
