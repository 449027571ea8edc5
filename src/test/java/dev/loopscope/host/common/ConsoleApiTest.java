package dev.loopscope.host.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RunResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests console behaviour that recorded output cannot capture: durations, levels and
 * browser-specific messages.
 */
class ConsoleApiTest {
  @ParameterizedTest
  @CsvSource({
    "250,250(\\.\\d+)?ms",
    "1500,1\\.50\\ds",
    "61000,1:01\\.00\\d \\(m:ss\\.mmm\\)",
    "3600000,1:00:00\\.00\\d \\(h:mm:ss\\.mmm\\)"
  })
  void formatsVirtualElapsedTimeInNode(int delayMillis, String expectedPattern) {
    Replay replay =
        TestRecorder.recordInNode(
            "console.time('t'); setTimeout(() => console.timeEnd('t'), %d);"
                .formatted(delayMillis));
    assertThat(TestRecorder.getConsoleLines(replay))
        .singleElement()
        .asString()
        .matches("t: " + expectedPattern);
  }

  @Test
  void formatsElapsedTimeInMillisecondsInBrowser() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "console.time(); setTimeout(() => console.timeLog(undefined, 'so far'), 1500);");
    assertThat(TestRecorder.getConsoleLines(replay))
        .singleElement()
        .asString()
        .matches("default: 1500(\\.\\d+)? ms so far");
  }

  @Test
  void warnsSynchronouslyInBrowserAndOnNextTickInNode() {
    String source = "console.timeEnd('t'); console.log('after');";
    assertThat(TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(source)))
        .containsExactly("Timer 't' does not exist", "after");
    List<String> nodeLines = TestRecorder.getConsoleLines(TestRecorder.recordInNode(source));
    assertThat(nodeLines.getFirst()).isEqualTo("after");
    assertThat(nodeLines.getLast()).contains("Warning: No such label 't' for console.timeEnd()");
  }

  @Test
  void usesMethodNameAsEntryLevel() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "console.group(); console.assert(0); console.count(); console.groupEnd();"
                + " console.error(1);");
    assertThat(replay.getConsoleLines())
        .extracting(ConsoleLine::level, ConsoleLine::text)
        .containsExactly(
            tuple("group", "console.group"),
            tuple("assert", "  Assertion failed: console.assert"),
            tuple("count", "  default: 1"),
            tuple("error", "1"));
  }

  @Test
  void printsCallStackInTrace() {
    Replay replay =
        TestRecorder.recordInNode(
            "function inner() { console.trace('here'); }\n[1].forEach(inner);");
    assertThat(TestRecorder.getConsoleLines(replay).getFirst().lines())
        .startsWith(
            "Trace: here",
            "    at inner (/app/snippet.js:1:28)",
            "    at Array.forEach (<anonymous>)");
  }

  @ParameterizedTest
  @CsvSource({
    "require('util').parseArgs(),util.parseArgs",
    "require('path').win32.join('a'),path.win32",
    "crypto.subtle.digest(),crypto.subtle",
    "new console.Console(),console.Console"
  })
  void abortsRunWithNameOfUnsupportedApi(String source, String apiName) {
    Replay replay = TestRecorder.recordInNode(source);
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay)).contains(apiName);
  }
}
