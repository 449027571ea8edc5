package dev.loopscope.ui.tabs;

import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.PromiseSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/**
 * Lists the promises created up to the current step, with their state, value and pending reactions.
 */
public final class PromisesTab {
  private final PlaybackController playback;
  private final ObservableLocalizer localizer;
  private final VirtualizedList<PromiseSnapshot> listView =
      new VirtualizedList<>("promises", PromiseRow::new);
  private final Tab tab;
  private List<Integer> changedPromiseIds = List.of();

  public PromisesTab(Workbench workbench) {
    playback = workbench.getPlayback();
    localizer = workbench.getLocalizer();

    listView.highlightSourceOnHover(workbench.getSession(), PromiseSnapshot::site);
    tab = workbench.addTab(UiText.TAB_PROMISES, listView);
    Stream.<ObservableValue<?>>of(
            playback.positionProperty(), localizer.currentProperty(), tab.selectedProperty())
        .forEach(
            dependency -> dependency.addListener((observable, oldValue, newValue) -> updateView()));
  }

  private void updateView() {
    if (tab.isSelected()) {
      PlaybackPosition position = playback.positionProperty().getValue();
      changedPromiseIds =
          position == null
              ? List.of()
              : position.snapshot().step().changes().stream()
                  .flatMap(PromisesTab::getPromiseIds)
                  .toList();
      listView.setItems(
          position == null ? List.of() : position.replay().getPromisesAt(position.snapshot()),
          localizer.getCurrent().getText(UiText.PROMISES_EMPTY));
      changedPromiseIds.stream()
          .findFirst()
          .ifPresent(promiseId -> listView.scrollToIndex(promiseId - 1));
    }
  }

  private static Stream<Integer> getPromiseIds(StepChange change) {
    return switch (change) {
      case StepChange.PromiseCreated creation -> Stream.of(creation.promiseId());
      case StepChange.PromiseStateChanged stateChange -> Stream.of(stateChange.promiseId());
      default -> Stream.empty();
    };
  }

  private final class PromiseRow implements VirtualizedList.Row<PromiseSnapshot> {
    private final Label stateLabel = new Label();
    private final Label nameLabel = StyleClasses.withStyleClasses(new Label(), "mono");
    private final Label lineLabel = StyleClasses.withStyleClasses(new Label(), "annotation");
    private final Label waitersLabel = StyleClasses.withStyleClasses(new Label(), "annotation");
    private final VBox detailBox = new VBox(nameLabel, waitersLabel);
    private final HBox rowBox =
        StyleClasses.withStyleClasses(new HBox(stateLabel, detailBox, lineLabel), "row");

    PromiseRow() {
      stateLabel.setMinWidth(Region.USE_PREF_SIZE);
      lineLabel.setMinWidth(Region.USE_PREF_SIZE);
      LayoutSupport.configureWrappingLabel(nameLabel);
      LayoutSupport.configureWrappingLabel(waitersLabel);
      HBox.setHgrow(detailBox, Priority.ALWAYS);
    }

    @Override
    public Node getNode() {
      return rowBox;
    }

    @Override
    public String showItem(PromiseSnapshot promise) {
      TextLocalizer textLocalizer = localizer.getCurrent();
      String stateName = promise.state().name().toLowerCase(Locale.ROOT);
      stateLabel.setText(textLocalizer.getText(getStateNameKey(promise.state())));
      StyleClasses.setStyleClasses(stateLabel, "label", "promise-state", stateName);
      String promiseName = "#" + promise.id() + " " + promise.label();
      nameLabel.setText(
          promise.value().isEmpty() ? promiseName : promiseName + " → " + promise.value());
      lineLabel.setText(textLocalizer.localizePlain(promise.site().toLineLabel()));
      String waiterNames =
          promise.waiters().stream()
              .map(card -> textLocalizer.localizePlain(card.label()))
              .collect(joining(", "));
      TextKey messageKey =
          promise.waiterCount() > 1 ? UiText.PROMISES_WAITERS : UiText.PROMISES_WAITER;
      waitersLabel.setText(
          waiterNames.isEmpty()
              ? ""
              : textLocalizer.getText(
                  messageKey, waiterNames, UnitConversions.formatCount(promise.waiterCount())));
      rowBox.pseudoClassStateChanged(
          StyleClasses.CHANGED, changedPromiseIds.contains(promise.id()));
      LayoutSupport.setVisibleAndManaged(waitersLabel, !waiterNames.isEmpty());
      return String.join(" ", stateLabel.getText(), nameLabel.getText(), waitersLabel.getText())
          .strip();
    }
  }

  private static TextKey getStateNameKey(PromiseState promiseState) {
    return switch (promiseState) {
      case PENDING -> UiText.PROMISE_PENDING;
      case FOLLOWING -> UiText.PROMISE_FOLLOWING;
      case FULFILLED -> UiText.PROMISE_FULFILLED;
      case REJECTED -> UiText.PROMISE_REJECTED;
    };
  }
}
