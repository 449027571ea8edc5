package dev.loopscope.differential;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loopscope.TestRecorder;
import dev.loopscope.differential.DifferentialSuite.RacePolicy;
import dev.loopscope.differential.ReferenceHost.GeneratedProgram;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.ScheduleSearch;
import dev.loopscope.replay.explore.ScheduleSearch.Evaluation;
import dev.loopscope.replay.explore.ScheduleSearch.SearchResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs a generator's programs on a reference host and on Loopscope, and counts the verdicts. */
public final class DifferentialRunner implements AutoCloseable {
  static final Path RECORDINGS_DIRECTORY = Path.of("src/test/resources/differential");
  private static final int STABILITY_RUN_COUNT = 5;
  private static final int MAX_FLIPPED_RECORDINGS = 200;

  enum Verdict {
    AGREES,
    /** The real output is Loopscope's with some races flipped. */
    AGREES_WHEN_FLIPPED,
    /** Loopscope marked a race in a program that has one possible order. */
    NEEDLESS_RACE,
    /** Loopscope allows the output of some real runs, but not that of the first. */
    UNSTABLE,
    /** Loopscope allows the output of no real run. */
    DIFFERS
  }

  /**
   * One line of a recording file. {@code hash} is the source's hash code, which detects changes to
   * the generator.
   */
  record RecordedOutput(long seed, int hash, String output) {}

  private final DifferentialSuite.Configuration configuration;
  private final ReferenceHost referenceHost;

  DifferentialRunner(DifferentialSuite.Configuration configuration) {
    this.configuration = configuration;
    referenceHost = configuration.hostFactory().get();
  }

  /**
   * Takes the simple name of a {@link DifferentialSuite} subclass, followed by {@code FIRST_SEED
   * COUNT}, {@code show SEED} or {@code record}.
   */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, ReflectiveOperationException {
    DifferentialSuite suite =
        Class.forName(DifferentialSuite.class.getPackageName() + "." + arguments[0])
            .asSubclass(DifferentialSuite.class)
            .getDeclaredConstructor()
            .newInstance();
    try (DifferentialRunner runner = suite.createRunner()) {
      switch (arguments[1]) {
        case "record" -> runner.recordOutputs();
        case "show" -> runner.printComparison(Long.parseLong(arguments[2]));
        default ->
            System.out.println(
                runner.compareSeeds(Long.parseLong(arguments[1]), Integer.parseInt(arguments[2])));
      }
    }
  }

  boolean isLiveComparisonEnabled() throws InterruptedException {
    return referenceHost.isLiveComparisonEnabled();
  }

  private void printComparison(long seed) throws IOException, InterruptedException {
    GeneratedProgram program = configuration.generator().apply(seed);
    String referenceOutput = referenceHost.runProgram(program);
    System.out.println(program.source());
    printOutputs(
        referenceOutput, findClosestRun(referenceHost.simulateProgram(program), referenceOutput));
  }

  private void printOutputs(String referenceOutput, SearchResult closestRun) {
    System.out.println("// Real:      " + referenceOutput.replace("\n", ", "));
    System.out.println(
        "// Simulated: " + referenceHost.formatOutput(closestRun.replay()).replace("\n", ", "));
    System.out.println(
        "// Flipped:   "
            + closestRun.flippedRaces().stream().map(race -> race.change().raceNumber()).toList()
            + " of "
            + closestRun.replay().getRaces().size());
  }

  Map<Verdict, Integer> compareSeeds(long firstSeed, int seedCount)
      throws IOException, InterruptedException {
    var verdictCounts = new EnumMap<Verdict, Integer>(Verdict.class);
    for (long seed = firstSeed; seed < firstSeed + seedCount; seed++) {
      Verdict verdict = compareProgram(configuration.generator().apply(seed));
      verdictCounts.merge(verdict, 1, Integer::sum);
      if (verdict != Verdict.AGREES && verdict != Verdict.AGREES_WHEN_FLIPPED) {
        System.out.println("seed " + seed + ": " + verdict);
      }
    }
    return verdictCounts;
  }

  private Verdict compareProgram(GeneratedProgram program)
      throws IOException, InterruptedException {
    Replay replay = referenceHost.simulateProgram(program);
    if (hasNeedlessRace(replay)) {
      return Verdict.NEEDLESS_RACE;
    }
    String referenceOutput = referenceHost.runProgram(program);
    SearchResult closestRun = findClosestRun(replay, referenceOutput);
    if (closestRun.evaluation().isMatch()) {
      return closestRun.flippedRaces().isEmpty() ? Verdict.AGREES : Verdict.AGREES_WHEN_FLIPPED;
    }
    printOutputs(referenceOutput, closestRun);
    boolean isAnyOutputAllowed =
        collectOtherOutputs(program, referenceOutput).stream()
            .anyMatch(output -> findClosestRun(replay, output).evaluation().isMatch());
    return isAnyOutputAllowed ? Verdict.UNSTABLE : Verdict.DIFFERS;
  }

