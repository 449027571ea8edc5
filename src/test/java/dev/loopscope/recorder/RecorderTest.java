package dev.loopscope.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.ResourceLimits;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the worker process with non-terminating snippets, and recovery after the worker exits. */
@Timeout(120)
class RecorderTest {
  private static final String QUIZ_SOURCE = "setTimeout(() => console.log('b')); console.log('a')";
  private static final String HANGING_SOURCE =
      "console.log('start'); /(a+)+\\1b/.test('a'.repeat(60)); console.log('end')";

  private static final Recorder RECORDER = TestRecorder.getSharedRecorder();

  @Test
  void excludesGarbageOfPreviousRunFromMemoryLimit() {
    String promiseChainSource =
        "let p = Promise.resolve(0); for (let i = 0; i < 100000; i++) p = p.then((n) => n + 1);"
            + " p.then(console.log);";
    for (int iteration = 0; iteration < 3; iteration++) {
      assertThat(RecordedRun.recordWith(RECORDER, promiseChainSource).getConsoleLines())
          .containsExactly("100000");
    }
  }

  @AfterEach
  void verifyNextSnippetRuns() {
    RecordedRun nextRun = RecordedRun.recordWith(RECORDER, QUIZ_SOURCE);
    assertThat(nextRun.getConsoleLines()).containsExactly("a", "b");
    assertThat(nextRun.getOutcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void reusesWorkerAcrossSnippets() throws IOException {
    WorkerProcess worker = RECORDER.getOrStartWorker();
    RecordedRun.recordWith(RECORDER, QUIZ_SOURCE);
    RecordedRun.recordWith(RECORDER, "syntax error");
    assertThat(RECORDER.getOrStartWorker()).isSameAs(worker);
  }

  @Test
  void restartsWorkerKilledWhileIdle() throws IOException {
    ProcessHandle workerHandle = RECORDER.getOrStartWorker().getProcessHandle();
    workerHandle.destroyForcibly();
    workerHandle.onExit().join();
    assertThat(RecordedRun.recordWith(RECORDER, QUIZ_SOURCE).getConsoleLines())
        .containsExactly("a", "b");
  }

  @Test
  void keepsRecordedStepsWhenWorkerIsKilledDuringRun() {
    RecordedRun recordedRun =
        recordAndInterrupt(HANGING_SOURCE, () -> getWorkerHandle().destroyForcibly());
    assertThat(recordedRun.getConsoleLines()).containsExactly("start");
    assertThat(recordedRun.getResultMessage()).contains("ended unexpectedly");
  }

  @Test
  void stopsRunThatHangsInBuiltIn() {
    RecordedRun recordedRun = recordAndInterrupt(HANGING_SOURCE, RECORDER::stopRecording);
    assertThat(recordedRun.getConsoleLines()).containsExactly("start");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(recordedRun.getResultMessage()).startsWith("You stopped");
  }

  @Test
  void cancelsPreviousRunOnNewRequest() {
    RecordedRun recordedRun =
        recordAndInterrupt(HANGING_SOURCE, () -> RecordedRun.recordWith(RECORDER, QUIZ_SOURCE));
    assertThat(recordedRun.getResultMessage()).startsWith("A newer recording");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const all = []; while (all.length < 1e6) all.push(new Array(1e6).fill(0.5))",
        "new Array(4e8).fill(0.5)"
      })
  void reportsOutOfMemoryAsLimit(String allocationSource) {
    RecordedRun recordedRun =
        RecordedRun.recordWith(RECORDER, "console.log('start');\n" + allocationSource);
    assertThat(recordedRun.getConsoleLines()).containsExactly("start");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(recordedRun.getResultMessage()).contains("out of memory");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7n ** 300000000n | BigInt",
        "/(a+)+\\1b/.test('a'.repeat(60)) | regular expression"
      })
  void reportsCauseOfTimeout(String slowSource, String expectedCause) {
    RecordedRun recordedRun =
        RecordedRun.recordWith(RECORDER, "console.log('start');\n" + slowSource);
    assertThat(recordedRun.getConsoleLines()).containsExactly("start");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(recordedRun.getResultMessage()).contains(expectedCause);
  }

  @Test
  void reportsExcessiveOutputAsLimit() {
    RecordedRun recordedRun =
        RecordedRun.recordWith(
            RECORDER, "const s = 'x'.repeat(1e6); for (let i = 0; i < 1e6; i++) console.log(s)");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(recordedRun.getConsoleLines().size()).isBetween(1, 100);
  }

  @Test
  void reportsOversizedSourceAsLimit() {
    RecordedRun recordedRun =
        RecordedRun.recordWith(RECORDER, ";".repeat(ResourceLimits.MAX_SOURCE_CHARS + 1));
    assertThat(recordedRun.replay().getRunResult())
        .isEqualTo(ResourceLimits.createSourceTooLongResult());
  }

  @Test
  void terminatesBusyWorkerWhenParentPipeCloses() throws IOException {
    Process workerProcess = new ProcessBuilder(WorkerProcess.buildCommand()).start();
    try {
      try (var workerStdin = new DataOutputStream(workerProcess.getOutputStream())) {
        WorkerMessage.of(
                WorkerMessage.Kind.RECORD, RecordingRequest.of("stuck.js", HANGING_SOURCE, null))
            .write(workerStdin);
        var firstMessage = WorkerMessage.read(new DataInputStream(workerProcess.getInputStream()));
        assertThat(firstMessage.getKind()).isEqualTo(WorkerMessage.Kind.RUN_STARTED);
      }
      assertThat(workerProcess.onExit()).succeedsWithin(Duration.ofMinutes(1));
    } finally {
      workerProcess.destroyForcibly();
    }
  }

  /**
   * Records {@code source} and runs {@code interruption} after the first console line is printed.
   */
  private static RecordedRun recordAndInterrupt(String source, Runnable interruption) {
    RecordingRequest request = RecordingRequest.of("snippet.js", source, null);
    var builder = new ReplayBuilder(request);
    var firstOutput = new CompletableFuture<Void>();
    TraceSink observingSink =
        new TraceSink() {
          @Override
          public void onStarted(HostType host) {
            builder.onStarted(host);
          }

          @Override
          public void addChunk(StepChunk chunk) {
            builder.addChunk(chunk);
            if (!builder.build().getConsoleLines().isEmpty()) {
              firstOutput.complete(null);
            }
          }

          @Override
          public void onFinished(RunResult result) {
            builder.onFinished(result);
            firstOutput.complete(null);
          }
        };
    CompletableFuture<RunResult> resultFuture = RECORDER.recordSnippet(request, observingSink);
    firstOutput.join();
    interruption.run();
    resultFuture.join();
    return new RecordedRun(builder.build());
  }

  private static ProcessHandle getWorkerHandle() {
    return Assertions.assertDoesNotThrow(RECORDER::getOrStartWorker).getProcessHandle();
  }

  @Test
  void releasesMemoryOfEarlierRuns() {
    String source =
        "require('node:fs'); globalThis.big = new Uint8Array(5e7); (async () => console.log(await 1))();";
    for (int i = 0; i < 14; i++) {
      assertThat(TestRecorder.formatOutput(TestRecorder.recordInNode(source)))
          .as("run %d", i)
          .isEqualTo("1\n");
    }
  }
}
