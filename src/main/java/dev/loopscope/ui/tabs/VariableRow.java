package dev.loopscope.ui.tabs;

import dev.loopscope.text.VariableText;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.tabs.VariableTree.Disclosure;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The nodes of one row of the {@link VariableTree}. */
final class VariableRow implements VirtualizedList.Row<VariableTree.Entry> {
  private static final PseudoClass FIRST_IN_SCOPE = PseudoClass.getPseudoClass("first-in-scope");
  private static final PseudoClass EXPANDABLE = PseudoClass.getPseudoClass("expandable");
  private static final PseudoClass EXPANDED = PseudoClass.getPseudoClass("expanded");

  /** Deeper rows are indented no further, so that their values keep some width. */
  private static final int MAX_INDENT_LEVEL = 8;

  private final ObservableLocalizer localizer;
  private final Region arrow = StyleClasses.withStyleClasses(new Region(), "disclosure-arrow");
  private final StackPane arrowBox =
      StyleClasses.withStyleClasses(new StackPane(arrow), "disclosure");
  private final Label nameLabel = StyleClasses.withStyleClasses(new Label(), "mono", "variable");
  private final Label valueLabel = StyleClasses.withStyleClasses(new Label(), "mono");
  private final Label annotationLabel = StyleClasses.withStyleClasses(new Label(), "annotation");
  private final HBox rowBox =
      StyleClasses.withStyleClasses(
          new HBox(arrowBox, nameLabel, valueLabel, annotationLabel), "row", "tree-row");
  private VariableTree.@Nullable Entry visibleEntry;

  VariableRow(ObservableLocalizer localizer, Consumer<VariableTree.Entry> onClicked) {
    this.localizer = localizer;
    nameLabel.setMinWidth(Region.USE_PREF_SIZE);
    annotationLabel.setMinWidth(Region.USE_PREF_SIZE);
    nameLabel.managedProperty().bind(nameLabel.textProperty().isNotEmpty());
    valueLabel.managedProperty().bind(valueLabel.textProperty().isNotEmpty());
    arrowBox.prefHeightProperty().bind(nameLabel.heightProperty());
    LayoutSupport.configureWrappingLabel(valueLabel);
    rowBox.setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && visibleEntry != null) {
            onClicked.accept(visibleEntry);
          }
        });
  }

  @Override
  public Node getNode() {
    return rowBox;
  }

  @Override
  public String showItem(VariableTree.Entry entry) {
    visibleEntry = entry;
    boolean isExpandable = entry.disclosure() != Disclosure.NONE;
    boolean isExpanded = entry.disclosure() == Disclosure.EXPANDED;
    arrowBox.setStyle(
        "-fx-padding: 0 0 0 " + Math.min(entry.path().size() - 1, MAX_INDENT_LEVEL) + "em;");
    arrow.setVisible(isExpandable);
    nameLabel.setText(entry.label());
    valueLabel.setText(entry.value());
    valueLabel.setWrapText(!isExpanded);
    annotationLabel.setText(entry.annotation());
    rowBox.pseudoClassStateChanged(StyleClasses.CHANGED, entry.isChanged());
    rowBox.pseudoClassStateChanged(FIRST_IN_SCOPE, entry.isFirstInScope());
    rowBox.pseudoClassStateChanged(EXPANDABLE, isExpandable);
    rowBox.pseudoClassStateChanged(EXPANDED, isExpanded);
    String text =
        entry.label().isEmpty()
            ? entry.annotation()
            : (entry.label() + " " + entry.value()).strip();
    return isExpandable
        ? localizer
            .getCurrent()
            .getText(isExpanded ? VariableText.EXPANDED : VariableText.COLLAPSED, text)
        : text;
  }
}
