package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TeachingText;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderExplainerTest {
  private static final String SNIPPET_PRELUDE =
      """
      const a = () => console.log('a'), b = () => console.log('b');
      const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };
      """;

  @ParameterizedTest(name = "{1}: {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          browser | SAME_EXECUTION | console.log('a'); console.log('b');
          browser | CALLED_SYNCHRONOUSLY | new Promise(a); console.log('b');
          browser | SCRIPT_FIRST | setTimeout(b); a();
          browser | AWAIT_YIELDS | (async () => { await 1; b(); })(); a();
          browser | RUN_TO_COMPLETION | setTimeout(() => { queueMicrotask(b); a(); });
          browser | SETTLED_BY | Promise.resolve().then(a).then(b);
          browser | QUEUE_ORDER | Promise.resolve().then(() => {}).then(b); queueMicrotask(a);
          browser | MICROTASK_FIRST | setTimeout(b); Promise.resolve().then(() => {}).then(a);
          browser | MICROTASK_FIRST | setTimeout(() => queueMicrotask(a)); setTimeout(b);
          browser | TIMER_DUE | setTimeout(b, 200); setTimeout(a, 100);
          browser | TIMER_DUE | const sleep = (ms) => new Promise((r) => setTimeout(r, ms)); sleep(200).then(b); sleep(100).then(a);
          browser | TIMER_SET_FIRST | setTimeout(a, 100); setTimeout(b, 100);
          browser | TIMER_NOT_DUE | setTimeout(b, 900); fetch('/x').then(a); // loopscope: fetch /x 200
          browser | TIMER_LEEWAY | setTimeout(b, 32); spin(4); setTimeout(a, 30);
          browser | DUE_WHILE_BUSY | setTimeout(b, 5); spin(10); setTimeout(a);
          browser | NOT_READY | fetch('/x').then(b); setTimeout(a);
          browser | PRIORITY | scheduler.postTask(b, { priority: 'background' }); scheduler.postTask(a);
          browser | RACE | requestAnimationFrame(b); setTimeout(a);
          browser | FRAME_STAGES | new ResizeObserver(b).observe(document.body); requestAnimationFrame(a);
          browser | IDLE_LAST | requestIdleCallback(b); setTimeout(a);
          browser | LISTENER_ORDER | addEventListener('message', a); addEventListener('message', b); postMessage(1, '*');
          browser | BETWEEN_LISTENERS | onmessage = () => queueMicrotask(a); addEventListener('message', b); postMessage(1, '*');
          browser | EVENT_ORDER | addEventListener('load', b); document.addEventListener('DOMContentLoaded', a);
          browser | OBSERVER_BATCH | for (const f of [a, b]) new MutationObserver(f).observe(document.body, { childList: true }); document.body.append('x');
          browser | ONE_TASK | onmessage = () => setTimeout(b); addEventListener('message', a); postMessage(1, '*');
          node | REPORTED_FIRST | process.on('unhandledRejection', a); setImmediate(b); Promise.reject();
          node | TICK_BEFORE_MICROTASK | queueMicrotask(b); process.nextTick(a);
          node | MICROTASKS_DRAIN | queueMicrotask(() => { process.nextTick(b); queueMicrotask(a); });
          node | MODULE_BODY | process.nextTick(b); queueMicrotask(a); export {};
          node | MICROTASK_FIRST | setTimeout(b); queueMicrotask(a);
          node | TICK_FIRST | setImmediate(b); process.nextTick(a);
          node | TIMER_MINIMUM_DELAY | setTimeout(a, 1); setTimeout(b, 0);
          node | RACE | setTimeout(a); setImmediate(b);
          node | RACE | setTimeout(() => queueMicrotask(a)); setImmediate(b);
          node | PHASE_ORDER | setImmediate(b); setTimeout(a); spin(10);
          node | CHECK_COMES_NEXT | require('fs').stat('.', () => { setTimeout(b); setImmediate(a); });
          node | POOL_FULL | for (const done of [a, a, a, a, b]) require('crypto').pbkdf2('a', 'b', 20000, 8, 'sha256', done);
          node | REJECTION_CHECK | process.on('unhandledRejection', b); Promise.reject(); queueMicrotask(a);
          node | REPORTED_AFTER | process.on('uncaughtException', b); setTimeout(() => { a(); throw 1; });
          node | EXIT_LAST | process.on('exit', b); setTimeout(a);
          node | LOOP_RESTARTED | process.once('beforeExit', () => { setTimeout(b); a(); });
          browser | THREADS | new Worker(URL.createObjectURL(new Blob([`console.log('b')`]))); a();
          """)
  void identifiesSchedulingRule(String hostName, SchedulingRule expectedRule, String source) {
    Replay replay =
        hostName.equals("node")
            ? TestRecorder.recordInNode(SNIPPET_PRELUDE + source)
            : TestRecorder.recordInBrowser(SNIPPET_PRELUDE + source);
    int earlierIndex = TestRecorder.getConsoleLines(replay).indexOf("a");
    int laterIndex = TestRecorder.getConsoleLines(replay).indexOf("b");
    assertThat(earlierIndex).isBetween(0, laterIndex);

    OrderExplanation explanation =
        new OrderExplainer(replay)
            .explainOrder(earlierIndex, laterIndex, ExplanationTestSupport.RECORDER)
            .join();
    assertThat(explanation.rule())
        .as("%s", ExplanationTestSupport.localizeEntries(replay, explanation.entries()))
        .isEqualTo(expectedRule);
    new ExplanationOracle(replay)
        .assertValid(
            replay.getConsoleLines().get(earlierIndex),
            replay.getConsoleLines().get(laterIndex),
            explanation);
  }

  @Test
  void reportsPendingDependencyOfLaterCallback() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            Promise.resolve().then(function one() { console.log('a'); });
            Promise.resolve().then(function two() {}).then(function three() { console.log('b'); });
            """);
    OrderExplanation explanation =
        new OrderExplainer(replay).explainOrder(0, 1, ExplanationTestSupport.RECORDER).join();
    assertThat(ExplanationTestSupport.localizeEntries(replay, explanation.entries()))
        .satisfiesExactly(
            dependencySentence ->
                assertThat(dependencySentence)
                    .isEqualTo("three is in no queue yet: two has to run first."),
            ruleSentence ->
                assertThat(ruleSentence)
                    .startsWith("one joined the microtask queue before two did."));
  }

  @Test
  void localizesEveryRuleInEnglishAndKorean() {
    for (TextLocalizer localizer :
        List.of(TextLocalizer.ENGLISH, new TextLocalizer(Locale.KOREAN))) {
      for (SchedulingRule rule : SchedulingRule.values()) {
        assertThat(localizer.localizePlain(rule.getTitle())).isNotBlank();
        assertThat(
                localizer.localizePlain(
                    rule.describeApplication(
                        1, 2, TeachingText.LOCATION_POLL, TeachingText.LOCATION_CHECK)))
            .doesNotContain("{");
      }
    }
  }

  @Test
  void reportsUndecidedWhenRaceSearchIsNotExhaustive() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            console.log('start');
            (function round(left) {
              if (left === 0) {
                queueMicrotask(() => console.log('a'));
                setTimeout(() => console.log('b'), 50);
                return;
              }
              let waiting = 2;
              const done = () => --waiting || setTimeout(round, 20, left - 1);
              require('fs').stat('.', done);
              require('fs').stat('.', done);
            })(8);
            """);
    var orderExplainer = new OrderExplainer(replay);
    OrderExplanation explanation =
        orderExplainer.explainOrder(1, 2, ExplanationTestSupport.RECORDER).join();
    assertThat(explanation.rule()).isEqualTo(SchedulingRule.UNDECIDED);
    assertThat(ExplanationTestSupport.localizeEntries(replay, explanation.entries()).getLast())
        .startsWith("Loopscope stopped before");
    assertThat(orderExplainer.explainOrder(0, 2, ExplanationTestSupport.RECORDER).join().rule())
        .isEqualTo(SchedulingRule.SCRIPT_FIRST);
  }
}
