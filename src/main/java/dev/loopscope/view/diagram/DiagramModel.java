package dev.loopscope.view.diagram;

import dev.loopscope.trace.CardLocation;
import dev.loopscope.view.EmRect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The content and geometry of the diagram at one step. It contains no scene graph nodes. */
record DiagramModel(List<PaneModel> panes, List<PositionedCard> cards, List<Marker> markers) {
  DiagramModel() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /**
   * A pane, excluding its cards.
   *
   * @param colorLocation the location whose color the pane uses
   * @param status a count or a status word displayed after the title
   * @param stepSpecificHint whether {@code hint} describes the current step instead of the pane in
   *     general
   * @param active whether the event loop is processing the pane
   */
  record PaneModel(
      PaneBounds bounds,
      CardLocation colorLocation,
      String title,
      String status,
      String hint,
      boolean stepSpecificHint,
      boolean active) {}

  /** A card and its bounds. */
  record PositionedCard(CardViewModel viewModel, EmRect bounds) {
    int getCardId() {
      return viewModel.card().id();
    }
  }

  /** A placeholder or decoration in a pane's card grid. */
  record Marker(MarkerKind kind, EmRect bounds, String text) {}

  /** The type of a marker. Its name in kebab case is the pseudo-class of the marker's label. */
  enum MarkerKind {
    /** The count of the cards that do not fit in the pane. */
    OVERFLOW,
    /** The first row beneath the frames, which introduces the async callers. */
    ASYNC_HEADING,
    /** A suspended function that awaits the running job. It is drawn beneath the frames. */
    ASYNC_CALLER,
    /** An idle thread of the thread pool. */
    IDLE_THREAD,
    /** A shared background for cards that wait on the same promise. */
    GROUP
  }

  Optional<PositionedCard> findCard(int cardId) {
    return cards.stream()
        .filter(positionedCard -> positionedCard.getCardId() == cardId)
        .findFirst();
  }
}
