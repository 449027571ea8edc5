package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.text.Language;
import dev.loopscope.view.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserPreferencesTest {
  @TempDir Path dataDirectoryPath;

  @Test
  void persistsEveryPreference() throws IOException {
    try (var dataDirectory = new DataDirectory(dataDirectoryPath)) {
      var preferences = new UserPreferences(new SettingsRepository(dataDirectory));
      preferences.themeProperty().setValue(Theme.LIGHT);
      preferences.languageProperty().setValue(Language.KOREAN);
      preferences.adjustZoom(2);
      preferences.reducedMotionProperty().setValue(true);
    }
    assertThat(Files.readAllLines(dataDirectoryPath.resolve("settings.properties")))
        .contains("theme=light", "language=korean", "zoom=1.25", "reducedMotion=true");
    assertThat(loadPreferenceValues()).containsExactly(Theme.LIGHT, Language.KOREAN, 1.25, true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "theme=sepia\nlanguage=latin\nzoom=1.3\nreducedMotion=yes"})
  void usesDefaultsForMissingOrInvalidValues(String storedSettings) throws IOException {
    Files.writeString(
        dataDirectoryPath.resolve("settings.properties"), "format=1\n" + storedSettings);
    assertThat(loadPreferenceValues()).containsExactly(Theme.DARK, Language.SYSTEM, 1.0, false);
  }

  private List<Object> loadPreferenceValues() {
    try (var dataDirectory = new DataDirectory(dataDirectoryPath)) {
      var preferences = new UserPreferences(new SettingsRepository(dataDirectory));
      return List.of(
          preferences.themeProperty().getValue(),
          preferences.languageProperty().getValue(),
          preferences.zoomProperty().getValue(),
          preferences.reducedMotionProperty().getValue());
    }
  }
}
