package dev.loopscope.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardLabelTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      load()                                    | resume load
      load(3)                                   | resume load(3)
      [7].forEach(load)                         | resume load(7)
      load('https://example.com/api/users/12')  | resume load('…/api/users/12')
      load('a long sentence with no slash')     | resume load('a long senten…')
      load({id: 2, name: 'a long name'})        | resume load({ id: 2, … })
      load({get id() { throw 1; }})             | resume load({ id: [Getter] })
      load(() => {}, load)                      | resume load(ƒ, load)
      load('first one', 'second one', 3)        | resume load('first one', …)
      [4].map(async n => await n)               | resume async (4) => …
      """)
  void showsArgumentsOnAwaitCard(String call, String expectedLabel) {
    assertThat(recordLabels("async function load(id) { await 0; }\n" + call, Card.Kind.AWAIT))
        .containsExactly(expectedLabel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      () => console.log('a')                                  | log 'a'
      function () { let x = 1; console.warn(x); }             | warn x
      () => { if (x) console.log('a'); console.log('b'); }    | log 'b'
      async () => { console.log('a'); await 0; }              | log 'a'
      (x = 1) => { console.log(`a`); return; }                | log `a`
      () => { try { f(); } finally { console.log('a'); } }    | log 'a'
      """)
  void namesAnonymousFunctionAfterLogThatItAlwaysReaches(String function, String expectedLabel) {
    assertThat(recordLabels("var x; setTimeout(" + function + ");", Card.Kind.TIMER))
        .containsExactly(expectedLabel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      () => { if (x) console.log('a'); }
      () => x && console.log('a')
      () => { if (!x) return; console.log('a'); }
      () => { if (x) throw x; console.log('a'); }
      () => { for (; x; ) console.log('a'); }
      () => { try { f(); console.log('a'); } catch {} }
      async () => { await x; console.log('a'); }
      async () => console.log('a', await x)
      () => () => console.log('a')
      () => "console.log('a')"
      """)
  void namesAnonymousFunctionAfterSourceIfLogIsConditional(String function) {
    assertThat(recordLabels("var x; setTimeout(" + function + ");", Card.Kind.TIMER))
        .singleElement()
        .asString()
        .startsWith(function.substring(0, 12));
  }

  @Test
  void namesResolvingTimerAfterWrapperOrPromise() {
    assertThat(
            recordLabels(
                """
        const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));
        sleep(200);
        new Promise(resolve => setTimeout(resolve, 5));
        function expire() { return new Promise((resolve, reject) => setTimeout(reject, 9)); }
        expire().catch(() => {});
        """,
                Card.Kind.TIMER))
        .containsExactly("sleep(200)", "resolve #2", "reject #3");
  }

  @Test
  void namesPoolCardAfterOperation() {
    Replay replay =
        TestRecorder.recordInNode(
            "require('crypto').pbkdf2('a', 'b', 9, 8, 'sha256', () => console.log('hash'));");

    QueuedCard poolCard =
        IntStream.range(0, replay.getStepCount())
            .mapToObj(replay::getSnapshot)
            .flatMap(snapshot -> snapshot.getMainThread().getCards(CardLocation.POOL).stream())
            .findFirst()
            .orElseThrow();
    assertThat(TextLocalizer.ENGLISH.localizePlain(poolCard.label())).isEqualTo("crypto.pbkdf2");
    assertThat(TextLocalizer.ENGLISH.localizePlain(poolCard.origin()))
        .isEqualTo("when done: log 'hash'");
  }

  private static List<String> recordLabels(String source, Card.Kind kind) {
    return TestRecorder.getChanges(TestRecorder.recordInBrowser(source), StepChange.CardAdded.class)
        .stream()
        .map(StepChange.CardAdded::card)
        .filter(card -> card.kind() == kind)
        .map(card -> TextLocalizer.ENGLISH.localizePlain(card.label()))
        .toList();
  }
}
