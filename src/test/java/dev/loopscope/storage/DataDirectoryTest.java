package dev.loopscope.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataDirectoryTest {
  private static final Path HOME = Path.of("home").toAbsolutePath();
  private static final Path BASE = Path.of("base").toAbsolutePath();

  @Test
  void usesApplicationDataDirectoryOfEachSystem() {
    var environment = Map.of("APPDATA", BASE.toString(), "XDG_DATA_HOME", BASE.toString());
    assertThat(DataDirectory.findPath("Windows 11", HOME, environment))
        .isEqualTo(BASE.resolve("Loopscope/data"));
    assertThat(DataDirectory.findPath("Linux", HOME, environment))
        .isEqualTo(BASE.resolve("loopscope"));
    assertThat(DataDirectory.findPath("Mac OS X", HOME, environment))
        .isEqualTo(HOME.resolve("Library/Application Support/Loopscope"));
  }

  @Test
  void ignoresMissingOrRelativeBaseDirectory() {
    assertThat(DataDirectory.findPath("Windows 11", HOME, Map.of()))
        .isEqualTo(HOME.resolve("AppData/Roaming/Loopscope/data"));
    assertThat(DataDirectory.findPath("Linux", HOME, Map.of("XDG_DATA_HOME", "data")))
        .isEqualTo(HOME.resolve(".local/share/loopscope"));
  }

  @Test
  void prefersLoopscopeHome() {
    assertThat(DataDirectory.findPath("Linux", HOME, Map.of("LOOPSCOPE_HOME", "base")))
        .isEqualTo(BASE);
  }
}
