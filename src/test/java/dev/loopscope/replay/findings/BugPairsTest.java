package dev.loopscope.replay.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks each program in {@code bugs/RULE/} and its corrected twin. The {@code // BUG} lines are
 * model-labelled. {@code -Dbugs=REGEX} selects programs by path.
 */
class BugPairsTest {
  private static final Path BUG_DIRECTORY = Path.of("src/test/resources/bugs");

  static List<Path> findBuggyPrograms() throws IOException {
    Pattern pathPattern = Pattern.compile(System.getProperty("bugs", ""));
    try (Stream<Path> files = Files.walk(BUG_DIRECTORY)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !file.toString().contains(".fixed."))
          .filter(file -> pathPattern.matcher(file.toString()).find())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("findBuggyPrograms")
  void reportsOnlyItsRuleAtMarkedLine(Path file) throws IOException {
    String ruleName = file.getParent().getFileName().toString();
    RuleTester.assertInvalid(
        RuleId.valueOf(ruleName.toUpperCase(Locale.ROOT).replace('-', '_')),
        file.getFileName().toString(),
        Files.readString(file));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("findBuggyPrograms")
  void reportsNothingOnCorrectedTwin(Path file) throws IOException {
    String twinName = file.getFileName().toString().replaceFirst("\\.\\w+$", ".fixed$0");
    RuleTester.assertValid(twinName, Files.readString(file.resolveSibling(twinName)));
  }
}
