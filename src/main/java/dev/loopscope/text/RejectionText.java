package dev.loopscope.text;

/**
 * The keys of {@code rejection.properties}: the findings of the rule {@code unhandled-rejection}.
 */
public enum RejectionText implements TextKey {
  TITLE,
  MESSAGE,
  CAUSE_NO_HANDLER,
  CAUSE_FINALLY,
  CAUSE_LATE_HANDLER,
  CAUSE_RETURNED_FROM_TRY,
  CAUSE_NOT_AWAITED_IN_TRY,
  CAUSE_CALLBACK_IN_TRY,
  CAUSE_CATCH_TOO_EARLY,
  CAUSE_SAME_THEN,
  CAUSE_HANDLER_THREW,
  CAUSE_OTHER_BRANCH,
  PATH_START,
  PATH_NEXT,
  PATH_SKIP,
  PATH_END,
  FIX_ADD_CATCH,
  FIX_HANDLE_AT_ONCE,
  FIX_RETURN_AWAIT,
  FIX_AWAIT,
  FIX_TRY_IN_CALLBACK,
  FIX_CATCH_LAST;

  private final String id = "rejection." + name();

  @Override
  public String getId() {
    return id;
  }
}
