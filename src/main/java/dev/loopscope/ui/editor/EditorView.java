package dev.loopscope.ui.editor;

import dev.loopscope.ui.model.DocumentTabs;
import dev.loopscope.ui.model.DocumentTabs.FileTab;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.SnippetDocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/**
 * A code editor bound to a document, with a tab for each file. It has no dependency on the replay.
 */
public final class EditorView extends VBox {
  private final SnippetDocument document;
  private final ObservableLocalizer localizer;
  private final DocumentTabs tabs;
  private final FileTabStrip tabStrip;
  private final StackPane contentPane = new StackPane();
  private final BooleanProperty editable = new SimpleBooleanProperty(true);
  private final StringProperty codeStyle = new SimpleStringProperty("");
  private final Map<String, FileEditor> editorsByPath = new HashMap<>();
  private final Map<FileEditor, Subscription> subscriptionsByEditor = new HashMap<>();
  private final List<Function<FileEditor, Subscription>> decorators = new ArrayList<>();

  public EditorView(SnippetDocument document, ObservableLocalizer localizer) {
    this.document = document;
    this.localizer = localizer;
    tabs = document.getTabs();
    tabStrip = new FileTabStrip(tabs, localizer);
    getStyleClass().add("editor");
    getChildren().add(contentPane);
    // A hidden node in the scene would still create its skins at startup.
    tabStrip
        .visibleProperty()
        .subscribe(
            visible -> {
              if (visible) {
                getChildren().addFirst(tabStrip);
              } else {
                getChildren().remove(tabStrip);
              }
            });
    setVgrow(contentPane, Priority.ALWAYS);
    contentPane.setMinHeight(0);
    tabs.selectedPathProperty().subscribe(path -> showSelectedEditor());
    tabs.tabsProperty().subscribe((oldTabs, newTabs) -> syncEditors());
    document.addFocusListener(this::focusCodeArea);
    document.addChangeListener(
        cause -> {
          if (cause == SnippetDocument.ChangeCause.OPENED) {
            resetEditors();
          }
        });
  }

  public BooleanProperty editableProperty() {
    return editable;
  }

  public void focusCodeArea() {
    getSelectedEditor().focusCodeArea();
  }

  /** Returns the 1-based line number of the caret in the selected file. */
  public int getCaretLine() {
    return getSelectedEditor().getCaretLine();
  }

  /** Returns the editor of the selected tab, which is created on first use. */
  FileEditor getSelectedEditor() {
    FileTab tab = tabs.getSelectedTab();
    return editorsByPath.computeIfAbsent(tab.path(), path -> createEditor(tab));
  }

  FileTabStrip getTabStrip() {
    return tabStrip;
  }

  StackPane getContentPane() {
    return contentPane;
  }

  /** Sets the inline style of the code area of every file. */
  void setCodeStyle(String style) {
    codeStyle.set(style);
  }

  /** Applies {@code decorator} to the editor of each file, until that file is closed. */
  void addFileEditorDecorator(Function<FileEditor, Subscription> decorator) {
    decorators.add(decorator);
    subscriptionsByEditor.replaceAll(
        (editor, subscription) -> subscription.and(decorator.apply(editor)));
  }

  private FileEditor createEditor(FileTab tab) {
    var editor = new FileEditor(document, tab.path(), localizer);
    editor.syncFromDocument(tab.text(), /* isNewFile= */ true);
    editor.getCodeArea().styleProperty().bind(codeStyle);
    editor
        .getCodeArea()
        .editableProperty()
        .bind(
            editable.map(
                isEditable -> isEditable && tab.origin() != DocumentTabs.Origin.READ_ONLY));
    subscriptionsByEditor.put(
        editor,
        decorators.stream()
            .map(decorator -> decorator.apply(editor))
            .reduce(Subscription.EMPTY, Subscription::and));
    return editor;
  }

  private void showSelectedEditor() {
    FileEditor editor = getSelectedEditor();
    if (!contentPane.getChildren().contains(editor)) {
      boolean hadFocus = contentPane.isFocusWithin();
      contentPane.getChildren().setAll(editor);
      if (hadFocus) {
        editor.focusCodeArea();
      }
    }
  }

  private void syncEditors() {
    for (FileEditor editor : List.copyOf(editorsByPath.values())) {
      tabs.findTab(editor.getPath())
          .ifPresentOrElse(
              tab -> editor.syncFromDocument(tab.text(), /* isNewFile= */ false),
              () -> removeEditor(editor));
    }
  }

  private void resetEditors() {
    FileEditor mainEditor = getSelectedEditor();
    List.copyOf(editorsByPath.values()).stream()
        .filter(editor -> !editor.equals(mainEditor))
        .forEach(this::removeEditor);
    mainEditor.syncFromDocument(document.getFiles().mainText(), /* isNewFile= */ true);
    if (document.textProperty().getValue().isEmpty()) {
      focusCodeArea();
    }
  }

  private void removeEditor(FileEditor editor) {
    editorsByPath.remove(editor.getPath());
    Objects.requireNonNull(subscriptionsByEditor.remove(editor)).unsubscribe();
  }
}
