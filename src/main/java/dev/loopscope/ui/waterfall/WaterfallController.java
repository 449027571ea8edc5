package dev.loopscope.ui.waterfall;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.teach.AnalysisRunner;
import dev.loopscope.ui.workbench.StaleStyleBinder;
import dev.loopscope.view.waterfall.WaterfallView;
import java.util.concurrent.CompletableFuture;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Synchronizes a {@link WaterfallView} with the playback position while it is shown. */
final class WaterfallController {
  private final WindowSession session;
  private final WaterfallView view;
  private final AnalysisRunner analysisRunner;
  private @Nullable Replay requestedReplay;
  private @Nullable Replay displayedReplay;

  WaterfallController(WindowSession session) {
    this.session = session;
    analysisRunner = new AnalysisRunner(session);
    view = new WaterfallView(session.getLocalizer().getCurrent());
    view.setOnSeek(session.getPlayback()::seekToStep);
    view.setOnRowSelected(
        row -> session.setHighlightedSpan(row == null ? SourceSpan.NONE : row.span()));
    session.getLocalizer().currentProperty().subscribe(view::setLocalizer);
    StaleStyleBinder.bindStaleStyle(view, session);
  }

  WaterfallView getView() {
    return view;
  }

  /** Follows the playback position until the result is unsubscribed. */
  Subscription followPlayback() {
    PlaybackPosition position = session.getPlayback().positionProperty().getValue();
    if (position == null || !position.replay().equals(displayedReplay)) {
      showWaterfall(null);
    }
    return session
        .getPlayback()
        .positionProperty()
        .subscribe(this::showPosition)
        .and(() -> view.selectRow(null));
  }

  private void showPosition(@Nullable PlaybackPosition position) {
    if (position == null) {
      showWaterfall(null);
    } else if (position.replay().equals(displayedReplay)) {
      view.showStep(position.snapshot());
    } else if (position.replay().getRunResult() != null
        && !position.replay().equals(requestedReplay)) {
      // The previous waterfall stays until the recording ends, so that typing does not flicker.
      Replay replay = position.replay();
      requestedReplay = replay;
      analysisRunner.submitTask(
          () -> CompletableFuture.completedFuture(Waterfall.of(replay)),
          waterfall -> {
            showWaterfall(waterfall);
            showPosition(session.getPlayback().positionProperty().getValue());
          });
    }
  }

  private void showWaterfall(@Nullable Waterfall waterfall) {
    analysisRunner.cancelPendingResult();
    displayedReplay = waterfall == null ? null : waterfall.replay();
    requestedReplay = displayedReplay;
    view.setWaterfall(waterfall);
  }
}
