package dev.loopscope.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorLogTest {
  @TempDir Path directory;

  @Test
  void rotatesFullLogAndKeepsOnePreviousFile() throws IOException {
    var log = new ErrorLog(directory);
    for (String entry : List.of("a", "b", "c")) {
      log.appendEntry(entry.repeat(ErrorLog.MAX_FILE_BYTES));
    }
    log.appendEntry("latest");

    assertThat(Files.readString(log.getFile())).endsWith(" latest\n").hasLineCount(1);
    assertThat(Files.readString(directory.resolve("logs/errors.log.1")))
        .endsWith("ccc\n")
        .hasLineCount(1);
    assertThat(directory.resolve("logs").toFile().list()).hasSize(2);
  }
}
