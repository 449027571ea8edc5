package dev.loopscope.host.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RunResult;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocketsAndWorkersTest {
  private static Replay recordAndCheckInvariants(String source) {
    Replay replay = TestRecorder.recordInNode(source);
    ReplayInvariants.assertInvariants(replay);
    return replay;
  }

  @Test
  void runsSocketCallbacksInPollPendingAndClosePhasesWithoutThreadPool() {
    Replay replay =
        recordAndCheckInvariants(
            """
            const net = require('net');
            const server = net.createServer().listen(7000, () => {
              const socket = net.connect(7000, '127.0.0.1');
              socket.on('connect', function opened() { socket.end(); });
              socket.on('finish', function sent() {});
              socket.on('close', function closed() { server.close(); });
            });
            """);
    List<String> queuedCardLabels =
        IntStream.range(0, replay.getStepCount())
            .mapToObj(replay::getSnapshot)
            .flatMap(
                snapshot ->
                    Stream.of(CardLocation.POLL, CardLocation.PENDING, CardLocation.CLOSE)
                        .flatMap(
                            location ->
                                TestRecorder.getCardLabels(snapshot, location).stream()
                                    .map(label -> location.getId() + " " + label)))
            .toList();
    assertThat(queuedCardLabels)
        .containsSubsequence(
            "poll connect → opened", "pending finish → sent", "close close → closed");
    assertThat(TestRecorder.formatPanesByStep(replay)).noneMatch(panes -> panes.contains("pool"));
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          require('http').createServer().listen(3000)                            # The server keeps listening
          new MessageChannel().port1.on('message', () => {})                     # A port waits
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)           # Atomics.wait blocks
          new (require('worker_threads').Worker)(`require('worker_threads').parentPort.on('message', () => {})`, { eval: true }) # A worker waits
          """)
  void reportsCauseOfInfiniteWait(String source, String expectedMessage) {
    Replay replay = recordAndCheckInvariants(source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(TestRecorder.getResultMessage(replay)).startsWith(expectedMessage);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          require('fs').watch('.')                 # fs.watch
          require('fs').symlinkSync('a', 'b')      # fs.symlinkSync
          require('crypto').createCipheriv()       # crypto.createCipheriv
          require('zlib').brotliCompressSync('a')  # zlib.brotliCompressSync
          require('https').createServer()          # https.createServer
          require('net').connect(80, '192.0.2.1')  # another computer
          """)
  void reportsNameOfUnsupportedApi(String source, String apiName) {
    Replay replay = recordAndCheckInvariants(source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay)).contains(apiName);
  }

  @Test
  void servesRemoteResponsesFromFetchDirectives() {
    Replay replay =
        recordAndCheckInvariants(
            """
            // loopscope: fetch https://example.com/slow 404 after 300ms gone
            // loopscope: fetch https://example.com/quick 200 after 10ms {"a": 1}
            require('https').get('https://example.com/slow', (res) => res.on('data', (text) => console.log(res.statusCode, `${text}`)));
            fetch('https://example.com/quick').then((response) => response.json()).then(console.log);
            """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("{ a: 1 }", "404 gone");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void runsMainThreadWhileWorkerIsBlocked() {
    Replay replay =
        recordAndCheckInvariants(
            """
            const { Worker, isMainThread } = require('worker_threads');
            if (isMainThread) {
              new Worker(__filename);
              setTimeout(function ring() {}, 50);
            } else {
              (function crunch() { for (const t = Date.now(); Date.now() - t < 100; ); })();
            }
            """);
    StepSnapshot timerSnapshot =
        IntStream.range(0, replay.getStepCount())
            .mapToObj(replay::getSnapshot)
            .filter(snapshot -> TestRecorder.formatPanes(snapshot).equals("stack[ring]"))
            .findFirst()
            .orElseThrow();
    assertThat(timerSnapshot.threads().getLast().getCallStack())
        .extracting(frame -> TextLocalizer.ENGLISH.localizePlain(frame.card().label()))
        .contains("crunch");
  }

  @Test
  void releasesPoolThreadOfTerminatedWorker() {
    Replay replay =
        recordAndCheckInvariants(
            """
            // loopscope: env UV_THREADPOOL_SIZE=1
            const { Worker } = require('worker_threads');
            const worker = new Worker(`require('crypto').pbkdf2('a', 'b', 1e6, 8, 'md5', () => {})`, { eval: true });
            setTimeout(() => { require('fs').stat('.', () => console.log('stat')); worker.terminate(); }, 100);
            """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("stat");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void rejectsAccessThatOwnerPermissionsForbid() {
    Replay replay =
        TestRecorder.recordInNode(
            """
        const fs = require('fs');
        fs.writeFileSync('a.txt', 'text');
        fs.chmodSync('a.txt', 0o444);
        console.log(fs.readFileSync('a.txt', 'utf8'));
        fs.writeFile('a.txt', '', (error) => console.log(error.code));
        """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("text", "EACCES");
  }

  @Test
  void decodesFileUrlOfWorker() {
    Replay replay =
        TestRecorder.recordInNode(
            """
        require('fs').writeFileSync('my worker.js', 'console.log("started")');
        new (require('worker_threads').Worker)(new URL('file:///app/my worker.js'));
        """);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("started");
  }
}
