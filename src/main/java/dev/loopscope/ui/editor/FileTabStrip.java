package dev.loopscope.ui.editor;

import dev.loopscope.text.FileTabText;
import dev.loopscope.ui.model.DocumentTabs;
import dev.loopscope.ui.model.DocumentTabs.FileTab;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;

/** The row of file tabs above the editor. It is hidden while there is only one file. */
final class FileTabStrip extends HBox {
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");

  private final DocumentTabs tabs;
  private final ObservableLocalizer localizer;
  private final HBox tabRow = new HBox();
  private final ScrollPane scrollPane = new ScrollPane(tabRow);
  private final Map<String, HBox> nodesByPath = new HashMap<>();
  private List<FileTab> visibleTabs = List.of();
  private BiConsumer<FileTab, HBox> tabDecorator = (tab, node) -> {};
  private Optional<String> errorPath = Optional.empty();

  FileTabStrip(DocumentTabs tabs, ObservableLocalizer localizer) {
    this.tabs = tabs;
    this.localizer = localizer;
    getStyleClass().add("file-tabs");
    setMinHeight(USE_PREF_SIZE);
    tabRow.setMinWidth(USE_PREF_SIZE);
    scrollPane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    scrollPane.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    scrollPane.setMinWidth(0);
    scrollPane.setFitToHeight(true);
    tabRow
        .widthProperty()
        .subscribe(
            width -> {
              scrollPane.setPrefViewportWidth(width.doubleValue());
              Platform.runLater(this::scrollToSelectedTab);
            });
    getChildren().addAll(scrollPane, createOverflowMenu());
    tabs.selectedPathProperty().subscribe(this::updateStates);
    tabs.tabsProperty().subscribe(newTabs -> updateTabs());
  }

  /** Sets the function that adds controls to the node of each tab. */
  void setTabDecorator(BiConsumer<FileTab, HBox> decorator) {
    tabDecorator = decorator;
    rebuildTabs();
  }

  /** Marks the tab {@code path} as the one with the run's error. */
  void setErrorPath(Optional<String> path) {
    if (!path.equals(errorPath)) {
      errorPath = path;
      updateStates();
    }
  }

  /** Shows {@code content} in the tab {@code path} until {@link #rebuildTabs}. */
  void replaceTabContent(String path, Node content) {
    Objects.requireNonNull(nodesByPath.get(path)).getChildren().setAll(content);
    LayoutSupport.setVisibleAndManaged(this, true);
  }

  void rebuildTabs() {
    nodesByPath.clear();
    tabRow.getChildren().setAll(visibleTabs.stream().map(this::createTabNode).toList());
    LayoutSupport.setVisibleAndManaged(this, visibleTabs.size() > 1);
    updateStates();
  }

  private void updateTabs() {
    List<FileTab> newTabs =
        tabs.tabsProperty().getValue().stream()
            .map(tab -> new FileTab(tab.path(), tab.name(), "", tab.origin(), tab.modified()))
            .toList();
    if (!newTabs.equals(visibleTabs)) {
      visibleTabs = newTabs;
      rebuildTabs();
    }
  }

  private HBox createTabNode(FileTab tab) {
    var button = StyleClasses.withStyleClasses(new Button(tab.name()), "flat-button", "file-name");
    button.setMnemonicParsing(false);
    button.setAccessibleRole(AccessibleRole.TAB_ITEM);
    button.setOnAction(event -> tabs.selectTab(tab.path()));
    if (tab.modified()) {
      button.setGraphic(ControlFactory.createIcon("unsaved"));
      button.setAccessibleText(localizer.getCurrent().getText(FileTabText.MODIFIED, tab.name()));
    }
    var node = StyleClasses.withStyleClasses(new HBox(button), "file-tab");
    tabDecorator.accept(tab, node);
    nodesByPath.put(tab.path(), node);
    return node;
  }

  private MenuButton createOverflowMenu() {
    MenuButton menu = MenuFactory.createMenuButton(localizer, FileTabText.LIST);
    menu.visibleProperty()
        .bind(
            tabRow
                .widthProperty()
                .greaterThan(scrollPane.widthProperty().add(2))
                .and(tabRow.widthProperty().greaterThan(widthProperty().multiply(0.85))));
    menu.managedProperty().bind(menu.visibleProperty());
    menu.setOnShowing(
        event -> menu.getItems().setAll(visibleTabs.stream().map(this::createMenuItem).toList()));
    return menu;
  }

  private MenuItem createMenuItem(FileTab tab) {
    var item = new MenuItem(tab.name());
    item.setMnemonicParsing(false);
    item.setOnAction(event -> tabs.selectTab(tab.path()));
    return item;
  }

  private void updateStates() {
    nodesByPath.forEach(
        (path, node) -> {
          node.pseudoClassStateChanged(
              SELECTED, path.equals(tabs.selectedPathProperty().getValue()));
          node.pseudoClassStateChanged(ERROR, errorPath.filter(path::equals).isPresent());
        });
    scrollToSelectedTab();
  }

  private void scrollToSelectedTab() {
    HBox node = nodesByPath.get(tabs.selectedPathProperty().getValue());
    double viewportWidth = scrollPane.getViewportBounds().getWidth();
    double scrollRange = tabRow.getWidth() - viewportWidth;
    if (node != null && scrollRange > 0) {
      double scrollX =
          Math.max(
              scrollPane.getHvalue() * scrollRange,
              node.getLayoutX() + node.getWidth() - viewportWidth);
      scrollPane.setHvalue(Math.min(scrollX, node.getLayoutX()) / scrollRange);
    }
  }
}
