package dev.loopscope.storage;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Unsaved text.
 *
 * @param file the file that was being edited, or null
 * @param originalText the text as it was opened or last saved
 * @param diskTexts the text of each other file with a tab, as it was last read from disk or saved
 * @param archived whether another snippet replaced it in the editor. If false, it was in the editor
 *     when its window closed.
 */
public record Draft(
    String id,
    String name,
    @Nullable Path file,
    String text,
    String originalText,
    Map<String, String> diskTexts,
    Instant lastModified,
    boolean archived) {
  public Draft toArchived() {
    return new Draft(id, name, file, text, originalText, diskTexts, lastModified, true);
  }
}
