package dev.loopscope.ui.chrome;

import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.storage.Draft;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.TextTruncator;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.ui.workbench.Workbench;
import java.io.File;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.stage.FileChooser;

/**
 * Opens and saves snippets through the File menu, drag and drop, and the window-wide paste
 * shortcut.
 */
public final class FileMenu {

  private static final int MAX_PREVIEW_LENGTH = 36;

  private final Workbench workbench;
  private final WindowSession session;
  private final Menu draftsMenu = new Menu();

  /** Installs the menu. {@code fileTabItems} add, rename and close the files of a snippet. */
  public FileMenu(Workbench workbench, List<MenuItem> fileTabItems) {
    this.workbench = workbench;
    session = workbench.getSession();
    MenuItem revertItem =
        MenuFactory.createMenuItem(
            workbench.getLocalizer(), UiText.FILE_REVERT, workbench.getDocument()::revertChanges);
    revertItem.disableProperty().bind(workbench.getDocument().modifiedProperty().not());
    draftsMenu.textProperty().bind(workbench.getLocalizer().createTextBinding(UiText.FILE_DRAFTS));
    MenuButton menu =
        MenuFactory.createMenuButton(
            workbench.getLocalizer(),
            UiText.FILE,
            workbench.addMenuCommand(
                createCommand(UiText.FILE_NEW, () -> openUntitledSnippet(""), "Shortcut+N")),
            workbench.addMenuCommand(
                createCommand(UiText.FILE_OPEN, this::showOpenDialog, "Shortcut+O")),
            draftsMenu,
            new SeparatorMenuItem(),
            workbench.addMenuCommand(
                createCommand(UiText.FILE_SAVE, this::saveDocument, "Shortcut+S")),
            workbench.addMenuCommand(
                createCommand(UiText.FILE_SAVE_AS, this::showSaveDialog, "Shortcut+Shift+S")),
            revertItem);
    menu.getItems().add(new SeparatorMenuItem());
    menu.getItems().addAll(fileTabItems);
    menu.setOnShowing(event -> populateDraftsMenu());
    workbench.addToolbarItem(Workbench.ToolbarLocation.START, menu);
    workbench.addCommand(createCommand(UiText.FILE_PASTE, this::pasteAsNewSnippet, "Shortcut+V"));
    workbench.getWindow().getScene().addEventFilter(DragEvent.DRAG_OVER, this::handleDragOver);
    workbench
        .getWindow()
        .getScene()
        .addEventFilter(DragEvent.DRAG_DROPPED, this::handleDragDropped);
  }

  private static KeyboardCommand createCommand(
      TextKey nameKey, Runnable action, String... shortcuts) {
    return KeyboardCommand.of(UiText.FILE, nameKey, action, shortcuts);
  }

  private void openUntitledSnippet(String text) {
    workbench.getDocument().openSnippet(SnippetDocument.DEFAULT_FILE_NAME, text, null, "");
  }

  private void pasteAsNewSnippet() {
    String text = Clipboard.getSystemClipboard().getString();
    if (text != null && !text.isBlank() && !session.presentingProperty().get()) {
      openUntitledSnippet(text);
    }
  }

  private void showOpenDialog() {
    File selectedFile = createFileChooser(UiText.FILE_OPEN).showOpenDialog(workbench.getWindow());
    if (selectedFile != null) {
      session.getFileService().openFile(selectedFile.toPath());
    }
  }

  private void saveDocument() {
    if (!session.getFileService().saveDocument()) {
      showSaveDialog();
    }
  }

  private void showSaveDialog() {
    FileChooser chooser = createFileChooser(UiText.FILE_SAVE_AS);
    SnippetDocument document = workbench.getDocument();
    chooser.setInitialFileName(
        PasteNormalizer.suggestFileName(
            document.nameProperty().getValue(), document.textProperty().getValue()));
    File selectedFile = chooser.showSaveDialog(workbench.getWindow());
    if (selectedFile != null) {
      session.getFileService().saveDocumentAs(selectedFile.toPath());
    }
  }

  private FileChooser createFileChooser(TextKey titleKey) {
    var chooser = new FileChooser();
    chooser.setTitle(workbench.getLocalizer().getCurrent().getText(titleKey));
    session
        .getFileService()
        .getLastDirectory()
        .map(Path::toFile)
        .ifPresent(chooser::setInitialDirectory);
    return chooser;
  }

  private void populateDraftsMenu() {
    draftsMenu
        .getItems()
        .setAll(
            session.getDraftAutosaver().listUnlockedDrafts().stream()
                .map(this::createDraftMenuItem)
                .toList());
    draftsMenu.setDisable(draftsMenu.getItems().isEmpty());
  }

  private MenuItem createDraftMenuItem(Draft draft) {
    String formattedTime =
        DateTimeFormatter.ofLocalizedDateTime(FormatStyle.SHORT)
            .withLocale(workbench.getLocalizer().getCurrent().getLocale())
            .format(draft.lastModified().atZone(ZoneId.systemDefault()));
    String firstLine = draft.text().strip().lines().findFirst().orElse("");
    String preview = TextTruncator.truncate(firstLine, MAX_PREVIEW_LENGTH);
    var item = new MenuItem(String.join("  ·  ", formattedTime, draft.name(), preview));
    item.setMnemonicParsing(false);
    item.setOnAction(event -> session.getDraftAutosaver().openDraft(draft));
    return item;
  }

  private void handleDragOver(DragEvent event) {
    if (event.getDragboard().hasFiles()) {
      event.acceptTransferModes(TransferMode.COPY);
      event.consume();
    }
  }

  private void handleDragDropped(DragEvent event) {
    if (event.getDragboard().hasFiles()) {
      session.openPath(event.getDragboard().getFiles().getFirst().toPath());
      event.setDropCompleted(true);
      event.consume();
    }
  }
}
