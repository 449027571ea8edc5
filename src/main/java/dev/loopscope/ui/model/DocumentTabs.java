package dev.loopscope.ui.model;

import static dev.loopscope.trace.SourceSpan.MAIN_FILE;

import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.FileReferences;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.FileTabText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.SnippetDocument.ChangeCause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/**
 * The files of a document as the editor's tabs, each identified by its path. The main file's path
 * is {@link SourceSpan#MAIN_FILE}. An edit of any other file is a {@code file} directive in the
 * document's text, which overrides the disk, so runs and drafts need nothing else.
 */
public final class DocumentTabs {
  private static final Pattern PATH_PATTERN =
      Pattern.compile(
          "(?:(?:\\.\\./)*+(?:_++/){0,16})_++"
              .replace("_++", "(?![. ])[^/\\\\:*?\"<>|\\p{Cntrl}]{1,100}+"));

  private final SnippetDocument document;
  private final ObjectProperty<List<FileTab>> tabs = new SimpleObjectProperty<>(List.of());
  private final StringProperty selectedPath = new SimpleStringProperty(MAIN_FILE);
  private final Map<String, String> diskTexts = new LinkedHashMap<>();
  private final Map<String, String> readOnlyTexts = new LinkedHashMap<>();
  private final List<String> orderedPaths = new ArrayList<>();

  /** Where the text of a tab is stored. */
  public enum Origin {
    MAIN,
    DIRECTIVE,
    /** A file in the directory of the main file. */
    DISK,
    /** A source that only the run has, such as a file of a package. */
    READ_ONLY
  }

  /** The state of one tab. */
  public record FileTab(String path, String name, String text, Origin origin, boolean modified) {}

  DocumentTabs(SnippetDocument document) {
    this.document = document;
  }

  /** The tabs in display order. The first is the main file. */
  public ObservableValue<List<FileTab>> tabsProperty() {
    return tabs;
  }

  public ObservableValue<String> selectedPathProperty() {
    return selectedPath;
  }

  public Optional<FileTab> findTab(String path) {
    return tabs.get().stream().filter(tab -> tab.path().equals(path)).findFirst();
  }

  public FileTab getSelectedTab() {
    return findTab(selectedPath.get()).orElse(tabs.get().getFirst());
  }

  /** Selects the tab of {@code path}, if there is one. */
  public void selectTab(String path) {
    findTab(path).ifPresent(tab -> selectedPath.set(path));
  }

  /** Selects the tab {@code offset} positions after the selected one, wrapping around. */
  public void selectTabAtOffset(int offset) {
    selectTab(
        orderedPaths.get(
            Math.floorMod(orderedPaths.indexOf(selectedPath.get()) + offset, orderedPaths.size())));
  }

  /** Returns the path of the tab that has the file of {@code span}. */
  public String getTabPath(SourceSpan span) {
    return document.getFiles().findDeclaredPath(span.file());
  }

  /**
   * Selects the tab that has {@code span}, a span of {@code replay}. A file with no tab gets a
   * read-only one.
   */
  public void revealSpan(Replay replay, SourceSpan span) {
    String path = getTabPath(span);
    if (span.exists()) {
      if (findTab(path).isEmpty()) {
        readOnlyTexts.put(path, replay.getSourceText(span.file()));
        updateTabs();
      }
      selectTab(path);
    }
  }

  /** Returns the text of each {@link Origin#DISK} file as it was last read or saved. */
  public Map<String, String> getDiskTexts() {
    return new LinkedHashMap<>(diskTexts);
  }

  /** Replaces the {@link Origin#DISK} files. It does not record the run again. */
  public void setDiskTexts(Map<String, String> newTexts) {
    replaceDiskTexts(newTexts);
    updateTabs();
  }

  /** Sets the text of the tab {@code path}. */
  public void editFile(String path, String text, ChangeCause cause) {
    SourceBundle files = document.getFiles();
    if (path.equals(MAIN_FILE)) {
      document.applyFiles(files.withMainText(text), cause);
    } else {
      document.applyFiles(
          text.equals(diskTexts.get(path))
              ? files.withoutFiles(Set.of(path))
              : files.withFiles(Map.of(path, text)),
          cause);
    }
  }

  /**
   * Sets the main file to {@code pastedFiles}, the result of a paste into it. If that replaced all
   * of an untitled snippet and has no use for its other files, it is another snippet, and they stay
   * in a draft.
   */
  public void pasteFiles(SourceBundle pastedFiles, boolean replacesAllText) {
    SourceBundle files = document.getFiles();
    boolean usesOtherFiles =
        pastedFiles.declaredTexts().isEmpty()
            && files.declaredTexts().keySet().stream()
                .map(path -> FileReferences.getBaseName(path).replaceFirst("\\.[^.]*$", ""))
                .anyMatch(
                    stem ->
                        FileReferences.findSpecifiers(pastedFiles.mainText()).stream()
                            .anyMatch(specifier -> specifier.contains(stem)));
    boolean isEdit = !replacesAllText || usesOtherFiles;
    if (isEdit || document.getFile() != null) {
      document.applyFiles(
          files.withMainText(pastedFiles.mainText()).withFiles(pastedFiles.declaredTexts()),
          isEdit ? ChangeCause.PASTED : ChangeCause.REPLACED);
    } else if (files.declaredTexts().isEmpty()) {
      document.applyFiles(pastedFiles, ChangeCause.REPLACED);
    } else {
      document.openSnippet(pastedFiles.mainName(), pastedFiles.formatText(), null, "");
    }
  }

