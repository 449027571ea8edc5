package dev.loopscope.host.node.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import org.junit.jupiter.api.Test;

class StdinStreamTest {
  private static final String TWO_QUESTIONS_SOURCE =
      """
      import { createInterface } from 'node:readline/promises';
      const rl = createInterface({ input: process.stdin });
      console.log(await rl.question('Name?'));
      console.log(await rl.question('Age?'));
      rl.close();
      // loopscope: answer "Ada"
      """;

  @Test
  void readsLinesFromAnswerDirectivesAndExitsAfterClose() {
    Replay replay = TestRecorder.recordInNode(TWO_QUESTIONS_SOURCE + "// loopscope: answer 36");
    assertThat(TestRecorder.getConsoleLines(replay)).containsExactly("Ada", "36");
    assertThat(TestRecorder.getChanges(replay, StepChange.ResourceMissing.class)).isEmpty();
    assertThat(replay.getRunResult().outcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @Test
  void suggestsAnswerDirectiveForMissingLine() {
    Replay replay = TestRecorder.recordInNode(TWO_QUESTIONS_SOURCE);
    assertThat(TestRecorder.getConsoleLines(replay)).startsWith("Ada");
    assertThat(TestRecorder.getChanges(replay, StepChange.ResourceMissing.class))
        .extracting(StepChange.ResourceMissing::directive)
        .filteredOn(directive -> !directive.isEmpty())
        .singleElement()
        .asString()
        .startsWith("answer ");
  }
}
