package dev.loopscope.replay.findings;

import java.util.Locale;

/** The kinds of bug that a {@link Finding} can report. */
public enum RuleId {
  NEVER_SETTLES("50-stuck-promise.js"),
  MISSING_AWAIT("51-missing-await.js"),
  MISSING_RETURN("52-broken-chain.js"),
  ASYNC_CALLBACK_IGNORED("53-async-filter.js"),
  SERIAL_AWAITS("54-slow-dashboard.js"),
  UNHANDLED_REJECTION("55-escaped-error.js"),
  BLOCKED_LOOP("56-late-timer.js"),
  ORDER_DEPENDENT("57-stale-response.js");

  private final String lessonPath;

  RuleId(String lessonPath) {
    this.lessonPath = lessonPath;
  }

  /** Returns the identifier that {@code check} prints, such as {@code never-settles}. */
  public String getId() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the path of the built-in lesson that teaches this rule. */
  public String getLessonPath() {
    return lessonPath;
  }
}
