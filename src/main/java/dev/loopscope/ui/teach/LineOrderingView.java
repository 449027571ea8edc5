package dev.loopscope.ui.teach;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Displays output lines as tiles, next to the numbered slots in which the learner orders them. */
final class LineOrderingView extends HBox {
  private final TextLocalizer localizer;
  private final List<String> lines;
  private final ObservableList<Integer> orderedIndices;
  private final List<SelectableRow> tiles = new ArrayList<>();
  private final List<SelectableRow> slots = new ArrayList<>();
  private int draggedSlotIndex;

  /**
   * Creates a tile and a slot for each of {@code lines}.
   *
   * @param orderedIndices the indices of the lines assigned to slots, in slot order; this view
   *     modifies the list
   */
  LineOrderingView(
      TextLocalizer localizer, List<String> lines, ObservableList<Integer> orderedIndices) {
    this.localizer = localizer;
    this.lines = lines;
    this.orderedIndices = orderedIndices;
    getStyleClass().add("line-ordering-view");
    IntStream.range(0, lines.size()).forEach(this::addRow);
    getChildren()
        .addAll(
            createColumn(TeachingText.PREDICT_TILES, tiles),
            createColumn(TeachingText.PREDICT_ANSWER, slots));
    updateRows();
  }

  void focusFirstUnusedTile() {
    focusTileFrom(0);
  }

  /** Removes the line in the last filled slot. */
  void removeLastLine() {
    removeLine(orderedIndices.size() - 1);
  }

  void updateRows() {
    for (int i = 0; i < lines.size(); i++) {
      boolean used = orderedIndices.contains(i);
      SelectableRow tile = tiles.get(i);
      tile.setPseudoClass("used", used);
      tile.setFocusTraversable(!used);
      tile.setAccessibleText(
          localizer.getText(
              used ? TeachingText.PREDICT_TILE_USED : TeachingText.PREDICT_TILE, lines.get(i)));

      boolean filled = i < orderedIndices.size();
      String text = filled ? lines.get(orderedIndices.get(i)) : "";
      SelectableRow slot = slots.get(i);
      ((Label) slot.getChildren().getLast()).setText(text);
      slot.setPseudoClass("empty", !filled);
      slot.setPseudoClass("next", i == orderedIndices.size());
      slot.setFocusTraversable(filled);
      slot.setAccessibleText(
          localizer.getText(
              filled ? TeachingText.PREDICT_SLOT : TeachingText.PREDICT_SLOT_EMPTY, i + 1, text));
    }
  }

  private VBox createColumn(TextKey headingKey, List<SelectableRow> rows) {
    VBox column =
        TeachingNodeFactory.createColumn(
            "line-ordering-column",
            TeachingNodeFactory.createWrappingLabel(
                localizer.getText(headingKey), "teaching-heading"));
    column.getChildren().addAll(rows);
    return TeachingNodeFactory.growHorizontally(column);
  }

  private void addRow(int index) {
    var tile =
        new SelectableRow(
            "tile",
            () -> appendLine(index),
            TeachingNodeFactory.createWrappingLabel(lines.get(index), "mono"));
    tile.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.RIGHT && !orderedIndices.isEmpty()) {
            slots.get(Math.min(index, orderedIndices.size() - 1)).requestFocus();
            event.consume();
          }
        });
    tiles.add(tile);

    Label numberLabel =
        TeachingNodeFactory.createFixedWidthLabel(String.valueOf(index + 1), "row-number");
    var slot =
        new SelectableRow(
            "slot",
            () -> removeLine(index),
            numberLabel,
            TeachingNodeFactory.createWrappingLabel("", "mono"));
    slot.setOnKeyPressed(event -> handleSlotKeyPressed(event, index));
    slot.setOnMousePressed(event -> draggedSlotIndex = index);
    slot.setOnMouseDragged(this::handleSlotDragged);
    slots.add(slot);
  }

  private void handleSlotKeyPressed(KeyEvent event, int index) {
    KeyCode keyCode = event.getCode();
    if (event.isShiftDown() && (keyCode == KeyCode.UP || keyCode == KeyCode.DOWN)) {
      moveLine(index, index + (keyCode == KeyCode.UP ? -1 : 1));
    } else if (keyCode == KeyCode.LEFT) {
      focusTileFrom(index);
    } else if (keyCode == KeyCode.DELETE) {
      removeLine(index);
    } else {
      return;
    }
    event.consume();
  }

  private void handleSlotDragged(MouseEvent event) {
    int slotsAboveMouseCount =
        (int)
            slots.stream()
                .filter(slot -> slot.localToScene(0, 0).getY() <= event.getSceneY())
                .count();
    int targetIndex =
        Math.clamp(slotsAboveMouseCount - 1L, 0, Math.max(0, orderedIndices.size() - 1));
    if (draggedSlotIndex < orderedIndices.size() && targetIndex != draggedSlotIndex) {
      moveLine(draggedSlotIndex, targetIndex);
      draggedSlotIndex = targetIndex;
    }
  }

  private void appendLine(int lineIndex) {
    if (!orderedIndices.contains(lineIndex)) {
      orderedIndices.add(lineIndex);
      focusTileFrom(lineIndex);
    }
  }

  private void removeLine(int slotIndex) {
    if (slotIndex >= 0 && slotIndex < orderedIndices.size()) {
      focusTileFrom(orderedIndices.remove(slotIndex));
    }
  }

  private void moveLine(int sourceIndex, int targetIndex) {
    if (sourceIndex < orderedIndices.size()
        && targetIndex >= 0
        && targetIndex < orderedIndices.size()) {
      orderedIndices.add(targetIndex, orderedIndices.remove(sourceIndex));
      slots.get(targetIndex).requestFocus();
    }
  }

  private void focusTileFrom(int startIndex) {
    IntStream.range(0, lines.size())
        .map(offset -> (startIndex + offset) % lines.size())
        .filter(lineIndex -> !orderedIndices.contains(lineIndex))
        .findFirst()
        .ifPresent(lineIndex -> tiles.get(lineIndex).requestFocus());
  }
}
