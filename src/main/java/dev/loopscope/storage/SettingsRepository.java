package dev.loopscope.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Persistent settings, stored as string key-value pairs. */
public final class SettingsRepository {
  private final DataDirectory dataDirectory;
  private final Path settingsFile;
  private final Properties properties = new Properties();
  private @Nullable Path corruptFileBackup;

  public SettingsRepository(DataDirectory dataDirectory) {
    this.dataDirectory = dataDirectory;
    settingsFile = dataDirectory.getPath().resolve("settings.properties");
    try {
      properties.putAll(readProperties());
    } catch (IOException corruptFileException) {
      backUpCorruptFile();
    }
  }

  /** Returns the path that a corrupt settings file was moved to, if one was found at startup. */
  public Optional<Path> getCorruptFileBackup() {
    return Optional.ofNullable(corruptFileBackup);
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(properties.getProperty(key));
  }

  /**
   * Stores {@code value} under {@code key}, preserving the values that other windows stored under
   * other keys.
   */
  public void put(String key, String value) {
    properties.setProperty(key, value);
    dataDirectory.submitTask(
        () -> {
          Properties storedProperties = readProperties();
          storedProperties.setProperty(key, value);
          VersionedPropertiesFile.write(settingsFile, storedProperties);
        });
  }

  private Properties readProperties() throws IOException {
    return Files.exists(settingsFile)
        ? VersionedPropertiesFile.read(settingsFile)
        : new Properties();
  }

  private void backUpCorruptFile() {
    try {
      corruptFileBackup =
          Files.move(
              settingsFile,
              settingsFile.resolveSibling("settings.damaged-" + System.currentTimeMillis()));
    } catch (IOException moveException) {
      corruptFileBackup = settingsFile;
    }
  }
}
