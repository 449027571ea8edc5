package dev.loopscope.host.browser.core;

import static dev.loopscope.host.browser.BrowserTestSupport.findStepByCaption;
import static dev.loopscope.host.browser.BrowserTestSupport.formatPanesAtCaption;
import static dev.loopscope.host.browser.BrowserTestSupport.recordAndVerify;
import static dev.loopscope.host.browser.BrowserTestSupport.recordConsoleLines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how frames, priorities and races appear in the panes and the timeline. */
class BrowserEventLoopTest {
  private static final String HELPER_SOURCE =
      """
      const say = (text) => () => console.log(text);
      const spin = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };
      """;

  private static List<StepChange.TimelineMarked> findMarks(
      Replay replay, StepChange.MarkType kind) {
    return TestRecorder.getChanges(replay, StepChange.TimelineMarked.class).stream()
        .filter(mark -> mark.markType() == kind)
        .toList();
  }

  @Test
  void runsOnlyCallbacksRequestedBeforeFrame() {
    Replay replay =
        recordAndVerify(
            """
            requestAnimationFrame(function a() { requestAnimationFrame(function c() {}); });
            requestAnimationFrame(function b() {});
            """);
    assertThat(formatPanesAtCaption(replay, "last line")).isEqualTo("animationFrame[a, b]");
    assertThat(formatPanesAtCaption(replay, "takes b")).isEqualTo("stack[b] animationFrame[c]");
    assertThat(findStepByCaption(replay, "takes b").getMainThread().getPhase())
        .isEqualTo(LoopPhase.RENDER);
    List<StepChange.TimelineMarked> frameMarks = findMarks(replay, StepChange.MarkType.FRAME);
    assertThat(frameMarks).hasSize(2);
    assertThat(
            UnitConversions.formatDuration(
                frameMarks.get(1).startNanos() - frameMarks.get(0).startNanos()))
        .isEqualTo("16.7 ms");
  }

  @Test
  void skipsRenderingWhenNoFrameIsRequested() {
    Replay replay =
        recordAndVerify(
            "setTimeout(() => {}, 100); cancelAnimationFrame(requestAnimationFrame(() => {}));");
    assertThat(findMarks(replay, StepChange.MarkType.FRAME)).isEmpty();
  }

  @Test
  void marksMissedFramesForLongTaskButNotChunkedWork() {
    String animationSource =
        HELPER_SOURCE
            + "let left = 20; (function draw() { if (left--) requestAnimationFrame(draw); })();";
    Replay blockedReplay = recordAndVerify(animationSource + "setTimeout(spin, 50, 200);");
    assertThat(findMarks(blockedReplay, StepChange.MarkType.LONG_TASK))
        .singleElement()
        .satisfies(
            mark ->
                assertThat(UnitConversions.toMillis(mark.endNanos() - mark.startNanos()))
                    .isBetween(200.0, 201.0));
    assertThat(findMarks(blockedReplay, StepChange.MarkType.MISSED_FRAMES)).hasSize(1);
    assertThat(formatPanesAtCaption(blockedReplay, "cannot render"))
        .startsWith("stack[spin")
        .endsWith("animationFrame[draw]");

    Replay chunkedReplay =
        recordAndVerify(
            animationSource
                + "let n = 40; (function chunk() { spin(5); if (--n) setTimeout(chunk); })();");
    assertThat(findMarks(chunkedReplay, StepChange.MarkType.LONG_TASK)).isEmpty();
    assertThat(findMarks(chunkedReplay, StepChange.MarkType.MISSED_FRAMES)).isEmpty();
  }

