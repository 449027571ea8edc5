package dev.loopscope.host.node.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.ReplayInvariants;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.StepChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that a race is recorded exactly where the order is nondeterministic in Node. */
class TimerRaceDetectorTest {
  private static final String PRELUDE =
      """
      const a = () => console.log('a'), b = () => console.log('b');
      const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(a, 0); setImmediate(b);",
        "setImmediate(b); setTimeout(a, 1);",
        "setImmediate(() => { setTimeout(b, 0); setImmediate(a); });",
        "setTimeout(b, 2); setTimeout(a, 1);",
        "setTimeout(b, 3); setImmediate(a); console.log('first output');",
        "setTimeout(b, 4); console.log('first output'); setTimeout(a, 0);"
      })
  void recordsRaceOnceAndReversesOrderWhenFlipped(String source) {
    Replay replay = TestRecorder.recordInNode(PRELUDE + source);
    assertThat(LibuvEventLoopTest.findStepsWithChange(replay, StepChange.RaceDetected.class))
        .hasSize(1);
    assertThat(TestRecorder.getConsoleLines(replay)).endsWith("a", "b");
    Replay flippedReplay = TestRecorder.recordInNode(Directive.toggleFlip(PRELUDE + source, 1));
    assertThat(TestRecorder.getConsoleLines(flippedReplay)).endsWith("b", "a");
    ReplayInvariants.assertInvariants(flippedReplay);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(() => setImmediate(b), 20); console.log('first output'); setTimeout(a, 20);",
        "setTimeout(() => spin(3), 0); require('fs').stat('.', b); setTimeout(a, 0);"
      })
  void recordsRaceForSlowCallBetweenEqualTimers(String source) {
    Replay replay = TestRecorder.recordInNode(PRELUDE + source);
    assertThat(TestRecorder.getConsoleLines(replay)).endsWith("a", "b");
    int raceCount =
        (int) LibuvEventLoopTest.findStepsWithChange(replay, StepChange.RaceDetected.class).count();
    Replay flippedReplay =
        TestRecorder.recordInNode(Directive.toggleFlip(PRELUDE + source, raceCount));
    assertThat(TestRecorder.getConsoleLines(flippedReplay)).endsWith("b", "a");
    ReplayInvariants.assertInvariants(flippedReplay);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(a, 0); setImmediate(b); spin(5);",
        "setTimeout(() => { setTimeout(b, 0); setImmediate(a); }, 0);",
        "setTimeout(a, 0); setTimeout(b, 1);",
        "setTimeout(a, 1); setTimeout(b, 2);",
        "setTimeout(b, 100); setImmediate(a);",
        "setTimeout(b, 10); console.log('first output'); setTimeout(a, 0);",
        "setTimeout(b, 0); process.nextTick(a);",
        "setImmediate(() => { a(); setTimeout(b, 0); });"
      })
  void recordsNoRaceForDeterministicOrder(String source) {
    Replay replay = TestRecorder.recordInNode(PRELUDE + source);
    assertThat(LibuvEventLoopTest.findStepsWithChange(replay, StepChange.RaceDetected.class))
        .isEmpty();
    assertThat(TestRecorder.getConsoleLines(replay)).endsWith("a", "b");
  }

  @Test
  void defersEqualTimerAfterSlowRequireByDefault() {
    String source =
        PRELUDE + "setTimeout(() => setImmediate(b), 20); require('http'); setTimeout(a, 20);";
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInNode(source)))
        .containsExactly("b", "a");
    assertThat(
            TestRecorder.getConsoleLines(
                TestRecorder.recordInNode(Directive.toggleFlip(source, 1))))
        .containsExactly("a", "b");
  }
}
