package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explain.CausalChainBuilder;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.explain.OrderExplainer;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.text.TeachingText;
import dev.loopscope.trace.Card;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/**
 * Shows the causal chain of a console line or a card, and explains the order of two console lines.
 */
final class ExplainMode {
  private final TeachingContext context;
  private @Nullable SidePanel panel;
  private @Nullable Replay explainedReplay;
  private @Nullable ConsoleLine previousLine;
  private Runnable redrawAction = () -> {};

  ExplainMode(TeachingContext context) {
    this.context = context;
  }

  /**
   * Explains {@code card}, except during a next-job quiz. A stack frame or a suspended function is
   * explained only if the panel is open, because a click on it otherwise shows its variables.
   */
  void onCardActivated(Card card) {
    PlaybackPosition position = context.getPlayback().positionProperty().getValue();
    if (position != null && !context.getModeManager().isModeTypeActive(NextJobQuizMode.class)) {
      boolean isCallback =
          position.replay().findCard(card.id()).isPresent()
              && card.kind() != Card.Kind.SCRIPT
              && card.kind() != Card.Kind.AWAIT;
      if (isCallback || context.getModeManager().isActive(this)) {
        explainCard(card);
      }
    }
  }

  /**
   * Explains the line that the current step prints, or else the step's card, or else the running
   * job.
   */
  void explainCurrentStep() {
    PlaybackPosition position = context.getPlayback().positionProperty().getValue();
    if (position == null || context.getSession().outputHiddenProperty().get()) {
      return;
    }
    Replay replay = position.replay();
    List<ConsoleLine> printedLines = replay.getConsoleLinesAt(position.getStepIndex());
    Optional<Card> card =
        replay
            .findCard(position.snapshot().step().cardId())
            .or(() -> replay.findCard(position.snapshot().getActiveThread().jobCardId()));
    boolean stepPrintsLine =
        !printedLines.isEmpty() && printedLines.getLast().stepIndex() == position.getStepIndex();
    if (stepPrintsLine
        || (!printedLines.isEmpty() && position.getStepIndex() == replay.getStepCount() - 1)) {
      explainLine(printedLines.getLast());
    } else {
      card.ifPresentOrElse(this::explainCard, () -> showPanel(replay, this::renderHint));
    }
  }

  /**
   * Explains {@code line} and compares it with the previously explained line, or else with an
   * adjacent line.
   */
  void explainLine(ConsoleLine line) {
    Replay replay = requireNonNull(context.getPlayback().replayProperty().getValue());
    int lineIndex = replay.getConsoleLines().indexOf(line);
    int previousLineIndex =
        context.getModeManager().isActive(this)
            ? replay.getConsoleLines().indexOf(previousLine)
            : -1;
    boolean hasPreviousLine = previousLineIndex >= 0 && previousLineIndex != lineIndex;
    int comparedLineIndex =
        hasPreviousLine ? previousLineIndex : lineIndex == 0 ? 1 : lineIndex - 1;
    previousLine = line;
    showCausalChain(
        replay,
        chainBuilder -> chainBuilder.explainLine(line),
        (sidePanel, entries) ->
            renderLineExplanation(
                sidePanel, replay, entries, lineIndex, comparedLineIndex, hasPreviousLine));
  }

  private void explainCard(Card card) {
    Replay replay = requireNonNull(context.getPlayback().replayProperty().getValue());
    int stepIndex = context.getPlayback().getStepIndex();
    showCausalChain(
        replay,
        chainBuilder -> chainBuilder.explainCard(card, stepIndex),
        (sidePanel, entries) -> renderCardExplanation(sidePanel, replay, card, entries));
  }

