package dev.loopscope.ui.model;

import dev.loopscope.storage.DataDirectory;
import dev.loopscope.storage.Draft;
import dev.loopscope.storage.DraftRepository;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/**
 * Stores a draft of a text that is edited alongside the document. The draft is marked as archived,
 * so the next window lists it but still restores the document's draft.
 */
public final class SecondaryDraftAutosaver {
  private final DataDirectory dataDirectory;
  private final DraftRepository draftRepository;
  private String draftId = UUID.randomUUID().toString();

  SecondaryDraftAutosaver(DataDirectory dataDirectory) {
    this.dataDirectory = dataDirectory;
    draftRepository = new DraftRepository(dataDirectory);
  }

  public void saveDraft(String name, String text) {
    var draft = new Draft(draftId, name, null, text, "", Map.of(), Instant.now(), true);
    dataDirectory.submitTask(() -> draftRepository.saveAndKeepLock(draft));
  }

  public void deleteDraft() {
    String currentDraftId = draftId;
    dataDirectory.submitTask(() -> draftRepository.deleteDraft(currentDraftId));
  }

  /** Unlocks the stored draft so that any window can open it. The next save creates a new draft. */
  public void releaseDraft() {
    String releasedDraftId = draftId;
    dataDirectory.submitTask(() -> draftRepository.releaseLock(releasedDraftId));
    draftId = UUID.randomUUID().toString();
  }
}