  @Test
  void marksLongTaskAndMissedFramesForInfiniteMicrotaskLoop() {
    String source =
        HELPER_SOURCE
            + "requestAnimationFrame(() => {}); (function again() { spin(1); queueMicrotask(again);"
            + " })();";
    Replay replay =
        TestRecorder.recordRequest(
            new RecordingRequest(
                "snippet.js",
                source,
                HostType.BROWSER,
                new RecordingBudget(5_000, 15_000_000, 30),
                0));
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.LIMIT);
    assertThat(findMarks(replay, StepChange.MarkType.LONG_TASK)).hasSize(1);
    assertThat(findMarks(replay, StepChange.MarkType.MISSED_FRAMES)).hasSize(1);
  }

  @Test
  void displaysTasksInPriorityOrder() {
    Replay replay =
        recordAndVerify(
            """
            scheduler.postTask(function last() {}, { priority: 'background' });
            setTimeout(function timer() {});
            scheduler.postTask(function urgent() {}, { priority: 'user-blocking' });
            """);
    assertThat(formatPanesAtCaption(replay, "last line")).isEqualTo("task[urgent, timer, last]");
    assertThat(formatPanesAtCaption(replay, "Its priority is higher"))
        .isEqualTo("stack[urgent] task[timer, last]");
    assertThat(formatPanesAtCaption(replay, "the oldest task")).isEqualTo("stack[last]");
  }

  @Test
  void movesIdleCallbackToTaskQueueAfterTimeout() {
    Replay replay =
        recordAndVerify(
            HELPER_SOURCE + "requestIdleCallback(function lazy() {}, { timeout: 5 }); spin(10);");
    assertThat(formatPanesAtCaption(replay, "joins the idle")).endsWith("idle[lazy]");
    assertThat(formatPanesAtCaption(replay, "last line")).isEqualTo("task[lazy]");
  }

  /** Both output orders of each snippet have been observed in Chromium. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "requestAnimationFrame(say('b')); setTimeout(say('a'));",
        "requestAnimationFrame(say('a')); setTimeout(say('b'), 10);",
        "requestAnimationFrame(say('a')); setTimeout(say('b')); spin(200);",
        "requestIdleCallback(say('b')); setTimeout(say('a'), 5);",
        "setTimeout(() => setTimeout(say('a'))); setTimeout(say('b'), 1);",
        "setTimeout(() => setTimeout(say('a'), 100), 100); setTimeout(say('b'), 203);"
      })
  void recordsRaceAndReversesOrderWhenFlipped(String source) {
    assertThat(
            TestRecorder.getChanges(
                recordAndVerify(HELPER_SOURCE + source), StepChange.RaceDetected.class))
        .hasSize(1);
    assertThat(recordConsoleLines(HELPER_SOURCE + source)).containsExactly("a", "b");
    assertThat(recordConsoleLines(Directive.toggleFlip(HELPER_SOURCE + source, 1)))
        .containsExactly("b", "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(say('b'), 1); setTimeout(say('a'));",
        "setTimeout(say('a'), 100); setTimeout(say('b'), 100);",
        "setTimeout(() => setTimeout(say('b'), 100), 100); setTimeout(say('a'), 200);",
        "requestAnimationFrame(say('a')); setTimeout(say('b'), 100);",
        "requestAnimationFrame(() => { requestAnimationFrame(say('b')); setTimeout(say('a')); });",
        "setTimeout(() => { setTimeout(say('b')); requestAnimationFrame(say('a')); spin(150); },"
            + " 300);"
      })
  void recordsNoRaceForDeterministicOrder(String source) {
    assertThat(recordConsoleLines(HELPER_SOURCE + source)).containsExactly("a", "b");
    assertThat(
            TestRecorder.getChanges(
                recordAndVerify(HELPER_SOURCE + source), StepChange.RaceDetected.class))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(function draw() { requestAnimationFrame(draw); })();",
        "(function work() { requestIdleCallback(work); })();",
        "(function poll() { fetch('/news').then(poll); })();",
        "new Worker('data:,setInterval(postMessage, 100, 1)').onmessage = () => {};"
      })
  void truncatesInfinitelyRepeatingWork(String source) {
    Replay replay = recordAndVerify(source);
    assertThat(TestRecorder.getResultMessage(replay)).contains("first stretch");
    assertThat(replay.getStepCount()).isLessThan(1_000);
  }
}
