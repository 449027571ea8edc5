package dev.loopscope.ui.model;

import dev.loopscope.course.LessonFile;
import dev.loopscope.snippet.BundledSamples;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.storage.StoredPaths;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Loads files into the document and saves it. Failures are posted as notifications. */
public final class DocumentFileService {
  private static final String DIRECTORY_SETTING_KEY = "folder";
  private static final List<TextKey> FAILURE_NOTIFICATION_KEYS =
      List.of(UiText.FILE_UNREADABLE, UiText.FILE_NOT_SAVED, UiText.FILE_CHANGED);

  private final SnippetDocument document;
  private final DraftAutosaver draftAutosaver;
  private final NotificationCenter notificationCenter;
  private final SettingsRepository settings;

  DocumentFileService(
      SnippetDocument document,
      DraftAutosaver draftAutosaver,
      NotificationCenter notificationCenter,
      SettingsRepository settings) {
    this.document = document;
    this.draftAutosaver = draftAutosaver;
    this.notificationCenter = notificationCenter;
    this.settings = settings;
    document.addChangeListener(
        cause -> {
          if (cause == SnippetDocument.ChangeCause.OPENED) {
            notificationCenter.removeNotification(
                UiText.FILE_CHANGED); // Its action would save the wrong text.
          }
        });
  }

  /** Returns the directory of the last opened or saved file. */
  public Optional<Path> getLastDirectory() {
    return settings
        .get(DIRECTORY_SETTING_KEY)
        .flatMap(StoredPaths::parsePath)
        .filter(Files::isDirectory);
  }

  /**
   * Opens {@code requestedFile}. Returns false and leaves the document unchanged if it cannot be
   * read.
   */
  public boolean openFile(Path requestedFile) {
    Path file = requestedFile.toAbsolutePath().normalize();
    try {
      String text = SnippetReader.read(file);
      document.openSnippet(file.getFileName().toString(), text, file);
      onFileAccessSucceeded(file);
      draftAutosaver.notifyIfDraftExists(file);
      return true;
    } catch (SnippetReadException e) {
      notificationCenter.postNotification(
          UserNotification.of(UserNotification.Severity.ERROR, e.getLocalizableMessage())
              .withTitle(UiText.FILE_UNREADABLE.withArguments(requestedFile)));
      return false;
    }
  }

  /**
   * Saves each modified file, prompting first if one changed on disk. Returns false if the document
   * has no file, or was extracted from a paste in its file, which saving would destroy.
   */
  public boolean saveDocument() {
    Path file = document.getFile();
    if (file == null || isExtractedFromPaste()) {
      return false;
    }
    Optional<String> changedPath = findChangedPath(file);
    if (changedPath.isPresent()) {
      var overwriteAction =
          new UserNotification.Action(UiText.FILE_OVERWRITE, () -> saveDocumentAs(file));
      notificationCenter.postNotification(
          UserNotification.of(
              UserNotification.Severity.WARNING,
              UiText.FILE_CHANGED.withArguments(changedPath.get()),
              overwriteAction));
    } else {
      saveDocumentAs(file);
    }
    return true;
  }

  /**
   * Saves the document as {@code file}. In another directory than before, that one file holds all
   * files.
   */
  public void saveDocumentAs(Path file) {
    boolean keepsDirectory =
        document.getFile() != null
            && Objects.equals(document.getFile().getParent(), file.getParent());
    Map<String, String> separateTexts = keepsDirectory ? findSeparateTexts(file) : Map.of();
    Map<String, String> diskTexts = document.getTabs().getDiskTexts();
    SourceBundle embeddedFiles = document.getFiles().withoutFiles(separateTexts.keySet());
    if (!keepsDirectory) {
      embeddedFiles = embeddedFiles.withFiles(diskTexts).withFiles(embeddedFiles.declaredTexts());
      diskTexts.clear();
    }
    boolean isUnmodified =
        embeddedFiles.equals(document.getOriginalFiles()) && !isExtractedFromPaste();
    String text = isUnmodified ? document.getOriginalText() : embeddedFiles.formatText();
    Path currentFile = file;
    try {
      for (Map.Entry<String, String> separateFile : separateTexts.entrySet()) {
        currentFile = file.resolveSibling(separateFile.getKey());
        Files.createDirectories(currentFile.toAbsolutePath().resolveSibling(""));
        ProjectStorage.writeText(currentFile, separateFile.getValue());
        diskTexts.put(separateFile.getKey(), separateFile.getValue());
      }
      currentFile = file;
      if (!isUnmodified || separateTexts.isEmpty() || !file.equals(document.getFile())) {
        ProjectStorage.writeText(file, restoreLessonComment(text));
      }
      document.markSaved(file, text, diskTexts);
      onFileAccessSucceeded(file);
    } catch (IOException e) {
      notificationCenter.reportIoFailure(UiText.FILE_NOT_SAVED, currentFile, e);
    }
  }

