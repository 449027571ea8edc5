package dev.loopscope.host.browser.api;

import static dev.loopscope.host.browser.BrowserTestSupport.findStepByCaption;
import static dev.loopscope.host.browser.BrowserTestSupport.formatPanesAtCaption;
import static dev.loopscope.host.browser.BrowserTestSupport.recordAndVerify;
import static dev.loopscope.host.browser.BrowserTestSupport.recordConsoleLines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.FetchRule;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the card locations of Web APIs and the simulation-only features: directives and default
 * responses.
 */
class WebApisTest {
  @Test
  void movesFetchCardFromWebApisToTaskQueue() {
    Replay replay =
        recordAndVerify("fetch('https://example.com/users/7').then(function got() {});");
    assertThat(formatPanesAtCaption(replay, "last line"))
        .isEqualTo("apis[GET /users/7] waiting[got]");
    assertThat(formatPanesAtCaption(replay, "status 200"))
        .isEqualTo("waiting[got] task[GET /users/7]");
    assertThat(formatPanesAtCaption(replay, "is fulfilled"))
        .isEqualTo("stack[GET /users/7] microtask[got]");
  }

  @Test
  void writesEditedFetchRuleToSource() {
    String source =
        "fetch('/a b').then((r) => r.text().then((text) => console.log(r.status, text)));";
    Card card =
        findStepByCaption(recordAndVerify(source), "last line")
            .getMainThread()
            .getCards(CardLocation.APIS)
            .stream()
            .findFirst()
            .orElseThrow()
            .card();
    assertThat(TextLocalizer.ENGLISH.localizePlain(card.origin())).isEqualTo("fetch · simulated");
    String url = FetchRule.of(card).orElseThrow().url();
    String sourceWithRule = new FetchRule(url, 500, 5, "").applyTo(source);
    assertThat(
            recordConsoleLines(
                new FetchRule(url, 404, 5, "two\nlines */ -->").applyTo(sourceWithRule)))
        .containsExactly("404 two\nlines */ -->");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fetch('/todos/7')|data.id + ' ' + data.completed|7 false",
        "fetch('/api/users?page=2')|data.length + ' ' + data[1].name|3 User 2",
        "fetch('/anything')|data.message|Simulated answer",
        "fetch('/posts', { method: 'POST', body: '{\"title\":\"Hi\"}' })|data.title + ' ' +"
            + " data.id|Hi 101"
      })
  void generatesDefaultResponseForAnyUrl(
      String fetchExpression, String loggedExpression, String expectedOutput) {
    assertThat(
            recordConsoleLines(
                fetchExpression
                    + ".then((r) => r.json()).then((data) => console.log("
                    + loggedExpression
                    + "));"))
        .containsExactly(expectedOutput);
  }

  @Test
  void appliesFetchDirectivesForSameUrlInOrder() {
    assertThat(
            recordConsoleLines(
                """
                // loopscope: fetch /flaky fail after 1s
                // loopscope: fetch /flaky 200 fine
                for (let n = 0; n < 3; n++) console.log(await fetch('/flaky?n=' + n).then((r) => r.text(), String));
                """))
        .containsExactly("TypeError: Failed to fetch", "fine", "fine");
  }

  @Test
  void simulatesWebSocketServerFromDirectives() {
    String source =
        """
        const socket = new WebSocket('wss://example.com');
        socket.onopen = () => socket.send('not echoed');
        socket.onmessage = (event) => console.log(event.data, Math.round(performance.now()));
        socket.onclose = (event) => console.log(event.code);
        """;
    assertThat(
            recordConsoleLines(
                source
                    + "// loopscope: socket \"hi\"\n"
                    + "// loopscope: socket {\"a\": 1} after 300ms\n"
                    + "// loopscope: socket close 4000"))
        .containsExactly("hi 150", "{\"a\": 1} 450", "4000");
    assertThat(recordConsoleLines(source + "// loopscope: socket fail")).containsExactly("1006");
  }

  @Test
  void consumesDialogAnswersInOrder() {
    String source = "alert('a'); console.log(confirm('b?'), prompt('c?'), prompt('d?', 'usual'));";
    Replay replay =
        recordAndVerify(source + "\n// loopscope: answer ok\n// loopscope: answer \"cancel\"");
    assertThat(replay.getConsoleLines())
        .extracting(ConsoleLine::level)
        .containsExactly("alert", "log");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "true cancel null");
    assertThat(TestRecorder.getChanges(replay, StepChange.ResourceMissing.class))
        .extracting(StepChange.ResourceMissing::directive)
        .containsExactly("answer \"usual\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"import('./a.js').catch(() => {});", "import './a.js';", "new Worker('a.js');"})
  void suggestsFileDirectiveForMissingScript(String source) {
    assertThat(TestRecorder.getChanges(recordAndVerify(source), StepChange.ResourceMissing.class))
        .extracting(StepChange.ResourceMissing::directive)
        .containsExactly("file a.js \"\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fetch('/')|fetch / soon",
        "fetch('/')|fetch / 200 after 5 minutes",
        "new WebSocket('/')|socket hello",
        "navigator.geolocation|position Seoul",
        "confirm()|answer perhaps"
      })
  void reportsInvalidDirectiveWithLineNumber(String source, String directive) {
    Replay replay = TestRecorder.recordInBrowser(source + "\n// loopscope: " + directive);
    assertThat(replay.getRunResult().span().line()).isEqualTo(2);
    assertThat(TestRecorder.getResultMessage(replay)).contains("does not understand");
  }

  @Test
  void runsMainThreadTasksWhileWorkerIsBusy() {
    Replay replay =
        recordAndVerify(
            """
            new Worker('data:,(function grind() { while (performance.now() < 500); })()');
            setTimeout(function free() {}, 100);
            """);
    StepSnapshot snapshot = findStepByCaption(replay, "takes free");
    assertThat(snapshot.threads()).hasSize(2);
    assertThat(snapshot.threads().getLast().frames()).isNotEmpty();
    assertThat(UnitConversions.formatDuration(snapshot.step().timeNanos())).isEqualTo("100 ms");
  }

  @Test
  void queuesOnlyFirstMessageOfIdlePort() {
    Replay replay =
        recordAndVerify(
            "const c = new MessageChannel(); c.port1.onmessage = function got() {};"
                + " c.port2.postMessage(1); c.port2.postMessage(2);");
    assertThat(formatPanesAtCaption(replay, "last line")).isEqualTo("apis[got, got] task[got]");
  }

  @Test
  void autoCommitsTransactionAfterLastRequest() {
    Replay replay =
        recordAndVerify(
            "indexedDB.open('db').onupgradeneeded = (e) =>"
                + " e.target.result.createObjectStore('notes').put('a', 1);");
    assertThat(
            TestRecorder.getCaptions(replay).stream()
                .filter(caption -> caption.matches(".*(takes notes|commits by itself).*")))
        .satisfiesExactly(
            putCaption -> assertThat(putCaption).contains("notes.put"),
            commitCaption -> assertThat(commitCaption).contains("commits"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "new AudioContext()|AudioContext",
        "caches.open('a')|caches",
        "window.history.go(0)|history.go(0)",
        "navigator.serviceWorker.register('a.js')|navigator.serviceWorker",
        "location.href = '/next'|location.href",
        "await fetch('https://httpbin.org/status/302')|302 https://httpbin.org/status/302",
        "new Response('a').body.getReader({mode: 'byob'})|ReadableStreamBYOBReader",
        "await import('https://example.com/library.js')|https://example.com/library.js"
      })
  void reportsUnsupportedApiByName(String source, String expectedApiName) {
    Replay replay =
        recordAndVerify(
            "console.log(typeof AudioContext, typeof caches); try { "
                + source
                + " } catch { console.log('caught'); }");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("function object");
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.UNSUPPORTED);
    assertThat(TestRecorder.getResultMessage(replay)).contains(expectedApiName);
  }
}
