package dev.loopscope.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersistenceTest {
  @TempDir Path dataDirectoryPath;

  private Draft createDraft(String draftId, String text) {
    return new Draft(draftId, "a.js", null, text, "", Map.of(), Instant.EPOCH, false);
  }

  @Test
  void persistsSettingsWithFormatVersion() throws IOException {
    try (var dataDirectory = new DataDirectory(dataDirectoryPath)) {
      new SettingsRepository(dataDirectory).put("lesson", "마이크로태스크 = 1\n2");
    }
    assertThat(new SettingsRepository(new DataDirectory(dataDirectoryPath)).get("lesson"))
        .contains("마이크로태스크 = 1\n2");
    assertThat(Files.readAllLines(dataDirectoryPath.resolve("settings.properties")))
        .contains("format=1");
  }

  @Test
  void mergesSettingsFromTwoWindows() {
    try (var dataDirectory = new DataDirectory(dataDirectoryPath)) {
      var firstSettings = new SettingsRepository(dataDirectory);
      var secondSettings = new SettingsRepository(dataDirectory);
      firstSettings.put("theme", "light");
      secondSettings.put("zoom", "1.5");
    }
    var reloadedSettings = new SettingsRepository(new DataDirectory(dataDirectoryPath));
    assertThat(reloadedSettings.get("theme")).contains("light");
    assertThat(reloadedSettings.get("zoom")).contains("1.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "theme=dark", "format=99\ntheme=dark", "format=1\ntheme=\\uZZ"})
  void backsUpCorruptSettingsFile(String corruptContent) throws IOException {
    Files.writeString(dataDirectoryPath.resolve("settings.properties"), corruptContent);
    var settings = new SettingsRepository(new DataDirectory(dataDirectoryPath));
    assertThat(settings.get("theme")).isEmpty();
    assertThat(settings.getCorruptFileBackup().orElseThrow()).hasContent(corruptContent);
    assertThat(dataDirectoryPath.resolve("settings.properties")).doesNotExist();
  }

  @Test
  void hidesLockedDraftFromOtherWindowsUntilReleased() throws IOException {
    var firstRepository = new DraftRepository(new DataDirectory(dataDirectoryPath));
    var secondRepository = new DraftRepository(new DataDirectory(dataDirectoryPath));
    firstRepository.saveDraft(createDraft("one", " 첫째\n\\ # text "));
    secondRepository.saveDraft(createDraft("two", "second"));
    assertThat(secondRepository.listUnlockedDrafts((file, cause) -> fail(cause))).isEmpty();
    assertThat(secondRepository.tryLockDraft("one")).isFalse();

    firstRepository.releaseLock("one");
    assertThat(secondRepository.listUnlockedDrafts((file, cause) -> fail(cause)))
        .extracting(Draft::text)
        .containsExactly(" 첫째\n\\ # text ");
  }

  @Test
  void doesNotDeleteDraftLockedByAnotherWindow() throws IOException {
    var firstRepository = new DraftRepository(new DataDirectory(dataDirectoryPath));
    firstRepository.saveDraft(createDraft("one", "mine"));
    new DraftRepository(new DataDirectory(dataDirectoryPath)).deleteDraft("one");
    assertThat(firstRepository.readDraft("one")).map(Draft::text).contains("mine");
  }

  @Test
  void reportsCorruptDraftWithoutDeletingIt() throws IOException {
    var draftRepository = new DraftRepository(new DataDirectory(dataDirectoryPath));
    draftRepository.saveDraft(createDraft("good", "text").toArchived());
    Path corruptFile =
        Files.write(dataDirectoryPath.resolve("drafts/bad.draft"), new byte[] {-1, -2});
    var unreadableFiles = new ArrayList<Path>();
    assertThat(draftRepository.listUnlockedDrafts((file, cause) -> unreadableFiles.add(file)))
        .extracting(Draft::id)
        .containsExactly("good");
    assertThat(unreadableFiles).containsExactly(corruptFile);
    assertThat(corruptFile).exists();
  }

  @Test
  void leavesNoTemporaryFileAfterFailedWrite() throws IOException {
    Path directory = Files.createDirectory(dataDirectoryPath.resolve("a.js"));
    assertThatThrownBy(() -> AtomicFile.write(directory, "text")).isInstanceOf(IOException.class);
    assertThat(dataDirectoryPath.toFile().list()).containsExactly("a.js");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void preservesSymbolicLinkAndPermissionsOnWrite() throws IOException {
    Path file = Files.writeString(dataDirectoryPath.resolve("a.js"), "old");
    file.toFile().setExecutable(true);
    Path link = Files.createSymbolicLink(dataDirectoryPath.resolve("link.js"), file);
    AtomicFile.write(link, "new");
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new").isExecutable();
  }

  @Test
  void readsDraftWithInvalidByteAndInvalidPath() throws IOException {
    Path draftDirectory = Files.createDirectories(dataDirectoryPath.resolve("drafts"));
    Files.writeString(
        draftDirectory.resolve("a.draft"),
        "format=1\nfile=\\u0000\ntext=caf\u00e9 = 1\n",
        StandardCharsets.ISO_8859_1);

    Draft draft =
        new DraftRepository(new DataDirectory(dataDirectoryPath)).readDraft("a").orElseThrow();
    assertThat(draft.text()).isEqualTo("caf\uFFFD = 1");
    assertThat(draft.file()).isNull();
  }
}
