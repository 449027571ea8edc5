package dev.loopscope.view.diagram;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.DiagramText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.FontSizeProbe;
import dev.loopscope.view.diagram.DiagramModel.PaneModel;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Displays the call stack, the queues and the event loop at one step. The font size derives from
 * the inherited font: it increases slightly in a large view and decreases if the panes would not
 * fit.
 */
public final class DiagramView extends Region {
  /** The diagram's size, in ems, in a 1280x720 window. */
  private static final double PREF_WIDTH_EM = 58;

  private static final double PREF_HEIGHT_EM = 35;
  private static final double MAX_FONT_SCALE = 1.3;

  private final FontSizeProbe fontSizeProbe = new FontSizeProbe(this::markDirty);
  private final PaneLayer paneLayer = new PaneLayer();
  private final PhaseRingView phaseRing = new PhaseRingView();
  private final CardLayer cardLayer = new CardLayer(this::installCardHandlers);
  private final CardTooltip tooltip = new CardTooltip();
  private final Group content = new Group(paneLayer, phaseRing, cardLayer, tooltip);

  private TextLocalizer localizer;
  private boolean hideUnused;
  private Consumer<@Nullable Card> onCardHovered = card -> {};
  private Consumer<Card> onCardActivated = card -> {};

  private @Nullable CardViewModelFactory viewModelFactory;
  private PaneCapacity capacity = PaneCapacity.EMPTY;
  private DiagramModel model = new DiagramModel();
  private @Nullable CardView viewUnderMouse;
  private @Nullable Card hoveredCard;
  private Duration animationDuration = Duration.ZERO;
  private int renderedStepIndex;
  private boolean dirty = true;
  private double em = Theme.FONT_SIZE;

  public DiagramView(TextLocalizer localizer) {
    this.localizer = localizer;
    getStyleClass().add("diagram-view");
    setAccessibleText(localizer.getText(DiagramText.NAME));
    content.setManaged(false);
    getChildren().addAll(fontSizeProbe, content);
    setMinSize(0, 0);
    setPrefSize(PREF_WIDTH_EM * Theme.FONT_SIZE, PREF_HEIGHT_EM * Theme.FONT_SIZE);
    widthProperty().addListener((property, oldValue, newValue) -> markDirty());
    heightProperty().addListener((property, oldValue, newValue) -> markDirty());
  }

  public void setLocalizer(TextLocalizer localizer) {
    this.localizer = localizer;
    setAccessibleText(localizer.getText(DiagramText.NAME));
    viewModelFactory =
        viewModelFactory == null
            ? null
            : new CardViewModelFactory(
                localizer, viewModelFactory.replay(), viewModelFactory.snapshot());
    markDirty();
  }

  /**
   * Displays {@code snapshot}. The final state does not depend on {@code animationDuration}, which
   * may be zero.
   */
  public void showStep(Replay replay, StepSnapshot snapshot, Duration animationDuration) {
    Replay previousReplay = viewModelFactory == null ? null : viewModelFactory.replay();
    boolean sameRun =
        previousReplay != null && previousReplay.getRequest().equals(replay.getRequest());
    if (previousReplay == null
        || !sameRun
        || previousReplay.getStepCount() != replay.getStepCount()) {
      capacity = PaneCapacity.of(replay);
    }
    viewModelFactory = new CardViewModelFactory(localizer, replay, snapshot);
    markDirty();
    this.animationDuration = sameRun ? animationDuration : Duration.ZERO;
  }

  /** Returns whether a card is animating from one pane to another. */
  public boolean isCardInTransit() {
    return cardLayer.isCardInTransit();
  }

  /**
   * Pauses the animation that the last layout pass started at {@code timeFraction} of its duration,
   * from 0 to 1.
   */
  public void pauseAnimationAt(double timeFraction) {
    cardLayer.pauseAnimationAt(timeFraction);
  }

  /** Removes all cards and keeps the pane layout. */
  public void clear() {
    viewModelFactory = null;
    markDirty();
  }

  /** Sets whether the panes that the run never uses are hidden. */
  public void setHideUnused(boolean hide) {
    hideUnused = hide;
    markDirty();
  }

  /**
   * Sets the listener that receives the hovered or keyboard-focused card, or {@code null} if there
   * is none.
   */
  public void setOnCardHovered(Consumer<@Nullable Card> listener) {
    onCardHovered = listener;
  }

  /** Sets the listener that receives a card when it is clicked or Enter is pressed on it. */
  public void setOnCardActivated(Consumer<Card> listener) {
    onCardActivated = listener;
  }

  /** Sets the function that supplies the optional action button of each card. */
  public void setCardActionProvider(Function<Card, Optional<CardAction>> actionProvider) {
    cardLayer.setActionProvider(actionProvider);
    markDirty();
  }

