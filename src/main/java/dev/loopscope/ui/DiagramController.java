package dev.loopscope.ui;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.StaleStyleBinder;
import dev.loopscope.view.diagram.CaptionView;
import dev.loopscope.view.diagram.CardAction;
import dev.loopscope.view.diagram.DiagramView;
import dev.loopscope.view.timeline.TimelineView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Synchronizes the diagram, caption and timeline views with the playback position. */
final class DiagramController {

  private final WindowSession session;
  private final DiagramView diagramView;
  private final CaptionView captionView;
  private final TimelineView timelineView;
  private final List<Function<Card, Optional<CardAction>>> cardActionProviders = new ArrayList<>();
  private final List<Consumer<Card>> cardActivationListeners = new ArrayList<>();

  DiagramController(WindowSession session) {
    this.session = session;
    diagramView = new DiagramView(session.getLocalizer().getCurrent());
    captionView = new CaptionView(session.getLocalizer().getCurrent());
    timelineView = new TimelineView(session.getLocalizer().getCurrent());
    captionView.setMinHeight(Region.USE_PREF_SIZE);
    diagramView.setOnCardHovered(this::highlightCardSource);
    diagramView.setOnCardActivated(
        card -> cardActivationListeners.forEach(listener -> listener.accept(card)));
    diagramView.setCardActionProvider(
        card ->
            cardActionProviders.stream()
                .flatMap(actionProvider -> actionProvider.apply(card).stream())
                .findFirst());
    captionView.setOnFlip(session::flipRace);
    captionView.setOnExplore(session.getRecording()::exploreRaces);
    timelineView.setOnSeek(session.getPlayback()::seekToStep);
    session.presentingProperty().subscribe(diagramView::setHideUnused);
    session.getPlayback().replayProperty().subscribe(this::onReplayChanged);
    session.getPlayback().positionProperty().subscribe(this::showPosition);
    session
        .getLocalizer()
        .currentProperty()
        .subscribe((oldLocalizer, newLocalizer) -> applyLocalizer(newLocalizer));
    Stream.of(diagramView, captionView, timelineView)
        .forEach(view -> StaleStyleBinder.bindStaleStyle(view, session));
  }

  Node getDiagramView() {
    return diagramView;
  }

  Node getCaptionView() {
    return captionView;
  }

  Node getTimelineView() {
    return timelineView;
  }

  void addCardActionProvider(Function<Card, Optional<CardAction>> actionProvider) {
    cardActionProviders.add(actionProvider);
  }

  void addCardActivationListener(Consumer<Card> listener) {
    cardActivationListeners.add(listener);
  }

  private void highlightCardSource(@Nullable Card card) {
    session.setHighlightedSpan(
        card == null
            ? SourceSpan.NONE
            : card.sourceSpan().exists() ? card.sourceSpan() : card.callSite());
  }

  private void onReplayChanged(@Nullable Replay replay) {
    timelineView.setReplay(replay);
    timelineView.setStepIndex(session.getPlayback().getStepIndex());
    if (replay != null && replay.getStepCount() == 0) {
      showPosition(null);
    }
  }

  private void showPosition(@Nullable PlaybackPosition position) {
    if (position == null) {
      boolean hasReplay = session.getPlayback().replayProperty().getValue() != null;
      diagramView.clear();
      captionView.showText(
          session
              .getLocalizer()
              .getCurrent()
              .localizeStyled((hasReplay ? UiText.NO_STEPS : UiText.STARTING).toText()));
    } else {
      diagramView.showStep(position.replay(), position.snapshot(), position.animationDuration());
      captionView.showStep(position.replay(), position.snapshot());
      timelineView.setStepIndex(position.getStepIndex());
    }
  }

  private void applyLocalizer(TextLocalizer localizer) {
    diagramView.setLocalizer(localizer);
    captionView.setLocalizer(localizer);
    timelineView.setLocalizer(localizer);
    showPosition(session.getPlayback().positionProperty().getValue());
  }
}
