package dev.loopscope.text;

import java.util.Locale;

/**
 * A language for the window, the captions, the lessons and the command line. The settings file
 * stores the name of the constant.
 */
public enum Language {
  SYSTEM,
  ENGLISH,
  KOREAN;

  public TextKey getNameKey() {
    return switch (this) {
      case SYSTEM -> UiText.LANGUAGE_SYSTEM;
      case ENGLISH -> UiText.LANGUAGE_ENGLISH;
      case KOREAN -> UiText.LANGUAGE_KOREAN;
    };
  }

  /** Returns the locale of the resource bundles. An unsupported system language yields English. */
  public Locale getLocale() {
    boolean isKorean =
        this == KOREAN || (this == SYSTEM && Locale.getDefault().getLanguage().equals("ko"));
    return isKorean ? Locale.KOREAN : Locale.ENGLISH;
  }
}
