package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class AgentSchedulerTest {
  @Test
  void interleavesAgentsByVirtualTime() {
    var trace =
        runOnMainAgent(
            agent -> {
              agent.getLifecycle().startWorker("worker", worker -> recordStepsAt(worker, 10, 30));
              recordStepsAt(agent, 20, 40);
            });
    assertThat(trace.steps())
        .extracting(TraceStep::threadId, TraceStep::timeNanos)
        .containsExactly(tuple(1, 10L), tuple(0, 20L), tuple(1, 30L), tuple(1, 30L), tuple(0, 40L));
    assertThat(trace.steps().get(3).changes()).containsExactly(new StepChange.ThreadEnded());
  }

  @Test
  void wakesMainAgentForEventScheduledByWorker() {
    var firingNanos = new ArrayList<Long>();
    runOnMainAgent(
        agent -> {
          agent.getClock().advanceBy(100);
          agent
              .getLifecycle()
              .startWorker(
                  "worker",
                  worker ->
                      agent
                          .getClock()
                          .scheduleAt(
                              worker.getClock().getNanos() + 5,
                              () -> firingNanos.add(agent.getClock().getNanos())));
          assertThat(agent.idleUntil(VirtualClock.NEVER)).isTrue();
        });
    assertThat(firingNanos).containsExactly(105L);
  }

  @Test
  void terminatesOnlyRequestedWorker() {
    var trace =
        runOnMainAgent(
            agent -> {
              agent
                  .getLifecycle()
                  .startWorker("worker", worker -> recordStepsAt(worker, 30))
                  .getLifecycle()
                  .terminateAt(15);
              recordStepsAt(agent, 40);
            });
    assertThat(trace.result()).isEqualTo(RunResult.FINISHED);
    assertThat(trace.steps())
        .extracting(TraceStep::threadId, TraceStep::timeNanos, TraceStep::caption)
        .containsExactly(
            tuple(1, 15L, CoreText.THREAD_EXITED.toText()), tuple(0, 40L, LocalizableText.EMPTY));
  }

  @Test
  void stopsWorkersWhenMainAgentFinishes() {
    var trace =
        runOnMainAgent(
            agent -> {
              agent.getLifecycle().startWorker("worker", worker -> recordStepsAt(worker, 10, 30));
              recordStepsAt(agent, 20);
            });
    assertThat(trace.steps()).extracting(TraceStep::timeNanos).containsExactly(10L, 20L);
  }

  @Test
  void propagatesExceptionOfAgentThread() {
    var failure = new ArithmeticException();
    assertThatThrownBy(
            () ->
                runOnMainAgent(
                    agent -> {
                      throw failure;
                    }))
        .isInstanceOf(IllegalStateException.class)
        .cause()
        .isSameAs(failure);
  }

  private static void recordStepsAt(Agent agent, long... timesNanos) {
    for (long timeNanos : timesNanos) {
      agent.idleUntil(timeNanos);
      agent.getStepRecorder().recordStep(LocalizableText.EMPTY);
    }
  }
}
