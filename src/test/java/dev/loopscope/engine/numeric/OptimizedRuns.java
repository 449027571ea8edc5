package dev.loopscope.engine.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.util.List;
import java.util.stream.IntStream;

/** Records a snippet with and without the optimizations. */
public final class OptimizedRuns {
  private OptimizedRuns() {}

  /**
   * Asserts that compiling {@code source} at the first opportunity changes no output and the time
   * of no step, and returns the output.
   */
  public static String assertSameWithoutOptimization(String source, HostType hostType) {
    Replay interpreted = recordWithThreshold(source, hostType, 0);
    Replay optimized = recordWithThreshold(source, hostType, 1);
    String output = TestRecorder.formatOutput(optimized);
    assertThat(output).as(source).isEqualTo(TestRecorder.formatOutput(interpreted));
    assertThat(getStepTimes(optimized)).as(source).isEqualTo(getStepTimes(interpreted));
    return output;
  }

  private static Replay recordWithThreshold(String source, HostType hostType, int threshold) {
    System.setProperty(NumericOptimizer.THRESHOLD_PROPERTY, Integer.toString(threshold));
    try {
      return TestRecorder.recordRequest(RecordingRequest.of("snippet.js", source, hostType));
    } finally {
      System.clearProperty(NumericOptimizer.THRESHOLD_PROPERTY);
    }
  }

  private static List<Long> getStepTimes(Replay replay) {
    return IntStream.range(0, replay.getStepCount())
        .mapToObj(stepIndex -> replay.getStep(stepIndex).timeNanos())
        .toList();
  }
}
