package dev.loopscope.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.loopscope.replay.TextLocalizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "FakeNpm is a shell script")
class PackageInstallerTest {
  @TempDir private Path directory;

  @Test
  void runsNpmInPackageDirectoryWithScriptsOff() throws Exception {
    var downloadCounts = new ArrayList<Integer>();
    FakeNpm.createInstaller(
            directory, "printf '%s\\n' \"$@\" > arguments; echo 'npm http fetch GET 200 a' >&2")
        .installPackages(List.of("vue@2.7.16", "@scope/name"), downloadCounts::add);
    assertThat(Files.readAllLines(directory.resolve("packages/arguments")))
        .startsWith("install", "--ignore-scripts")
        .endsWith("--", "vue@2.7.16", "@scope/name");
    assertThat(downloadCounts).containsExactly(0, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-g",
        "--ignore-scripts=false",
        ".",
        "../a",
        "/a",
        "user/repository",
        "a.tgz",
        "a@b.tar.gz",
        "a@.",
        "file:a",
        "https://example.com/a",
        "git+ssh://example.com/a",
        "git@example.com:a",
        "a@npm:b",
        "a b",
        "a;b",
        "a&b",
        "a\n",
        "@scope",
        "@scope/../a"
      })
  void rejectsInvalidNameWithoutStartingNpm(String spec) throws IOException {
    assertThat(getFailure(FakeNpm.createInstaller(directory, "exit 0"), spec))
        .contains("is not a package name");
    assertThat(directory.resolve("packages")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "npm error code EAI_AGAIN, Check the network",
    "npm ERR! code ENOTFOUND, Check the network",
    "npm error code E404, Check the spelling",
    "npm error disk is full, could not install rxjs: disk is full",
    "unknown output, could not install rxjs: exit 7"
  })
  void explainsFailureOfNpm(String output, String expectedMessage) throws IOException {
    PackageInstaller installer =
        FakeNpm.createInstaller(directory, "echo '" + output + "' >&2; exit 7");
    assertThat(getFailure(installer, "rxjs")).contains(expectedMessage);
  }

  @Test
  void reportsMissingNpm() {
    var installer = new PackageInstaller(directory.resolve("npm").toString(), directory);
    assertThat(getFailure(installer, "rxjs")).contains("needs npm");
  }

  private static String getFailure(PackageInstaller installer, String spec) {
    return TextLocalizer.ENGLISH.localizePlain(
        catchThrowableOfType(
                PackageInstallException.class,
                () -> installer.installPackages(List.of(spec), downloadCount -> {}))
            .getReason());
  }
}