  /**
   * Runs {@code chainQuery} in the background and passes its result to {@code renderer}. The panel
   * keeps its content until then, to avoid flicker.
   */
  private void showCausalChain(
      Replay replay,
      Function<CausalChainBuilder, List<ExplanationEntry>> chainQuery,
      BiConsumer<SidePanel, List<ExplanationEntry>> renderer) {
    showPanel(
        replay,
        sidePanel ->
            context
                .getAnalysisRunner()
                .submitTask(
                    () ->
                        CompletableFuture.completedFuture(
                            chainQuery.apply(new CausalChainBuilder(replay))),
                    entries -> renderer.accept(sidePanel, entries)));
  }

  private void showPanel(Replay replay, Consumer<SidePanel> renderer) {
    explainedReplay = replay;
    if (!context.getModeManager().isActive(this)) {
      context.getModeManager().openMode(this);
      panel = new SidePanel(context, TeachingText.WHY);
      panel.setContent(List.of(createProgressLabel()));
      context.getSubscriptions().subscribeToLanguage(() -> redrawAction.run());
      context
          .getSubscriptions()
          .addSubscription(
              context
                  .getSession()
                  .getRecording()
                  .staleProperty()
                  .subscribe((oldValue, stale) -> clearIfReplayChanged()));
    }
    context.getPlayback().pause();
    context.getAnalysisRunner().cancelPendingResult();
    redrawAction = () -> renderer.accept(requireNonNull(panel));
    redrawAction.run();
  }

  /**
   * Replaces the explanation with the hint if the run has changed, because step indices and card
   * ids are specific to one run.
   */
  private void clearIfReplayChanged() {
    if (!context.isReplayDisplayed(requireNonNull(explainedReplay))) {
      context.getAnalysisRunner().cancelPendingResult();
      redrawAction = () -> renderHint(requireNonNull(panel));
      redrawAction.run();
    }
  }

  private void renderHint(SidePanel sidePanel) {
    sidePanel.setContent(
        List.of(
            TeachingNodeFactory.createWrappingLabel(
                context.getLocalizer().getText(TeachingText.WHY_PICK), "muted")));
  }

  private void renderCardExplanation(
      SidePanel sidePanel, Replay replay, Card card, List<ExplanationEntry> entries) {
    TextLocalizer localizer = context.getLocalizer();
    VBox subjectBox =
        createSubjectBox(
            localizer.localizePlain(card.label()), localizer.localizePlain(card.origin()));
    ExplanationView chainView = sidePanel.createExplanationView(replay, entries, this::explainCard);
    sidePanel.setContent(
        List.of(subjectBox, sidePanel.createHeading(TeachingText.WHY_CHAIN), chainView));
    chainView.focusFirstRow();
  }

  private void renderLineExplanation(
      SidePanel sidePanel,
      Replay replay,
      List<ExplanationEntry> entries,
      int lineIndex,
      int comparedLineIndex,
      boolean hasPreviousLine) {
    ConsoleLine line = replay.getConsoleLines().get(lineIndex);
    ExplanationView chainView = sidePanel.createExplanationView(replay, entries, this::explainCard);
    var content =
        new ArrayList<Node>(
            List.of(
                createSubjectBox(ExplanationEntry.quoteLine(line), ""),
                sidePanel.createHeading(TeachingText.WHY_CHAIN),
                chainView));
    if (replay.getConsoleLines().size() > 1) {
      VBox explanationBox = TeachingNodeFactory.createColumn("explanation-section");
      // The order explanation is at the end of the panel, so scroll to it once a second line is
      // selected.
      var secondLineSelected = new SimpleBooleanProperty(hasPreviousLine);
      explanationBox
          .heightProperty()
          .subscribe((oldValue, newValue) -> scrollToEndIf(sidePanel, secondLineSelected.get()));
      ComboBox<Integer> lineSelector = createLineSelector(replay, lineIndex);
      lineSelector.setValue(comparedLineIndex);
      lineSelector.valueProperty().subscribe((oldValue, newValue) -> secondLineSelected.set(true));
      lineSelector
          .valueProperty()
          .subscribe(
              otherIndex ->
                  explainOrder(
                      sidePanel,
                      replay,
                      Math.min(lineIndex, otherIndex),
                      Math.max(lineIndex, otherIndex),
                      explanationBox));
      content.addAll(
          List.of(sidePanel.createHeading(TeachingText.WHY_ORDER), lineSelector, explanationBox));
    }
    sidePanel.setContent(content);
    chainView.focusFirstRow();
  }

