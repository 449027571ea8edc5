package dev.loopscope.replay;

import dev.loopscope.text.DiagramText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;

/** The localizable names of trace values, shared by the window, the commands and the exports. */
public final class DisplayNames {
  private DisplayNames() {}

  public static TextKey getHostName(HostType host) {
    return switch (host) {
      case BROWSER -> UiText.HOST_BROWSER;
      case NODE -> UiText.HOST_NODE;
    };
  }

  public static TextKey getPaneTitle(HostType host, CardLocation location) {
    return switch (location) {
      case STACK -> DiagramText.TITLE_STACK;
      case APIS -> host == HostType.NODE ? DiagramText.TITLE_NODE_APIS : DiagramText.TITLE_APIS;
      case WAITING -> DiagramText.TITLE_WAITING;
      case MICROTASK -> DiagramText.TITLE_MICROTASK;
      case TASK -> DiagramText.TITLE_TASK;
      case ANIMATION_FRAME -> DiagramText.TITLE_ANIMATION_FRAME;
      case IDLE -> DiagramText.TITLE_IDLE;
      case NEXT_TICK -> DiagramText.TITLE_NEXT_TICK;
      case TIMERS -> DiagramText.TITLE_TIMERS;
      case PENDING -> DiagramText.TITLE_PENDING;
      case POLL -> DiagramText.TITLE_POLL;
      case CHECK -> DiagramText.TITLE_CHECK;
      case CLOSE -> DiagramText.TITLE_CLOSE;
      case POOL -> DiagramText.TITLE_POOL;
      case POOL_QUEUE -> DiagramText.TITLE_POOL_QUEUE;
    };
  }

  /** Returns the name of {@code location} as it appears within a sentence. */
  public static TextKey getLocationName(CardLocation location) {
    return switch (location) {
      case STACK -> TeachingText.LOCATION_STACK;
      case APIS -> TeachingText.LOCATION_APIS;
      case WAITING -> TeachingText.LOCATION_WAITING;
      case MICROTASK -> TeachingText.LOCATION_MICROTASK;
      case TASK -> TeachingText.LOCATION_TASK;
      case ANIMATION_FRAME -> TeachingText.LOCATION_ANIMATION_FRAME;
      case IDLE -> TeachingText.LOCATION_IDLE;
      case NEXT_TICK -> TeachingText.LOCATION_NEXT_TICK;
      case TIMERS -> TeachingText.LOCATION_TIMERS;
      case PENDING -> TeachingText.LOCATION_PENDING;
      case POLL -> TeachingText.LOCATION_POLL;
      case CHECK -> TeachingText.LOCATION_CHECK;
      case CLOSE -> TeachingText.LOCATION_CLOSE;
      case POOL -> TeachingText.LOCATION_POOL;
      case POOL_QUEUE -> TeachingText.LOCATION_POOL_QUEUE;
    };
  }
}
