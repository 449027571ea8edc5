package dev.loopscope.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests the spans of a run that has several source files. */
class SourceFilesTest {
  private static final String MAIN_SOURCE = "import { start } from './lib/timer.js';\nstart();\n";
  private static final String TIMER_SOURCE =
      """
      export function start() {
        setTimeout(() => {
          console.log(`ring
      ring`);
        });
      }
      """;

  @TempDir Path directory;

  private void writeFile(String path, String text) throws IOException {
    Files.createDirectories(directory.resolve(path).getParent());
    Files.writeString(directory.resolve(path), text);
  }

  private Replay recordProject(HostType host, String source) {
    return TestRecorder.recordRequest(
        RecordingRequest.of("main.js", source, host).withDirectory(directory.toString()));
  }

  private static String getSpanText(Replay replay, SourceSpan span) {
    return replay.getSourceText(span.file()).substring(span.start(), span.end());
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void locatesStepsAndCardsInImportedFileWithBomAndCrlf(HostType host) throws IOException {
    writeFile("lib/timer.js", "\uFEFF" + TIMER_SOURCE.replace("\n", "\r\n"));
    writeFile("package.json", "\uFEFF{\r\n\"type\": \"module\"\r\n}\r\n");
    Replay replay = recordProject(host, MAIN_SOURCE);

    assertThat(replay.getLoadedSources())
        .containsExactly(new StepChange.SourceLoaded("lib/timer.js", TIMER_SOURCE));
    ConsoleLine line = replay.getConsoleLines().getFirst();
    assertThat(line.text()).isEqualTo("ring\nring");
    assertThat(TextLocalizer.ENGLISH.localizePlain(line.span().toLineText()))
        .isEqualTo("line 3 of lib/timer.js");
    assertThat(getSpanText(replay, line.span())).startsWith("console.log(`ring");
    SourceSpan callSite = replay.findCard(line.cardId()).orElseThrow().callSite();
    assertThat(TextLocalizer.ENGLISH.localizePlain(callSite.toLineLabel())).isEqualTo("timer.js:2");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void prefersDirectiveToProjectFile(HostType host) throws IOException {
    writeFile("lib/timer.js", TIMER_SOURCE);
    Replay replay =
        recordProject(
            host,
            MAIN_SOURCE
                + "// loopscope: file lib/timer.js \"export const start = () => console.log('directive');\"");

    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("directive");
    assertThat(replay.getConsoleLines().getFirst().span().file()).isEqualTo("lib/timer.js");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void locatesSyntaxErrorInImportedFile(HostType host) throws IOException {
    writeFile("lib/timer.js", "export function start() {\n  const = 1;\n}\n");
    Replay replay = recordProject(host, MAIN_SOURCE);

    SourceSpan span = replay.getRunResult().span();
    assertThat(span.file()).isEqualTo("lib/timer.js");
    assertThat(span.line()).isEqualTo(2);
    assertThat(getSpanText(replay, span)).isEqualTo("=");
  }

  @Test
  void locatesUncaughtErrorInRequiredFile() throws IOException {
    writeFile(
        "check.js",
        "exports.run = () => {\n  try { require('assert').ok(1 > 2); } catch (error) { throw error; }\n};\n");
    Replay replay = recordProject(HostType.NODE, "require('./check').run();");

    assertThat(replay.getConsoleLines().getFirst().text())
        .contains("ok(1 > 2)", "/app/check.js:2:");
    assertThat(replay.getRunResult().span().file()).isEqualTo("check.js");
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void namesWorkerFileThatHasSyntaxError(HostType host) throws IOException {
    writeFile("worker.js", "\nconst = 1;");
    String workerClass = host == HostType.NODE ? "(require('worker_threads').Worker)" : "Worker";
    Replay replay = recordProject(host, "new " + workerClass + "('./worker.js');");

    assertThat(replay.getConsoleLines().getFirst().text()).contains("at worker.js:2:7");
  }

  @Test
  void namesJsonFileThatIsInvalid() throws IOException {
    writeFile("settings.json", "{bad");
    Replay replay = recordProject(HostType.NODE, "require('./settings');");

    assertThat(replay.getConsoleLines().getFirst().text())
        .contains("SyntaxError: /app/settings.json: Expected property name");
  }

  @Test
  void keepsFirstTextOfFileThatIsRewritten() throws IOException {
    writeFile("a.js", "console.log(1);");
    Replay replay =
        recordProject(
            HostType.NODE,
            """
        require('./a');
        require('fs').writeFileSync('a.js', '\\n\\nconsole.log("a longer second version");');
        delete require.cache[require.resolve('./a')];
        require('./a');
        """);

    assertThat(replay.getLoadedSources())
        .containsExactly(new StepChange.SourceLoaded("a.js", "console.log(1);"));
    assertThat(replay.getConsoleLines())
        .extracting(line -> line.span().file())
        .containsExactly("a.js", SourceSpan.MAIN_FILE);
  }

  @Test
  void detectsNodeFromImportedFile() throws IOException {
    writeFile("lib/timer.js", "export { start } from './tick.js';");
    writeFile("lib/tick.js", "export const start = () => process.nextTick(() => {});");

    assertThat(recordProject(null, MAIN_SOURCE).getHostType()).isEqualTo(HostType.NODE);
  }
}
