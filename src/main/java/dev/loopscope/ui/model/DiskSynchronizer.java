package dev.loopscope.ui.model;

import dev.loopscope.course.LessonFile;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.FileTabText;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives each file that the run reads from the opened file's directory a tab, and reloads the files
 * that change on disk. A file with unsaved edits is never reloaded: saving it reports the conflict.
 */
final class DiskSynchronizer {
  /** Limits the tabs of a run that reads a whole directory. Source files always have one. */
  private static final int MAX_DATA_FILE_TABS = 20;

  private final SnippetDocument document;
  private final NotificationCenter notificationCenter;
  private final DirectoryWatcher watcher = new DirectoryWatcher(this::reloadChangedFiles);
  private boolean closed;

  DiskSynchronizer(
      SnippetDocument document,
      PlaybackController playback,
      NotificationCenter notificationCenter) {
    this.document = document;
    this.notificationCenter = notificationCenter;
    playback
        .replayProperty()
        .subscribe(
            replay -> {
              if (replay != null && replay.getRunResult() != null) {
                updateDiskTabs(replay);
              }
            });
    document.addChangeListener(
        cause -> {
          if (cause == SnippetDocument.ChangeCause.OPENED
              || cause == SnippetDocument.ChangeCause.SAVED) {
            updateWatchedFiles();
          }
        });
  }

  void close() {
    closed = true;
    updateWatchedFiles();
  }

  private void updateDiskTabs(Replay replay) {
    Path file = document.getFile();
    if (file == null) {
      return;
    }
    DocumentTabs tabs = document.getTabs();
    Set<String> declaredPaths = document.getFiles().declaredTexts().keySet();
    var loadedPaths = new LinkedHashSet<String>();
    replay.getLoadedSources().forEach(source -> loadedPaths.add(source.file()));
    // Resolving a module reads package.json, which the snippet did not ask for.
    replay.getReadPaths().stream()
        .filter(path -> !path.endsWith("package.json") && !path.contains("node_modules/"))
        .limit(MAX_DATA_FILE_TABS)
        .forEach(loadedPaths::add);
    loadedPaths.remove(file.getFileName().toString());
    Map<String, String> diskTexts = tabs.getDiskTexts();
    if (Objects.requireNonNull(replay.getRunResult()).outcome() == RunResult.Outcome.FINISHED) {
      diskTexts
          .keySet()
          .removeIf(
              path ->
                  !loadedPaths.contains(path)
                      && !declaredPaths.contains(path)
                      && !path.equals(tabs.selectedPathProperty().getValue()));
    }
    var storage = new ProjectStorage(file);
    loadedPaths.stream()
        .filter(path -> !declaredPaths.contains(path) && !diskTexts.containsKey(path))
        .forEachOrdered(
            path -> storage.readText(path).ifPresent(text -> diskTexts.put(path, text)));
    tabs.setDiskTexts(diskTexts);
    updateWatchedFiles();
  }

  private void updateWatchedFiles() {
    Path file = document.getFile();
    var files = new HashSet<Path>();
    if (file != null && !closed) {
      files.add(file.toAbsolutePath());
      var storage = new ProjectStorage(file);
      document.getTabs().getDiskTexts().keySet().stream()
          .filter(storage::canStore)
          .map(storage::resolvePath)
          .forEach(files::add);
      files.removeIf(watchedFile -> !Files.isDirectory(watchedFile.resolveSibling("")));
    }
    try {
      watcher.setFiles(files);
    } catch (IOException e) {
      notificationCenter.reportIoFailure(
          FileTabText.WATCH_FAILED, Objects.requireNonNullElse(file, Path.of("")), e);
    }
  }

  private void reloadChangedFiles() {
    Path file = document.getFile();
    if (file == null || closed) {
      return;
    }
    var storage = new ProjectStorage(file);
    SourceBundle files = document.getFiles();
    Map<String, String> diskTexts = document.getTabs().getDiskTexts();
    diskTexts.replaceAll(
        (path, text) ->
            files.declaredTexts().containsKey(path) ? text : storage.readText(path).orElse(text));
    boolean isMainUnmodified =
        files.withoutFiles(diskTexts.keySet()).equals(document.getOriginalFiles());
    String originalText = isMainUnmodified ? readMainText(file) : document.getOriginalText();
    if (!originalText.equals(document.getOriginalText())
        || !diskTexts.equals(document.getTabs().getDiskTexts())) {
      document.reloadFiles(originalText, diskTexts);
    }
  }

  /** Returns the text of {@code file}, without its lesson comment if the editor omits that. */
  private String readMainText(Path file) {
    String originalText = document.getOriginalText();
    try {
      // Reading a pipe could block indefinitely.
      String storedText = Files.isRegularFile(file) ? SnippetReader.read(file) : originalText;
      return LessonFile.parse(originalText).code().equals(originalText)
          ? LessonFile.parse(storedText).code()
          : storedText;
    } catch (SnippetReadException e) {
      return originalText;
    }
  }
}
