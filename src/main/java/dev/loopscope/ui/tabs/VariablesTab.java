package dev.loopscope.ui.tabs;

import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.VariableFinder;
import dev.loopscope.replay.VariableFinder.SuspendedCall;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.text.VariableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.trace.VariableSelection;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.VariablesLoader;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Shows the variables, {@code this} and closure scopes of the selected stack frame or suspended
 * function, by default the top frame.
 */
public final class VariablesTab {
  private final PlaybackController playback;
  private final ObservableLocalizer localizer;
  private final VariablesLoader variablesLoader;
  private final VariableTree tree = new VariableTree();
  private final VirtualizedList<VariableTree.Entry> listView;
  private final Label titleLabel = StyleClasses.withStyleClasses(new Label(), "mono");
  private final Label depthLabel = StyleClasses.withStyleClasses(new Label(), "annotation");

  private final Button outerFrameButton;
  private final Button innerFrameButton;
  private final Tab tab;

  /** The frames of the snippet's functions, top first, and then the suspended function. */
  private List<Card> frames = List.of();

  private @Nullable Card selectedCard;
  private @Nullable PlaybackPosition visiblePosition;
  private int selectedFrameIndex;

  public VariablesTab(Workbench workbench) {
    playback = workbench.getPlayback();
    localizer = workbench.getLocalizer();
    variablesLoader = new VariablesLoader(workbench.getSession().getRecording());
    listView =
        new VirtualizedList<>("variables", () -> new VariableRow(localizer, this::toggleExpansion));
    listView.addEventHandler(KeyEvent.KEY_PRESSED, this::handleKeyPressed);
    var content = new VBox();
    tab = workbench.addTab(UiText.TAB_VARIABLES, content);
    outerFrameButton =
        createFrameButton(
            workbench, "outer-frame", UiText.VARIABLES_OUTER, 1, "Shortcut+Page Down");
    innerFrameButton =
        createFrameButton(workbench, "inner-frame", UiText.VARIABLES_INNER, -1, "Shortcut+Page Up");
    depthLabel.setMinWidth(Region.USE_PREF_SIZE);

    VBox.setVgrow(listView, Priority.ALWAYS);
    var frameBar =
        StyleClasses.withStyleClasses(
            new HBox(
                titleLabel,
                LayoutSupport.createSpacer(),
                depthLabel,
                outerFrameButton,
                innerFrameButton),
            "frame-bar");
    content.getChildren().addAll(frameBar, listView);
    workbench.addCardActivationListener(this::onCardActivated);
    Stream.<ObservableValue<?>>of(
            playback.positionProperty(),
            localizer.currentProperty(),
            variablesLoader.loadedReplayProperty(),
            tab.selectedProperty())
        .forEach(
            dependency -> dependency.addListener((observable, oldValue, newValue) -> updateView()));
  }

  private Button createFrameButton(
      Workbench workbench, String iconName, TextKey labelKey, int direction, String shortcut) {
    var command =
        KeyboardCommand.of(
            UiText.KEYS_TABS, labelKey, () -> selectAdjacentFrame(direction), shortcut);
    workbench.addCommand(command);
    return ControlFactory.setIconOnly(
        ControlFactory.createButton(workbench.getLocalizer(), command), iconName);
  }

  private void selectAdjacentFrame(int direction) {
    tab.getTabPane().getSelectionModel().select(tab);
    if (selectedFrameIndex + direction >= 0 && selectedFrameIndex + direction < frames.size()) {
      selectFrame(frames.get(selectedFrameIndex + direction));
    }
  }

  private void onCardActivated(Card card) {
    PlaybackPosition position = playback.positionProperty().getValue();
    if (position != null
        && (card.kind() == Card.Kind.AWAIT
            || position.snapshot().getActiveThread().frames().stream()
                .anyMatch(frame -> frame.card().id() == card.id()))) {
      tab.getTabPane().getSelectionModel().select(tab);
      selectFrame(card);
    }
  }

  private void selectFrame(Card card) {
    selectedCard = card;
    updateView();
  }

  private void toggleExpansion(VariableTree.Entry entry) {
    tree.toggleExpansion(entry);
    updateView();
  }