  /**
   * Defers rendering to the layout pass, so that only the last of several steps in one pulse is
   * rendered.
   */
  private void markDirty() {
    dirty = true;
    animationDuration = Duration.ZERO;
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    if (dirty && getWidth() > 0 && getHeight() > 0) {
      dirty = false;
      em = computeFontSize();
      content.setStyle("-fx-font-size: " + em + "px;");
      renderDiagram(createLayout(em));
      content.applyCss();
      updateHoveredCard();
    }
  }

  private double computeFontSize() {
    double sizeRatio =
        Math.min(getWidth() / PREF_WIDTH_EM, getHeight() / PREF_HEIGHT_EM) / Theme.FONT_SIZE;
    double prefFontSize =
        fontSizeProbe.getFontSize() * Math.clamp(Math.sqrt(sizeRatio), 1, MAX_FONT_SCALE);
    DiagramLayout layout = createLayout(prefFontSize);
    double maxFontSize =
        Math.min(getWidth() / layout.computeMinWidth(), getHeight() / layout.computeMinHeight());
    return Math.max(1, Math.floor(2 * Math.min(prefFontSize, maxFontSize)) / 2);
  }

  private DiagramLayout createLayout(double fontSize) {
    return new DiagramLayout(capacity, hideUnused, getWidth() / fontSize, getHeight() / fontSize);
  }

  private void renderDiagram(DiagramLayout layout) {
    DiagramModel previousModel = model;
    LoopStatusViewModel loopStatus = LoopStatusViewModel.EMPTY;
    List<StepChange> changes = List.of();
    if (viewModelFactory == null) {
      model = DiagramModelBuilder.buildEmptyModel(localizer, capacity.host(), layout);
    } else {
      StepSnapshot snapshot = viewModelFactory.snapshot();
      model = DiagramModelBuilder.buildModel(viewModelFactory, layout);
      loopStatus = LoopStatusViewModel.of(localizer, viewModelFactory.replay(), snapshot);
      changes = snapshot.index() == renderedStepIndex + 1 ? snapshot.step().changes() : changes;
      renderedStepIndex = snapshot.index();
    }
    model
        .panes()
        .add(
            new PaneModel(
                layout.getLoopBounds(),
                CardLocation.WAITING,
                localizer.getText(DiagramText.TITLE_LOOP),
                "",
                loopStatus.clockText(),
                true,
                false));
    paneLayer.showPanes(model, em);
    phaseRing.updateContent(
        localizer, capacity.host(), loopStatus, layout.getLoopBounds().getContentBounds(), em);
    int threadId = viewModelFactory == null ? 0 : viewModelFactory.snapshot().step().threadId();
    cardLayer.showCards(
        new AnimationEndpointResolver(previousModel, model, layout, threadId, changes),
        em,
        animationDuration);
  }

  private void installCardHandlers(CardView view) {
    // Use MOUSE_MOVED, not MOUSE_ENTERED, so that a card that moves under a stationary mouse is not
    // hovered.
    view.setOnMouseMoved(event -> setViewUnderMouse(view));
    view.setOnMouseExited(event -> setViewUnderMouse(null));
    view.focusVisibleProperty().addListener((property, oldValue, newValue) -> updateHoveredCard());
    view.setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && view.equals(event.getTarget())) {
            onCardActivated.accept(view.getViewModel().card());
          }
        });
    view.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER && view.equals(event.getTarget())) {
            onCardActivated.accept(view.getViewModel().card());
            event.consume();
          }
        });
  }

  private void setViewUnderMouse(@Nullable CardView view) {
    if (!Objects.equals(view, viewUnderMouse)) {
      viewUnderMouse = view;
      updateHoveredCard();
    }
  }

  /**
   * Updates the tooltip and {@code hoveredCard} from the card under the mouse, or else the
   * keyboard-focused card.
   */
  private void updateHoveredCard() {
    DiagramModel.PositionedCard positionedCard =
        cardLayer
            .streamCardViews()
            .filter(view -> view.equals(viewUnderMouse))
            .findFirst()
            .or(() -> cardLayer.streamCardViews().filter(Node::isFocusVisible).findFirst())
            .flatMap(view -> model.findCard(view.getViewModel().card().id()))
            .orElse(null);
    if (positionedCard == null || viewModelFactory == null) {
      tooltip.setVisible(false);
    } else {
      var diagramBounds = new EmRect(0, 0, getWidth() / em, getHeight() / em);
      tooltip.showForCard(
          positionedCard.viewModel(),
          viewModelFactory.replay(),
          positionedCard.bounds(),
          diagramBounds,
          em);
    }
    Card card = positionedCard == null ? null : positionedCard.viewModel().card();
    if (!Objects.equals(card, hoveredCard)) {
      hoveredCard = card;
      onCardHovered.accept(card);
    }
  }
}
