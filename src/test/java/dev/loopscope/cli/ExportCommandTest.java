package dev.loopscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.export.ExportedFiles;
import dev.loopscope.recorder.Recorder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportCommandTest {
  private static final String SNIPPET =
      """
      setTimeout(function ring() { console.log('timer') }, 100);
      console.log('first');
      """;

  @TempDir Path directory;

  private record CommandResult(int exitStatus, String out, String err) {}

  @Test
  void appliesStepRangeHostAndLanguageToPdf() throws IOException {
    CommandResult result =
        runExport(SNIPPET, "-o @quiz.pdf --steps 2-3 --host node --language ko -");
    assertThat(result.exitStatus()).isZero();
    assertThat(ExportedFiles.readPageTexts(directory.resolve("quiz.pdf")))
        .hasSize(2)
        .allSatisfy(page -> assertThat(page).contains("콜 스택", "nextTick 큐"));
  }

  @Test
  void appliesSizeAndThemeToSinglePng() throws IOException {
    CommandResult result =
        runExport(SNIPPET, "--format png -o @a.png --size 800x600 --theme light -");
    BufferedImage image = ImageIO.read(directory.resolve("a.png").toFile());

    assertThat(result.out()).contains("last step", "--step");
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(800, 600);
    assertThat(image.getRGB(0, 0) & 0xff).isGreaterThan(200);
  }

  @Test
  void keepsEnqueueDequeueAndPrintStepsWithKeyStepsOption() throws IOException {
    runExport(SNIPPET, "-o @all.md -");
    runExport(SNIPPET, "-o @key.md --key-steps -");
    List<String> allStepRows = Files.readAllLines(directory.resolve("all.md"));
    List<String> keyStepRows = Files.readAllLines(directory.resolve("key.md"));

    assertThat(allStepRows).containsSubsequence(keyStepRows).hasSizeGreaterThan(keyStepRows.size());
    assertThat(String.join("\n", keyStepRows))
        .containsSubsequence("setTimeout", "prints `first`", "takes `ring`", "prints `timer`");
  }

  @ParameterizedTest
  @CsvSource({
    "2, -o @old.pdf --steps 5-2 -, not a range of steps",
    "2, -o @old.pdf --steps 0 -, counted from 1",
    "2, -o @old.pdf --steps 99999999999 -, not a range of steps",
    "2, -o @old.pdf --size 10x10 -, from 640x360",
    "2, -o @old.pdf --size big -, not a size",
    "2, -o @old.pdf --theme blue -, --theme",
    "2, -o @old.pdf --format gif -, named as another format",
    "2, -o @slides -, does not tell the format",
    "2, -o @one.png --steps 2-4 -, only one step",
    "2, -o - --format pdf -, needs the name of a file",
    "2, -o @old.pdf @old.pdf, the snippet itself",
    "1, -o @old.pdf --steps 500- -, There is no step 500",
    "1, -o @old.pdf @missing.js, missing.js",
    "1, -o @nowhere/new.gif -, no such folder",
    "1, -o @ --format pdf -, not an ordinary file"
  })
  void reportsInvalidArgumentsWithoutModifyingFiles(
      int expectedStatus, String arguments, String expectedMessage) throws IOException {
    Path existingFile = Files.writeString(directory.resolve("old.pdf"), "old");
    CommandResult result = runExport(SNIPPET, arguments);

    assertThat(result.exitStatus()).isEqualTo(expectedStatus);
    assertThat(result.err()).contains(expectedMessage);
    assertThat(existingFile).hasContent("old");
    assertThat(ExportedFiles.listFileNames(directory)).containsExactly("old.pdf");
  }

  @Test
  void exportsCrashedRunButNotSyntaxError() throws IOException {
    assertThat(runExport("let 1", "-o @syntax.pdf -").err()).contains("Line 1");
    assertThat(runExport("process.nextTick(() => boom)", "-o @crash.md -").exitStatus())
        .isEqualTo(1);
    assertThat(ExportedFiles.listFileNames(directory)).containsExactly("crash.md");
  }

  @Test
  void exportsWithoutDisplayAndPrintsNoWarning() throws Exception {
    Files.writeString(directory.resolve("quiz.js"), SNIPPET);
    // Exclude SLF4J, which only ArchUnit depends on and which would warn that it has no provider.
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.contains("slf4j"))
            .collect(joining(File.pathSeparator));
    String javaExecutable = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // Pass the flag explicitly, because native access is otherwise enabled by the jar's manifest.
    var builder =
        new ProcessBuilder(javaExecutable, "--enable-native-access=ALL-UNNAMED", "-cp", classPath);
    builder.command().add(Main.class.getName());
    builder.command().addAll(buildArguments("--format pdf --output @quiz.pdf --step 2 @quiz.js"));
    builder.environment().keySet().removeIf(name -> name.matches("DISPLAY|.*JAVA.*_OPTIONS"));
    Process process = builder.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .hasLineCount(1)
        .startsWith("Exported step 2 to ");
    assertThat(process.waitFor()).isZero();
    assertThat(ExportedFiles.readPageTexts(directory.resolve("quiz.pdf"))).hasSize(1);
  }

  /**
   * Splits {@code commandLine} into arguments. An argument that starts with @ is resolved against
   * {@code directory}.
   */
  private List<String> buildArguments(String commandLine) {
    return Stream.of(
            ("export " + (commandLine.contains("--language") ? "" : "--language en ") + commandLine)
                .split(" "))
        .map(
            argument ->
                argument.startsWith("@")
                    ? directory.resolve(argument.substring(1)).toString()
                    : argument)
        .toList();
  }

  private CommandResult runExport(String standardInput, String commandLine) {
    var out = new StringWriter();
    var err = new StringWriter();
    var in = new ByteArrayInputStream(standardInput.getBytes(UTF_8));
    var streams = new StandardStreams(in, out, new PrintWriter(err));
    int exitStatus =
        Main.executeCommandLine(
            streams, Recorder::start, buildArguments(commandLine).toArray(String[]::new));
    return new CommandResult(exitStatus, out.toString(), err.toString());
  }
}
