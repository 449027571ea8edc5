package dev.loopscope.loop;

import java.util.TreeSet;

/** The clock events of one agent, ordered by time and then by insertion order. */
final class ClockEventQueue {
  private final TreeSet<ClockEvent> clockEvents = new TreeSet<>(ClockEvent.CHRONOLOGICAL_ORDER);
  private long nextSequenceNumber;
  private int oneShotCount;

  ClockEvent add(long timeNanos, int generation, boolean isRepeating, Runnable action) {
    var clockEvent =
        new ClockEvent(this, timeNanos, nextSequenceNumber++, generation, isRepeating, action);
    clockEvents.add(clockEvent);
    oneShotCount += isRepeating ? 0 : 1;
    return clockEvent;
  }

  void remove(ClockEvent clockEvent) {
    if (clockEvents.remove(clockEvent) && !clockEvent.isRepeating) {
      oneShotCount--;
    }
  }

  long getNextTimeNanos() {
    return clockEvents.isEmpty() ? VirtualClock.NEVER : clockEvents.first().timeNanos;
  }

  ClockEvent removeFirst() {
    ClockEvent firstEvent = clockEvents.first();
    remove(firstEvent);
    return firstEvent;
  }

  boolean hasOnlyRepeatingEvents() {
    return oneShotCount == 0;
  }
}
