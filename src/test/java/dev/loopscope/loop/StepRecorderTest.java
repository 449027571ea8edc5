package dev.loopscope.loop;

import static dev.loopscope.loop.LoopTestSupport.runOnMainAgent;
import static dev.loopscope.text.LocalizableText.ofLiteral;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StepRecorderTest {
  private static final StepChange OUTPUT = new StepChange.OutputPrinted("log", "text");

  @Test
  void recordsPendingChangesOnceAfterPromiseCreations() {
    var trace =
        runOnMainAgent(
            agent -> {
              StepRecorder recorder = agent.getStepRecorder();
              recorder.addChange(OUTPUT);
              agent
                  .getTraceBuffer()
                  .registerPromise(PromiseKind.HOST, "load()", SourceSpan.NONE, 0);
              recorder.recordStep(LocalizableText.EMPTY);
              recorder.recordStep(LocalizableText.EMPTY);
            });
    assertThat(trace.steps())
        .extracting(TraceStep::changes)
        .containsExactly(
            List.of(
                new StepChange.PromiseCreated(1, PromiseKind.HOST, "load()", SourceSpan.NONE, 0),
                OUTPUT),
            List.of());
  }

  @Test
  void overridesOnlyNextCaption() {
    var trace =
        runOnMainAgent(
            agent -> {
              StepRecorder recorder = agent.getStepRecorder();
              recorder.overrideNextCaption(ofLiteral("override"));
              recorder.recordStep(ofLiteral("first"));
              recorder.recordStep(ofLiteral("second"));
            });
    assertThat(trace.steps())
        .extracting(TraceStep::caption)
        .containsExactly(ofLiteral("override"), ofLiteral("second"));
  }

  @Test
  void prependsLatestDeferredChangeToFirstStepAfterIt() {
    var trace =
        runOnMainAgent(
            agent -> {
              StepRecorder recorder = agent.getStepRecorder();
              agent.getClock().advanceBy(10);
              recorder.deferChange(() -> new StepChange.ThreadPoolSized(1));
              recorder.deferChange(() -> new StepChange.ThreadPoolSized(2));
              assertThat(recorder.hasPendingChanges()).isFalse();
              recorder.addChange(OUTPUT);
              recorder.appendStep(
                  9, LocalizableText.EMPTY, 0, SourceSpan.NONE, SourceSpan.NONE, null, List.of());
              recorder.recordStep(LocalizableText.EMPTY);
            });
    assertThat(trace.steps())
        .extracting(TraceStep::changes)
        .containsExactly(List.of(), List.of(new StepChange.ThreadPoolSized(2), OUTPUT));
  }

  @Test
  void flipsOnlyRequestedRace() {
    LocalizableText reason = ofLiteral("reason");
    var trace =
        runOnMainAgent(
            RecordingBudget.STANDARD,
            Set.of(2),
            agent -> {
              assertThat(agent.getStepRecorder().recordRace(reason)).isFalse();
              assertThat(agent.getStepRecorder().recordRace(reason)).isTrue();
              agent.getStepRecorder().recordStep(LocalizableText.EMPTY);
            });
    assertThat(trace.getChanges())
        .containsExactly(
            new StepChange.RaceDetected(1, false, reason),
            new StepChange.RaceDetected(2, true, reason));
  }
}
