package dev.loopscope.replay.waterfall;

import dev.loopscope.text.TextKey;
import dev.loopscope.text.WaterfallText;

/** The state of a row during a range. A view draws later constants on top of earlier ones. */
public enum Activity {
  /** It waits for a promise to settle. */
  PAUSED(WaterfallText.PAUSED),
  /** The host holds it: a timer counts down, a request is in flight or a pool thread works. */
  HOST(WaterfallText.HOST),
  /** It is ready, and waits in a queue for the event loop or for a pool thread. */
  QUEUED(WaterfallText.QUEUED),
  /** It is on the call stack. */
  RUNNING(WaterfallText.RUNNING);

  private final WaterfallText nameKey;

  Activity(WaterfallText nameKey) {
    this.nameKey = nameKey;
  }

  public TextKey getNameKey() {
    return nameKey;
  }
}
