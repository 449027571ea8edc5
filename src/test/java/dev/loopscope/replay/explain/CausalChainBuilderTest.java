package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CausalChainBuilderTest {
  @Test
  void explainsTimerFromRegistrationToConsoleOutput() {
    Replay replay =
        TestRecorder.recordInBrowser(
            """
            setTimeout(function first() { queueMicrotask(() => {}); queueMicrotask(() => {}); }, 100);
            setTimeout(function ring() { say(); }, 100);
            function say() { console.log('ring'); }
            """);
    List<ExplanationEntry> entries =
        new CausalChainBuilder(replay).explainLine(replay.getConsoleLines().getFirst());
    assertThat(ExplanationTestSupport.localizeEntries(replay, entries))
        .containsExactly(
            "script registers the callback at line 2.",
            "It waits 100 ms in the APIs.",
            "It joins the task queue at 100 ms.",
            "It is held behind one other callback, first.",
            "It is held behind 2 microtasks.",
            "Its turn comes, and it runs at 100 ms.",
            "say is called, and runs right away.",
            "Line 3 prints ring.");
    assertThat(entries).extracting(ExplanationEntry::stepIndex).isSorted();
    assertThat(
            TestRecorder.getCardLabels(
                replay.getSnapshot(entries.get(2).stepIndex()), CardLocation.TASK))
        .contains("ring");
    assertThat(
            TestRecorder.getCardLabels(
                replay.getSnapshot(entries.get(5).stepIndex()), CardLocation.STACK))
        .containsExactly("ring");
  }

  @Test
  void identifiesJobThatSettledAwaitedPromise() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            (async function load() {
              await new Promise((resolve) => setTimeout(function done() { resolve(); }, 5));
              console.log('loaded');
            })();
            """);
    List<ExplanationEntry> entries =
        new CausalChainBuilder(replay).explainLine(replay.getConsoleLines().getFirst());
    assertThat(ExplanationTestSupport.localizeEntries(replay, entries))
        .startsWith("The function pauses at the await in line 2.")
        .contains(
            "done settles the promise, and only then does resume load join the microtask queue.");
    assertThat(replay.findCard(entries.get(2).causeCardId()).orElseThrow().label())
        .isEqualTo(LocalizableText.ofLiteral("done"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          clearTimeout(setTimeout(function it() {}, 5));                 | It is taken away at 0 ms, and never runs.
          new Promise(() => {}).then(function it() {});                  | The run ends before it gets a turn.
          Promise.resolve().then(() => {}).catch(function it() {});      | The promise settles the other way, so this callback is skipped.
          const id = setInterval(function it() { clearInterval(id); }, 5); | It first runs at 5 ms. Runs in all: 1.
          """)
  void explainsOutcomeOfCardThatNeverExecutes(String source, String expectedLastSentence) {
    Replay replay = TestRecorder.recordInBrowser(source);
    Card card =
        IntStream.range(1, 50)
            .mapToObj(replay::findCard)
            .flatMap(Optional::stream)
            .filter(candidateCard -> candidateCard.label().equals(LocalizableText.ofLiteral("it")))
            .findFirst()
            .orElseThrow();
    assertThat(
            ExplanationTestSupport.localizeEntries(
                replay, new CausalChainBuilder(replay).explainCard(card, 0)))
        .endsWith(expectedLastSentence);
  }
}
