package dev.loopscope.ui.tabs;

import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.collections.ObservableListBase;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.Cell;
import org.fxmisc.flowless.VirtualFlow;
import org.fxmisc.flowless.VirtualizedScrollPane;

/**
 * A virtualized list whose layout cost is independent of its length, unlike a {@code ListView} with
 * variable row heights. The {@code VirtualFlow} holds only indexes, and each visible cell reads its
 * item from the current list.
 */
public final class VirtualizedList<T> extends StackPane {

  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");

  private final IndexList indexes = new IndexList();
  private final VirtualFlow<Integer, RowCell> virtualFlow;
  private final List<RowCell> cells = new ArrayList<>();
  private final Label placeholder = StyleClasses.withStyleClasses(new Label(), "muted");
  private List<T> items = List.of();
  private Consumer<Optional<T>> onHover = item -> {};
  private int selectedIndex = -1;

  /** The nodes of one row, which are reused for different items. */
  interface Row<T> {
    Node getNode();

    /** Displays {@code item} and returns its accessible text. */
    String showItem(T item);
  }

  VirtualizedList(String id, Supplier<Row<T>> rowFactory) {
    setId(id);
    getStyleClass().add("row-list");
    virtualFlow =
        VirtualFlow.createVertical(indexes, index -> new RowCell(rowFactory.get(), index));
    getChildren()
        .addAll(
            new VirtualizedScrollPane<>(
                virtualFlow,
                ScrollPane.ScrollBarPolicy.NEVER,
                ScrollPane.ScrollBarPolicy.AS_NEEDED),
            placeholder);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TEXT);
    addEventHandler(KeyEvent.KEY_PRESSED, this::handleKeyPressed);
    // An enclosing TabPane would take the focus that a pressed row has just requested.
    addEventHandler(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
  }

  /** Displays {@code newItems}, or {@code placeholderText} if the list is empty. */
  void setItems(List<T> newItems, String placeholderText) {
    items = newItems;
    placeholder.setText(placeholderText);
    placeholder.setVisible(newItems.isEmpty());
    boolean wasEmpty = indexes.isEmpty();
    indexes.setSize(newItems.size());
    if (wasEmpty && !newItems.isEmpty()) {
      virtualFlow.showAsFirst(0);
    }
    cells.forEach(RowCell::refreshCell);
  }

  void scrollToIndex(int index) {
    virtualFlow.show(index);
  }

  void scrollToEnd() {
    if (!items.isEmpty()) {
      virtualFlow.showAsLast(items.size() - 1);
    }
  }

  Optional<T> getSelectedItem() {
    return getItem(selectedIndex);
  }

  /** Highlights the source span of the hovered row in the editor. */
  void highlightSourceOnHover(WindowSession session, Function<T, SourceSpan> spanExtractor) {
    onHover = item -> session.setHighlightedSpan(item.map(spanExtractor).orElse(SourceSpan.NONE));
  }

  private void handleKeyPressed(KeyEvent event) {
    int direction = event.getCode() == KeyCode.UP ? -1 : event.getCode() == KeyCode.DOWN ? 1 : 0;
    if (direction != 0 && !items.isEmpty()) {
      int lastIndex = items.size() - 1;
      selectIndex(
          getSelectedItem().isPresent()
              ? Math.clamp((long) selectedIndex + direction, 0, lastIndex)
              : direction < 0 ? lastIndex : 0);
      showSelection();
      event.consume();
    }
  }

  /** Selects the nearest item before the selected one that satisfies {@code predicate}. */
  void selectPrevious(Predicate<T> predicate) {
    for (int index = Math.min(selectedIndex, items.size()) - 1; index >= 0; index--) {
      if (predicate.test(items.get(index))) {
        selectIndex(index);
        showSelection();
        return;
      }
    }
  }

  /** Scrolls to the selected item, and gives its text to a screen reader. */
  void showSelection() {
    virtualFlow.show(selectedIndex);
    setAccessibleText(virtualFlow.getCell(selectedIndex).getNode().getAccessibleText());
  }

  private void selectIndex(int index) {
    selectedIndex = index;
    cells.forEach(RowCell::refreshCell);
  }

  private Optional<T> getItem(int index) {
    return index >= 0 && index < items.size() ? Optional.of(items.get(index)) : Optional.empty();
  }

  private final class RowCell implements Cell<Integer, Node> {
    private final Row<T> row;
    private int index;

    RowCell(Row<T> row, int index) {
      this.row = row;
      Node node = row.getNode();
      node.setAccessibleRole(AccessibleRole.TEXT);
      node.hoverProperty()
          .subscribe(
              (wasHovered, hovered) ->
                  onHover.accept(hovered ? getItem(this.index) : Optional.empty()));
      node.setOnMousePressed(
          event -> {
            requestFocus();
            selectIndex(this.index);
          });
      cells.add(this);
      updateItem(index);
    }

    @Override
    public Node getNode() {
      return row.getNode();
    }

    @Override
    public boolean isReusable() {
      return true;
    }

    @Override
    public void updateItem(Integer newIndex) {
      index = newIndex;
      refreshCell();
    }

    @Override
    public void reset() {
      index = -1;
    }

    void refreshCell() {
      getItem(index).map(row::showItem).ifPresent(row.getNode()::setAccessibleText);
      row.getNode().pseudoClassStateChanged(SELECTED, index == selectedIndex);
    }
  }

  /** An observable list of the integers from 0 to {@code size - 1}. */
  private static final class IndexList extends ObservableListBase<Integer> {
    private int size;

    void setSize(int newSize) {
      int oldSize = size;
      size = newSize;
      beginChange();
      if (newSize > oldSize) {
        nextAdd(oldSize, newSize);
      } else if (newSize < oldSize) {
        nextRemove(newSize, Collections.nCopies(oldSize - newSize, -1));
      }
      endChange();
    }

    @Override
    public Integer get(int index) {
      return index;
    }

    @Override
    public int size() {
      return size;
    }
  }
}
