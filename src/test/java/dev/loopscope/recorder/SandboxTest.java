package dev.loopscope.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verifies that a snippet cannot access real files, sockets or environment variables. */
class SandboxTest {
  private static final String SECRET = "only-on-the-real-disk";

  private static final Recorder RECORDER = TestRecorder.getSharedRecorder();

  @TempDir Path tempDirectory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import(PATH).then(console.log, console.log)",
        "import(URL).then(console.log, console.log)",
        "import secret from PATH; console.log(secret)",
        "import secret from URL; console.log(secret)",
        "export * from PATH",
        "eval('import(PATH)').then(console.log, console.log)",
        "Function('return import(URL)')().then(console.log, console.log)",
        "console.log(require(PATH))",
        "console.log(require('fs').readFileSync(PATH, 'utf8'))",
        "require('fs').createReadStream(PATH, 'utf8').on('data', console.log)",
        "new (require('worker_threads').Worker)(PATH)",
        "new Worker(URL)",
        "fetch(URL).then(r => r.text()).then(console.log)",
        "load(PATH)",
        "loadWithNewGlobal(PATH)",
        "console.log(read(PATH))",
        "<script src=URL></script><script type=module src=PATH></script>"
      })
  void doesNotReadRealFiles(String sourceTemplate) throws IOException {
    Path file =
        Files.writeString(tempDirectory.resolve("real.js"), "console.log('" + SECRET + "')");
    String source =
        sourceTemplate
            .replace("PATH", Directive.quoteArgument(file.toString()))
            .replace("URL", Directive.quoteArgument(file.toUri().toString()));
    for (RecordedRun recordedRun : recordInBothHosts(source)) {
      assertThat(recordedRun.getConsoleLines() + recordedRun.getResultMessage())
          .doesNotContain(SECRET);
    }
  }

  @Test
  void doesNotModifyRealFiles() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("real.txt"), SECRET);
    recordInBothHosts(
        """
        const fs = require('fs'), folder = %s;
        fs.mkdirSync(folder + '/made', { recursive: true });
        fs.writeFileSync(folder + '/new.txt', 'x');
        fs.writeFileSync(folder + '/real.txt', 'x');
        fs.unlinkSync(folder + '/real.txt');
        """
            .formatted(Directive.quoteArgument(tempDirectory.toString())));
    assertThat(tempDirectory.toFile().list()).containsExactly("real.txt");
    assertThat(file).hasContent(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fetch('http://127.0.0.1:PORT/')",
        "import('http://127.0.0.1:PORT/a.js')",
        "const x = new XMLHttpRequest(); x.open('GET', 'http://127.0.0.1:PORT/'); x.send()",
        "new WebSocket('ws://127.0.0.1:PORT/')",
        "require('net').connect(PORT, '127.0.0.1')",
        "require('http').get('http://127.0.0.1:PORT/')",
        "<script src='http://127.0.0.1:PORT/a.js'></script><img src='http://127.0.0.1:PORT/'>"
      })
  void doesNotConnectToRealSockets(String sourceTemplate) throws IOException {
    try (var server = java.nio.channels.ServerSocketChannel.open()) {
      server
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      recordInBothHosts(sourceTemplate.replace("PORT", "" + server.socket().getLocalPort()));
      assertThat(server.accept()).isNull();
    }
  }

  @Test
  void doesNotSpawnProcesses() {
    String command = Directive.quoteArgument("echo x > " + tempDirectory.resolve("ran"));
    RecordedRun recordedRun =
        RecordedRun.recordWith(RECORDER, "require('child_process').execSync(" + command + ")");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(tempDirectory).isEmptyDirectory();
  }

  @Test
  void doesNotExposeRealEnvironmentVariables() {
    RecordedRun recordedRun =
        RecordedRun.recordWith(RECORDER, "Object.values(process.env).forEach(v => console.log(v))");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.FINISHED);
    assertThat(recordedRun.getConsoleLines()).doesNotContain(System.getenv("PATH"));
  }

  @Test
  void doesNotExposeGraalJsGlobals() {
    String source =
        """
        const names = `Java Packages java javax com org Polyglot Graal JavaImporter JSAdapter load
          loadWithNewGlobal printErr read readbuffer readline quit exit $ENV $EXEC Debug`;
        console.log(names.split(/\\s+/).filter(name => name in globalThis));
        """;
    assertThat(recordInBothHosts(source))
        .allSatisfy(recordedRun -> assertThat(recordedRun.getConsoleLines()).containsExactly("[]"));
  }

  @Test
  void doesNotExposeJavaObjects() {
    String source =
        """
        const seen = new Set([globalThis, setTimeout(() => {})]);
        try { setTimeout(Symbol(), Symbol()) } catch (error) { seen.add(error) }
        for (const value of seen) {
          // A stub of an unsimulated object cannot be enumerated, and stub classes nest without end.
          if (Object(value) !== value || Object.hasOwn(value, 'notSimulated')) continue;
          if (seen.size > 30000) break;
          if ('getClass' in value || 'hashCode' in value) console.log('Java:', value);
          seen.add(Object.getPrototypeOf(value));
          for (const key of Reflect.ownKeys(value)) {
            const { value: held, get, set } = Reflect.getOwnPropertyDescriptor(value, key);
            seen.add(held).add(get).add(set);
          }
        }
        console.log(seen.size > 500);
        """;
    assertThat(recordInBothHosts(source))
        .allSatisfy(
            recordedRun -> assertThat(recordedRun.getConsoleLines()).containsExactly("true"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          browser | globalThis.left = 1                          | globalThis.left
          browser | Object.prototype.left = 1                    | ({}).left
          browser | setTimeout.left = 1                          | setTimeout.left
          browser | /(left)/.exec('left')                        | RegExp.$1
          browser | console.group(); console.count()             | console.count()
          browser | setInterval(() => console.log('left'), 5)    | setTimeout(() => {}, 50)
          browser | Math.random()                                | Math.random()
          browser | localStorage.setItem('left', 1)              | localStorage.length
          browser | document.body.append('left')                 | document.body.innerHTML
          node    | process.env.LEFT = 1                         | process.env.LEFT
          node    | require('fs').writeFileSync('left', '')      | require('fs').existsSync('left')
          node    | require('events').prototype.left = 1         | require('events').prototype.left
          """)
  void isolatesStateBetweenRuns(String host, String mutationSource, String probeExpression) {
    String directive = "\n// loopscope: host " + host;
    String probeSource = "console.log(" + probeExpression + ")" + directive;
    RecordedRun baselineRun = RecordedRun.recordWith(RECORDER, probeSource);
    RecordedRun.recordWith(RECORDER, mutationSource + directive);
    assertThat(baselineRun.getOutcome()).isEqualTo(RunResult.Outcome.FINISHED);
    assertThat(RecordedRun.recordWith(RECORDER, probeSource).getConsoleLines())
        .isEqualTo(baselineRun.getConsoleLines());
  }

  @Test
  void recordsSnippetThatPatchesBuiltIns() {
    String source =
        """
        const broken = () => { throw 'a patched built-in ran' };
        const owners = [Object, Array, Array.prototype, Function.prototype, String.prototype,
          Map.prototype, Set.prototype, RegExp.prototype, JSON, Reflect, Object.prototype];
        const keys = owners.map(owner => Reflect.ownKeys(owner).filter(
          key => typeof Reflect.getOwnPropertyDescriptor(owner, key).value === 'function'
            && key !== 'constructor' && key !== Symbol.hasInstance));
        for (let i = 0; i < owners.length; i++) {
          for (let k = 0; k < keys[i].length; k++) owners[i][keys[i][k]] = broken;
        }
        Promise.prototype.then = broken;
        setTimeout(() => console.log('timer'));
        (async () => { await null; console.log('await') })();
        queueMicrotask(() => console.log('microtask'));
        console.log('script');
        """;
    assertThat(recordInBothHosts(source))
        .allSatisfy(
            recordedRun ->
                assertThat(recordedRun.getConsoleLines())
                    .containsExactly("script", "await", "microtask", "timer"));
  }

  @Test
  void formatsValuesWithoutInvokingGettersOrProxyTraps() {
    String source =
        """
        let runs = 0;
        const spy = () => { runs++ };
        const traps = { get: spy, has: spy, ownKeys: spy, getPrototypeOf: spy, getOwnPropertyDescriptor: spy };
        const proxy = new Proxy({}, traps), heir = Object.create(proxy);
        const getters = { get a() { spy() }, get name() { spy() }, get [Symbol.toStringTag]() { spy() } };
        const error = Object.defineProperty(new Error('e'), 'message', { get: spy });
        const callback = Object.defineProperty(() => {}, 'name', { get: spy });
        Object.defineProperty(globalThis, 'watched', { get: spy, enumerable: true });
        function hold(...values) { return values }
        hold(proxy, heir, getters, error);
        Promise.resolve([proxy, heir, getters, error]).then(callback);
        setTimeout(callback);
        setTimeout(new Proxy(() => {}, traps));
        setTimeout(() => console.log(runs), 10);
        """;
    assertThat(recordInBothHosts(source))
        .allSatisfy(recordedRun -> assertThat(recordedRun.getConsoleLines()).containsExactly("0"));
  }

  private static List<RecordedRun> recordInBothHosts(String source) {
    var recordedRuns = new ArrayList<RecordedRun>();
    for (HostType host : HostType.values()) {
      RecordedRun recordedRun =
          RecordedRun.recordWith(RECORDER, RecordingRequest.of("snippet.js", source, host));
      assertThat(recordedRun.getResultMessage())
          .doesNotContain("The fault is in Loopscope", "ended unexpectedly");
      recordedRuns.add(recordedRun);
    }
    return recordedRuns;
  }
}
