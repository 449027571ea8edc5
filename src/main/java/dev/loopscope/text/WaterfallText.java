package dev.loopscope.text;

/** The keys of {@code waterfall.properties}: the waterfall, its controls and its table. */
public enum WaterfallText implements TextKey {
  NAME,
  LOOP,
  VIEW,
  SWITCH,
  ZOOM_IN,
  ZOOM_OUT,
  FIT,
  AXIS_TIME,
  AXIS_STEPS,
  STEP,
  HELP,
  ROW_POSITION,
  ROW_COLLAPSED,
  RUNNING,
  PAUSED,
  HOST,
  QUEUED,
  UNAWAITED,
  PRINTED,
  CANCELLED,
  SKIPPED,
  PENDING,
  STATE_NOT_STARTED,
  STATE_STARTED,
  STATE_ENDED,
  STATE_FAILED,
  STATE_CANCELLED,
  STATE_RESULT,
  STATE_ERROR,
  STATE_PRINTED,
  STATE_UNAWAITED,
  WAIT_VALUE,
  WAIT_PENDING,
  WAIT_SETTLED,
  WAIT_ENDED,
  WAIT_WOKEN,
  COLUMN_NAME,
  COLUMN_START,
  COLUMN_END,
  COLUMN_DURATION,
  COLUMN_WAITS,
  COLUMN_RESULT,
  ABOUT_TABLE,
  EXPORTED;

  private final String id = "waterfall." + name();

  @Override
  public String getId() {
    return id;
  }
}