  /**
   * Returns the declared files that belong in files of their own beside {@code file}: those read
   * from disk, and new ones unless {@code file} has {@code file} directives already.
   */
  private Map<String, String> findSeparateTexts(Path file) {
    var storage = new ProjectStorage(file);
    Set<String> diskPaths = document.getTabs().getDiskTexts().keySet();
    boolean embedsFiles = !document.getOriginalFiles().declaredTexts().isEmpty();
    var separateTexts = new LinkedHashMap<>(document.getFiles().declaredTexts());
    separateTexts
        .keySet()
        .removeIf(
            path ->
                (embedsFiles && !diskPaths.contains(path))
                    || !storage.canStore(path)
                    || storage.resolvePath(path).equals(file));
    return separateTexts;
  }

  /** Returns the path of a file that saving would overwrite although it changed on disk. */
  private Optional<String> findChangedPath(Path file) {
    var storage = new ProjectStorage(file);
    Map<String, String> diskTexts = document.getTabs().getDiskTexts();
    if (isChangedOnDisk(file)) {
      return Optional.of(file.getFileName().toString());
    }
    return findSeparateTexts(file).entrySet().stream()
        .filter(edited -> Files.exists(storage.resolvePath(edited.getKey())))
        .filter(
            edited ->
                storage
                    .readText(edited.getKey())
                    .filter(
                        text ->
                            text.equals(diskTexts.get(edited.getKey()))
                                || text.equals(edited.getValue()))
                    .isEmpty())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private boolean isExtractedFromPaste() {
    SourceBundle originalFiles = document.getOriginalFiles();
    return !originalFiles.equals(
        SourceBundle.parseDirectives(originalFiles.mainName(), document.getOriginalText()));
  }

  /**
   * Returns {@code text} with its original lesson comment reinserted, because the editor omits that
   * comment.
   */
  private String restoreLessonComment(String text) {
    String originalText = document.getOriginalText();
    if (!LessonFile.parse(originalText).code().equals(originalText)) {
      return text;
    }
    return readOriginalLesson().map(lesson -> lesson.formatWithCode(text)).orElse(text);
  }

  /** Returns the file or the built-in lesson that the document was opened from. */
  private Optional<LessonFile> readOriginalLesson() {
    Path file = document.getFile();
    if (file == null) {
      return Optional.ofNullable(
              BundledSamples.readSamples().get(document.nameProperty().getValue()))
          .map(LessonFile::parse)
          .filter(lesson -> lesson.code().equals(document.getOriginalText()));
    }
    try {
      return Optional.of(LessonFile.parse(SnippetReader.read(file)));
    } catch (SnippetReadException e) {
      return Optional.empty();
    }
  }

  private boolean isChangedOnDisk(Path file) {
    try {
      String storedText = SnippetReader.read(file);
      return !storedText.equals(document.getOriginalText())
          && !LessonFile.parse(storedText).code().equals(document.getOriginalText());
    } catch (SnippetReadException e) {
      return Files.exists(file);
    }
  }

  private void onFileAccessSucceeded(Path file) {
    FAILURE_NOTIFICATION_KEYS.forEach(notificationCenter::removeNotification);
    settings.put(DIRECTORY_SETTING_KEY, String.valueOf(file.toAbsolutePath().getParent()));
  }
}
