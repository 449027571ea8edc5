package dev.loopscope.host.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiRaceTest {
  private static final String PRELUDE =
      "const a = () => console.log('a'), b = () => console.log('b');\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new Blob(['x']).text().then(a); setTimeout(b, 5);",
        "indexedDB.deleteDatabase('x').onsuccess = a; setTimeout(b, 20);",
        "new BroadcastChannel('x').onmessage = a; new BroadcastChannel('x').postMessage(0); setTimeout(b, 5);",
        "new WebSocket('ws://example.test').onopen = a; setTimeout(b, 100);",
        "const x = new XMLHttpRequest(); x.open('GET', '/'); x.timeout = 50; x.ontimeout = () => (a(), b()); x.onload = () => (b(), a()); x.send();",
        "for (const f of [a, b]) new Worker('data:,postMessage(0)').onmessage = f;",
        "localStorage.a = localStorage.b = 1; Object.keys(localStorage).reverse().forEach((key) => console.log(key));",
        "setTimeout(b, 60); let n = 0; (function f() { n++ < 4 ? requestAnimationFrame(f) : a(); })();"
      })
  void flipOfOnlyRaceSwapsOutput(String statements) {
    Replay replay = TestRecorder.recordInBrowser(PRELUDE + statements);
    Replay flippedReplay =
        TestRecorder.recordInBrowser(Directive.toggleFlip(PRELUDE + statements, 1));

    assertThat(replay.getRaces()).hasSize(1);
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
    assertThat(TestRecorder.getConsoleLines(flippedReplay)).containsExactly("b", "a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new Blob(['x']).text().then(a); new Blob(['y']).text().then(b); setTimeout(() => {});",
        "indexedDB.open('x').onsuccess = () => { a(); setTimeout(b, 5); };",
        "localStorage.a = localStorage.b = 1; a(); b();"
      })
  void fixedOrderHasNoRace(String statements) {
    Replay replay = TestRecorder.recordInBrowser(PRELUDE + statements);

    assertThat(replay.getRaces()).isEmpty();
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("a", "b");
  }
}
