package dev.loopscope.ui.tabs;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.ClientText;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.trace.HttpExchange;
import dev.loopscope.trace.StepChange.ExchangeEnded;
import dev.loopscope.trace.StepChange.FixType;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.page.RequestForm;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * Lists what the clients of the {@code request} directives have received up to the current step.
 * The tab is present only while the run has such a client.
 */
public final class ResponsesTab {
  private static final int MAX_BODY_LENGTH = 300;

  private final Workbench workbench;
  private final VirtualizedList<IndexedChange<ExchangeEnded>> listView =
      new VirtualizedList<>("responses", ExchangeRow::new);
  private final Tab tab;
  private final TabPane tabPane;

  /** Whether the form has added a request whose response is not recorded yet. */
  private boolean awaitsResponse;

  public ResponsesTab(Workbench workbench) {
    this.workbench = workbench;
    listView.highlightSourceOnHover(workbench.getSession(), row -> row.change().exchange().span());
    VBox.setVgrow(listView, Priority.ALWAYS);
    var content =
        new VBox(
            listView,
            ControlFactory.createButton(
                workbench.getLocalizer(), ClientText.SEND_REQUEST, this::sendAnotherRequest));
    content.setAlignment(Pos.CENTER_RIGHT);
    tab = workbench.addTab(ClientText.TAB, content);
    tabPane = tab.getTabPane();
    workbench
        .getSession()
        .getFixActions()
        .registerAction(
            FixType.SEND_REQUEST,
            ClientText.SEND_REQUEST,
            fix -> openForm(Long.parseLong(fix.argument())));
    workbench.getPlayback().replayProperty().subscribe(replay -> updatePresence());
    Stream.<ObservableValue<?>>of(
            workbench.getPlayback().positionProperty(),
            workbench.getLocalizer().currentProperty(),
            tab.selectedProperty())
        .forEach(dependency -> dependency.subscribe((oldValue, newValue) -> updateView()));
  }

  private List<IndexedChange<ExchangeEnded>> getExchanges() {
    Replay replay = workbench.getPlayback().replayProperty().getValue();
    return replay == null ? List.of() : replay.getExchanges();
  }

  private void sendAnotherRequest() {
    openForm(
        getExchanges().stream()
            .mapToLong(ended -> ended.change().exchange().startNanos())
            .max()
            .orElse(0));
  }

  private void openForm(long earliestNanos) {
    RequestForm.openForm(workbench, earliestNanos, () -> awaitsResponse = true);
  }

  private void updatePresence() {
    Replay replay = workbench.getPlayback().replayProperty().getValue();
    boolean isRecorded = replay != null && replay.getRunResult() != null;
    if (getExchanges().isEmpty() && (replay == null || isRecorded)) {
      if (tab.isSelected()) {
        tabPane.getSelectionModel().selectFirst();
      }
      tabPane.getTabs().remove(tab);
    } else if (!getExchanges().isEmpty() && !tabPane.getTabs().contains(tab)) {
      tabPane.getTabs().add(tab);
    }
    if (awaitsResponse && isRecorded) {
      awaitsResponse = false;
      // The playback controller restores its step after it publishes the replay.
      Platform.runLater(this::showNewestResponse);
    }
  }

  /** Selects the tab, and seeks to the response to the last {@code request} directive. */
  private void showNewestResponse() {
    getExchanges().stream()
        .max(Comparator.comparingInt(ended -> ended.change().exchange().span().start()))
        .ifPresent(
            ended -> {
              tabPane.getSelectionModel().select(tab);
              workbench.getPlayback().seekToStep(ended.stepIndex());
            });
  }

  private void updateView() {
    PlaybackPosition position = workbench.getPlayback().positionProperty().getValue();
    if (tab.isSelected() && position != null) {
      listView.setItems(
          BinarySearch.findPrefix(
              position.replay().getExchanges(), IndexedChange::stepIndex, position.getStepIndex()),
          workbench.getLocalizer().getCurrent().getText(ClientText.TAB_EMPTY));
      listView.scrollToEnd();
    }
  }

  private final class ExchangeRow implements VirtualizedList.Row<IndexedChange<ExchangeEnded>> {
    private final Label summaryLabel = StyleClasses.withStyleClasses(new Label(), "mono");
    private final Label bodyLabel =
        StyleClasses.withStyleClasses(new Label(), "mono", "annotation");
    private final VBox rowBox =
        StyleClasses.withStyleClasses(new VBox(summaryLabel, bodyLabel), "row");

    ExchangeRow() {
      LayoutSupport.configureWrappingLabel(summaryLabel);
      LayoutSupport.configureWrappingLabel(bodyLabel);
    }

    @Override
    public Node getNode() {
      return rowBox;
    }

    @Override
    public String showItem(IndexedChange<ExchangeEnded> row) {
      HttpExchange exchange = row.change().exchange();
      summaryLabel.setText(
          "%s %s → %s"
              .formatted(
                  exchange.method(),
                  exchange.target(),
                  workbench.getLocalizer().getCurrent().localizePlain(exchange.toResultText())));
      bodyLabel.setText(
          TextTruncator.truncate(exchange.body().strip().replaceAll("\\s+", " "), MAX_BODY_LENGTH));
      LayoutSupport.setVisibleAndManaged(bodyLabel, !bodyLabel.getText().isEmpty());
      rowBox.pseudoClassStateChanged(
          StyleClasses.CHANGED, row.stepIndex() == workbench.getPlayback().getStepIndex());
      return summaryLabel.getText() + " " + bodyLabel.getText();
    }
  }
}
