package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.createJob;
import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepChange;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobQueueTest {
  @Test
  void dequeuesInInsertionOrderRegardlessOfSlot() {
    runOnMainAgent(
        agent -> {
          JobQueue queue = agent.createQueue(CardLocation.TASK);
          Job first = createJob(agent, () -> {});
          Job second = createJob(agent, () -> {});
          queue.add(first);
          queue.add(second, new CardSlot(CardLocation.TASK, -1, false));
          List<Job> jobs = queue.getJobs();
          assertThat(queue.removeFirst()).isSameAs(first);
          assertThat(queue.peek()).isSameAs(second);
          assertThat(queue.size()).isEqualTo(1);
          assertThat(jobs).containsExactly(first, second);
        });
  }

  @Test
  void recordsAdditionMoveAndRemovalOfCard() {
    var jobs = new ArrayList<Job>();
    var trace =
        runOnMainAgent(
            agent -> {
              JobQueue queue = agent.createQueue(CardLocation.TASK);
              Job job = createJob(agent, () -> {}).moveTo(CardLocation.APIS);
              jobs.add(job);
              assertThat(queue.remove(job)).isFalse();
              queue.add(job);
              assertThat(queue.remove(job)).isTrue();
              assertThat(queue.peek()).isNull();
              agent.getStepRecorder().recordStep(LocalizableText.EMPTY);
            });
    var apiSlot = new CardSlot(CardLocation.APIS, 0, false);
    var taskSlot = new CardSlot(CardLocation.TASK, 1, false);
    assertThat(trace.getChanges())
        .containsExactly(
            new StepChange.CardAdded(jobs.getFirst().getCard(), apiSlot),
            new StepChange.CardMoved(1, apiSlot, taskSlot),
            new StepChange.CardRemoved(1, taskSlot));
  }
}
