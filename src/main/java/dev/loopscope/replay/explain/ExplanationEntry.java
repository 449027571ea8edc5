package dev.loopscope.replay.explain;

import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;

/**
 * One sentence of an explanation and the step that it describes.
 *
 * @param text the sentence, which may refer to cards by ID
 * @param colorLocation the location whose color the entry uses
 * @param causeCardId the ID of another card that the sentence mentions and that can be explained in
 *     turn, or 0
 */
public record ExplanationEntry(
    LocalizableText text, int stepIndex, CardLocation colorLocation, int causeCardId) {
  private static final int MAX_QUOTE_LENGTH = 48;

  public ExplanationEntry(LocalizableText text, int stepIndex, CardLocation colorLocation) {
    this(text, stepIndex, colorLocation, 0);
  }

  /** Returns the text of {@code line} as a single truncated line, for quoting in a sentence. */
  public static String quoteLine(ConsoleLine line) {
    return ConsoleLineMatcher.abbreviateLine(line, MAX_QUOTE_LENGTH);
  }
}
