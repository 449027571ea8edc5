package dev.loopscope.replay.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the programs in {@code correct-programs/}, which are model-labelled as correct. */
class CorrectProgramsTest {
  static List<Path> findPrograms() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/correct-programs"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("findPrograms")
  void reportsNothing(Path file) throws IOException {
    RuleTester.assertValid(file.getFileName().toString(), Files.readString(file));
  }
}
