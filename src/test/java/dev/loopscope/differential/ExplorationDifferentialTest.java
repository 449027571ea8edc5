package dev.loopscope.differential;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loopscope.TestRecorder;
import dev.loopscope.differential.ReferenceHost.GeneratedProgram;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.DistinctOutput;
import dev.loopscope.replay.explore.Exploration;
import dev.loopscope.replay.explore.OutputExplorer;
import dev.loopscope.replay.explore.SearchLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Checks that an exploration lists every output that repeated real runs of a generated program have
 * printed. {@code main} takes {@code record} or {@code compare}, and the name of a {@link Suite}.
 */
class ExplorationDifferentialTest {
  private static final int REAL_RUN_COUNT = 10;
  private static final int QUICK_PROGRAM_COUNT = 12;

  /** Omits the time limit, so that the result does not depend on the machine. */
  private static final SearchLimits LIMITS =
      new SearchLimits(
          SearchLimits.EXPLORATION.maxScheduleCount(), ChronoUnit.FOREVER.getDuration());

  enum Suite {
    NODE(160),
    BROWSER(40);

    final int programCount;

    Suite(int programCount) {
      this.programCount = programCount;
    }

    ReferenceHost createHost() {
      return this == NODE ? new NodeReferenceHost() : new ChromiumReferenceHost();
    }

    GeneratedProgram generateProgram(long seed) {
      return this == NODE
          ? OverlappingIoProgramGenerator.generateProgram(seed)
          : ScriptLoadingProgramGenerator.generateProgram(seed);
    }

    Path getRecordingFile() {
      return DifferentialRunner.RECORDINGS_DIRECTORY.resolve(
          "exploration-" + name().toLowerCase(Locale.ROOT) + ".jsonl");
    }
  }

  /** One line of a recording file. {@code hash} detects changes to the generator. */
  record RealRuns(long seed, int hash, Map<String, Integer> runCountsByOutput) {}

  /** {@code unlistedRuns} has the run count of each real output that the exploration lacks. */
  record Comparison(boolean isComplete, Map<String, Integer> unlistedRuns) {}

  @ParameterizedTest
  @EnumSource
  void listsEveryRecordedOutput(Suite suite) throws IOException {
    List<RealRuns> recordedRuns = readRealRuns(suite);
    assertThat(recordedRuns).hasSize(suite.programCount);
    try (ReferenceHost host = suite.createHost()) {
      for (RealRuns runs : recordedRuns.subList(0, QUICK_PROGRAM_COUNT)) {
        assertThat(compareOutputs(suite, host, runs).unlistedRuns())
            .as("unlisted outputs of seed %d", runs.seed())
            .isEmpty();
      }
    }
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Suite suite = Suite.valueOf(arguments[1]);
    try (ReferenceHost host = suite.createHost()) {
      if (arguments[0].equals("record")) {
        recordRealRuns(suite, host);
      } else {
        printComparisons(suite, host);
      }
    }
  }

  /** Records the programs that have a race, in Loopscope or in their real runs. */
  private static void recordRealRuns(Suite suite, ReferenceHost host)
      throws IOException, InterruptedException {
    var lines = new ArrayList<String>();
    for (long seed = 1; lines.size() < suite.programCount; seed++) {
      GeneratedProgram program = suite.generateProgram(seed);
      Map<String, Integer> runCountsByOutput = host.countOutputs(program, REAL_RUN_COUNT);
      if (runCountsByOutput.size() > 1 || !host.simulateProgram(program).getRaces().isEmpty()) {
        lines.add(
            new ObjectMapper()
                .writeValueAsString(
                    new RealRuns(seed, program.source().hashCode(), runCountsByOutput)));
      }
    }
    Files.write(suite.getRecordingFile(), lines);
  }

  private static void printComparisons(Suite suite, ReferenceHost host) throws IOException {
    int coveredCount = 0;
    int completeCount = 0;
    int unlistedRunCount = 0;
    for (RealRuns runs : readRealRuns(suite)) {
      Comparison comparison = compareOutputs(suite, host, runs);
      completeCount += comparison.isComplete() ? 1 : 0;
      unlistedRunCount += comparison.unlistedRuns().values().stream().reduce(0, Integer::sum);
      if (comparison.unlistedRuns().isEmpty()) {
        coveredCount++;
      } else {
        System.out.println("seed " + runs.seed() + ": " + comparison.toString().replace('\n', ' '));
      }
    }
    System.out.printf(
        "%d programs, %d with every output listed, %d searched completely, %d runs unlisted%n",
        suite.programCount, coveredCount, completeCount, unlistedRunCount);
  }

  /** Records each listed output again from its directives, which also verifies those. */
  private static Comparison compareOutputs(Suite suite, ReferenceHost host, RealRuns runs) {
    GeneratedProgram program = suite.generateProgram(runs.seed());
    assertThat(program.source().hashCode())
        .as("source hash; if the generator changed, rerun the record command")
        .isEqualTo(runs.hash());
    Exploration exploration =
        OutputExplorer.exploreOutputs(
                host.simulateProgram(program),
                request -> completedFuture(TestRecorder.recordRequest(request)),
                LIMITS,
                progress -> {})
            .join();
    var unlistedRuns = new LinkedHashMap<>(runs.runCountsByOutput());
    for (DistinctOutput output : exploration.outputs()) {
      Replay replay =
          host.simulateProgram(
              new GeneratedProgram(program.name(), output.schedule().applyTo(program.source())));
      assertThat(DistinctOutput.collectLines(replay)).isEqualTo(output.lines());
      unlistedRuns.remove(host.formatOutput(replay));
    }
    return new Comparison(exploration.isComplete(), unlistedRuns);
  }

  private static List<RealRuns> readRealRuns(Suite suite) throws IOException {
    return new ObjectMapper()
        .readerFor(RealRuns.class)
        .<RealRuns>readValues(suite.getRecordingFile().toFile())
        .readAll();
  }
}