  /** Enter toggles the selected row. Right expands it; Left collapses it or selects its parent. */
  private void handleKeyPressed(KeyEvent event) {
    KeyCode key = event.getCode();
    VariableTree.Entry entry = listView.getSelectedItem().orElse(null);
    if (entry == null || (key != KeyCode.ENTER && key != KeyCode.LEFT && key != KeyCode.RIGHT)) {
      return;
    }
    boolean isExpanded = entry.disclosure() == VariableTree.Disclosure.EXPANDED;
    if (key == KeyCode.ENTER || isExpanded == (key == KeyCode.LEFT)) {
      toggleExpansion(entry);
      listView.showSelection();
    } else if (key == KeyCode.LEFT) {
      listView.selectPrevious(other -> other.path().size() < entry.path().size());
    }
    event.consume();
  }

  private void updateView() {
    if (!tab.isSelected()) {
      return;
    }
    PlaybackPosition position = playback.positionProperty().getValue();
    if (!Objects.equals(position, visiblePosition)) {
      tree.setBaseline();
      if (position == null
          || (visiblePosition != null
              && !position.replay().getRequest().equals(visiblePosition.replay().getRequest()))) {
        selectedCard = null; // A card id is specific to one run.
      }
      visiblePosition = position;
    }
    SuspendedCall suspendedCall =
        position == null || selectedCard == null || selectedCard.kind() != Card.Kind.AWAIT
            ? null
            : VariableFinder.findSuspendedCall(position.snapshot(), selectedCard).orElse(null);
    frames =
        Stream.concat(
                Stream.ofNullable(position)
                    .flatMap(visible -> visible.snapshot().getActiveThread().frames().stream())
                    .map(FrameSnapshot::card)
                    .filter(VariablesTab::isUserFrame),
                Stream.ofNullable(suspendedCall).map(SuspendedCall::card))
            .toList();
    selectedFrameIndex =
        IntStream.range(0, frames.size())
            .filter(
                index ->
                    selectedCard != null
                        && VariableFinder.isSameCall(selectedCard, frames.get(index)))
            .findFirst()
            .orElse(0);
    Card card = frames.isEmpty() ? null : frames.get(selectedFrameIndex);
    updateFrameBar(card, suspendedCall != null);
    if (position == null) {
      listView.setItems(List.of(), localizer.getCurrent().getText(UiText.VARIABLES_EMPTY));
    } else if (suspendedCall == null) {
      showVariables(position.replay(), position.getStepIndex(), card == null ? 0 : card.id(), 0);
    } else {
      int cardId = suspendedCall.card().id();
      int stepIndex =
          VariableFinder.findLastStepIndex(
              position.replay(), suspendedCall.threadId(), position.getStepIndex());
      showVariables(position.replay(), stepIndex, cardId, cardId);
    }
  }

  private void updateFrameBar(@Nullable Card card, boolean isSuspended) {
    TextLocalizer currentLocalizer = localizer.getCurrent();
    titleLabel.setText(
        card == null
            ? currentLocalizer.getText(UiText.VARIABLES_NO_FRAME)
            : currentLocalizer.localizePlain(card.label()));
    depthLabel.setText(
        card == null
            ? ""
            : isSuspended
                ? currentLocalizer.getText(
                    VariableText.SUSPENDED_AT, card.getDisplaySpan().toLineText())
                : currentLocalizer.getText(
                    UiText.VARIABLES_DEPTH,
                    UnitConversions.formatCount(frames.size() - selectedFrameIndex),
                    UnitConversions.formatCount(frames.size())));
    outerFrameButton.setDisable(selectedFrameIndex >= frames.size() - 1);
    innerFrameButton.setDisable(selectedFrameIndex == 0);
  }

  /** Shows the recorded variables of {@code cardId}, and loads those that are missing. */
  private void showVariables(Replay replay, int stepIndex, int cardId, int suspendedCardId) {
    Optional<Replay> source =
        variablesLoader
            .findReplay(replay, stepIndex)
            .filter(
                candidate ->
                    suspendedCardId == 0
                        || candidate.getRequest().variableSelection().suspendedCardId()
                            == suspendedCardId);
    VariableTree.Rows rows =
        tree.createRows(
            source
                .map(found -> VariableFinder.getScopes(found, stepIndex, cardId))
                .orElse(List.of()),
            cardId,
            localizer.getCurrent());
    listView.setItems(
        rows.entries(),
        localizer
            .getCurrent()
            .getText(source.isEmpty() ? UiText.VARIABLES_LOADING : UiText.VARIABLES_EMPTY));
    if (source.isEmpty() || rows.hasUnreadChildren()) {
      variablesLoader.loadVariables(
          replay, stepIndex, new VariableSelection(tree.getExpandedPaths(), suspendedCardId));
    }
  }

  private static boolean isUserFrame(Card frame) {
    return frame.kind() != Card.Kind.BUILT_IN && frame.kind() != Card.Kind.MODULE;
  }
}
