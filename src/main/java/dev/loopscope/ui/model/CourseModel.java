package dev.loopscope.ui.model;

import dev.loopscope.course.Course;
import dev.loopscope.course.CourseDirectoryReader;
import dev.loopscope.course.Lesson;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.LocalizableText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Tracks the open course, the lesson in the editor and the completed lessons. */
public final class CourseModel {
  private static final String DIRECTORY_SETTING_KEY = "course.folder";

  private final SnippetDocument document;
  private final RecordingController recording;
  private final PlaybackController playback;
  private final DraftAutosaver draftAutosaver;
  private final NotificationCenter notificationCenter;
  private final SettingsRepository settings;
  private final ObservableLocalizer localizer;
  private final ObjectProperty<Course> course = new SimpleObjectProperty<>(Course.loadBuiltIn());
  private final ObjectProperty<@Nullable Lesson> currentLesson = new SimpleObjectProperty<>();
  private final BooleanProperty atEnd = new SimpleBooleanProperty();

  CourseModel(
      SnippetDocument document,
      RecordingController recording,
      PlaybackController playback,
      DraftAutosaver draftAutosaver,
      NotificationCenter notificationCenter,
      SettingsRepository settings,
      ObservableLocalizer localizer) {
    this.document = document;
    this.recording = recording;
    this.playback = playback;
    this.draftAutosaver = draftAutosaver;
    this.notificationCenter = notificationCenter;
    this.settings = settings;
    this.localizer = localizer;
    settings
        .get(DIRECTORY_SETTING_KEY)
        .filter(directory -> !directory.isEmpty())
        .ifPresent(this::restoreCourse);
    document.addChangeListener(this::onDocumentChanged);
    playback.positionProperty().subscribe(position -> updateCompletion());
    recording.staleProperty().subscribe(stale -> updateCompletion());
  }

  public ObservableValue<Course> courseProperty() {
    return course;
  }

  /** The lesson in the editor, whether or not it is modified, or null for any other snippet. */
  public ObservableValue<@Nullable Lesson> currentLessonProperty() {
    return currentLesson;
  }

  /** Whether playback is at the last step of the replay. */
  public ReadOnlyBooleanProperty atEndProperty() {
    return atEnd;
  }

  /** Opens the last opened lesson of this course, falling back to its first lesson. */
  public void resumeCourse() {
    openLesson(getLastOpenedLesson());
  }

  /** Returns the last opened lesson of this course, falling back to its first lesson. */
  public Lesson getLastOpenedLesson() {
    return settings
        .get(buildSettingKey("last", ""))
        .flatMap(course.get()::findLessonByPath)
        .orElse(course.get().lessons().getFirst());
  }

  /**
   * Reloads {@code requestedLesson} from disk and opens it in the editor. Unsaved text is kept as a
   * draft.
   */
  public void openLesson(Lesson requestedLesson) {
    reloadCourse();
    Lesson lesson = course.get().findLessonByPath(requestedLesson.path()).orElse(null);
    Path file = getLessonFile(requestedLesson);
    if (lesson == null) {
      postWarning(CourseText.LESSON_MISSING.withArguments(requestedLesson.path()));
      return;
    }
    document.openSnippet(lesson.getFileName(), lesson.code(), file);
    if (file != null) {
      draftAutosaver.notifyIfDraftExists(file);
    }
  }

  /**
   * Returns the lesson {@code offset} positions after the current lesson, or before it if {@code
   * offset} is negative.
   */
  public Optional<Lesson> findLessonAtOffset(int offset) {
    return Optional.ofNullable(currentLesson.get())
        .flatMap(
            lesson ->
                course.get().findLessonByNumber(course.get().getLessonNumber(lesson) + offset));
  }

  /**
   * Opens the lesson at {@code offset} from the current lesson, or resumes the course if the
   * document is not a lesson.
   */
  public void openLessonAtOffset(int offset) {
    if (currentLesson.get() == null) {
      resumeCourse();
    } else {
      findLessonAtOffset(offset).ifPresent(this::openLesson);
    }
  }

  /**
   * Opens {@code requestedDirectory} as the course. Returns false and changes nothing if it
   * contains no lessons.
   */
  public boolean openDirectory(Path requestedDirectory) {
    Path directory = requestedDirectory.toAbsolutePath().normalize();
    Optional<Course> loadedCourse = readCourse(directory);
    if (loadedCourse.isEmpty()) {
      return false;
    }
    course.set(loadedCourse.get());
    saveDirectorySetting(directory.toString());
    resumeCourse();
    return true;
  }