  /** Reruns {@code program} and returns its distinct outputs other than {@code firstOutput}. */
  private List<String> collectOtherOutputs(GeneratedProgram program, String firstOutput)
      throws IOException, InterruptedException {
    return referenceHost.countOutputs(program, STABILITY_RUN_COUNT - 1).keySet().stream()
        .filter(output -> !output.equals(firstOutput))
        .toList();
  }

  /**
   * Records real outputs regardless of Loopscope's. A race-free program is recorded if all its runs
   * agree, and any other program with the output that it printed most often.
   */
  private void recordOutputs() throws IOException, InterruptedException {
    var lines = new ArrayList<String>();
    var objectMapper = new ObjectMapper();
    for (long seed = 1; lines.size() < configuration.recordedProgramCount(); seed++) {
      GeneratedProgram program = configuration.generator().apply(seed);
      Map<String, Integer> runCountsByOutput =
          referenceHost.countOutputs(program, STABILITY_RUN_COUNT);
      if (runCountsByOutput.size() == 1 || configuration.racePolicy() == RacePolicy.ALLOWED) {
        String output =
            Collections.max(runCountsByOutput.entrySet(), Map.Entry.comparingByValue()).getKey();
        lines.add(
            objectMapper.writeValueAsString(
                new RecordedOutput(seed, program.source().hashCode(), output)));
      }
    }
    Files.createDirectories(RECORDINGS_DIRECTORY);
    Files.write(getRecordingFile(), lines);
  }

  /** Asserts that each recorded output is among those that Loopscope's races allow. */
  void assertMatchesRecordedOutputs() throws IOException {
    List<RecordedOutput> recordedOutputs =
        new ObjectMapper()
            .readerFor(RecordedOutput.class)
            .<RecordedOutput>readValues(getRecordingFile().toFile())
            .readAll();
    assertThat(recordedOutputs).hasSize(configuration.recordedProgramCount());
    for (RecordedOutput recorded : recordedOutputs) {
      GeneratedProgram program = configuration.generator().apply(recorded.seed());
      assertThat(program.source().hashCode())
          .as("source hash; if the generator changed, rerun the record command")
          .isEqualTo(recorded.hash());
      Replay replay = referenceHost.simulateProgram(program);
      String programDescription = "seed " + recorded.seed() + "\n" + program.source();
      assertThat(hasNeedlessRace(replay)).as("race marker in %s", programDescription).isFalse();
      assertThat(referenceHost.formatOutput(findClosestRun(replay, recorded.output()).replay()))
          .as("%s", programDescription)
          .isEqualTo(recorded.output());
    }
  }

  /** Flips the races of {@code replay} in search of a run that prints {@code expectedOutput}. */
  private SearchResult findClosestRun(Replay replay, String expectedOutput) {
    return ScheduleSearch.startSearch(
            replay,
            request -> completedFuture(TestRecorder.recordRequest(request)),
            MAX_FLIPPED_RECORDINGS,
            candidate -> evaluateRun(candidate, expectedOutput))
        .mapResult(Function.identity())
        .join();
  }

  /** Scores {@code replay} by the number of leading lines that match {@code expectedOutput}. */
  private Evaluation evaluateRun(Replay replay, String expectedOutput) {
    int mismatchIndex =
        Arrays.mismatch(
            referenceHost.formatOutput(replay).split("\n", -1), expectedOutput.split("\n", -1));
    // A race after the first mismatching line cannot change that line.
    int lastStepIndex =
        replay.getConsoleLines().stream()
            .filter(line -> line.level().equals("log"))
            .skip(Math.max(0, mismatchIndex))
            .findFirst()
            .map(ConsoleLine::stepIndex)
            .orElse(replay.getStepCount());
    return new Evaluation(mismatchIndex < 0, mismatchIndex, 0, lastStepIndex);
  }

  private boolean hasNeedlessRace(Replay replay) {
    return configuration.racePolicy() == RacePolicy.FORBIDDEN && !replay.getRaces().isEmpty();
  }

  private Path getRecordingFile() {
    return RECORDINGS_DIRECTORY.resolve(configuration.name() + ".jsonl");
  }

  @Override
  public void close() {
    referenceHost.close();
  }
}
