package dev.loopscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loopscope.TestRecorder;
import dev.loopscope.recorder.Recorder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the command-line interface's output and exit statuses. */
class MainTest {
  private static final String SNIPPET =
      """
      setTimeout(function ring() { console.log('타이머') }, 100);
      Promise.resolve().then(function soon() { console.warn('a | b') });
      console.log('first');
      """;

  private static final Recorder RECORDER = TestRecorder.getSharedRecorder();

  @TempDir Path directory;

  private record CommandResult(int exitStatus, String out, String err) {
    List<JsonNode> parseJsonLines() {
      return out.lines()
          .map(line -> Assertions.assertDoesNotThrow(() -> new ObjectMapper().readTree(line)))
          .toList();
    }
  }

  @Test
  void printsOnlyConsoleOutputOfSnippet() {
    assertThat(runInProcess(SNIPPET, "run", "-"))
        .isEqualTo(new CommandResult(0, "first\na | b\n타이머\n", ""));
  }

  @Test
  void printsFindingsWithPositionAndRule() {
    CommandResult result = runInProcess("\n  new Promise(() => {}).then(() => {});", "check", "-");

    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.out()).matches("-:2:3: This new Promise, .* \\[never-settles]\n");
    assertThat(runInProcess(SNIPPET, "check", "-")).isEqualTo(new CommandResult(0, "", ""));
  }

  @Test
  void printsFindingsOfImportedFileAsJson() throws IOException {
    Files.writeString(directory.resolve("api.js"), "\nPromise.reject(new Error('boom'));");
    String mainFile =
        Files.writeString(directory.resolve("main.js"), "require('./api.js');").toString();

    JsonNode report = runInProcess("", "check", "--json", mainFile).parseJsonLines().getFirst();

    assertThat(report.get("file").asText()).isEqualTo(mainFile);
    assertThat(report.get("outcome").asText()).isEqualTo("crashed");
    assertThat(report.get("findings"))
        .map(
            finding ->
                tuple(
                    finding.get("rule").asText(),
                    finding.get("file").asText(),
                    finding.get("line").asInt()))
        .containsExactly(tuple("unhandled-rejection", "api.js", 2));
    assertThat(runInProcess("", "check", mainFile).out())
        .startsWith(directory.resolve("api.js") + ":2:");
  }

  @Test
  void failsCheckOfFileThatCannotRun() {
    CommandResult result = runInProcess("let let", "check", "-");

    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.err()).startsWith("-: ");
  }

  @Test
  void reportsResponsesApartFromConsoleOutput() {
    String server =
"""
require('http').createServer((req, res) => res.end('hello')).listen(3000);
// loopscope: request GET /users
""";

    CommandResult result = runInProcess(server, "run", "--language", "en", "-");
    JsonNode response =
        runInProcess(server, "run", "--json", "-").parseJsonLines().getFirst().at("/responses/0");

    assertThat(result.exitStatus()).isZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("GET /users -> 200 OK after ", ": hello");
    assertThat(response.path("status").asInt()).isEqualTo(200);
    assertThat(response.path("body").asText()).isEqualTo("hello");
  }

  @Test
  void runsEntryOfPasteWithSeveralFiles() {
    String paste =
        "**b.js**\n```js\nexports.b = 1;\n```\nThen:\n```js\nconsole.log(require('./b').b);\n```\n";
    assertThat(runInProcess(paste, "run", "-")).isEqualTo(new CommandResult(0, "1\n", ""));
  }

  @Test
  void exploresEachOutputWithItsDirectives() {
    String source =
        "for (const name of ['a', 'b']) fetch('/' + name).then(() => console.log(name));";
    JsonNode exploration =
        runInProcess(source, "explore", "--json", "-").parseJsonLines().getFirst();
    assertThat(exploration.get("complete").asBoolean()).isTrue();
    assertThat(exploration.get("scheduleCount").asInt()).isEqualTo(3);
    assertThat(exploration.at("/outputs/1/console/0"))
        .hasToString("{\"level\":\"log\",\"text\":\"b\"}");
    assertThat(exploration.at("/outputs/1/directives")).hasToString("[\"flip 1\"]");
    assertThat(runInProcess(source, "explore", "--language", "en", "-").out())
        .contains("Output 2 (flip 1)\n  b\n  a\n", "2 outputs in 3 schedules. Complete");
    assertThat(runInProcess("let 1", "explore", "-").exitStatus()).isEqualTo(1);
  }

  @Test
  void appendsNoNewlineToRawOutput() {
    String source = "process.stdout.write('a'); process.stdout.write('b')";
    assertThat(runInProcess(source, "run", "-").out()).isEqualTo("ab");
  }

  @Test
  void acceptsOnlyLanguageCodes() {
    assertThat(runInProcess("f(“a”)", "run", "--language", "KO", "-").err())
        .containsPattern("[가-힣]");
    assertThat(runInProcess("", "run", "--language", "system", "-").exitStatus()).isEqualTo(2);
  }

  @Test
  void printsErrorWithPositionToStandardError() {
    CommandResult result = runInProcess("\nf(“a”)", "run", "--language", "en", "-");
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("-: Line 2, column 3: “ is a curly quote");
  }

  @Test
  void printsOneJsonLinePerFileInOrder() throws IOException {
    String[] files = {
      writeSnippet("quiz.js", SNIPPET),
      writeSnippet("syntax.js", "let 1"),
      directory.resolve("missing.js").toString(),
      writeSnippet("crash.js", "process.nextTick(() => { throw new Error('boom') })"),
      writeSnippet("express.js", "require('express')"),
      writeSnippet("interval.js", "setInterval(() => {}, 5)")
    };
    CommandResult result =
        runInProcess(
            "", Stream.concat(Stream.of("run", "--json"), Stream.of(files)).toArray(String[]::new));
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.parseJsonLines())
        .map(runJson -> runJson.get("file").asText())
        .containsExactly(files);
    assertThat(result.parseJsonLines())
        .map(
            runJson -> runJson.get("outcome").asText(),
            runJson -> runJson.get("message").isTextual())
        .containsExactly(
            tuple("finished", false),
            tuple("syntax-error", true),
            tuple("unreadable", true),
            tuple("crashed", true),
            tuple("unsupported", true),
            tuple("limit", true));
    assertThat(result.parseJsonLines().getFirst().at("/console/1").toString())
        .isEqualTo("{\"level\":\"warn\",\"text\":\"a | b\"}");
  }

  @Test
  void namesFileOfEachStepAndError() throws IOException {
    writeSnippet("timer.js", "\nsetTimeout(() => require('./broken'));");
    writeSnippet("broken.js", "\n\nlet 1");
    String mainFile = writeSnippet("main.js", "require('./timer');");

    var run =
        runInProcess("", "run", "--json", "--language", "en", mainFile).parseJsonLines().getFirst();
    assertThat(run.get("errorFile").asText()).isEqualTo("broken.js");
    assertThat(run.get("message").asText()).startsWith("broken.js, line 3, column 5: ");
    var steps = runInProcess("", "trace", "--format", "json", mainFile).parseJsonLines();
    assertThat(steps)
        .extracting(step -> step.get("file").asText())
        .startsWith("main.js", "timer.js");
    assertThat(steps).extracting(step -> step.at("/apis/0/file").asText()).contains("timer.js");
    assertThat(runInProcess("", "trace", mainFile).out()).contains("| timer.js:2 |");
  }

  @Test
  void reportsSnippetExitCodeWithoutPropagatingIt() {
    CommandResult result = runInProcess("process.exit(3)", "run", "--json", "-");
    assertThat(result.exitStatus()).isZero();
    assertThat(result.parseJsonLines().getFirst().get("exitCode").asInt()).isEqualTo(3);
  }

  @Test
  void overridesDetectedHostWithHostOption() {
    assertThat(runInProcess("console.log(typeof window)", "run", "--host", "NODE", "-").out())
        .isEqualTo("undefined\n");
  }

  @Test
  void printsRaceNoticeToStandardErrorOnly() {
    String raceSnippet = "setTimeout(() => console.log('t')); setImmediate(() => console.log('i'))";
    CommandResult result = runInProcess(raceSnippet, "run", "-");
    assertThat(result.out()).isEqualTo("t\ni\n");
    assertThat(result.err()).contains("// loopscope: flip 1");
  }

  @Test
  void includesPanesOfEachStepInJsonTrace() {
    List<JsonNode> steps = runInProcess(SNIPPET, "trace", "--format", "json", "-").parseJsonLines();
    assertThat(steps)
        .map(step -> step.get("step").asInt())
        .isEqualTo(IntStream.rangeClosed(1, steps.size()).boxed().toList());
    List<JsonNode> printingSteps =
        steps.stream().filter(step -> !step.get("printed").isEmpty()).toList();
    JsonNode firstPrintingStep = printingSteps.getFirst();
    assertThat(firstPrintingStep.get("line").asInt()).isEqualTo(3);
    assertThat(firstPrintingStep.get("phase").asText()).isEqualTo("task");
    assertThat(firstPrintingStep.at("/apis/0/label").asText()).isEqualTo("ring");
    assertThat(firstPrintingStep.at("/queues/microtask/0/label").asText()).isEqualTo("soon");
    assertThat(firstPrintingStep.at("/queues/task").toString()).isEqualTo("[]");
    assertThat(printingSteps.getLast().at("/stack/0/id"))
        .isEqualTo(firstPrintingStep.at("/apis/0/id"));
    assertThat(printingSteps.getLast().get("timeMs").asDouble()).isBetween(100.0, 101.0);
  }

  @Test
  void printsOneWellFormedTableRowPerStep() {
    int stepCount =
        runInProcess(SNIPPET, "run", "--json", "-")
            .parseJsonLines()
            .getFirst()
            .get("steps")
            .asInt();
    List<String> rows =
        runInProcess(SNIPPET, "trace", "--format", "markdown", "--language", "en", "-")
            .out()
            .lines()
            .toList();
    assertThat(rows).hasSize(stepCount + 2).anyMatch(row -> row.endsWith("| a \\| b |"));
    assertThat(rows.getFirst()).contains("Call stack", "Web APIs", "Microtask queue", "Task queue");
    assertThat(rows.stream().map(row -> row.split("(?<!\\\\)\\|", -1).length).distinct())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "run --host deno -",
        "trace --format xml -",
        "trace a b",
        "--fast",
        "rnu a.js"
      })
  void exitsWithStatusTwoOnUsageError(String commandLine) {
    CommandResult result = runInProcess("", commandLine.split(" "));
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("--help");
  }

  @Test
  void listsCommandsAndOptionsInHelp() {
    assertThat(runInProcess("", "--help").out()).contains("run", "trace");
    assertThat(runInProcess("", "run", "--help").out()).contains("--json", "--host");
    assertThat(runInProcess("", "--version").out()).startsWith("Loopscope ");
  }

  @Test
  void writesUtf8WithoutWarningInAsciiLocale() throws Exception {
    assertThat(runInSubprocess("run", writeSnippet("quiz.js", SNIPPET)))
        .isEqualTo(new CommandResult(0, "first\na | b\n타이머\n", ""));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void reportsMissingDisplayInOneLine() throws Exception {
    CommandResult result = runInSubprocess();
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).contains("no display");
  }

  private String writeSnippet(String fileName, String source) throws IOException {
    return Files.writeString(directory.resolve(fileName), source).toString();
  }

  private static CommandResult runInProcess(String standardInput, String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    var in = new ByteArrayInputStream(standardInput.getBytes(UTF_8));
    int exitStatus =
        Main.executeCommandLine(
            new StandardStreams(in, out, new PrintWriter(err)), () -> RECORDER, args);
    return new CommandResult(exitStatus, out.toString(), err.toString());
  }

  private CommandResult runInSubprocess(String... args) throws IOException, InterruptedException {
    String javaExecutable = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var builder =
        new ProcessBuilder(
            javaExecutable, "-cp", System.getProperty("java.class.path"), Main.class.getName());
    builder.command().addAll(List.of(args));
    builder.environment().keySet().removeIf(name -> name.matches("DISPLAY|.*JAVA.*_OPTIONS"));
    builder.environment().put("LC_ALL", "C");
    Path stdoutFile = directory.resolve("out");
    Path stderrFile = directory.resolve("err");
    int exitStatus =
        builder
            .redirectOutput(stdoutFile.toFile())
            .redirectError(stderrFile.toFile())
            .start()
            .waitFor();
    return new CommandResult(
        exitStatus, Files.readString(stdoutFile), Files.readString(stderrFile));
  }

  @Test
  void printsOnlyRequestedSteps() {
    CommandResult result =
        runInProcess(
            "console.log(1); console.log(2);", "trace", "--format", "json", "--steps", "2-3", "-");
    assertThat(result.out().lines().map(line -> line.substring(0, line.indexOf(','))))
        .containsExactly("{\"step\":2", "{\"step\":3");
    assertThat(runInProcess("1", "trace", "--steps", "99", "-").err())
        .contains("There is no step 99");
    assertThat(runInProcess("1", "trace", "--steps", "x", "-").exitStatus()).isEqualTo(2);
  }

  @Test
  void refusesQuadraticJsonTraceBeforeWriting() {
    CommandResult result =
        runInProcess(
            "for (let i = 0; i < 4000; i++) setTimeout(() => {}, 5);",
            "trace",
            "--format",
            "json",
            "-");
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("too large", "--steps 1-");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void runsKoreanPathInAsciiLocale() throws Exception {
    // The shell creates the file, because this JVM's own locale may not have such names.
    String script =
        "mkdir $name && cd $name && echo 'console.log(7)' > $name.js && LC_ALL=C \"$1\" -cp \"$2\" $3 run $name.js";
    Process process =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                "name=$(printf '\\355\\225\\234'); " + script + "; cd ..; rm -r $name",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                System.getProperty("java.class.path"),
                Main.class.getName())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEqualTo("7\n");
  }
}