  public void openBuiltInCourse() {
    course.set(Course.loadBuiltIn());
    saveDirectorySetting("");
    resumeCourse();
  }

  /** Reloads the course from its directory. */
  public void reloadCourse() {
    Optional.ofNullable(course.get().directory()).flatMap(this::readCourse).ifPresent(course::set);
  }

  /** Returns the file of {@code lesson}, or null for a built-in lesson. */
  public @Nullable Path getLessonFile(Lesson lesson) {
    Path directory = course.get().directory();
    return directory == null ? null : directory.resolve(lesson.path());
  }

  /** Returns whether {@code lesson} has been played to its last step. */
  public boolean isCompleted(Lesson lesson) {
    return settings
        .get(buildSettingKey("done", lesson.path()))
        .filter(Boolean::parseBoolean)
        .isPresent();
  }

  public void resetProgress() {
    course.get().lessons().stream()
        .filter(this::isCompleted)
        .forEach(lesson -> setCompleted(lesson, false));
  }

  /**
   * Loads the course in {@code directory}. An unreadable directory is reported once and removed
   * from the settings.
   */
  private void restoreCourse(String directory) {
    try {
      readCourse(SnippetReader.parsePath(directory))
          .ifPresentOrElse(course::set, () -> saveDirectorySetting(""));
    } catch (SnippetReadException e) {
      postWarning(
          CourseText.UNREADABLE.withArguments(
              directory, localizer.getCurrent().localizePlain(e.getLocalizableMessage())));
      saveDirectorySetting("");
    }
  }

  private Optional<Course> readCourse(Path directory) {
    try {
      Course loadedCourse = CourseDirectoryReader.readCourse(directory);
      if (!loadedCourse.lessons().isEmpty()) {
        notificationCenter.removeNotification(CourseText.EMPTY);
        return Optional.of(loadedCourse);
      }
      LocalizableText cause =
          loadedCourse.problems().isEmpty()
              ? CourseText.PROBLEM_FILE_TYPE.toText()
              : describeProblem(loadedCourse.problems().getFirst());
      notificationCenter.postNotification(
          UserNotification.of(UserNotification.Severity.WARNING, cause)
              .withTitle(CourseText.EMPTY.withArguments(directory)));
    } catch (IOException e) {
      notificationCenter.reportIoFailure(CourseText.UNREADABLE, directory, e);
    }
    return Optional.empty();
  }

  /** Returns a one-line description of {@code problem}, prefixed with its file path. */
  public LocalizableText describeProblem(Course.Problem problem) {
    return CourseText.PROBLEM.withArguments(
        problem.path(), localizer.getCurrent().localizePlain(problem.cause()));
  }

  private void postWarning(LocalizableText message) {
    notificationCenter.postNotification(
        UserNotification.of(UserNotification.Severity.WARNING, message));
  }

  /**
   * Updates {@code currentLesson}. It matches the document's original text, so a draft of a lesson
   * counts as that lesson.
   */
  private void onDocumentChanged(SnippetDocument.ChangeCause cause) {
    if (cause == SnippetDocument.ChangeCause.OPENED
        || cause == SnippetDocument.ChangeCause.REPLACED) {
      currentLesson.set(
          course.get().lessons().stream().filter(this::isOpenInEditor).findFirst().orElse(null));
      Optional.ofNullable(currentLesson.get())
          .filter(lesson -> !lesson.equals(getLastOpenedLesson()))
          .ifPresent(lesson -> settings.put(buildSettingKey("last", ""), lesson.path()));
    }
  }

  private boolean isOpenInEditor(Lesson lesson) {
    return (document.getFile() != null
            || lesson.getFileName().equals(document.nameProperty().getValue()))
        && Objects.equals(getLessonFile(lesson), document.getFile())
        && lesson.code().equals(document.getOriginalText());
  }

  private void updateCompletion() {
    atEnd.set(!recording.staleProperty().get() && playback.isAtEnd());
    Lesson lesson = currentLesson.get();
    if (atEnd.get() && lesson != null && !isCompleted(lesson)) {
      setCompleted(lesson, true);
    }
  }

  /**
   * Stores the completion state under a per-lesson key, so that two windows do not overwrite each
   * other's progress.
   */
  private void setCompleted(Lesson lesson, boolean completed) {
    settings.put(buildSettingKey("done", lesson.path()), String.valueOf(completed));
  }

  private void saveDirectorySetting(String directory) {
    settings.put(DIRECTORY_SETTING_KEY, directory);
  }

  private String buildSettingKey(String settingName, String lessonPath) {
    return "course."
        + settingName
        + "."
        + Objects.toString(course.get().directory(), "")
        + "/"
        + lessonPath;
  }
}
