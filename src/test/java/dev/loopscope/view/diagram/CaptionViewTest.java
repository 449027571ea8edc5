package dev.loopscope.view.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.StepChange.RaceDetected;
import dev.loopscope.view.TestTraceBuilder;
import dev.loopscope.view.ViewTestBase;
import dev.loopscope.view.theme.Theme;
import java.util.ArrayList;
import java.util.concurrent.TimeoutException;
import javafx.scene.text.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CaptionViewTest extends ViewTestBase {
  private CaptionView captionView;

  @BeforeEach
  void showCaptionView() throws TimeoutException {
    captionView = showView(() -> new CaptionView(TextLocalizer.ENGLISH), 1240, 47);
  }

  @Test
  void showsRaceBadgeWithReasonAndFlipsOnClick() {
    Replay replay =
        new TestTraceBuilder(HostType.NODE)
            .addStep(new RaceDetected(2, false, LocalizableText.ofLiteral("Either can win.")))
            .buildReplay();
    var flippedRaceNumbers = new ArrayList<Integer>();
    runAndLayout(() -> captionView.showStep(replay, replay.getSnapshot(1)));
    assertThat(captionView.getAccessibleText()).isEqualTo("◆ Race · Running Either can win.");
    assertThat(findVisibleNodes(".flip-control")).isEmpty();
    runAndLayout(() -> captionView.setOnFlip(flippedRaceNumbers::add));
    clickOn("Try the other order");
    assertThat(flippedRaceNumbers).containsExactly(2);
    runAndLayout(() -> captionView.showStep(replay, replay.getSnapshot(0)));
    assertThat(findVisibleNodes(".race-badge")).isEmpty();
  }

  @Test
  void showsReasonAndFlipItemForEachRaceOfStep() {
    Replay replay =
        new TestTraceBuilder(HostType.NODE)
            .addStep(
                new RaceDetected(1, false, LocalizableText.ofLiteral("One.")),
                new RaceDetected(2, true, LocalizableText.ofLiteral("Two.")))
            .buildReplay();
    var flippedRaceNumbers = new ArrayList<Integer>();
    runAndLayout(() -> captionView.setOnFlip(flippedRaceNumbers::add));
    runAndLayout(() -> captionView.showStep(replay, replay.getSnapshot(1)));
    assertThat(captionView.getAccessibleText()).isEqualTo("◆ 2 races · Running (1) One. (2) Two.");

    clickOn("Other orders").clickOn("Back to the usual order of race 2");
    assertThat(flippedRaceNumbers).containsExactly(2);
  }

  @Test
  void reservesHeightForLongestRaceCaptionAtEveryStep() {
    double defaultHeight = captionView.prefHeight(740);
    LocalizableText reason = LocalizableText.ofLiteral("many words ".repeat(25));
    Replay replay =
        new TestTraceBuilder(HostType.NODE)
            .addStep(new RaceDetected(1, false, reason))
            .buildReplay();
    runAndLayout(() -> captionView.setOnFlip(raceNumber -> {}));
    runAndLayout(() -> captionView.showStep(replay, replay.getSnapshot(0)));
    double height = captionView.prefHeight(740);
    assertThat(height).isGreaterThan(defaultHeight);

    runAndLayout(() -> captionView.showStep(replay, replay.getSnapshot(1)));
    interact(
        () -> {
          captionView.setManaged(false);
          captionView.resize(740, height);
          captionView.layout();
        });
    assertThat(captionView.prefHeight(740)).isEqualTo(height);
    assertThat(findVisibleNodes(".styled-text > Text"))
        .isNotEmpty()
        .allSatisfy(
            text ->
                assertThat(((Text) text).getFont().getSize())
                    .isGreaterThanOrEqualTo(Theme.FONT_SIZE));
  }

  @Test
  void fitsLongCaptionWithoutChangingHeight() {
    double height = captionView.prefHeight(1240);
    runAndLayout(
        () ->
            captionView.showText(
                TextLocalizer.ENGLISH.localizeStyled(
                    LocalizableText.ofLiteral("many words ".repeat(35)))));
    assertThat(captionView.prefHeight(1240)).isEqualTo(height);
    assertThat(getSceneBounds(findVisibleNodes(".styled-text > Text").getFirst()).getMaxY())
        .isLessThanOrEqualTo(height + 2);
  }
}
