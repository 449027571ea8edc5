package dev.loopscope.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.snippet.ProjectEntry.Kind;
import dev.loopscope.trace.ResourceLimits;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectDirectoryTest {
  @TempDir Path directory;
  private ProjectDirectory project;

  @BeforeEach
  void createProject() throws IOException {
    for (String path :
        List.of(
            "secret.txt",
            "app/.env",
            "app/.git/config",
            "app/lib/a.js",
            "node_modules/outer/index.js",
            "app/node_modules/.pnpm/linked@1/node_modules/linked/index.js",
            "data/node_modules/outer/index.js",
            "data/node_modules/@scope/installed/index.js")) {
      Files.createDirectories(directory.resolve(path).getParent());
      Files.writeString(directory.resolve(path), path);
    }
    createLink("app/inside.js", "app/lib/a.js");
    createLink("app/outside.txt", "secret.txt");
    createLink("app/parent", "");
    createLink("app/settings", "app/.env");
    createLink("app/node_modules/linked", "app/node_modules/.pnpm/linked@1/node_modules/linked");
    createLink("app/node_modules/escape", "");
    project = new ProjectDirectory(directory.resolve("app"), directory.resolve("data"));
  }

  private void createLink(String link, String target) throws IOException {
    Files.createSymbolicLink(directory.resolve(link), directory.resolve(target));
  }

  private String readText(String path) {
    return new String(project.readEntry(path).content(), UTF_8);
  }

  @Test
  void readsFilesAndLinksInsideProject() {
    assertThat(readText("lib/a.js")).isEqualTo("app/lib/a.js");
    assertThat(readText("inside.js")).isEqualTo("app/lib/a.js");
    assertThat(project.readEntry("").childNames())
        .containsExactly("inside.js", "lib/", "node_modules/");
    assertThat(project.readEntry("lib/b.js").kind()).isEqualTo(Kind.MISSING);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../secret.txt",
        "lib/../../secret.txt",
        "..\\secret.txt",
        "C:/secret.txt",
        ".env",
        ".git/config",
        "outside.txt",
        "parent/secret.txt",
        "settings",
        "node_modules/escape/secret.txt",
        "node_modules/outer/../../secret.txt"
      })
  void deniesPathOutsideProjectOrDotFile(String path) {
    assertThat(project.readEntry(path).kind()).isEqualTo(Kind.DENIED);
    assertThat(readText(path)).isEmpty();
  }

  @Test
  void deniesAbsolutePath() {
    assertThat(project.readEntry(directory.resolve("secret.txt").toString()).kind())
        .isEqualTo(Kind.DENIED);
  }

  @Test
  void findsNearestPackageThenInstalledPackage() {
    assertThat(readText("node_modules/outer/index.js")).isEqualTo("node_modules/outer/index.js");
    assertThat(readText("node_modules/linked/index.js")).contains(".pnpm");
    assertThat(readText("node_modules/@scope/installed/index.js")).startsWith("data/");
  }

  @Test
  void allowsOnlyInstalledPackagesForPaste() {
    project = new ProjectDirectory(null, directory.resolve("data"));
    assertThat(readText("node_modules/outer/index.js")).startsWith("data/");
    assertThat(project.readEntry("").kind()).isEqualTo(Kind.MISSING);
  }

  @Test
  void refusesFileAboveSizeLimit() throws IOException {
    try (var file = new RandomAccessFile(directory.resolve("app/large.bin").toFile(), "rw")) {
      file.setLength(((long) ResourceLimits.MAX_PROJECT_FILE_MB << 20) + 1);
    }
    assertThat(project.readEntry("large.bin").kind()).isEqualTo(Kind.TOO_LARGE);
  }
}
