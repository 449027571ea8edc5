package dev.loopscope.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import java.util.List;
import org.junit.jupiter.api.Test;

class AsyncCallerFinderTest {
  private static final String LOAD =
      "async function load() { console.log('before'); await 0; console.log('after'); }\n";

  @Test
  void followsAwaitsThroughThenAndCombinators() {
    Replay replay =
        TestRecorder.recordInBrowser(
            LOAD
                + """
        async function page(n) { await Promise.all([load().then(x => x)]); }
        async function main() { await page(2); }
        main();
        """);

    assertThat(findCallersAtLine(replay, 0)).isEmpty();
    assertThat(findCallersAtLine(replay, 1)).containsExactly("page(2):2", "main():3");
  }

  @Test
  void omitsCallerThatDoesNotAwait() {
    Replay replay =
        TestRecorder.recordInBrowser(
            LOAD + "async function main() { load(); await new Promise(() => {}); } main();");

    assertThat(findCallersAtLine(replay, 1)).isEmpty();
  }

  @Test
  void stopsAtCycle() {
    Replay replay =
        TestRecorder.recordInBrowser(
            LOAD
                + """
        async function wait() { await 0; await Promise.all([loading, waiting]); }
        const waiting = wait();
        const loading = load();
        """);

    assertThat(findCallersAtLine(replay, 1)).containsExactly("wait():2");
  }

  private static List<String> findCallersAtLine(Replay replay, int consoleLineIndex) {
    StepSnapshot snapshot =
        replay.getSnapshot(replay.getConsoleLines().get(consoleLineIndex).stepIndex());
    return AsyncCallerFinder.findAsyncCallers(snapshot.getMainThread()).stream()
        .map(
            caller ->
                TextLocalizer.ENGLISH.localizePlain(caller.getLabel(replay))
                    + ":"
                    + caller.card().callSite().line())
        .toList();
  }
}
