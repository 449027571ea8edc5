package dev.loopscope.host.node.core;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the pane contents and the active phase during the iterations of Node's event loop. */
public class LibuvEventLoopTest {
  /** Returns the phase and the pane contents at each step in which the loop dequeues a job. */
  static List<String> describeDequeueSteps(Replay replay) {
    return findStepsWithChange(replay, StepChange.CardDequeued.class)
        .map(
            snapshot ->
                snapshot.getActiveThread().getPhase().getId()
                    + ": "
                    + TestRecorder.formatPanes(snapshot))
        .toList();
  }

  public static Stream<StepSnapshot> findStepsWithChange(
      Replay replay, Class<? extends StepChange> changeType) {
    return IntStream.range(0, replay.getStepCount())
        .mapToObj(replay::getSnapshot)
        .filter(snapshot -> snapshot.step().changes().stream().anyMatch(changeType::isInstance));
  }

  private static String formatKeepAliveReasons(StepSnapshot snapshot) {
    return snapshot.getActiveThread().keepAliveReasons().stream()
        .map(TextLocalizer.ENGLISH::localizePlain)
        .collect(joining(", "));
  }

  @Test
  void drainsTicksAndMicrotasksAfterEachCallback() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            setImmediate(function a() { queueMicrotask(function micro() {}); process.nextTick(function tick() {}); });
            setImmediate(function b() {});
            """);
    assertThat(describeDequeueSteps(replay))
        .containsExactly(
            "main: stack[script]",
            "check: stack[a] check[b]",
            "check: stack[tick] microtask[micro] check[b]",
            "check: stack[micro] check[b]",
            "check: stack[b]");
  }

  @Test
  void runsEsModuleAsMicrotask() {
    String source = "process.nextTick(function tick() {}); queueMicrotask(function micro() {});";
    Replay replay =
        TestRecorder.recordRequest(RecordingRequest.of("main.mjs", source, HostType.NODE));
    assertThat(TestRecorder.formatPanes(replay.getSnapshot(0))).isEqualTo("microtask[script]");
    assertThat(describeDequeueSteps(replay))
        .containsExactly(
            "main: stack[script]", "main: stack[micro] nextTick[tick]", "main: stack[tick]");
  }

  @Test
  void ordersOverdueTimersByTimerList() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
            setTimeout(function a() {}, 20); setTimeout(function b() {}, 50); spin(80);
            setTimeout(function c() {}, 20); spin(60);
            """);
    assertThat(TestRecorder.formatPanesByStep(replay)).contains("stack[script] timers[a, c, b]");
    assertThat(describeDequeueSteps(replay))
        .endsWith(
            "timers: stack[a] timers[c, b]", "timers: stack[c] timers[b]", "timers: stack[b]");
  }

  @Test
  void defersImmediateSetInCheckPhaseToNextIteration() {
    Replay replay =
        TestRecorder.recordInNode("setImmediate(function a() { setImmediate(function b() {}); });");
    assertThat(
            findStepsWithChange(replay, StepChange.CardDequeued.class)
                .map(snapshot -> snapshot.getActiveThread().phaseChange().iteration()))
        .containsExactly(0, 1, 2);
  }

  @Test
  void keepsIntervalCardInApisPaneWhileCallbackRuns() {
    Replay replay =
        TestRecorder.recordInNode(
            "const id = setInterval(function beat() { clearInterval(id); }, 10);");
    assertThat(describeDequeueSteps(replay)).endsWith("timers: stack[beat] apis[beat]");
    assertThat(TestRecorder.formatPanesByStep(replay).getLast()).isEmpty();
  }

  @Test
  void reportsPollTimeoutAndRecordsNoStepsForEmptyPhases() {
    Replay replay = TestRecorder.recordInNode("setTimeout(function ring() {}, 250);");
    List<StepChange.PhaseChanged> phaseChanges =
        findStepsWithChange(replay, StepChange.PhaseChanged.class)
            .map(snapshot -> snapshot.getActiveThread().phaseChange())
            .toList();
    assertThat(phaseChanges)
        .extracting(StepChange.PhaseChanged::phase)
        .containsExactly(LoopPhase.MAIN, LoopPhase.POLL, LoopPhase.TIMERS, LoopPhase.EXIT);
    assertThat(TextLocalizer.ENGLISH.localizePlain(phaseChanges.get(1).detail()))
        .isEqualTo("waits 250 ms for a timer");
    assertThat(replay.getStepCount()).isEqualTo(8);
  }

  @Test
  void runsIoCallbackInPollPhaseThenImmediateBeforeTimer() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            require('fs').stat(__filename, function done() {
              setTimeout(function timer() {}); setImmediate(function immediate() {});
            });
            """);
    assertThat(describeDequeueSteps(replay))
        .endsWith(
            "poll: stack[done]", "check: stack[immediate] apis[timer]", "timers: stack[timer]");
    assertThat(
            findStepsWithChange(replay, StepChange.PhaseChanged.class)
                .map(
                    snapshot ->
                        TextLocalizer.ENGLISH.localizePlain(
                            snapshot.getActiveThread().phaseChange().detail())))
        .contains("waits for I/O, with no limit");
    assertThat(findStepsWithChange(replay, StepChange.RaceDetected.class)).isEmpty();
  }

  @Test
  void finishesSocketInPendingPhaseAndClosesAfterCheckPhase() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            const net = require('net');
            const server = net.createServer((peer) => { peer.resume(); server.close(); }).listen(0, () => {
              const socket = net.connect(server.address().port, '127.0.0.1', () => socket.end());
              socket.on('finish', () => { socket.destroy(); setImmediate(function immediate() {}); });
              socket.on('close', function closed() {});
            });
            """);
    assertThat(
            describeDequeueSteps(replay).stream()
                .map(description -> description.replaceFirst(":.*", "")))
        .containsSubsequence("poll", "pending", "check", "close");
    assertThat(describeDequeueSteps(replay))
        .anyMatch(
            description ->
                description.startsWith("check: stack[immediate]")
                    && description.contains("close[close → closed]"))
        .anyMatch(description -> description.startsWith("close: stack[close → closed]"));
  }

  @Test
  void reportsHandlesThatKeepProcessAlive() {
    Replay replay =
        TestRecorder.recordInNode(
            "setTimeout(() => {}, 50); const t = setTimeout(() => {}, 90); setImmediate(() =>"
                + " t.unref());");
    assertThat(
            findStepsWithChange(replay, StepChange.KeepAliveChanged.class)
                .map(LibuvEventLoopTest::formatKeepAliveReasons))
        .containsExactly("timer", "timer ×2", "timer ×2, immediate", "timer", "");
  }
}
