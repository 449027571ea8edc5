package dev.loopscope.ui.model;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.SettingsRepository;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.view.RunView;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The models and state of one window. */
public final class WindowSession {
  private final SnippetDocument document = new SnippetDocument();
  private final ObjectProperty<SourceSpan> highlightedSpan =
      new SimpleObjectProperty<>(SourceSpan.NONE);
  private final FixActions fixActions = new FixActions();
  private final ObjectProperty<RunView> runView = new SimpleObjectProperty<>(RunView.LOOP);
  private final BooleanProperty presenting = new SimpleBooleanProperty();
  private final BooleanProperty outputHidden = new SimpleBooleanProperty();
  private final SettingsRepository settings;
  private final UserPreferences preferences;
  private final ObservableLocalizer localizer;
  private final NotificationCenter notificationCenter;
  private final PlaybackController playback;
  private final RecordingController recording;
  private final BreakpointSet breakpoints;
  private final DraftAutosaver draftAutosaver;
  private final SecondaryDraftAutosaver secondaryDraftAutosaver;
  private final DocumentFileService fileService;
  private final CourseModel courseModel;
  private final FindingsModel findings;
  private final DiskSynchronizer diskSynchronizer;

  public WindowSession(DataDirectory dataDirectory, Recorder recorder) {
    settings = new SettingsRepository(dataDirectory);
    preferences = new UserPreferences(settings);
    localizer = new ObservableLocalizer(preferences);
    notificationCenter = new NotificationCenter(localizer);
    playback = new PlaybackController(preferences.reducedMotionProperty());
    recording = new RecordingController(document, recorder, playback);
    breakpoints = new BreakpointSet(document, playback);
    draftAutosaver = new DraftAutosaver(document, dataDirectory, notificationCenter);
    secondaryDraftAutosaver = new SecondaryDraftAutosaver(dataDirectory);
    fileService = new DocumentFileService(document, draftAutosaver, notificationCenter, settings);
    diskSynchronizer = new DiskSynchronizer(document, playback, notificationCenter);
    courseModel =
        new CourseModel(
            document, recording, playback, draftAutosaver, notificationCenter, settings, localizer);
    findings = new FindingsModel(this);
    dataDirectory.setOnFailure(
        cause ->
            Platform.runLater(
                () ->
                    notificationCenter.reportIoFailure(
                        UiText.STORE_FAILED, dataDirectory.getPath(), cause)));
    settings
        .getCorruptFileBackup()
        .ifPresent(
            file ->
                notificationCenter.postNotification(
                    UserNotification.of(
                        UserNotification.Severity.WARNING,
                        UiText.STORE_DAMAGED.withArguments(file))));
  }

  /**
   * Opens {@code file} as a snippet or course, falling back to the last unsaved draft and then to
   * the last opened lesson.
   */
  public void openInitialDocument(@Nullable Path file) {
    if (!(file != null && openPath(file)) && !draftAutosaver.restoreLastDraft()) {
      courseModel.resumeCourse();
    }
  }

  /**
   * Opens {@code path} as a snippet if it is a file, or as a course if it is a directory. Returns
   * whether it succeeded.
   */
  public boolean openPath(Path path) {
    return Files.isDirectory(path) ? courseModel.openDirectory(path) : fileService.openFile(path);
  }

  public void close() {
    playback.pause();
    recording.close();
    diskSynchronizer.close();
    draftAutosaver.close();
    secondaryDraftAutosaver.releaseDraft();
  }

  public SnippetDocument getDocument() {
    return document;
  }

  public PlaybackController getPlayback() {
    return playback;
  }

  public RecordingController getRecording() {
    return recording;
  }

  public BreakpointSet getBreakpoints() {
    return breakpoints;
  }

  public ObservableLocalizer getLocalizer() {
    return localizer;
  }

  public UserPreferences getPreferences() {
    return preferences;
  }

  /** Returns the persistent settings, such as course progress. */
  public SettingsRepository getSettings() {
    return settings;
  }

  public FixActions getFixActions() {
    return fixActions;
  }

  public NotificationCenter getNotificationCenter() {
    return notificationCenter;
  }

  public DraftAutosaver getDraftAutosaver() {
    return draftAutosaver;
  }

  public SecondaryDraftAutosaver getSecondaryDraftAutosaver() {
    return secondaryDraftAutosaver;
  }

  public FindingsModel getFindings() {
    return findings;
  }

  public CourseModel getCourseModel() {
    return courseModel;
  }

  public DocumentFileService getFileService() {
    return fileService;
  }

  /**
   * Whether presentation mode is active: full screen, enlarged and read-only, without the top bar
   * or unused panes.
   */
  public BooleanProperty presentingProperty() {
    return presenting;
  }

  /** The view that is selected above the caption. */
  public ObjectProperty<RunView> runViewProperty() {
    return runView;
  }

  /** Whether the console output is hidden. */
  public BooleanProperty outputHiddenProperty() {
    return outputHidden;
  }

  /** The source span that the editor outlines. */
  public ObservableValue<SourceSpan> highlightedSpanProperty() {
    return highlightedSpan;
  }

  public void setHighlightedSpan(SourceSpan span) {
    highlightedSpan.set(span);
  }

  /**
   * Appends {@code directive}, such as {@code click #save at 20ms}, and records again, keeping the
   * step index. A {@code file} directive opens as a tab.
   */
  public void addDirective(String directive) {
    Optional.of(directive)
        .filter(text -> text.startsWith("file "))
        .flatMap(text -> SourceBundle.parseArgument(text.substring("file ".length())))
        .ifPresentOrElse(
            file -> document.getTabs().addFile(file.getKey(), file.getValue()),
            () -> rewriteDirectives(text -> Directive.appendTo(text, directive)));
  }

  /**
   * Applies {@code rewriter} to the source to change its directives, and records again, keeping the
   * step index.
   */
  public void rewriteDirectives(UnaryOperator<String> rewriter) {
    document.applyEdit(
        rewriter.apply(document.textProperty().getValue()),
        SnippetDocument.ChangeCause.DIRECTIVE_EDITED);
  }

  /** Reverses the outcome of the race {@code raceNumber}. */
  public void flipRace(int raceNumber) {
    rewriteDirectives(text -> Directive.toggleFlip(text, raceNumber));
  }

  /** Flips the last race at or before the current step, or the first race if there is none. */
  public void flipNearestRace() {
    Replay replay = playback.replayProperty().getValue();
    if (replay != null && !replay.getRaces().isEmpty()) {
      var passedRaces =
          BinarySearch.findPrefix(
              replay.getRaces(), IndexedChange::stepIndex, playback.getStepIndex());
      flipRace(
          (passedRaces.isEmpty() ? replay.getRaces().getFirst() : passedRaces.getLast())
              .change()
              .raceNumber());
    }
  }
}
