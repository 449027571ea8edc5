package dev.loopscope.export;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;

/** Signals that an export failed. It carries a localizable message for the user. */
public final class ExportException extends Exception {
  private final transient LocalizableText localizableMessage;

  public ExportException(TextKey messageKey, Object... args) {
    super(TextLocalizer.ENGLISH.getText(messageKey, args));
    localizableMessage = messageKey.withArguments(args);
  }

  public LocalizableText getLocalizableMessage() {
    return localizableMessage;
  }
}
