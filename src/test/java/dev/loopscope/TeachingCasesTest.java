package dev.loopscope;

import dev.loopscope.replay.explain.ExplanationVerifier;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Verifies the Why? and Predict modes on every recorded case. Together the cases cover all APIs of
 * both hosts.
 */
class TeachingCasesTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.loopscope.CasesTest#listCaseFiles")
  void verifiesExplanationsAndPredictedOrderForCase(Path file) throws IOException {
    HostType host = file.toString().matches(".*cases.node.*") ? HostType.NODE : HostType.BROWSER;
    ExplanationVerifier.verifySnippet(
        RecordingRequest.of(file.getFileName().toString(), Files.readString(file), host));
  }

  static List<Path> listLessonFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("samples"))) {
      return files.filter(file -> Files.exists(Path.of(file + ".out"))).sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("listLessonFiles")
  void verifiesExplanationsAndPredictedOrderForLesson(Path file) throws IOException {
    ExplanationVerifier.verifySnippet(
        RecordingRequest.of(file.getFileName().toString(), Files.readString(file), null));
  }
}
