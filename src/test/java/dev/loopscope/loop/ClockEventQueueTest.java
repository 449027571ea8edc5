package dev.loopscope.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClockEventQueueTest {
  private final ClockEventQueue queue = new ClockEventQueue();

  @Test
  void ordersByTimeThenByInsertion() {
    ClockEvent last = addEvent(20, false);
    ClockEvent first = addEvent(10, false);
    ClockEvent second = addEvent(10, true);
    assertThat(Stream.generate(queue::removeFirst).limit(3)).containsExactly(first, second, last);
    assertThat(queue.getNextTimeNanos()).isEqualTo(VirtualClock.NEVER);
  }

  @Test
  void skipsCancelledEvent() {
    addEvent(20, false);
    addEvent(10, false).cancel();
    assertThat(queue.getNextTimeNanos()).isEqualTo(20);
  }

  @Test
  void ignoresCancellationOfFiredEvent() {
    addEvent(10, false);
    addEvent(20, true);
    ClockEvent pendingEvent = addEvent(30, false);
    queue.removeFirst().cancel();
    assertThat(queue.hasOnlyRepeatingEvents()).isFalse();
    pendingEvent.cancel();
    assertThat(queue.hasOnlyRepeatingEvents()).isTrue();
  }

  private ClockEvent addEvent(long timeNanos, boolean isRepeating) {
    return queue.add(timeNanos, 0, isRepeating, () -> {});
  }
}
