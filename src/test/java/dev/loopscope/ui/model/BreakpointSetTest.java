package dev.loopscope.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.SourceSpan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testfx.api.FxToolkit;

class BreakpointSetTest {
  private final SnippetDocument document = new SnippetDocument();
  private final PlaybackController playback = new PlaybackController(new SimpleBooleanProperty());
  private final BreakpointSet breakpoints = new BreakpointSet(document, playback);

  @BeforeAll
  static void startToolkit() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
  }

  @Test
  void togglesLines() {
    List.of(7, 2, 4, 7).forEach(line -> breakpoints.toggleBreakpoint(SourceSpan.MAIN_FILE, line));
    assertThat(breakpoints.getLines(SourceSpan.MAIN_FILE)).containsExactly(2, 4);
  }

  @Test
  void shiftsLinesBelowEditAndRemovesDeletedLines() {
    List.of(2, 4, 7).forEach(line -> breakpoints.toggleBreakpoint(SourceSpan.MAIN_FILE, line));
    breakpoints.adjustForEdit(SourceSpan.MAIN_FILE, 2, 0, 3);
    assertThat(breakpoints.getLines(SourceSpan.MAIN_FILE)).containsExactly(2, 7, 10);
    breakpoints.adjustForEdit(SourceSpan.MAIN_FILE, 5, 2, 0);
    assertThat(breakpoints.getLines(SourceSpan.MAIN_FILE)).containsExactly(2, 8);
  }

  @ParameterizedTest
  @CsvSource({"OPENED, false", "REPLACED, false", "TYPED, true", "PASTED, true", "SAVED, true"})
  void clearsLinesOnlyForAnotherSnippet(SnippetDocument.ChangeCause cause, boolean isRetained) {
    breakpoints.toggleBreakpoint(SourceSpan.MAIN_FILE, 1);
    document.applyEdit("text", cause);
    assertThat(breakpoints.getLines(SourceSpan.MAIN_FILE).contains(1)).isEqualTo(isRetained);
  }

  @Test
  void pausesPlaybackOnEnteringLine() throws TimeoutException {
    FxToolkit.setupFixture(
        () -> {
          playback.loadReplay(TestReplays.createWithStepsOnLines(1, 2, 2, 3), 0);
          breakpoints.toggleBreakpoint(SourceSpan.MAIN_FILE, 2);
          playback.play();
          assertThat(playback.getStepIndex()).isEqualTo(1);
          assertThat(playback.playingProperty().get()).isFalse();
          playback.play();
          assertThat(playback.playingProperty().get()).isTrue();
          playback.pause();
        });
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 4", "4, 6"})
  void runsToNextHitOrLastStep(int startIndex, int expectedIndex) throws Exception {
    var reachedIndex = new CompletableFuture<Integer>();
    FxToolkit.setupFixture(
        () -> {
          playback.loadReplay(TestReplays.createWithStepsOnLines(1, 2, 2, 3, 2, 4, 5), startIndex);
          playback
              .positionProperty()
              .subscribe(
                  (oldPosition, newPosition) -> reachedIndex.complete(newPosition.getStepIndex()));
          breakpoints.toggleBreakpoint(SourceSpan.MAIN_FILE, 2);
          breakpoints.runToNextBreakpoint();
        });
    assertThat(reachedIndex.get(60, TimeUnit.SECONDS)).isEqualTo(expectedIndex);
  }
}
