package dev.loopscope.ui.tabs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.view.ConsoleRowView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Lists the console output up to the current step, each line with the callback that printed it. */
public final class ConsoleView extends StackPane {

  private final WindowSession session;
  private final ObservableLocalizer localizer;
  private final VirtualizedList<ConsoleLine> listView =
      new VirtualizedList<>("console", LineRow::new);
  private final Map<TextKey, Consumer<ConsoleLine>> lineActions = new LinkedHashMap<>();
  private List<ConsoleLine> lines = List.of();

  public ConsoleView(WindowSession session) {
    this.session = session;
    localizer = session.getLocalizer();

    listView.highlightSourceOnHover(session, ConsoleLine::span);
    listView.setOnKeyPressed(this::handleKeyPressed);
    var contextMenu =
        new ContextMenu(
            MenuFactory.createMenuItem(
                localizer,
                UiText.CONSOLE_GO_TO,
                () -> listView.getSelectedItem().ifPresent(this::seekToLine)),
            MenuFactory.createMenuItem(localizer, UiText.CONSOLE_COPY, this::copySelectedLine),
            MenuFactory.createMenuItem(
                localizer, UiText.CONSOLE_COPY_ALL, () -> copyToClipboard(lines)));
    listView.setOnContextMenuRequested(
        event -> contextMenu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY()));
    getChildren().add(listView);
    heightProperty().subscribe(height -> listView.scrollToEnd());
    session.getPlayback().positionProperty().subscribe(position -> updateView());
    session.outputHiddenProperty().subscribe(hidden -> updateView());

    localizer.currentProperty().subscribe(newLocalizer -> updateView());
  }

  /** Adds a link that runs {@code action} to every line. */
  public void addLineAction(TextKey textKey, Consumer<ConsoleLine> action) {
    lineActions.put(textKey, action);
    updateView();
  }

  private void updateView() {
    PlaybackPosition position = session.getPlayback().positionProperty().getValue();
    int previousLineCount = lines.size();
    boolean hidden = session.outputHiddenProperty().get();
    lines =
        position == null || hidden
            ? List.of()
            : position.replay().getConsoleLinesAt(position.getStepIndex());
    listView.setItems(
        lines,
        localizer.getCurrent().getText(hidden ? UiText.CONSOLE_HIDDEN : UiText.CONSOLE_EMPTY));
    if (lines.size() != previousLineCount) {
      listView.scrollToEnd();
    }
  }

  private void handleKeyPressed(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      listView
          .getSelectedItem()
          .ifPresent(lineActions.values().stream().findFirst().orElse(this::seekToLine));
    } else if (event.getCode() == KeyCode.C && event.isShortcutDown()) {
      copySelectedLine();
    }
  }

  private void seekToLine(ConsoleLine line) {
    session.getPlayback().seekToStep(line.stepIndex());
  }

  private void copySelectedLine() {
    listView.getSelectedItem().ifPresent(line -> copyToClipboard(List.of(line)));
  }

  private static void copyToClipboard(List<ConsoleLine> linesToCopy) {
    String text =
        linesToCopy.stream()
            .map(line -> line.level().equals("write") ? line.text() : line.text() + "\n")
            .collect(joining());
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  private final class LineRow implements VirtualizedList.Row<ConsoleLine> {
    private final ConsoleRowView rowView = new ConsoleRowView(listView.widthProperty());
    private @Nullable ConsoleLine displayedLine;
    private int linkCount;

    LineRow() {
      rowView.setOnMouseClicked(
          event -> {
            if (event.getClickCount() == 2 && displayedLine != null) {
              seekToLine(displayedLine);
            }
          });
    }

    private Node createLink(TextKey textKey, Consumer<ConsoleLine> action) {
      Button link =
          ControlFactory.createButton(
              localizer, textKey, () -> action.accept(requireNonNull(displayedLine)), "link");
      link.setFocusTraversable(false);
      return link;
    }

    @Override
    public Node getNode() {
      return rowView;
    }

    @Override
    public String showItem(ConsoleLine line) {
      displayedLine = line;
      lineActions.entrySet().stream()
          .skip(linkCount)
          .forEach(entry -> rowView.addLink(createLink(entry.getKey(), entry.getValue())));
      linkCount = lineActions.size();
      PlaybackPosition position =
          requireNonNull(session.getPlayback().positionProperty().getValue());
      return rowView.showLine(
          localizer.getCurrent(), position.replay(), line, position.getStepIndex());
    }
  }
}
