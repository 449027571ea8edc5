package dev.loopscope.ui.model;

import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.Draft;
import dev.loopscope.storage.DraftRepository;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Stores a draft of the document whenever it has unsaved changes. */
public final class DraftAutosaver {
  private static final TextKey ARCHIVED_NOTIFICATION_KEY = UiText.DRAFT_SAVED;

  private final SnippetDocument document;
  private final DataDirectory dataDirectory;
  private final DraftRepository draftRepository;
  private final NotificationCenter notificationCenter;
  private final Set<Path> reportedFiles = new HashSet<>();
  private final AtomicLong editCounter = new AtomicLong();
  private String draftId = UUID.randomUUID().toString();
  private @Nullable String restoredDraftId;
  private @Nullable Draft unsavedDraft;

  public DraftAutosaver(
      SnippetDocument document,
      DataDirectory dataDirectory,
      NotificationCenter notificationCenter) {
    this.document = document;
    this.dataDirectory = dataDirectory;
    this.notificationCenter = notificationCenter;
    draftRepository = new DraftRepository(dataDirectory);
    document.addChangeListener(this::onDocumentChanged);
  }

  /** Returns the drafts that no window is editing, newest first. */
  public List<Draft> listUnlockedDrafts() {
    try {
      return draftRepository.listUnlockedDrafts(this::reportUnreadableDraft);
    } catch (IOException e) {
      notificationCenter.reportIoFailure(UiText.DRAFT_UNREADABLE, dataDirectory.getPath(), e);
      return List.of();
    }
  }

  /**
   * Opens the newest draft that was in the editor when its window closed. Returns whether one was
   * opened.
   */
  public boolean restoreLastDraft() {
    return listUnlockedDrafts().stream()
        .filter(draft -> !draft.archived())
        .findFirst()
        .map(this::openDraft)
        .orElse(false);
  }

  /** Posts a notification if an unlocked draft of the newly opened {@code file} exists. */
  public void notifyIfDraftExists(Path file) {
    listUnlockedDrafts().stream()
        .filter(draft -> file.equals(draft.file()))
        .findFirst()
        .ifPresent(draft -> postRestoreNotification(UiText.DRAFT_FOUND, draft));
  }

  /**
   * Opens {@code requestedDraft} in the editor unless another window has locked it. Returns whether
   * it was opened.
   */
  public boolean openDraft(Draft requestedDraft) {
    dataDirectory.waitForPendingTasks();
    try {
      Optional<Draft> storedDraft =
          draftRepository.tryLockDraft(requestedDraft.id())
              ? draftRepository.readDraft(requestedDraft.id())
              : Optional.empty();
      if (storedDraft.isEmpty()) {
        notificationCenter.postNotification(
            UserNotification.of(UserNotification.Severity.WARNING, UiText.DRAFT_LOCKED.toText()));
        return false;
      }
      Draft draft = storedDraft.get();
      restoredDraftId = draft.id();
      document.openSnippet(
          draft.name(), draft.text(), draft.file(), draft.originalText(), draft.diskTexts());
      if (draft.text().contains("\uFFFD")) {
        notificationCenter.postNotification(
            UserNotification.of(
                UserNotification.Severity.WARNING,
                UiText.DRAFT_DAMAGED.withArguments(draft.name())));
      }
      return true;
    } catch (IOException e) {
      notificationCenter.reportIoFailure(UiText.DRAFT_UNREADABLE, dataDirectory.getPath(), e);
      return false;
    }
  }

  /** Releases the lock on the current draft, if any, so that the next window can restore it. */
  public void close() {
    String releasedDraftId = draftId;
    dataDirectory.submitTask(() -> draftRepository.releaseLock(releasedDraftId));
  }

  private void onDocumentChanged(SnippetDocument.ChangeCause cause) {
    if (cause == SnippetDocument.ChangeCause.OPENED) {
      archiveDraft();
    }
    String text = document.textProperty().getValue();
    String currentDraftId = draftId;
    Draft draft =
        document.modifiedProperty().get() && !text.isBlank()
            ? new Draft(
                draftId,
                document.nameProperty().getValue(),
                document.getFile(),
                text,
                document.getOriginalText(),
                document.getTabs().getDiskTexts(),
                Instant.now(),
                false)
            : null;
    unsavedDraft = draft;
    long editNumber = editCounter.incrementAndGet();
    dataDirectory.submitTask(
        () -> {
          if (draft == null) {
            draftRepository.deleteDraft(currentDraftId);
          } else if (editNumber
              == editCounter.get()) { // Otherwise a newer write is already queued.
            draftRepository.saveDraft(draft);
          }
        });
  }

  private void archiveDraft() {
    notificationCenter.removeNotification(ARCHIVED_NOTIFICATION_KEY);
    notificationCenter.removeNotification(UiText.DRAFT_FOUND);
    if (unsavedDraft != null) {
      Draft draft = unsavedDraft.toArchived();
      dataDirectory.submitTask(() -> draftRepository.saveDraft(draft));
      postRestoreNotification(ARCHIVED_NOTIFICATION_KEY, draft);
    }
    draftId = Objects.requireNonNullElseGet(restoredDraftId, () -> UUID.randomUUID().toString());
    restoredDraftId = null;
  }

  private void postRestoreNotification(TextKey messageKey, Draft draft) {
    notificationCenter.postNotification(
        UserNotification.of(
            UserNotification.Severity.INFO,
            messageKey.withArguments(draft.name()),
            new UserNotification.Action(UiText.DRAFT_RESTORE, () -> openDraft(draft))));
  }

  private void reportUnreadableDraft(Path file, IOException cause) {
    if (reportedFiles.add(file)) {
      notificationCenter.reportIoFailure(UiText.DRAFT_SKIPPED, file, cause);
    }
  }
}
