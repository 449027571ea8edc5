package dev.loopscope.loop;

import java.util.Comparator;
import java.util.Map;

/** A host action scheduled at a virtual time, such as the expiry of a timer. */
public final class ClockEvent {
  static final Comparator<ClockEvent> CHRONOLOGICAL_ORDER =
      Comparator.<ClockEvent>comparingLong(clockEvent -> clockEvent.timeNanos)
          .thenComparingLong(clockEvent -> clockEvent.sequenceNumber);

  final long timeNanos;
  final Runnable action;
  final int generation;
  final boolean isRepeating;
  Map<Object, Object> asyncContext = Map.of();
  private final long sequenceNumber;
  private final ClockEventQueue eventQueue;

  ClockEvent(
      ClockEventQueue eventQueue,
      long timeNanos,
      long sequenceNumber,
      int generation,
      boolean isRepeating,
      Runnable action) {
    this.eventQueue = eventQueue;
    this.timeNanos = timeNanos;
    this.sequenceNumber = sequenceNumber;
    this.generation = generation;
    this.isRepeating = isRepeating;
    this.action = action;
  }

  public long getTimeNanos() {
    return timeNanos;
  }

  /** Cancels this event. Has no effect if it has already fired. */
  public void cancel() {
    eventQueue.remove(this);
  }
}