  /**
   * Declares the file {@code path} with {@code text}, unless it is declared already, and selects
   * its tab.
   */
  public void addFile(String path, String text) {
    SourceBundle files = document.getFiles();
    document.applyFiles(
        files.withFiles(Map.of(path, files.declaredTexts().getOrDefault(path, text))),
        ChangeCause.DIRECTIVE_EDITED);
    selectTab(path);
    document.requestEditorFocus();
  }

  /** Returns a name for a new script that no tab has. */
  public String createUnusedName() {
    String extension = document.getFiles().mainName().matches(".*\\.[cm]?tsx?") ? ".ts" : ".js";
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> "module" + (number == 1 ? "" : number) + extension)
        .filter(name -> !hasTabNamed(name))
        .findFirst()
        .orElseThrow();
  }

  /** Returns whether {@code tab} can be renamed. The name of a file on disk cannot. */
  public boolean canRename(FileTab tab) {
    return tab.origin() == Origin.DIRECTIVE
        || (tab.origin() == Origin.MAIN && document.getFile() == null);
  }

  /** Renames {@code tab}, or returns the reason why {@code newName} is invalid. */
  public Optional<LocalizableText> renameFile(FileTab tab, String newName) {
    if (newName.equals(tab.name())) {
      return Optional.empty();
    }
    if (!PATH_PATTERN.matcher(newName).matches()
        || (tab.origin() == Origin.MAIN && newName.contains("/"))) {
      return Optional.of(FileTabText.INVALID_NAME.withArguments(newName));
    }
    if (hasTabNamed(newName)) {
      return Optional.of(FileTabText.DUPLICATE_NAME.withArguments(newName));
    }
    SourceBundle files = document.getFiles();
    if (tab.origin() == Origin.MAIN) {
      document.applyFiles(files.withMainName(newName), ChangeCause.PASTED);
    } else {
      Collections.replaceAll(orderedPaths, tab.path(), newName);
      document.notifyFileRenamed(tab.path(), newName);
      document.applyFiles(
          files.withoutFiles(Set.of(tab.path())).withFiles(Map.of(newName, tab.text())),
          ChangeCause.PASTED);
      selectTab(newName);
    }
    return Optional.empty();
  }

  /**
   * Returns whether {@code tab} can be closed. A file on disk has a tab for as long as the run
   * loads it.
   */
  public static boolean canClose(FileTab tab) {
    return tab.origin() == Origin.DIRECTIVE || tab.origin() == Origin.READ_ONLY;
  }

  /** Closes {@code tab}, which removes its directive. */
  public void closeFile(FileTab tab) {
    if (tab.path().equals(selectedPath.get())) {
      selectTabAtOffset(-1);
    }
    if (readOnlyTexts.remove(tab.path()) != null) {
      updateTabs();
    } else {
      document.applyFiles(document.getFiles().withoutFiles(Set.of(tab.path())), ChangeCause.PASTED);
    }
  }

  /** Forgets the tabs of the previous snippet. The caller then updates the tabs. */
  void resetTabs(Map<String, String> newDiskTexts) {
    orderedPaths.clear();
    replaceDiskTexts(newDiskTexts);
    selectedPath.set(MAIN_FILE);
  }

  void replaceDiskTexts(Map<String, String> newTexts) {
    diskTexts.clear();
    diskTexts.putAll(newTexts);
  }

  void onDocumentChanged() {
    readOnlyTexts.clear(); // The next run can load other texts.
    updateTabs();
  }

  private void updateTabs() {
    var paths = new LinkedHashSet<>(List.of(MAIN_FILE));
    Stream.of(diskTexts, document.getFiles().declaredTexts(), readOnlyTexts)
        .forEach(texts -> paths.addAll(texts.keySet()));
    orderedPaths.retainAll(paths);
    paths.stream().filter(path -> !orderedPaths.contains(path)).forEachOrdered(orderedPaths::add);
    if (!paths.contains(selectedPath.get())) {
      selectedPath.set(MAIN_FILE);
    }
    tabs.set(orderedPaths.stream().map(this::createTab).toList());
  }

  private FileTab createTab(String path) {
    SourceBundle files = document.getFiles();
    SourceBundle originalFiles = document.getOriginalFiles();
    boolean hasFile = document.getFile() != null;
    if (path.equals(MAIN_FILE)) {
      return new FileTab(
          path,
          files.mainName(),
          files.mainText(),
          Origin.MAIN,
          hasFile && !files.mainText().equals(originalFiles.mainText()));
    }
    String declaredText = files.declaredTexts().get(path);
    String diskText = diskTexts.get(path);
    if (diskText != null) {
      return new FileTab(
          path,
          path,
          Objects.requireNonNullElse(declaredText, diskText),
          Origin.DISK,
          declaredText != null);
    }
    return declaredText == null
        ? new FileTab(path, path, readOnlyTexts.getOrDefault(path, ""), Origin.READ_ONLY, false)
        : new FileTab(
            path,
            path,
            declaredText,
            Origin.DIRECTIVE,
            hasFile && !declaredText.equals(originalFiles.declaredTexts().get(path)));
  }

  private boolean hasTabNamed(String name) {
    return tabs.get().stream().anyMatch(tab -> tab.name().equalsIgnoreCase(name));
  }
}
