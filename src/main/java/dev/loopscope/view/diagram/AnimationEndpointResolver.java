package dev.loopscope.view.diagram;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.CardAdded;
import dev.loopscope.trace.StepChange.CardDequeued;
import dev.loopscope.trace.StepChange.CardMoved;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.diagram.DiagramModel.PositionedCard;
import java.util.List;
import java.util.Optional;

/**
 * Resolves the start bounds of a card that becomes visible and the end bounds of one that becomes
 * hidden.
 */
record AnimationEndpointResolver(
    DiagramModel previousModel,
    DiagramModel currentModel,
    DiagramLayout layout,
    int threadId,
    List<StepChange> changes) {
  /**
   * Returns the bounds from which {@code card} animates in. A new card starts at its parent card,
   * or else at the frame that created it.
   */
  Optional<EmRect> findStartBounds(Card card) {
    for (StepChange change : changes) {
      if (change instanceof CardAdded added && added.card().id() == card.id()) {
        return previousModel
            .findCard(card.parentId())
            .or(() -> findCreatorFrame(card))
            .map(PositionedCard::bounds);
      } else if (change instanceof CardMoved moved && moved.cardId() == card.id()) {
        return findLastCellBounds(moved.fromSlot().location());
      } else if (change instanceof CardDequeued dequeued && dequeued.cardId() == card.id()) {
        return findLastCellBounds(dequeued.fromSlot().location());
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the bounds to which {@code card} animates out. A card that moves into a full pane ends
   * at the pane's overflow marker.
   */
  Optional<EmRect> findEndBounds(Card card) {
    for (StepChange change : changes) {
      if (change instanceof CardMoved moved && moved.cardId() == card.id()) {
        return findLastCellBounds(moved.toSlot().location());
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the frame that created {@code card}. An await card replaces the frame that it suspends,
   * which is only in {@code previousModel}.
   */
  private Optional<PositionedCard> findCreatorFrame(Card card) {
    return card.kind() == Card.Kind.AWAIT
        ? findTopFrame(previousModel)
        : findTopFrame(currentModel);
  }

  private Optional<PositionedCard> findTopFrame(DiagramModel model) {
    return model.cards().stream()
        .filter(
            positionedCard ->
                positionedCard.viewModel().location() == CardLocation.STACK
                    && positionedCard.viewModel().threadId() == threadId)
        .findFirst();
  }

  private Optional<EmRect> findLastCellBounds(CardLocation location) {
    return Optional.ofNullable(layout.getBoundsByLocation().get(location))
        .filter(paneBounds -> threadId == 0)
        .map(paneBounds -> paneBounds.createGrid(Integer.MAX_VALUE))
        .map(grid -> grid.getCellBounds(Math.max(0, grid.getCapacity() - 1)));
  }
}
