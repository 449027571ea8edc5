package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.createJob;
import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static dev.loopscope.text.LocalizableText.ofLiteral;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobRunnerTest {
  @ParameterizedTest
  @CsvSource({"TASK, 20000", "MICROTASK, 1000", "NEXT_TICK, 1000"})
  void recordsDequeueStepBeforeAddingOverhead(CardLocation location, long expectedNanos) {
    var startNanos = new ArrayList<Long>();
    var trace =
        runOnMainAgent(
            agent -> {
              Job job = createJob(agent, () -> startNanos.add(agent.getClock().getNanos()));
              agent.getJobRunner().runJob(job.moveTo(location), ofLiteral("run"));
            });
    assertThat(startNanos).containsExactly(expectedNanos);
    assertThat(trace.steps())
        .extracting(TraceStep::timeNanos, TraceStep::caption, TraceStep::cardId)
        .containsExactly(tuple(0L, ofLiteral("run"), 1));
    assertThat(trace.getChanges())
        .endsWith(new StepChange.CardDequeued(1, new CardSlot(location, 0, false)));
  }

  @Test
  void restoresRunningJobAfterNestedJob() {
    var runningJobIds = new ArrayList<Integer>();
    runOnMainAgent(
        agent -> {
          JobRunner runner = agent.getJobRunner();
          Runnable recordJobId = () -> runningJobIds.add(runner.getRunningJob().getId());
          Job innerJob = createJob(agent, recordJobId).moveTo(CardLocation.MICROTASK);
          Job outerJob =
              createJob(
                  agent,
                  () -> {
                    runner.runJob(innerJob, LocalizableText.EMPTY);
                    recordJobId.run();
                  });
          runner.runJob(outerJob.moveTo(CardLocation.TASK), LocalizableText.EMPTY);
          assertThat(runner.isBusy()).isFalse();
        });
    assertThat(runningJobIds).containsExactly(1, 2);
  }

  @Test
  void runsUntracedJobInCapturedAsyncContextWithoutStep() {
    var observedStores = new ArrayList<Map<Object, Object>>();
    var trace =
        runOnMainAgent(
            agent -> {
              AsyncContext context = agent.getAsyncContext();
              context.setStores(Map.of("request", 1));
              Job job = agent.createUntracedJob(() -> observedStores.add(context.getStores()));
              context.setStores(Map.of("request", 2));
              agent.getJobRunner().runJob(job, LocalizableText.EMPTY);
              observedStores.add(context.getStores());
            });
    assertThat(observedStores).containsExactly(Map.of("request", 1), Map.of("request", 2));
    assertThat(trace.steps()).isEmpty();
  }

  @Test
  void runsMicrotaskQueuedDuringCheckpointLast() {
    var trace =
        runOnMainAgent(
            agent -> {
              JobQueue queue = agent.getMicrotaskQueue();
              Job nestedJob = createJob(agent, () -> {});
              queue.add(createJob(agent, () -> queue.add(nestedJob)));
              queue.add(createJob(agent, () -> {}));
              MicrotaskCheckpoint.drainMicrotasks(agent);
            });
    assertThat(trace.steps()).extracting(TraceStep::cardId).containsExactly(2, 3, 1);
  }
}
