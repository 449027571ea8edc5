package dev.loopscope.view.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RunResult;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the diagram model with the snapshot at every step of recorded runs. */
class DiagramModelBuilderTest {
  private static final String SNIPPET =
      """
      setTimeout(() => console.log('soon'), 0);
      setTimeout(function ring() {}, 1000);
      async function load(id) { await null; return Promise.resolve(id); }
      load(7).then(function show() {});
      queueMicrotask(() => console.log('tidy'));
      """;

  @ParameterizedTest
  @ValueSource(strings = {"en", "ko"})
  void listsEveryBrowserCardInItsPaneInOrder(String language) {
    assertModelMatchesSnapshots(TestRecorder.recordInBrowser(SNIPPET), language);
  }

  @ParameterizedTest
  @ValueSource(strings = {"en", "ko"})
  void listsEveryNodeCardInItsPaneInOrder(String language) {
    assertModelMatchesSnapshots(
        TestRecorder.recordInNode(SNIPPET + "setImmediate(() => process.nextTick(() => {}));"),
        language);
  }

  private static void assertModelMatchesSnapshots(Replay replay, String language) {
    assertThat(replay.getRunResult()).isEqualTo(RunResult.FINISHED);
    var localizer = new TextLocalizer(Locale.of(language));
    var layout = new DiagramLayout(PaneCapacity.of(replay), true, 58, 35);
    for (int stepIndex = 0; stepIndex < replay.getStepCount(); stepIndex++) {
      StepSnapshot snapshot = replay.getSnapshot(stepIndex);
      DiagramModel model =
          DiagramModelBuilder.buildModel(
              new CardViewModelFactory(localizer, replay, snapshot), layout);
      for (CardLocation location : CardLocation.values()) {
        Stream<Card> expectedCards =
            location == CardLocation.STACK
                ? snapshot.getMainThread().frames().stream().map(FrameSnapshot::card)
                : snapshot.getMainThread().getCards(location).stream().map(QueuedCard::card);
        assertThat(model.cards())
            .filteredOn(positionedCard -> positionedCard.viewModel().location() == location)
            .map(positionedCard -> positionedCard.viewModel().card())
            .as("%s at step %d", location, stepIndex)
            .isEqualTo(expectedCards.toList());
      }
      assertThat(LoopStatusViewModel.of(localizer, replay, snapshot).title()).isNotEmpty();
    }
  }
}
