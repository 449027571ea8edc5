package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.createJob;
import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetEnforcerTest {
  private static final RecordingBudget BUDGET = new RecordingBudget(10, 100_000, 30);

  @ParameterizedTest
  @CsvSource({"10, FINISHED, 10", "100, LIMIT, 12"})
  void recordsLimitStepAfterFirstStepAboveMaximum(
      int stepCount, RunResult.Outcome outcome, int recordedStepCount) {
    var trace =
        runOnMainAgent(
            BUDGET,
            Set.of(),
            agent ->
                IntStream.range(0, stepCount)
                    .forEach(index -> agent.getStepRecorder().recordStep(LocalizableText.EMPTY)));
    assertThat(trace.result().outcome()).isEqualTo(outcome);
    assertThat(trace.steps()).hasSize(recordedStepCount);
  }

  @Test
  void namesOldestStarvedJobAtOperationLimit() {
    var trace =
        runOnMainAgent(
            BUDGET,
            Set.of(),
            agent -> {
              Job busyJob =
                  createJob(
                      agent,
                      () ->
                          IntStream.range(0, 200_000)
                              .forEach(index -> agent.getClock().countOperation()));
              agent.createQueue(CardLocation.TASK).add(createJob(agent, () -> {}));
              agent.getMicrotaskQueue().add(createJob(agent, () -> {}));
              agent.getJobRunner().runJob(busyJob.moveTo(CardLocation.TASK), LocalizableText.EMPTY);
            });
    assertThat(trace.result())
        .isEqualTo(
            new RunResult(
                RunResult.Outcome.LIMIT,
                CoreText.LIMIT_OPERATIONS_STARVING.withArguments(1, 2),
                SourceSpan.NONE,
                null,
                true));
  }

  @ParameterizedTest
  @CsvSource({"10000000, FINISHED", "10000100, LIMIT"})
  void allowsHundredCompiledOperationsForEachInterpretedOne(
      long operationCount, RunResult.Outcome outcome) {
    var trace =
        runOnMainAgent(BUDGET, Set.of(), agent -> agent.chargeCompiledOperations(operationCount));
    assertThat(trace.result().outcome()).isEqualTo(outcome);
  }

  @Test
  void reportsStepLimitDuringLongCheckpointAsStarvation() {
    var trace =
        runOnMainAgent(
            new RecordingBudget(1_200, 100_000, 30),
            Set.of(),
            agent -> {
              agent.createQueue(CardLocation.TASK).add(createJob(agent, () -> {}));
              queueRecursiveMicrotask(agent);
              MicrotaskCheckpoint.drainMicrotasks(agent);
            });
    assertThat(trace.result().message())
        .isEqualTo(CoreText.LIMIT_MICROTASKS_STARVING.withArguments(1_202, 1));
  }

  @Test
  void limitsWorkerCount() {
    var workers = new ArrayList<Agent>();
    var trace =
        runOnMainAgent(
            agent ->
                IntStream.range(0, 40)
                    .forEach(
                        index ->
                            workers.add(agent.getLifecycle().startWorker("worker", worker -> {}))));
    assertThat(workers).hasSize(32);
    assertThat(trace.result().message()).isEqualTo(CoreText.LIMIT_THREADS.withArguments(32));
    assertThat(trace.result().extendable()).isFalse();
  }

  private static void queueRecursiveMicrotask(Agent agent) {
    agent.getMicrotaskQueue().add(createJob(agent, () -> queueRecursiveMicrotask(agent)));
  }
}
