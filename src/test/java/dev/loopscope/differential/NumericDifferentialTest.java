package dev.loopscope.differential;

import dev.loopscope.differential.ReferenceHost.GeneratedProgram;
import dev.loopscope.engine.numeric.OptimizedRuns;
import dev.loopscope.trace.HostType;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares programs of numeric loops and functions with Node 22, and their compiled with their
 * interpreted runs.
 */
class NumericDifferentialTest extends DifferentialSuite {
  private static final int PROGRAM_COUNT = 100;

  NumericDifferentialTest() {
    super(
        new Configuration(
            "numeric",
            NodeReferenceHost::new,
            seed -> new GeneratedProgram("main.js", NumericProgramGenerator.generateProgram(seed)),
            RacePolicy.FORBIDDEN,
            /* recordedProgramCount= */ PROGRAM_COUNT,
            /* liveProgramCount= */ 20));
  }

  static IntStream getSeeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("programs", PROGRAM_COUNT));
  }

  @ParameterizedTest
  @MethodSource("getSeeds")
  void hasSameOutputAndTimeWithoutOptimization(int seed) {
    // Only a browser's top-level variables are properties of the global scope.
    OptimizedRuns.assertSameWithoutOptimization(
        NumericProgramGenerator.generateProgram(seed),
        seed % 2 == 0 ? HostType.NODE : HostType.BROWSER);
  }
}
