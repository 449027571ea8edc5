package dev.loopscope.ui.model;

import dev.loopscope.snippet.SourceBundle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * The snippet in the editor. Line endings are normalized to LF, regardless of the file's line
 * endings. Its one text holds all of its files, and ends with their {@code file} directives.
 */
public final class SnippetDocument {
  /** The name of a snippet that has no file. */
  public static final String DEFAULT_FILE_NAME = "snippet.js";

  private final StringProperty text = new SimpleStringProperty("");
  private final StringProperty name = new SimpleStringProperty(DEFAULT_FILE_NAME);
  private final BooleanProperty modified = new SimpleBooleanProperty();
  private final List<Consumer<ChangeCause>> listeners = new ArrayList<>();
  private @Nullable Path file;
  private String originalText = "";
  private SourceBundle files = new SourceBundle(DEFAULT_FILE_NAME, "", Map.of());
  private SourceBundle originalFiles = files;
  private final DocumentTabs tabs = new DocumentTabs(this);
  private final List<Runnable> focusListeners = new ArrayList<>();
  private final List<BiConsumer<String, String>> renameListeners = new ArrayList<>();

  /** The cause of a document change. */
  public enum ChangeCause {
    TYPED,
    PASTED,
    /** A paste replaced all of the text. */
    REPLACED,
    /** Another snippet was opened. */
    OPENED,
    /** The application added or edited a directive. */
    DIRECTIVE_EDITED,
    /** A file changed on disk. */
    RELOADED,
    /** The document was written to its file, possibly under a new name. */
    SAVED
  }

  public SnippetDocument() {
    tabs.onDocumentChanged();
  }

  public DocumentTabs getTabs() {
    return tabs;
  }

  /** Returns the files that the text holds. */
  public SourceBundle getFiles() {
    return files;
  }

  /**
   * Registers {@code listener} to be called when the user is expected to type in the selected tab.
   */
  public void addFocusListener(Runnable listener) {
    focusListeners.add(listener);
  }

  void requestEditorFocus() {
    focusListeners.forEach(Runnable::run);
  }

  /** Registers {@code listener} to be called with the old and the new path of a renamed file. */
  void addRenameListener(BiConsumer<String, String> listener) {
    renameListeners.add(listener);
  }

  void notifyFileRenamed(String oldPath, String newPath) {
    renameListeners.forEach(listener -> listener.accept(oldPath, newPath));
  }

  public ObservableValue<String> textProperty() {
    return text;
  }

  public ObservableValue<String> nameProperty() {
    return name;
  }

  public @Nullable Path getFile() {
    return file;
  }

  /** Whether the text differs from {@code originalText}. */
  public ReadOnlyBooleanProperty modifiedProperty() {
    return modified;
  }

  /** Registers {@code listener} to be called after each change. */
  public Subscription addChangeListener(Consumer<ChangeCause> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /**
   * Replaces the document with another snippet. Unsaved text is kept as a draft.
   *
   * @param file the file to save to, or null to prompt on save
   */
  public void openSnippet(String name, String text, @Nullable Path file) {
    openSnippet(name, text, file, text);
  }

  /** Opens {@code text} as a modified version of {@code originalText}. */
  public void openSnippet(String name, String text, @Nullable Path file, String originalText) {
    openSnippet(name, text, file, originalText, Map.of());
  }

  /** Opens a snippet whose other files had {@code diskTexts} when they were read from disk. */
  public void openSnippet(
      String name,
      String text,
      @Nullable Path file,
      String originalText,
      Map<String, String> diskTexts) {
    this.file = file;
    setOriginalText(name, originalText);
    tabs.resetTabs(diskTexts);
    applyFiles(parseFiles(name, text), ChangeCause.OPENED);
  }

  /** Replaces the text of all files. */
  public void applyEdit(String newText, ChangeCause cause) {
    applyFiles(
        parseFiles(
            cause == ChangeCause.REPLACED && file == null ? DEFAULT_FILE_NAME : name.get(),
            newText),
        cause);
  }

  /** Splits {@code newMainText}, the main file after a paste, into the files that it holds. */
  public SourceBundle parsePaste(String newMainText) {
    return parseFiles(file == null ? DEFAULT_FILE_NAME : name.get(), newMainText);
  }

  /** Replaces all files. */
  public void applyFiles(SourceBundle newFiles, ChangeCause cause) {
    files = newFiles;
    name.set(files.mainName());
    text.set(files.formatText());
    modified.set(!files.withMainName(originalFiles.mainName()).equals(originalFiles));
    tabs.onDocumentChanged();
    List.copyOf(listeners).forEach(listener -> listener.accept(cause));
  }

  /** Restores {@code originalText} as an undoable edit. */
  public void revertChanges() {
    applyEdit(originalText, ChangeCause.PASTED);
  }

  /** Returns the text as it was opened or last saved. */
  String getOriginalText() {
    return originalText;
  }

  SourceBundle getOriginalFiles() {
    return originalFiles;
  }

  /**
   * Records that {@code file} now holds {@code savedText}, and that the other files on disk have
   * {@code diskTexts}.
   */
  void markSaved(Path file, String savedText, Map<String, String> diskTexts) {
    this.file = file;
    originalText = savedText;
    originalFiles = SourceBundle.parseDirectives(file.getFileName().toString(), savedText);
    tabs.replaceDiskTexts(diskTexts);
    applyFiles(originalFiles, ChangeCause.SAVED);
  }

  /** Takes the new texts of files that have no unsaved edits, and keeps the edits of the others. */
  void reloadFiles(String newOriginalText, Map<String, String> diskTexts) {
    SourceBundle newFiles = files;
    if (!newOriginalText.equals(originalText)) {
      var editedTexts = new LinkedHashMap<>(files.declaredTexts());
      editedTexts.keySet().retainAll(diskTexts.keySet());
      setOriginalText(name.get(), newOriginalText);
      newFiles = originalFiles.withFiles(editedTexts);
    }
    tabs.replaceDiskTexts(diskTexts);
    applyFiles(newFiles, ChangeCause.RELOADED);
  }

  private void setOriginalText(String mainName, String newText) {
    originalText = normalizeLineEndings(newText);
    originalFiles = SourceBundle.parseText(mainName, originalText);
  }

  private static SourceBundle parseFiles(String mainName, String text) {
    return SourceBundle.parseText(mainName, normalizeLineEndings(text));
  }

  /** Returns {@code text} with LF line endings. */
  public static String normalizeLineEndings(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }
}