  private static void scrollToEndIf(SidePanel sidePanel, boolean shouldScroll) {
    if (shouldScroll) {
      Platform.runLater(sidePanel::scrollToEnd);
    }
  }

  /** Creates a combo box of all console lines except the one at {@code lineIndex}. */
  private ComboBox<Integer> createLineSelector(Replay replay, int lineIndex) {
    List<Integer> otherIndices =
        IntStream.range(0, replay.getConsoleLines().size())
            .filter(otherIndex -> otherIndex != lineIndex)
            .boxed()
            .toList();
    var lineSelector = new ComboBox<>(FXCollections.observableList(otherIndices));
    lineSelector.setId("compared-line-selector");
    lineSelector.getStyleClass().add(StyleClasses.KEY_CAPTURE_STYLE_CLASS);
    lineSelector.setAccessibleHelp(context.getLocalizer().getText(TeachingText.WHY_AGAINST));
    lineSelector.setMaxWidth(Double.MAX_VALUE);
    lineSelector.setPrefWidth(0);
    // Without this limit, the skin measures every row to compute the preferred width.
    lineSelector.getProperties().put("comboBoxRowsToMeasureWidth", OutputOrderQuiz.MAX_LINES);
    lineSelector.setConverter(new ConsoleLineConverter(replay, context.getLocalizer()));
    return lineSelector;
  }

  private void explainOrder(
      SidePanel sidePanel, Replay replay, int earlierIndex, int laterIndex, VBox explanationBox) {
    List<ConsoleLine> lines = replay.getConsoleLines();
    var orderStatement =
        TeachingText.WHY_BEFORE.withArguments(
            ExplanationEntry.quoteLine(lines.get(earlierIndex)),
            ExplanationEntry.quoteLine(lines.get(laterIndex)));
    explanationBox.getChildren().setAll(createProgressLabel());
    context
        .getAnalysisRunner()
        .submitTask(
            () ->
                new OrderExplainer(replay)
                    .explainOrder(
                        earlierIndex, laterIndex, context.getAnalysisRunner().createRecorder()),
            explanation ->
                explanationBox
                    .getChildren()
                    .setAll(
                        TeachingNodeFactory.createTextFlow(
                            context.getLocalizer().localizeStyled(orderStatement),
                            "order-statement"),
                        sidePanel.createOrderExplanationView(replay, explanation)));
  }

  private Label createProgressLabel() {
    return TeachingNodeFactory.createWrappingLabel(
        context.getLocalizer().getText(TeachingText.COMPUTING), "muted");
  }

  private static VBox createSubjectBox(String name, String origin) {
    VBox box =
        TeachingNodeFactory.createColumn(
            "explanation-subject", TeachingNodeFactory.createWrappingLabel(name, "mono"));
    if (!origin.isEmpty()) {
      box.getChildren().add(TeachingNodeFactory.createWrappingLabel(origin, "muted"));
    }
    return box;
  }

  /** Converts a console line index to display text. The reverse conversion is unsupported. */
  private static final class ConsoleLineConverter extends StringConverter<Integer> {
    private final Replay replay;

    private final TextLocalizer localizer;

    ConsoleLineConverter(Replay replay, TextLocalizer localizer) {
      this.localizer = localizer;
      this.replay = replay;
    }

    @Override
    public String toString(@Nullable Integer lineIndex) {
      return lineIndex == null
          ? ""
          : localizer.getText(
              TeachingText.WHY_LINE,
              lineIndex + 1,
              ExplanationEntry.quoteLine(replay.getConsoleLines().get(lineIndex)));
    }

    @Override
    public Integer fromString(String text) {
      throw new UnsupportedOperationException(
          "fromString is unsupported: the line selector is not editable");
    }
  }
}
