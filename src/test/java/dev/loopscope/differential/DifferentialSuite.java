package dev.loopscope.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loopscope.differential.DifferentialRunner.Verdict;
import dev.loopscope.differential.ReferenceHost.GeneratedProgram;
import java.io.IOException;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The tests of one program generator. Each generator has a subclass that only configures it. */
abstract class DifferentialSuite {
  private static final long FIRST_UNRECORDED_SEED = 1_001;

  /** Whether Loopscope may mark a race in a generated program. */
  enum RacePolicy {
    /** The generator's programs have one possible order, so a race marker is a failure. */
    FORBIDDEN,
    ALLOWED
  }

  /**
   * The settings of a suite.
   *
   * @param name the base name of the file of recorded outputs
   * @param generator returns the same program for the same seed
   * @param recordedProgramCount the number of programs that are compared with recorded outputs
   * @param liveProgramCount the number of further programs that run on an installed real host. It
   *     is 0 where a busy machine can give an order that no race models
   */
  record Configuration(
      String name,
      Supplier<ReferenceHost> hostFactory,
      LongFunction<GeneratedProgram> generator,
      RacePolicy racePolicy,
      int recordedProgramCount,
      int liveProgramCount) {}

  private final Configuration configuration;

  DifferentialSuite(Configuration configuration) {
    this.configuration = configuration;
  }

  final DifferentialRunner createRunner() {
    return new DifferentialRunner(configuration);
  }

  @Test
  void matchesRecordedOutput() throws IOException {
    try (DifferentialRunner runner = createRunner()) {
      runner.assertMatchesRecordedOutputs();
    }
  }

  @Test
  void matchesInstalledHostOutput() throws IOException, InterruptedException {
    assumeTrue(
        configuration.liveProgramCount() > 0, "The real order depends on the machine's load");
    try (DifferentialRunner runner = createRunner()) {
      assumeTrue(runner.isLiveComparisonEnabled(), "The real host is not available");
      assertThat(runner.compareSeeds(FIRST_UNRECORDED_SEED, configuration.liveProgramCount()))
          .isNotEmpty()
          .doesNotContainKeys(Verdict.DIFFERS, Verdict.NEEDLESS_RACE);
    }
  }
}
