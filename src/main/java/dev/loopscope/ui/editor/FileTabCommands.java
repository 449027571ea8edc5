package dev.loopscope.ui.editor;

import dev.loopscope.text.FileTabText;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.DocumentTabs;
import dev.loopscope.ui.model.DocumentTabs.FileTab;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;

/**
 * Adds, renames and closes the files of the main editor, from its tabs, the File menu and the
 * keyboard.
 */
public final class FileTabCommands {
  private final EditorView editor;
  private final WindowSession session;
  private final DocumentTabs tabs;
  private final FileTabStrip strip;
  private boolean renaming;

  public FileTabCommands(EditorView editor, WindowSession session) {
    this.editor = editor;
    this.session = session;
    tabs = session.getDocument().getTabs();
    strip = editor.getTabStrip();
    strip.setTabDecorator(this::decorateTab);
    Button addButton = createIconButton(FileTabText.ADD, "add", this::addFile);
    addButton.setId("add-file");
    strip.getChildren().add(addButton);
  }

  /** Registers the shortcuts, and returns the items of the File menu. */
  public List<MenuItem> installCommands(Workbench workbench) {
    workbench.addCommand(
        KeyboardCommand.of(
            UiText.KEYS_EDITOR, FileTabText.NEXT, () -> tabs.selectTabAtOffset(1), "F6"));
    workbench.addCommand(
        KeyboardCommand.of(
            UiText.KEYS_EDITOR,
            FileTabText.PREVIOUS,
            () -> tabs.selectTabAtOffset(-1),
            "Shift+F6"));
    MenuItem addItem =
        workbench.addMenuCommand(
            KeyboardCommand.of(UiText.FILE, FileTabText.ADD, this::addFile, "Shortcut+T"));
    MenuItem renameItem =
        workbench.addMenuCommand(
            KeyboardCommand.of(UiText.FILE, FileTabText.RENAME, this::startRename, "F2"));
    MenuItem closeItem =
        workbench.addMenuCommand(
            KeyboardCommand.of(
                UiText.FILE,
                FileTabText.CLOSE,
                () -> closeFile(tabs.getSelectedTab()),
                "Shortcut+W"));
    Runnable updateItems =
        () -> {
          renameItem.setDisable(!tabs.canRename(tabs.getSelectedTab()));
          closeItem.setDisable(!DocumentTabs.canClose(tabs.getSelectedTab()));
        };
    tabs.selectedPathProperty().subscribe(path -> updateItems.run());
    tabs.tabsProperty().subscribe(newTabs -> updateItems.run());
    return List.of(addItem, renameItem, closeItem);
  }

  private void decorateTab(FileTab tab, HBox node) {
    node.getChildren()
        .getFirst()
        .addEventHandler(
            MouseEvent.MOUSE_CLICKED,
            event -> {
              if (event.getClickCount() == 2) {
                startRename();
              }
            });
    if (DocumentTabs.canClose(tab)) {
      node.getChildren()
          .add(
              createIconButton(
                  FileTabText.CLOSE,
                  "close",
                  () -> tabs.findTab(tab.path()).ifPresent(this::closeFile)));
    }
  }

  private Button createIconButton(TextKey textKey, String iconName, Runnable action) {
    Button button =
        ControlFactory.setIconOnly(
            ControlFactory.createButton(session.getLocalizer(), textKey, action), iconName);
    ControlFactory.installTooltip(button, button.textProperty());
    button.visibleProperty().bind(editor.editableProperty());
    button.managedProperty().bind(button.visibleProperty());
    return button;
  }

  /** Returns false in presentation mode, and while another view has replaced the editor. */
  private boolean isEditable() {
    return editor.editableProperty().get()
        && editor.getScene() != null
        && Stream.<Node>iterate(editor, Objects::nonNull, Node::getParent)
            .allMatch(Node::isVisible);
  }

  private void addFile() {
    if (isEditable()) {
      tabs.addFile(tabs.createUnusedName(), "");
      startRename();
    }
  }

  private void closeFile(FileTab tab) {
    if (!isEditable() || !DocumentTabs.canClose(tab)) {
      return;
    }
    tabs.closeFile(tab);
    if (tab.origin() == DocumentTabs.Origin.DIRECTIVE && !tab.text().isBlank()) {
      session
          .getNotificationCenter()
          .postNotification(
              UserNotification.of(
                  UserNotification.Severity.INFO,
                  FileTabText.CLOSED.withArguments(tab.name()),
                  new UserNotification.Action(
                      UiText.DRAFT_RESTORE, () -> tabs.addFile(tab.path(), tab.text()))));
    }
  }

  /**
   * Edits the name of the selected tab in place. Enter or a click in the editor commits it, and
   * Escape cancels.
   */
  private void startRename() {
    FileTab tab = tabs.getSelectedTab();
    if (renaming || !isEditable() || !tabs.canRename(tab)) {
      return;
    }
    renaming = true;
    var nameField = new TextField(tab.name());
    nameField.setId("file-name-field");
    nameField.setPrefColumnCount(10);
    nameField.setAccessibleText(session.getLocalizer().getCurrent().getText(FileTabText.NAME));
    nameField.setOnAction(event -> editor.focusCodeArea());
    strip.replaceTabContent(tab.path(), nameField);
    strip.applyCss(); // Creates the skins, which add the field to the scene.
    nameField.requestFocus();
    nameField.selectRange(
        0, tab.name().contains(".") ? tab.name().lastIndexOf('.') : tab.name().length());
    nameField
        .getScene()
        .focusOwnerProperty()
        .addListener(
            new ChangeListener<>() {
              @Override
              public void changed(
                  ObservableValue<? extends Node> focusOwner, Node oldOwner, Node newOwner) {
                focusOwner.removeListener(this);
                boolean committed =
                    Stream.iterate(newOwner, Objects::nonNull, Node::getParent)
                        .anyMatch(editor::equals);
                Platform.runLater(
                    () ->
                        finishRename(
                            tab.path(), committed ? nameField.getText().strip() : tab.name()));
              }
            });
  }

  private void finishRename(String path, String newName) {
    renaming = false;
    strip.rebuildTabs();
    tabs.findTab(path)
        .flatMap(tab -> tabs.renameFile(tab, newName))
        .ifPresent(
            message ->
                session
                    .getNotificationCenter()
                    .postNotification(
                        UserNotification.of(UserNotification.Severity.WARNING, message)));
  }
}
