package dev.loopscope.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopscope.text.SnippetText;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnippetReaderTest {
  @TempDir Path tempDirectory;

  @Test
  void stripsByteOrderMarkAndNormalizesLineEndings() throws Exception {
    assertThat(SnippetReader.read(writeSnippetFile("\uFEFFf('한글')\r\ng()\r".getBytes(UTF_8))))
        .isEqualTo("f('한글')\ng()\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"EUC-KR, 2, 4, C7", "UTF-16, 1, 1, FE", "UTF-16LE, 1, 2, 00"})
  void reportsFirstInvalidUtf8Byte(
      String charsetName, int expectedLine, int expectedColumn, String expectedHexDigits)
      throws IOException {
    Path file = writeSnippetFile("f()\ng('한글')".getBytes(Charset.forName(charsetName)));
    assertThat(readExpectingFailure(file).message())
        .isEqualTo(
            SnippetText.NOT_UTF8.withArguments(expectedLine, expectedColumn, expectedHexDigits));
    assertThat(readExpectingFailure(file).outcome()).isEqualTo(RunResult.Outcome.UNREADABLE);
  }

  @Test
  void distinguishesMissingFileFromDirectory() {
    assertThat(readExpectingFailure(tempDirectory.resolve("none.js")).message())
        .isEqualTo(SnippetText.FILE_NOT_FOUND.toText());
    assertThat(readExpectingFailure(tempDirectory).message())
        .isEqualTo(SnippetText.IS_DIRECTORY.toText());
  }

  @Test
  void stopsReadingInfiniteStreamAtSizeLimit() {
    var infiniteStream =
        new InputStream() {
          @Override
          public int read() {
            return 'a';
          }

          @Override
          public int read(byte[] bytes, int offset, int length) {
            Arrays.fill(bytes, offset, offset + length, (byte) 'a');
            return length;
          }
        };
    assertThatThrownBy(() -> SnippetReader.read(infiniteStream))
        .isInstanceOfSatisfying(
            SnippetReadException.class,
            exception ->
                assertThat(exception.getRunResult())
                    .isEqualTo(ResourceLimits.createSourceTooLongResult()));
  }

  private Path writeSnippetFile(byte[] bytes) throws IOException {
    return Files.write(tempDirectory.resolve("quiz.js"), bytes);
  }

  private static RunResult readExpectingFailure(Path file) {
    return Assertions.assertThrows(SnippetReadException.class, () -> SnippetReader.read(file))
        .getRunResult();
  }
}
