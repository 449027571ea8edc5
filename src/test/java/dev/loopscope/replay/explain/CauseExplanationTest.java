package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CauseExplanationTest {
  private static final String PRELUDE =
      "const a = () => console.log('a'), b = () => console.log('b'), f = () => {}, p = Promise.resolve();\n";

  /** A tilde in {@code source} is a line break, and the source starts at line 2. */
  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RETURNED_PROMISE | p.then(() => {~ return p;~}).then(b); p.then(f).then(f).then(a) | Returning a promise from then at line 3 costs two more microtasks.
          RETURNED_PROMISE | p.then(() => p.then(f).then(f)).then(b); p.then(f).then(f).then(f).then(a) | Returning a promise from then at line 2 costs one more microtask.
          ASYNC_RETURN | async function g() {~ return p;~}~g().then(b); p.then(a) | Returning a promise from the async function at line 3 costs two more microtasks.
          FINALLY_DELAY | Promise.resolve()~.finally(f)~.then(b); p.then(f).then(a) | The finally at line 3 costs two more microtasks to pass the result on.
          FINALLY_DELAY | p.finally(() => p.then(f)).then(b); p.then(f).then(f).then(a) | The finally at line 2 costs two more microtasks to pass the result on.
          PROMISE_ADOPTION | new Promise((r) => {~r(p); }).then(b); p.then(a) | Resolving with a promise or a thenable at line 3 costs two more microtasks.
          PROMISE_ADOPTION | (async () => { await { then: (r) => r() }; b(); })(); p.then(a) | Resolving with a promise or a thenable at line 2 costs one more microtask.
          SKIPPED_HANDLER | p.catch(f).then(b); p.then(a) | The catch at line 2 is skipped, but passing the result on costs one more microtask.
          COMBINATOR_DELAY | Promise.all([p, p]).then(b); p.then(a) | Promise.all at line 2 costs one more microtask to collect the result.
          QUEUE_ORDER | p.then(f).then(a); p.then(() => p).then(b) | b is in no queue yet
          QUEUE_ORDER | p.finally(f).then(a); p.finally(f).then(b) | settles the promise
          QUEUE_ORDER | Promise.all([p.then(() => p), p.then(f).then(a)]).then(b) | b is in no queue yet
          """)
  void namesCauseOfHiddenJobs(SchedulingRule expectedRule, String source, String expectedText) {
    Replay replay = TestRecorder.recordInBrowser(PRELUDE + source.replace('~', '\n'));
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
    OrderExplanation explanation = explainOrder(replay, 0, 1);
    assertThat(ExplanationTestSupport.localizeEntries(replay, explanation.entries()).getFirst())
        .contains(expectedText);
    assertThat(explanation.rule()).isEqualTo(expectedRule);
  }

  /** Each pair is a link with hidden jobs and the same link without them. */
  @Test
  void blamesHiddenJobsExactlyWhenProgramWithoutThemSwapsLines() {
    List<List<String>> links =
        List.of(
            List.of(".then(f)", ".then(f)"),
            List.of(".then(() => p)", ".then(f)"),
            List.of(".then(async () => {})", ".then(f)"),
            List.of(".finally(f)", ".then(f)"),
            List.of(".catch(f)", ""));
    var random = new Random(12);
    int blamedCount = 0;
    for (int program = 0; program < 25; program++) {
      var source = new StringBuilder(PRELUDE);
      var plainSource = new StringBuilder(PRELUDE);
      for (int chain = 0; chain < 4; chain++) {
        List<List<String>> chosenLinks =
            random.ints(random.nextInt(4), 0, links.size()).mapToObj(links::get).toList();
        String output = ".then(() => console.log(" + chain + "));\n";
        source.append('p');
        plainSource.append('p');
        chosenLinks.forEach(link -> source.append(link.getFirst()));
        chosenLinks.forEach(link -> plainSource.append(link.getLast()));
        source.append(output);
        plainSource.append(output);
      }
      Replay replay = TestRecorder.recordInBrowser(source.toString());
      List<String> lines = TestRecorder.getConsoleLines(replay);
      List<String> plainLines =
          TestRecorder.getConsoleLines(TestRecorder.recordInBrowser(plainSource.toString()));
      for (int later = 1; later < lines.size(); later++) {
        for (int earlier = 0; earlier < later; earlier++) {
          boolean isBlamed =
              explainOrder(replay, earlier, later).rule() != SchedulingRule.QUEUE_ORDER;
          assertThat(isBlamed)
              .as("%s before %s in%n%s", lines.get(earlier), lines.get(later), source)
              .isEqualTo(
                  plainLines.indexOf(lines.get(later)) < plainLines.indexOf(lines.get(earlier)));
          blamedCount += isBlamed ? 1 : 0;
        }
      }
    }
    assertThat(blamedCount).isGreaterThan(10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          browser | result.catch(() => console.log('caught'))
          node | (async () => { try { await result; } catch { console.log('caught'); } })()
          node | setTimeout(() => result.catch(() => console.log('late'))); process.on('unhandledRejection', () => {}).on('rejectionHandled', () => {})
          browser | // Unhandled.
          node | // Unhandled.
          browser | addEventListener('unhandledrejection', (e) => { e.preventDefault(); console.log('event'); })
          node | process.on('unhandledRejection', () => console.log('event'))
          """)
  void followsRejectionToThrow(String hostName, String handler) {
    String source =
        """
        async function load() {
          await null;
          throw new Error('boom');
        }
        async function main() { await load(); }
        const result = main().then(() => {});
        """
            + handler;
    Replay replay =
        hostName.equals("node")
            ? TestRecorder.recordInNode(source)
            : TestRecorder.recordInBrowser(source);
    assertThat(explainLine(replay, replay.getConsoleLines().getFirst()))
        .containsSequence(
            "The rejection begins at line 3, in throw new Error('boom'). Promise #2, load(), is rejected with Error: boom.",
            "The rejection passes on to promise #1, main(), from line 6.",
            "The rejection passes on to promise #3, then, from line 6.");
  }

  @Test
  void attributesEachUnhandledRejectionToItsOwnLine() {
    Replay replay =
        TestRecorder.recordInBrowser("Promise.reject(1);\nPromise.reject(2);\nthrow 3;");
    assertThat(replay.getConsoleLines().stream().map(line -> explainLine(replay, line).getFirst()))
        .satisfiesExactly(
            text -> assertThat(text).doesNotContain("rejection"),
            text -> assertThat(text).startsWith("The rejection begins at line 1"),
            text -> assertThat(text).startsWith("The rejection begins at line 2"));
  }

  @Test
  void abbreviatesLongRejectionPath() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "Promise.reject(1)" + ".then(() => {})".repeat(20) + ".catch(console.log);");
    assertThat(explainLine(replay, replay.getConsoleLines().getFirst()))
        .filteredOn(text -> text.startsWith("The rejection"))
        .hasSize(6)
        .contains("The rejection passes through 16 more promises.");
  }

  @Test
  void ordersLinesOfWebWorkerByMessage() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            const code = `onmessage = async () => { await 0; console.log('work'); postMessage(2); }`;
            const worker = new Worker(URL.createObjectURL(new Blob([code])));
            worker.onmessage = () => console.log('done');
            worker.addEventListener('message', () => console.log('second'));
            console.log('start');
            worker.postMessage({ n: 1 });
            console.log('unordered');
            """);
    assertThat(TestRecorder.getConsoleLines(replay))
        .containsExactly("start", "unordered", "work", "done", "second");
    OrderExplanation explanation = explainOrder(replay, 0, 2);
    assertThat(explanation.rule()).isEqualTo(SchedulingRule.MESSAGE_ORDER);
    assertThat(ExplanationTestSupport.localizeEntries(replay, explanation.entries()))
        .startsWith("The main thread posts the message { n: 1 } at line 6.");
    assertThat(explainOrder(replay, 1, 2).rule()).isEqualTo(SchedulingRule.THREADS);
    for (int lineIndex : List.of(3, 4)) {
      assertThat(explainOrder(replay, 2, lineIndex).rule()).isEqualTo(SchedulingRule.MESSAGE_ORDER);
      assertThat(explainLine(replay, replay.getConsoleLines().get(lineIndex)))
          .startsWith("The worker thread (Worker) posts the message 2.");
    }
  }

  @Test
  void followsMessageAndOutputOfNodeWorker() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            const { Worker, isMainThread, parentPort } = require('worker_threads');
            if (isMainThread) new Worker(__filename).on('message', (n) => console.log(n));
            else { parentPort.postMessage(7); setTimeout(() => console.log('log'), 50); }
            """);
    assertThat(explainLine(replay, replay.getConsoleLines().getFirst()).getFirst())
        .matches("The worker thread .* posts the message 7 at line 3.");
    assertThat(explainLine(replay, replay.getConsoleLines().getLast()).getFirst())
        .contains("sends its output");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void followsBufferedMessagesOfPort(boolean isNode) {
    String source =
        """
        const { port1, port2 } = new MessageChannel();
        port1.postMessage('x');
        port1.postMessage('y');
        setTimeout(() => { port2.onmessage = (e) => { console.log(e.data); if (e.data === 'y') port2.close(); }; });
        """;
    Replay replay =
        isNode ? TestRecorder.recordInNode(source) : TestRecorder.recordInBrowser(source);
    assertThat(replay.getConsoleLines().stream().map(line -> explainLine(replay, line).getFirst()))
        .containsExactly(
            "The main thread posts the message 'x' at line 2.",
            "The main thread posts the message 'y' at line 3.");
  }

  private static List<String> explainLine(Replay replay, ConsoleLine line) {
    return ExplanationTestSupport.localizeEntries(
        replay, new CausalChainBuilder(replay).explainLine(line));
  }

  /** Returns the explanation, which the oracle has verified. */
  private static OrderExplanation explainOrder(Replay replay, int earlierIndex, int laterIndex) {
    OrderExplanation explanation =
        new OrderExplainer(replay)
            .explainOrder(earlierIndex, laterIndex, ExplanationTestSupport.RECORDER)
            .join();
    List<ConsoleLine> lines = replay.getConsoleLines();
    new ExplanationOracle(replay)
        .assertValid(lines.get(earlierIndex), lines.get(laterIndex), explanation);
    return explanation;
  }
}
