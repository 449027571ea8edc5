package dev.loopscope;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Verifies that each file under {@code cases/HOST} prints the real host's output, which is recorded
 * in the adjacent {@code .out} file. A case may be a directory, whose entry file is {@code main.*}
 * or {@code index.html}; only such a case can read other files. The system property {@code cases}
 * filters the files by a regular expression.
 */
public class CasesTest {
  private static final Path CASES_DIRECTORY = Path.of("src/test/resources/cases");

  static List<Path> listCaseFiles() throws IOException {
    return findCaseFiles(CASES_DIRECTORY);
  }

  static List<Path> findCaseFiles(Path casesDirectory) throws IOException {
    var fileFilter = Pattern.compile(System.getProperty("cases", "")).asPredicate();
    try (Stream<Path> files = Files.walk(casesDirectory)) {
      return files
          .map(Path::toString)
          .filter(name -> name.endsWith(".out"))
          .filter(fileFilter)
          .sorted()
          .map(name -> Path.of(name.replaceFirst("\\.out$", "")))
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listCaseFiles")
  void matchesRecordedHostOutput(Path file) throws IOException {
    assertCasePasses(CASES_DIRECTORY, file);
  }

  static void assertCasePasses(Path casesDirectory, Path file) throws IOException {
    assertOutputMatches(
        file,
        casesDirectory.relativize(file).startsWith("node") ? HostType.NODE : HostType.BROWSER,
        Files.readString(Path.of(file + ".out")));
  }

  /**
   * Asserts that {@code file} prints {@code expected} on {@code host} and ends as the real host
   * did. In {@code expected}, {@code <object>} matches any formatted object, and {@code <uncaught>}
   * is the report of an uncaught error, which terminates a Node process.
   */
  public static void assertOutputMatches(Path file, HostType host, String expected)
      throws IOException {
    boolean isProject =
        file.getFileName().toString().matches("main\\.\\w+|index\\.html")
            || file.startsWith(PackageCasesTest.PACKAGES_DIRECTORY);
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of(file.getFileName().toString(), Files.readString(file), host)
                .withDirectory(isProject ? file.toAbsolutePath().getParent().toString() : null));
    String actual = TestRecorder.formatOutput(replay);
    String pattern =
        Arrays.stream(expected.split("<object>", -1))
            .map(Pattern::quote)
            .collect(joining("(?s:.+?)"));
    if (!actual.matches(pattern)) {
      assertThat(actual).as(file.toString()).isEqualTo(expected);
    }
    boolean isCrashExpected = host == HostType.NODE && expected.contains("<uncaught>");
    assertThat(replay.getRunResult().outcome())
        .as("outcome of %s: %s", file, TestRecorder.getResultMessage(replay))
        .isEqualTo(isCrashExpected ? RunResult.Outcome.CRASHED : RunResult.Outcome.FINISHED);
    ReplayInvariants.assertInvariants(replay);
  }
}
