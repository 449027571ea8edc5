package dev.loopscope.host.node.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadPoolTest {
  private static final String FIVE_PBKDF2_CALLS =
      """
      const { pbkdf2 } = require('crypto');
      function a() { console.log('a'); }
      function b() { console.log('b'); }
      function c() { console.log('c'); }
      function d() { console.log('d'); }
      function e() { console.log('e'); }
      for (const done of [a, b, c, d, e]) pbkdf2('pw', 'salt', 100000, 512, 'sha512', done);
      """;

  private static Replay recordAndCheckInvariants(String source) {
    Replay replay = TestRecorder.recordInNode(source);
    ReplayInvariants.assertInvariants(replay);
    return replay;
  }

  @Test
  void queuesFifthJobUntilThreadIsFree() {
    Replay replay = recordAndCheckInvariants(FIVE_PBKDF2_CALLS);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .containsSubsequence("pool[a, b, c, d] poolQueue[e]", "pool[e]", "poll[e]", "stack[e]");
    assertThat(TestRecorder.getChanges(replay, StepChange.ThreadPoolSized.class))
        .containsExactly(new StepChange.ThreadPoolSized(4));
    assertThat(UnitConversions.toMillis(replay.getStep(replay.getStepCount() - 1).timeNanos()))
        .isBetween(900.0, 1100.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// loopscope: env UV_THREADPOOL_SIZE=2\n",
        "process.env.UV_THREADPOOL_SIZE = 2;\n"
      })
  void readsPoolSizeFromEnvironmentVariable(String sizeSetting) {
    assertThat(
            TestRecorder.formatPanesByStep(
                recordAndCheckInvariants(sizeSetting + FIVE_PBKDF2_CALLS)))
        .contains("pool[a, b] poolQueue[c, d, e]");
  }

  @Test
  void readsPoolSizeOnlyOnFirstUse() {
    Replay replay =
        recordAndCheckInvariants(
            "require('fs').stat('.', () => {}); process.env.UV_THREADPOOL_SIZE = 1;"
                + FIVE_PBKDF2_CALLS);
    assertThat(TestRecorder.getChanges(replay, StepChange.ThreadPoolSized.class))
        .containsExactly(new StepChange.ThreadPoolSized(4));
  }

  @Test
  void completesEqualJobsInSubmissionOrderUnlessRaceIsFlipped() {
    Replay replay = recordAndCheckInvariants(FIVE_PBKDF2_CALLS);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b", "c", "d", "e");
    assertThat(TestRecorder.getChanges(replay, StepChange.RaceDetected.class)).hasSize(3);
    assertThat(
            TestRecorder.getConsoleLines(
                recordAndCheckInvariants(FIVE_PBKDF2_CALLS + "// loopscope: flip 1")))
        .containsExactly("b", "a", "c", "d", "e");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.readFile(__filename, a); fs.readFile(__filename, b);",
        "fs.promises.readFile(__filename).then(a); fs.promises.readFile(__filename).then(b);",
        "fs.stat(__filename, a); setImmediate(b);",
        "pbkdf2('p', 's', 2000, 8, 'sha256', b); setImmediate(a);",
        "fs.readFile('missing.txt', a); setImmediate(b);",
        "fs.readFile(__filename, b); setTimeout(a, 0);",
        "fs.readFile(__filename, a); setTimeout(b, 3);",
        "pbkdf2('p', 's', 100000, 64, 'sha512', a); setTimeout(b, 80);",
        "pbkdf2('p', 's', 100000, 64, 'sha512', b); setTimeout(a, 50);",
        "const net = require('net'), s = net.createServer((c) => { a(); c.end(); s.close();"
            + " }).listen(1); net.connect(1, '::1'); setTimeout(b, 10);",
        "fetch('https://example.com/a').then(a); fetch('https://example.com/b').then(b);",
        "require('https').get('https://192.0.2.1/a', a); require('http').get('http://192.0.2.2/b', b);",
        "new (require('worker_threads').Worker)(`require('worker_threads').parentPort.postMessage(0)`, { eval: true }).on('message', a); setTimeout(b, 30);",
        "new (require('worker_threads').Worker)(`console.log('a'); require('worker_threads').parentPort.postMessage(0)`, { eval: true }).on('message', b);",
        "new (require('worker_threads').Worker)(`require('worker_threads').parentPort.postMessage(0); console.log('b')`, { eval: true }).on('message', a);",
        "for (const f of [a, b]) new (require('worker_threads').Worker)('', { eval: true"
            + " }).on('exit', f);"
      })
  void recordsRaceOnceAndReversesOrderWhenFlipped(String source) {
    Replay replay = recordAndCheckInvariants(prependCallbackDefinitions(source));
    assertThat(TestRecorder.getChanges(replay, StepChange.RaceDetected.class)).hasSize(1);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
    assertThat(
            TestRecorder.getConsoleLines(
                recordAndCheckInvariants(
                    prependCallbackDefinitions(source) + "\n// loopscope: flip 1")))
        .containsExactly("b", "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.readFile(__filename, b); setImmediate(a);",
        "fs.readFile(__filename, a); setTimeout(b, 1000);",
        "fs.stat(__filename, () => { fs.stat(__filename, b); setImmediate(a); });",
        "fs.stat(__filename, () => { a(); fs.stat(__filename, b); });",
        "process.env.UV_THREADPOOL_SIZE = 1; fs.readFile(__filename, a); fs.readFile(__filename,"
            + " b);",
        "pbkdf2('p', 's', 1000000, 64, 'sha512', b); pbkdf2('p', 's', 1000, 64, 'sha512', a);",
        "fs.stat(__filename, b); setTimeout(a, 3); for (const t = Date.now(); Date.now() - t < 50;"
            + " );"
      })
  void recordsNoRaceForDeterministicOrder(String source) {
    Replay replay = recordAndCheckInvariants(prependCallbackDefinitions(source));
    assertThat(TestRecorder.getChanges(replay, StepChange.RaceDetected.class)).isEmpty();
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
  }

  private static String prependCallbackDefinitions(String source) {
    return """
    const fs = require('fs'), { pbkdf2 } = require('crypto');
    const a = () => console.log('a'), b = () => console.log('b');
    """
        + source;
  }

  @Test
  void runsReadFileAsFourOperationsOnOneCard() {
    List<String> panes =
        TestRecorder.formatPanesByStep(
            recordAndCheckInvariants("require('fs').readFile(__filename, function onRead() {});"));
    assertThat(panes).filteredOn("poll[onRead]"::equals).hasSize(4);
    assertThat(panes)
        .containsSubsequence("pool[onRead]", "poll[onRead]", "pool[onRead]", "stack[onRead]");
  }

  @Test
  void blocksCallStackWithoutPoolThreadForSyncCall() {
    Replay replay =
        recordAndCheckInvariants(
            """
            setTimeout(function ring() {}, 10);
            require('crypto').pbkdf2Sync('pw', 'salt', 100000, 8, 'sha256');
            """);
    assertThat(TestRecorder.formatPanesByStep(replay))
        .contains("stack[script, crypto.pbkdf2Sync] timers[ring]")
        .noneMatch(panes -> panes.contains("pool"));
  }

  @Test
  void derivesKeyWheneverResultIsObservable() {
    String source =
        """
        const { pbkdf2, pbkdf2Sync } = require('crypto');
        const crypto = require('crypto');
        process.env.UV_THREADPOOL_SIZE = 1;
        const show = (key) => console.log(key.toString('hex'));
        const first =
          crypto.pbkdf2Sync('secret', 'salt', 10, 8, 'sha256');
        show(first);
        show((() => { return pbkdf2Sync('secret', 'salt', 10, 8, 'sha256'); })());
        pbkdf2('secret', 'salt', 10, 8, 'sha256', (...all) => show(all[1]));
        pbkdf2('secret', 'salt', 10, 8, 'sha256', function () { show(arguments[1]); });
        pbkdf2('secret', 'salt', 10, 8, 'sha256', ((tag, error, key) => show(key)).bind(null, 0));
        pbkdf2('secret', 'salt', 2 ** 31 - 1, 512, 'sha512', () => {});
        """;
    assertThat(TestRecorder.getConsoleLines(recordAndCheckInvariants(source)))
        .hasSize(5)
        .containsOnly("2fb151da5bf7a44c");
  }

  @Test
  void suggestsDirectiveThatCreatesMissingFile() {
    String source =
        "require('fs').readFile('./data/file.txt', 'utf8', (error, text) => console.log(error?.code"
            + " ?? text));";
    Replay failedReplay = recordAndCheckInvariants(source);
    assertThat(TestRecorder.getConsoleLines(failedReplay)).containsExactly("ENOENT");
    String directive =
        TestRecorder.getChanges(failedReplay, StepChange.ResourceMissing.class)
            .getFirst()
            .directive();
    assertThat(
            TestRecorder.getConsoleLines(
                recordAndCheckInvariants(Directive.appendTo(source, directive))))
        .containsExactly("Hello from file.txt");
  }

  @Test
  void suggestsNoDirectiveForFileDeletedBySnippet() {
    Replay replay =
        recordAndCheckInvariants(
            "const fs = require('fs'); fs.writeFileSync('a', ''); fs.unlinkSync('a');"
                + " fs.readFile('a', (e) => console.log(e.code));");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("ENOENT");
    assertThat(TestRecorder.getChanges(replay, StepChange.ResourceMissing.class)).isEmpty();
  }

  @Test
  void isolatesSnippetFromHostFileSystem(@TempDir Path tempDirectory) throws IOException {
    Path hostFile = Files.writeString(tempDirectory.resolve("real.txt"), "real");
    String source =
        """
        const fs = require('fs'), path = %s;
        console.log(fs.existsSync(path));
        fs.mkdirSync(require('path').dirname(path), { recursive: true });
        fs.writeFileSync(path, 'simulated');
        """;
    assertThat(
            TestRecorder.getConsoleLines(
                recordAndCheckInvariants(
                    source.formatted(Directive.quoteArgument(hostFile.toString())))))
        .containsExactly("false");
    assertThat(hostFile).hasContent("real");
  }
}
