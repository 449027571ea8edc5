package dev.loopscope.loop;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChunk;
import dev.loopscope.trace.TraceSink;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Runs Java actions on an agent that has no JavaScript engine. */
final class LoopTestSupport {
  private LoopTestSupport() {}

  record RecordedTrace(RunResult result, List<TraceStep> steps) {
    List<StepChange> getChanges() {
      return steps.stream().flatMap(step -> step.changes().stream()).toList();
    }
  }

  private record StepCollector(List<TraceStep> steps) implements TraceSink {
    @Override
    public void onStarted(HostType hostType) {}

    @Override
    public void addChunk(StepChunk chunk) {
      steps.addAll(chunk.decodeSteps());
    }

    @Override
    public void onFinished(RunResult result) {}
  }

  static RecordedTrace runOnMainAgent(Consumer<Agent> body) {
    return runOnMainAgent(RecordingBudget.STANDARD, Set.of(), body);
  }

  /** Runs {@code body}. Its failure is the cause of the thrown {@code IllegalStateException}. */
  static RecordedTrace runOnMainAgent(
      RecordingBudget budget, Set<Integer> flippedRaces, Consumer<Agent> body) {
    var collector = new StepCollector(new ArrayList<>());
    var buffer =
        new TraceBuffer(
            RecordingRequest.of("snippet.js", "", HostType.BROWSER), flippedRaces, collector);
    try {
      RunResult result =
          new AgentScheduler(buffer, budget)
              .run(
                  agent -> {
                    body.accept(agent);
                    return RunResult.FINISHED;
                  });
      buffer.flushSteps();
      return new RecordedTrace(result, collector.steps());
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static Job createJob(Agent agent, Runnable action) {
    return agent.createJob(
        Card.Kind.TASK, LocalizableText.EMPTY, LocalizableText.EMPTY, SourceSpan.NONE, action);
  }
}
