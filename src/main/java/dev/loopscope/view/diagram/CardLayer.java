package dev.loopscope.view.diagram;

import dev.loopscope.trace.Card;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.diagram.DiagramModel.PositionedCard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The parent of all card nodes, so that one node can move between panes. Animations do not affect
 * the final state: the next model animates each card from its current position.
 */
final class CardLayer extends Region {
  private static final int MAX_MOTION_PATHS = 2;
  private static final Interpolator INTERPOLATOR = Interpolator.SPLINE(0.35, 0, 0.2, 1);

  private final Consumer<CardView> cardViewInitializer;
  private final List<Node> transientNodes = new ArrayList<>();
  private final List<AnimatedCard> exitingCards = new ArrayList<>();
  private final DoubleProperty fraction = new SimpleDoubleProperty(1);
  private final Timeline timeline = new Timeline();
  private Map<Integer, AnimatedCard> animatedCardsById = new LinkedHashMap<>();
  private Function<Card, Optional<CardAction>> actionProvider = card -> Optional.empty();
  private double em;

  private record AnimatedCard(CardView view, CardAnimation animation, double startProgress) {}

  /** Creates a layer that passes each new card view to {@code cardViewInitializer}. */
  CardLayer(Consumer<CardView> cardViewInitializer) {
    this.cardViewInitializer = cardViewInitializer;
    getStyleClass().add("card-layer");
    setManaged(false);
    setPickOnBounds(false);
    fraction.addListener((property, oldValue, newValue) -> updateCardViews());
    timeline.setOnFinished(event -> finishAnimation());
  }

  void setActionProvider(Function<Card, Optional<CardAction>> actionProvider) {
    this.actionProvider = actionProvider;
  }

  Stream<CardView> streamCardViews() {
    return animatedCardsById.values().stream().map(AnimatedCard::view);
  }

  void showCards(AnimationEndpointResolver endpointResolver, double em, Duration duration) {
    this.em = em;
    timeline.stop();
    removeTransientNodes();
    boolean animated = duration.greaterThan(Duration.ZERO);
    Map<Integer, AnimatedCard> previousCardsById = animatedCardsById;
    Deque<AnimatedCard> removedCards = new ArrayDeque<>();
    previousCardsById.forEach(
        (cardId, animatedCard) -> {
          if (endpointResolver.currentModel().findCard(cardId).isEmpty()) {
            removedCards.add(animatedCard);
          }
        });
    animatedCardsById = new LinkedHashMap<>();
    for (PositionedCard positionedCard : endpointResolver.currentModel().cards()) {
      AnimatedCard existingCard = previousCardsById.get(positionedCard.getCardId());
      // Recycle removed views: scrubbing replaces every card at every step, and creating a node
      // costs far more than updating its text.
      AnimatedCard animatedCard =
          existingCard != null
              ? retargetCard(existingCard, positionedCard)
              : createEnteringCard(
                  positionedCard, endpointResolver, animated ? null : removedCards.poll());
      animatedCard.view.updateContent(
          positionedCard.viewModel(),
          actionProvider.apply(positionedCard.viewModel().card()).orElse(null),
          em);
      animatedCardsById.put(positionedCard.getCardId(), animatedCard);
    }
    removedCards.forEach(
        animatedCard -> exitingCards.add(createExitingCard(animatedCard, endpointResolver)));
    updateTraversalOrder();
    if (animated) {
      startAnimation(duration);
    } else {
      finishAnimation();
    }
  }

  boolean isCardInTransit() {
    return fraction.get() < 1
        && Stream.concat(exitingCards.stream(), animatedCardsById.values().stream())
            .anyMatch(animatedCard -> animatedCard.animation.crossesPanes());
  }

  void pauseAnimationAt(double timeFraction) {
    timeline.stop();
    if (timeFraction < 1) {
      fraction.set(INTERPOLATOR.interpolate(0.0, 1.0, timeFraction));
    } else {
      finishAnimation();
    }
  }

  private AnimatedCard retargetCard(AnimatedCard animatedCard, PositionedCard positionedCard) {
    EmRect startBounds = animatedCard.animation.interpolateBounds(fraction.get());
    boolean crossesPanes =
        animatedCard.view.getViewModel().location() != positionedCard.viewModel().location();
    return new AnimatedCard(
        animatedCard.view,
        new CardAnimation(startBounds, positionedCard.bounds(), 1, 1, crossesPanes),
        animatedCard.view.getProgress());
  }

