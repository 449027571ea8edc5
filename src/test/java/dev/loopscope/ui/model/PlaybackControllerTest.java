package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.StepChange;
import dev.loopscope.view.TestTraceBuilder;
import java.util.concurrent.TimeoutException;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testfx.api.FxToolkit;

class PlaybackControllerTest {
  private final SimpleBooleanProperty reducedMotion = new SimpleBooleanProperty();
  private final PlaybackController playback = new PlaybackController(reducedMotion);

  @BeforeAll
  static void startToolkit() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
  }

  @BeforeEach
  void loadReplay() {
    playback.loadReplay(TestReplays.createWithStepsOnLines(1, 2, 3, 4, 5), 0);
  }

  @ParameterizedTest
  @CsvSource({"-1, 0, false", "3, 3, false", "4, 4, true", "99, 4, true"})
  void clampsStepIndex(int requestedIndex, int expectedIndex, boolean isAtEnd) {
    playback.seekToStep(requestedIndex);
    assertThat(playback.getStepIndex()).isEqualTo(expectedIndex);
    assertThat(playback.isAtEnd()).isEqualTo(isAtEnd);
  }

  @Test
  void skipsFilteredStepsExceptFirstAndLast() {
    Subscription filter = playback.addStepFilter(step -> step.span().line() == 3);
    playback.stepForward();
    assertThat(playback.getStepIndex()).isEqualTo(2);
    playback.stepForward();
    assertThat(playback.getStepIndex()).isEqualTo(4);
    filter.unsubscribe();
    playback.stepBackward();
    assertThat(playback.getStepIndex()).isEqualTo(3);
  }

  @Test
  void scalesAnimationBySpeedUnlessMotionIsReduced() {
    playback.adjustSpeed(1);
    playback.stepForward();
    assertThat(playback.positionProperty().getValue().animationDuration())
        .isEqualTo(Duration.millis(300));
    reducedMotion.set(true);
    playback.stepForward();
    assertThat(playback.positionProperty().getValue().animationDuration()).isEqualTo(Duration.ZERO);
  }

  @Test
  void pausesAtLastStepAndRestartsFromFirst() throws TimeoutException {
    FxToolkit.setupFixture(
        () -> {
          playback.seekToStep(3);
          playback.play();
          assertThat(playback.getStepIndex()).isEqualTo(4);
          assertThat(playback.playingProperty().get()).isFalse();
          playback.togglePlayback();
          assertThat(playback.getStepIndex()).isZero();
          assertThat(playback.playingProperty().get()).isTrue();
          playback.togglePlayback();
          assertThat(playback.playingProperty().get()).isFalse();
        });
  }

  @Test
  void skipsToNextJobThenToLastStep() {
    var trace = new TestTraceBuilder(HostType.BROWSER);
    Card timer = trace.createCard(Card.Kind.TIMER, "callback", "setTimeout");
    trace.addStep(trace.addCard(timer, CardLocation.TASK), new StepChange.FramesPopped(1));
    playback.loadReplay(
        trace.addStep(trace.dequeueCard(timer)).addStep().addStep().buildReplay(), 0);
    playback.skipToNextCallback();
    assertThat(playback.getStepIndex()).isEqualTo(2);
    playback.skipToNextCallback();
    assertThat(playback.getStepIndex()).isEqualTo(4);
    assertThat(playback.isAtEnd()).as("isAtEnd before the recording finishes").isFalse();
  }

  @Test
  void doesNotPlayEmptyReplay() {
    playback.loadReplay(
        new ReplayBuilder(RecordingRequest.of("snippet.js", "", HostType.BROWSER)).build(), 3);
    playback.play();
    assertThat(playback.positionProperty().getValue()).isNull();
    assertThat(playback.playingProperty().get()).isFalse();
  }
}
