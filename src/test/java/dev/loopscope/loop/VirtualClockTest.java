package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VirtualClockTest {
  private final List<Long> firingNanos = new ArrayList<>();

  @Test
  void firesEventsAtTheirOwnTimesWhileBusy() {
    runOnMainAgent(
        agent -> {
          VirtualClock clock = agent.getClock();
          for (long timeNanos : List.of(500L, 100L, 501L, 300L)) {
            clock.scheduleAt(timeNanos, () -> firingNanos.add(clock.getNanos()));
          }
          clock.advanceBy(500);
          assertThat(clock.getNanos()).isEqualTo(500);
          assertThat(clock.getNextEventNanos()).isEqualTo(501);
        });
    assertThat(firingNanos).containsExactly(100L, 300L, 500L);
  }

  @Test
  void countsOperationsButNotSkippedTime() {
    runOnMainAgent(
        agent -> {
          VirtualClock clock = agent.getClock();
          clock.advanceBy(1_000);
          clock.scheduleAt(1_002, () -> firingNanos.add(clock.getNanos()));
          IntStream.range(0, 3).forEach(index -> clock.countOperation());
          assertThat(clock.getNanos()).isEqualTo(1_003);
          assertThat(clock.getOperationCount()).isEqualTo(3);
        });
    assertThat(firingNanos).containsExactly(1_002L);
  }

  @Test
  void increasesReadCostUntilNextIdlePeriod() {
    runOnMainAgent(
        agent -> {
          VirtualClock clock = agent.getClock();
          IntStream.range(0, 3_000).forEach(index -> clock.readNanos());
          assertThat(clock.getNanos()).isEqualTo(75_000);
          assertThat(clock.readNanos()).isEqualTo(75_045);
          assertThat(clock.readNanos()).isEqualTo(75_110);
          agent.idleUntil(100_000);
          assertThat(clock.readNanos()).isEqualTo(100_025);
        });
  }

  @Test
  void wakesAtEventBeforeDeadlineAndReportsWhenNoneRemains() {
    runOnMainAgent(
        agent -> {
          agent.getClock().scheduleAt(40, () -> firingNanos.add(agent.getClock().getNanos()));
          assertThat(agent.idleUntil(100)).isTrue();
          assertThat(agent.idleUntil(VirtualClock.NEVER)).isFalse();
          assertThat(agent.getClock().getNanos()).isEqualTo(40);
        });
    assertThat(firingNanos).containsExactly(40L);
  }

  @Test
  void firesEventInCapturedAsyncContext() {
    var observedStores = new ArrayList<Map<Object, Object>>();
    runOnMainAgent(
        agent -> {
          AsyncContext context = agent.getAsyncContext();
          context.setStores(Map.of("request", 1));
          agent.getClock().scheduleAt(10, () -> observedStores.add(context.getStores()));
          context.setStores(Map.of("request", 2));
          agent.getClock().advanceBy(10);
          observedStores.add(context.getStores());
        });
    assertThat(observedStores).containsExactly(Map.of("request", 1), Map.of("request", 2));
  }
}