  private AnimatedCard createEnteringCard(
      PositionedCard positionedCard,
      AnimationEndpointResolver endpointResolver,
      @Nullable AnimatedCard recycledCard) {
    CardAnimation animation =
        endpointResolver
            .findStartBounds(positionedCard.viewModel().card())
            .map(startBounds -> new CardAnimation(startBounds, positionedCard.bounds(), 1, 1, true))
            .orElseGet(() -> CardAnimation.createFadeIn(positionedCard.bounds()));
    if (recycledCard != null) {
      return new AnimatedCard(recycledCard.view, animation, 0);
    }
    var view = new CardView(positionedCard.viewModel());
    cardViewInitializer.accept(view);
    getChildren().add(view);
    return new AnimatedCard(view, animation, 0);
  }

  private AnimatedCard createExitingCard(
      AnimatedCard animatedCard, AnimationEndpointResolver endpointResolver) {
    EmRect startBounds = animatedCard.animation.interpolateBounds(fraction.get());
    CardAnimation animation =
        endpointResolver
            .findEndBounds(animatedCard.view.getViewModel().card())
            .map(endBounds -> new CardAnimation(startBounds, endBounds, 1, 0, true))
            .orElseGet(() -> CardAnimation.createFadeOut(startBounds));
    animatedCard.view.setMouseTransparent(true);
    return new AnimatedCard(animatedCard.view, animation, animatedCard.view.getProgress());
  }

  /** Reorders the children to match the model, because focus traversal follows the child order. */
  private void updateTraversalOrder() {
    List<Node> orderedNodes =
        Stream.concat(exitingCards.stream().map(AnimatedCard::view), streamCardViews())
            .map(Node.class::cast)
            .toList();
    if (!orderedNodes.equals(getChildren())) {
      getChildren().setAll(orderedNodes);
    }
  }

  private void startAnimation(Duration duration) {
    animatedCardsById.values().stream()
        .filter(animatedCard -> animatedCard.animation.crossesPanes())
        .limit(MAX_MOTION_PATHS)
        .forEach(this::addMotionPath);
    fraction.set(0);
    updateCardViews();
    timeline.getKeyFrames().setAll(new KeyFrame(duration, new KeyValue(fraction, 1, INTERPOLATOR)));
    timeline.playFromStart();
  }

  private void addMotionPath(AnimatedCard animatedCard) {
    var targetOutline = new Region();
    animatedCard.animation.endBounds().layoutNode(targetOutline, em);
    addTransientNode(targetOutline, "target-outline", animatedCard);
    addTransientNode(animatedCard.animation.createMotionPath(em), "motion-path", animatedCard);
  }

  private void addTransientNode(Node node, String styleClass, AnimatedCard animatedCard) {
    node.getStyleClass().add(styleClass);
    StyleClasses.applyColorScheme(node, animatedCard.view.getViewModel().location());
    node.setManaged(false);
    node.setMouseTransparent(true);
    node.setViewOrder(1);
    transientNodes.add(node);
    getChildren().add(node);
  }

  private void finishAnimation() {
    removeTransientNodes();
    fraction.set(1);
    updateCardViews();
  }

  private void removeTransientNodes() {
    exitingCards.forEach(animatedCard -> transientNodes.add(animatedCard.view));
    getChildren().removeAll(transientNodes);
    exitingCards.clear();
    transientNodes.clear();
  }

  private void updateCardViews() {
    exitingCards.forEach(this::updateCardView);
    animatedCardsById.values().forEach(this::updateCardView);
  }

  private void updateCardView(AnimatedCard animatedCard) {
    double currentFraction = fraction.get();
    CardView view = animatedCard.view;
    boolean inTransit = animatedCard.animation.crossesPanes() && currentFraction < 1;
    animatedCard.animation.interpolateBounds(currentFraction).layoutNode(view, em);
    view.setOpacity(animatedCard.animation.interpolateOpacity(currentFraction));
    view.setProgress(
        animatedCard.startProgress
            + (view.getViewModel().countdownProgress() - animatedCard.startProgress)
                * currentFraction);
    view.setViewOrder(inTransit ? -1 : 0);
    StyleClasses.setPseudoClass(view, "in-transit", inTransit);
  }
}
