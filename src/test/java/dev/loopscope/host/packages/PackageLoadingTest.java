package dev.loopscope.host.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads fixture packages from a real directory in both hosts. */
class PackageLoadingTest {
  @TempDir private Path directory;

  @ParameterizedTest
  @EnumSource(HostType.class)
  void foldsFramesAndShowsQueuedCallbacks(HostType host) throws IOException {
    writeFile("later/helper.js", "module.exports = new Function('f', 'setTimeout(f, 5)');");
    writeFile(
        "later/index.js",
        """
        const startTimer = require('./helper');
        for (let i = 0; i < 50; i++) exports['key' + i] = i;
        exports.later = function later(callback) { startTimer(function expire() { callback(); }); };
        """);
    for (int runIndex = 0; runIndex < 2; runIndex++) {
      Replay replay =
          recordSnippet(host, "import { later } from 'later'; later(function ring() {});");
      assertThat(TestRecorder.getCaptions(replay))
          .hasSizeLessThan(20)
          .filteredOn(caption -> caption.startsWith("The package later is loaded"))
          .hasSize(1);
      assertThat(TestRecorder.formatPanesByStep(replay))
          .contains("stack[script, later] apis[later: expire]", "stack[later: expire, ring]");
      assertThat(replay.getLoadedSources()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(HostType.class)
  void parsesChangedFileAgainAndSharesNoState(HostType host) throws IOException {
    for (String label : List.of("a", "a", "b")) {
      writeFile("counter/index.js", "let n = 0; export default () => '" + label + "' + ++n;");
      assertThat(getOutput(host, "import count from 'counter'; console.log(count(), count());"))
          .containsExactly(label + "1 " + label + "2");
    }
  }

  @Test
  void resolvesAsBundlerInBrowser() throws IOException {
    writeFile("fields/package.json", "{\"main\": \"main.js\", \"module\": \"module.js\"}");
    writeFile("fields/main.js", "module.exports = 'main';");
    writeFile("fields/module.js", "import './style.css'; export { default } from './mode';");
    writeFile(
        "fields/mode.js",
        "export default `${process.env.NODE_ENV} ${typeof process} ` + \"process.env.NODE_ENV\";");
    writeFile("fields/style.css", "a { color: red }");
    writeFile(
        "mapped/package.json",
        """
        {"exports": {"node": "./node.js", "browser": "./index.js"},
         "browser": {"fs": false, "./node.js": "./web.js"}}
        """);
    writeFile("mapped/node.js", "module.exports = 'node';");
    writeFile("mapped/web.js", "module.exports = 'web';");
    writeFile(
        "mapped/index.js",
        """
        Object.assign(exports, { __esModule: true, default: require('./node'), fs: require('fs') });
        try { require('optional'); } catch (error) { exports.code = error.code; }
        """);
    assertThat(
            getOutput(
                HostType.BROWSER,
                """
                import mode from 'fields';
                import target, { fs, code } from 'mapped';
                console.log(mode, target, JSON.stringify(fs), code);
                console.log((await import('mapped')).default);
                """))
        .containsExactly(
            "development undefined process.env.NODE_ENV web {} MODULE_NOT_FOUND", "web");
  }

  @Test
  void mapsCdnUrlsAndImportMapsToInstalledPackage() throws IOException {
    writeFile("kit/package.json", "{\"version\": \"3.1.0\", \"unpkg\": \"dist/kit.js\"}");
    writeFile("kit/index.js", "exports.format = 'bundled';");
    writeFile("kit/dist/kit.js", "var loadCount = (window.loadCount ?? 0) + 1;");
    writeFile("kit/dist/kit.mjs", "export const format = 'module';");
    String page =
        """
        <script type="importmap">{"imports": {"alias/": "https://unpkg.com/kit@3/dist/"}}</script>
        <script src="https://unpkg.com/kit"></script>
        <script src="https://cdnjs.cloudflare.com/ajax/libs/kit/2.0.0/kit.min.js"></script>
        <script type="module">
          import { format } from 'alias/kit.mjs';
          import bundled from 'https://esm.sh/kit@3';
          console.log(loadCount, format, bundled.format);
        </script>
        """;
    Replay replay = recordFile("index.html", HostType.BROWSER, page);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("2 module bundled");
    assertThat(getOfferedPackages(replay)).containsExactly("kit@2.0.0");
  }

  @Test
  void offersPackageOfMissingCdnScriptAndContinues() {
    Replay replay =
        recordFile(
            "index.html",
            HostType.BROWSER,
            "<script src='https://unpkg.com/absent@2/a.js'></script><script>console.log(1)</script>");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("1");
    assertThat(getOfferedPackages(replay)).containsExactly("absent@2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "BROWSER | import a from '@scope/absent/a.js' | @scope/absent",
        "BROWSER | import a from 'https://esm.sh/absent' | absent",
        "BROWSER | import a from 'incomplete' | dependency",
        "NODE | import a from 'absent' | absent",
        "NODE | require('absent/a') | absent",
        "NODE | import('absent') | absent",
        "NODE | require('incomplete') | dependency",
      })
  void endsRunAtMissingPackage(HostType host, String source, String name) throws IOException {
    writeFile("incomplete/index.js", "require('dependency');");
    Replay replay = recordSnippet(host, source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay))
        .isEqualTo("The package " + name + " is not installed.");
    assertThat(TestRecorder.getConsoleLines(replay)).isEmpty();
    assertThat(getOfferedPackages(replay)).containsExactly(name);
  }

  @ParameterizedTest
  @CsvSource({"fss, fs", "htpp, http", "evnets, events", "utils, util", "FS, fs"})
  void suggestsSimilarBuiltInModule(String name, String builtInName) {
    Replay replay = recordSnippet(HostType.NODE, "require('" + name + "')");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.CRASHED);
    assertThat(TestRecorder.getResultMessage(replay)).endsWith("module " + builtInName + "?");
  }

  @Test
  void offersNeitherOptionalDependencyNorInvalidName() throws IOException {
    writeFile("prober/index.js", "try { require('optional'); } catch {}");
    Replay replay = recordSnippet(HostType.NODE, "require('prober'); require('--global');");
    assertThat(getOfferedPackages(replay)).containsExactly("");
  }

  @ParameterizedTest
  @CsvSource({"server, NODE", "universal, BROWSER", "absent, BROWSER"})
  void detectsHostFromPackage(String name, HostType expectedHost) throws IOException {
    writeFile("server/index.js", "module.exports = require('./lib');");
    writeFile("server/lib.js", "module.exports = require('node:http');");
    writeFile("universal/index.js", "try { require('fs'); } catch {}");
    assertThat(recordSnippet(null, "import a from '" + name + "';").getHostType())
        .isEqualTo(expectedHost);
  }

  private void writeFile(String path, String text) throws IOException {
    Path file = directory.resolve("node_modules").resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private List<String> getOutput(HostType host, String source) {
    return TestRecorder.getConsoleLines(recordSnippet(host, source));
  }

  private Replay recordSnippet(@Nullable HostType host, String source) {
    return recordFile("main.js", host, source);
  }

  private Replay recordFile(String name, @Nullable HostType host, String source) {
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of(name, source, host).withDirectory(directory.toString()));
    ReplayInvariants.assertInvariants(replay);
    return replay;
  }

  private static List<String> getOfferedPackages(Replay replay) {
    return TestRecorder.getChanges(replay, StepChange.ResourceMissing.class).stream()
        .map(StepChange.ResourceMissing::packageSpec)
        .toList();
  }

  @Test
  void tracesDynamicFunctionInEveryRun() {
    String source = "console.log(new Function('a', 'return a + 1')(1));";
    assertThat(TestRecorder.getCaptions(recordSnippet(HostType.NODE, source)))
        .isEqualTo(TestRecorder.getCaptions(recordSnippet(HostType.NODE, source)))
        .anyMatch(caption -> caption.contains("returns 2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "BROWSER | import 'one'; import 'present'; import 'https://esm.sh/two'; import 'one/a';",
        "NODE | import 'one'; import 'fs'; import 'present'; import 'two/a';",
        "NODE | require('one'); require('two'); try { require('optional'); } catch {}"
      })
  void offersAllMissingPackagesAtOnce(HostType host, String source) throws IOException {
    writeFile("present/index.js", "");
    assertThat(getOfferedPackages(recordSnippet(host, source)))
        .containsExactlyInAnyOrder("one", "two");
  }

  @Test
  void throwsRangeErrorForEndlessRecursionInPackage() throws IOException {
    writeFile("deep/index.js", "module.exports = function recurse() { recurse(); };");
    Replay replay =
        recordSnippet(
            HostType.NODE, "try { require('deep')(); } catch (error) { console.log(error.name); }");
    assertThat(TestRecorder.formatPanesByStep(replay)).contains("stack[script, console.log]");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("RangeError");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"main\":"})
  void rejectsInvalidManifest(String json) throws IOException {
    writeFile("broken/package.json", json);
    assertThat(
            getOutput(
                HostType.NODE, "try { require('broken'); } catch (e) { console.log(e.code); }"))
        .containsExactly("ERR_INVALID_PACKAGE_CONFIG");
  }
}
