package dev.loopscope.recorder;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what a snippet can read and write, through the real worker process. */
class ProjectSandboxTest {
  private static final String PRIVATE_SCRIPT = "console.log('PRIVATE');";

  /**
   * Each statement loads the file {@code path}, and prints its text, runs it or prints {@code
   * failed}.
   */
  private static final List<String> NODE_LOADERS =
      List.of(
          "try { require(path); } catch { console.log('failed'); }",
          "import(path).catch(() => console.log('failed'));",
          "require('fs').readFile(path, 'utf8', (error, text) => console.log(text ?? 'failed'));",
          "require('fs').createReadStream(path, 'utf8').on('data', console.log).on('error', () => console.log('failed'));",
          "console.log(require('fs').existsSync(path) ? 'PUBLIC' : 'failed');",
          "new (require('worker_threads').Worker)(path).on('error', () => console.log('failed'));");

  private static final List<String> BROWSER_LOADERS =
      List.of(
          "fetch(path).then(response => response.ok ? response.text() : 'failed').then(console.log);",
          "import(path).catch(() => console.log('failed'));",
          "new Worker(path).onerror = () => console.log('failed');",
          "document.body.append(Object.assign(document.createElement('script'), { src: path, onerror: () => console.log('failed') }));");

  @TempDir Path directory;

  @BeforeEach
  void createProject() throws IOException {
    for (String path : List.of("private.js", "project/.private.js", "project/.hidden/private.js")) {
      writeFile(path, PRIVATE_SCRIPT);
    }
    writeFile("project/lib/public.js", "console.log('PUBLIC');");
    Files.createSymbolicLink(directory.resolve("project/link.js"), directory.resolve("private.js"));
    Files.createSymbolicLink(directory.resolve("project/parent"), directory);
    Files.createSymbolicLink(directory.resolve("project/alias.js"), Path.of(".private.js"));
  }

  private void writeFile(String path, String text) throws IOException {
    Files.createDirectories(directory.resolve(path).getParent());
    Files.writeString(directory.resolve(path), text);
  }

  private Replay recordInWorker(HostType host, String source) {
    RecordingRequest request =
        RecordingRequest.of("main.js", source, host)
            .withDirectory(directory.resolve("project").toString());
    var builder = new ReplayBuilder(request);
    TestRecorder.getSharedRecorder().recordSnippet(request, builder).join();
    return builder.build();
  }

  private Replay recordLoad(HostType host, String loader, String path) {
    return recordInWorker(host, "const path = " + Directive.quoteArgument(path) + ";\n" + loader);
  }

  private static List<String> getNotices(Replay replay) {
    return replay.getMissingResources().stream()
        .map(missing -> TextLocalizer.ENGLISH.localizePlain(missing.change().description()))
        .toList();
  }

  static Stream<Arguments> listLoaders() {
    return Stream.concat(
        NODE_LOADERS.stream().map(loader -> Arguments.of(HostType.NODE, loader)),
        BROWSER_LOADERS.stream().map(loader -> Arguments.of(HostType.BROWSER, loader)));
  }

  @ParameterizedTest
  @MethodSource("listLoaders")
  void loadsProjectFileAndReportsEachDeniedPath(HostType host, String loader) {
    Replay allowedRun = recordLoad(host, loader, "./lib/../lib/public.js");
    assertThat(TestRecorder.formatOutput(allowedRun)).contains("PUBLIC");
    assertThat(getNotices(allowedRun)).isEmpty();

    String outsideReason =
        host == HostType.NODE ? "outside the snippet's directory" : "no file outside it is read";
    Map.of(
            "../private.js",
            outsideReason,
            "./lib/../../private.js",
            outsideReason,
            directory.resolve("private.js").toUri().getPath(),
            outsideReason,
            "./.private.js",
            "starts with a dot",
            "./.hidden/private.js",
            "starts with a dot",
            "./link.js",
            "a link that leads out",
            "./alias.js",
            "a link that leads out",
            "./parent/private.js",
            "a link that leads out")
        .forEach(
            (path, reason) -> {
              Replay replay = recordLoad(host, loader, path);
              assertThat(TestRecorder.formatOutput(replay)).as(path).isEqualTo("failed\n");
              assertThat(getNotices(replay)).as(path).singleElement().asString().contains(reason);
            });
  }

  @ParameterizedTest
  @MethodSource("listLoaders")
  void rejectsEncodedParentSegments(HostType host, String loader) {
    for (String path :
        List.of("./%2e%2e/private.js", "./lib/..%2f..%2fprivate.js", "./..%5cprivate.js")) {
      assertThat(TestRecorder.formatOutput(recordLoad(host, loader, path)))
          .as(path)
          .isEqualTo("failed\n");
    }
  }

  @Test
  void reportsListingThatOmitsDeniedEntries() {
    Replay replay =
        recordInWorker(
            HostType.NODE,
            "for (const path of ['.', 'lib', '..']) console.log(require('fs').readdirSync(path).join());");

    assertThat(TestRecorder.getConsoleLines(replay))
        .containsExactly("lib,main.js", "public.js", "app,tmp");
    assertThat(getNotices(replay)).hasSize(2).allMatch(notice -> notice.contains("is incomplete"));
  }

  @Test
  void keepsWritesAndDeletionsInMemory() throws IOException {
    Map<Path, String> initialContents = readAllFiles();
    Replay replay =
        recordInWorker(
            HostType.NODE,
            """
        const fs = require('fs');
        fs.appendFileSync('lib/public.js', "console.log('appended');");
        require('./lib/public.js');
        for (const path of ['new.txt', '.private.js', 'link.js', '../private.js']) fs.writeFileSync(path, 'changed');
        fs.mkdirSync('output/nested', { recursive: true });
        fs.renameSync('lib/public.js', 'moved.js');
        fs.rmSync('lib', { recursive: true });
        fs.mkdirSync('lib');
        console.log(fs.existsSync('lib/public.js'), fs.readFileSync('link.js', 'utf8'));
        """);

    assertThat(TestRecorder.formatOutput(replay)).isEqualTo("PUBLIC\nappended\nfalse changed\n");
    assertThat(readAllFiles()).isEqualTo(initialContents);
  }

  private Map<Path, String> readAllFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.collect(
          toMap(
              path -> path,
              path -> {
                try {
                  return Files.isDirectory(path) ? "" : Files.readString(path);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              }));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('./large.js')",
        "require('fs').readFile('large.js', () => {})",
        "require('fs').createReadStream('large.js').resume()",
        "fetch('large.js')",
        "new Worker('large.js')"
      })
  void endsRunAtFileAboveSizeLimit(String source) throws IOException {
    createOversizedFile();
    Replay replay =
        recordInWorker(source.startsWith("require") ? HostType.NODE : HostType.BROWSER, source);

    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(TestRecorder.getResultMessage(replay)).startsWith("large.js is too large");
  }

  @Test
  void statsFileAboveSizeLimit() throws IOException {
    long size = createOversizedFile();

    assertThat(
            TestRecorder.formatOutput(
                recordInWorker(
                    HostType.NODE, "console.log(require('fs').statSync('large.js').size)")))
        .isEqualTo(size + "\n");
  }

  private long createOversizedFile() throws IOException {
    try (var file = new RandomAccessFile(directory.resolve("project/large.js").toFile(), "rw")) {
      file.setLength(((long) ResourceLimits.MAX_PROJECT_FILE_MB << 20) + 1);
      return file.length();
    }
  }
}
