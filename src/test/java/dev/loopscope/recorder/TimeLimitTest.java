package dev.loopscope.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.RecordingBudget;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  private final TimeLimit timeLimit = new TimeLimit(RecordingBudget.STANDARD);

  private TimeLimit.Status checkSeconds(boolean isEngineLoaded, int cpuSeconds, int realSeconds) {
    return timeLimit.checkSample(
        isEngineLoaded, Duration.ofSeconds(cpuSeconds), Duration.ofSeconds(realSeconds));
  }

  @Test
  void chargesCpuTimeOnlyAfterEngineHasLoaded() {
    checkSeconds(false, 1, 1);
    checkSeconds(false, 20, 30);
    assertThat(checkSeconds(true, 31, 60)).isEqualTo(TimeLimit.Status.WITHIN_LIMIT);
    assertThat(checkSeconds(true, 32, 61)).isEqualTo(TimeLimit.Status.CPU_TIME_EXCEEDED);
  }

  @Test
  void allowsFullDurationWhenThreadsRunInParallel() {
    checkSeconds(true, 100, 0);
    assertThat(checkSeconds(true, 120, 11)).isEqualTo(TimeLimit.Status.WITHIN_LIMIT);
  }

  @Test
  void endsStarvedRunInRealTime() {
    assertThat(checkSeconds(true, 1, 119)).isEqualTo(TimeLimit.Status.WITHIN_LIMIT);
    assertThat(checkSeconds(true, 2, 120)).isEqualTo(TimeLimit.Status.REAL_TIME_EXCEEDED);
  }
}
