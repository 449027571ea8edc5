package dev.loopscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Like {@link CasesTest}, for the cases that load real npm packages. It needs {@code npm ci
 * --ignore-scripts} in {@code src/test/packages}, and is skipped without that except in CI.
 */
@EnabledIf("isInstalledOrRequired")
class PackageCasesTest {
  static final Path PACKAGES_DIRECTORY = Path.of("src/test/packages");
  private static final Path CASES_DIRECTORY = PACKAGES_DIRECTORY.resolve("cases");

  static boolean isInstalledOrRequired() {
    return System.getenv("CI") != null
        || Files.isDirectory(PACKAGES_DIRECTORY.resolve("node_modules"));
  }

  static List<Path> listCaseFiles() throws IOException {
    return CasesTest.findCaseFiles(CASES_DIRECTORY);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listCaseFiles")
  void matchesRecordedHostOutput(Path file) throws IOException {
    CasesTest.assertCasePasses(CASES_DIRECTORY, file);
  }

  @Test
  void answersAxiosFromFetchDirectives() {
    String source =
"""
// loopscope: fetch https://api.example.com/users 200 after 100ms [{"id":1}]
// loopscope: fetch https://api.example.com/orders 500 after 10ms {"error":"down"}
const axios = require('axios');
axios.get('https://api.example.com/users').then(({ data }) => console.log(data[0].id));
axios.post('https://api.example.com/orders', {}).catch((e) => console.log(e.response.data.error));
""";
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of("main.js", source, HostType.NODE)
                .withDirectory(CASES_DIRECTORY.toAbsolutePath().toString()));
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("down", "1");
  }
}
