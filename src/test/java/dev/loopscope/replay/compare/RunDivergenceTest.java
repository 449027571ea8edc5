package dev.loopscope.replay.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explain.ExplanationTestSupport;
import dev.loopscope.replay.explain.SchedulingRule;
import dev.loopscope.text.TeachingText;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunDivergenceTest {
  private static final String SLEEP_FUNCTION_SOURCE =
      "const sleep = (ms) => new Promise((r) => setTimeout(r, ms));";

  private static RunDivergence compareHosts(String source) {
    return RunDivergence.compareRuns(
            TestRecorder.recordInBrowser(source),
            TestRecorder.recordInNode(source),
            ExplanationTestSupport.RECORDER)
        .join();
  }

  private static RunDivergence compareWithAndWithoutAwait(String source) {
    Replay replayWithoutAwait = TestRecorder.recordInBrowser(source.replace("AWAIT", ""));
    return RunDivergence.compareRuns(
            TestRecorder.recordInBrowser(source.replace("AWAIT", "await")),
            replayWithoutAwait,
            ExplanationTestSupport.RECORDER)
        .join();
  }

  private static List<String> getSentences(RunDivergence.Side side) {
    return ExplanationTestSupport.localizeEntries(side.replay(), side.entries());
  }

  @Test
  void reportsSchedulingRuleOfEachHost() {
    RunDivergence divergence =
        compareHosts(
            "console.log('s'); setTimeout(() => console.log(1), 1); setTimeout(() =>"
                + " console.log(0), 0);");
    assertThat(divergence.kind()).isEqualTo(RunDivergence.Kind.ORDER);
    assertThat(divergence.lineIndex()).isOne();
    assertThat(divergence.left().rule()).isEqualTo(SchedulingRule.TIMER_DUE);
    assertThat(divergence.right().rule()).isEqualTo(SchedulingRule.TIMER_MINIMUM_DELAY);
  }

  @Test
  void attributesMissingNodeOutputToCrash() {
    RunDivergence divergence =
        compareHosts(
            "setTimeout(() => { throw new Error('x'); }); setTimeout(() => console.log('on'), 9);");
    assertThat(divergence.kind()).isEqualTo(RunDivergence.Kind.EXTRA);
    assertThat(divergence.lineIndex()).isOne();
    assertThat(getSentences(divergence.right())).first().asString().endsWith("never prints on.");
    assertThat(getSentences(divergence.right()))
        .last()
        .asString()
        .startsWith("The process crashed");
  }

  @Test
  void reportsHostSpecificGlobalAsCause() {
    assertThat(getSentences(compareHosts("process.nextTick(() => console.log(1));").left()))
        .endsWith("process belongs to Node.js, and a browser does not have it.");
    assertThat(getSentences(compareHosts("document.title; console.log(1);").right()))
        .contains("document belongs to the browser, and Node.js does not have it.");
  }

  @Test
  void ignoresHostTimingOverhead() {
    assertThat(compareHosts("setTimeout(() => console.log(1));").kind())
        .isEqualTo(RunDivergence.Kind.NONE);
    assertThat(compareHosts("setInterval(() => console.log(1), 9);").getHeadline())
        .matches(TeachingText.DIFFER_NONE_PARTIAL.toText()::hasSameTemplate);
  }

  @Test
  void detectsOrderChangedByAwait() {
    RunDivergence divergence =
        compareWithAndWithoutAwait(
            "(async () => { AWAIT 1; console.log('in'); })(); console.log('out');");
    assertThat(divergence.left().rule()).isEqualTo(SchedulingRule.AWAIT_YIELDS);
    assertThat(divergence.right().rule()).isEqualTo(SchedulingRule.CALLED_SYNCHRONOUSLY);
  }

  @Test
  void detectsValueChangedByAwait() {
    RunDivergence divergence =
        compareWithAndWithoutAwait(
            "(async function f() { console.log(AWAIT Promise.resolve(7)); })();");
    assertThat(divergence.kind()).isEqualTo(RunDivergence.Kind.TEXT);
    assertThat(getSentences(divergence.left()))
        .singleElement()
        .asString()
        .startsWith("resume f prints 7");
    assertThat(getSentences(divergence.right()))
        .singleElement()
        .asString()
        .startsWith("The script itself prints Promise");
  }

  @Test
  void detectsTimingQueueAndResultDifferencesWithSameOutput() {
    assertThat(
            compareWithAndWithoutAwait(
                    SLEEP_FUNCTION_SOURCE + "(async () => { AWAIT sleep(50); console.log(1); })();")
                .kind())
        .isEqualTo(RunDivergence.Kind.TIMING);
    assertThat(compareWithAndWithoutAwait("(async () => { AWAIT 1; console.log(1); })();").kind())
        .isEqualTo(RunDivergence.Kind.SOURCE_QUEUE);
    assertThat(compareWithAndWithoutAwait("function f() { AWAIT 1; }").kind())
        .isEqualTo(RunDivergence.Kind.RUN_RESULT);
  }
}
