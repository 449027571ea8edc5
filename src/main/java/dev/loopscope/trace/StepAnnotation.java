package dev.loopscope.trace;

import java.util.List;

/** A fact about a step that analyses need and that is not a state change. */
public sealed interface StepAnnotation {
  /** The step replaces a long sequence of synchronous statements or calls. */
  record Folded() implements StepAnnotation {}

  /** The step dequeues an immediate task ahead of older timers that were starving it. */
  record StarvedTaskDequeued() implements StepAnnotation {}

  /** The dispatch of an event of {@code eventType} calls a listener as a job of its own. */
  record ListenerCalled(String eventType) implements StepAnnotation {}

  /** Node begins to report a rejection that is unhandled or was handled after its report. */
  record RejectionReported() implements StepAnnotation {}

  /**
   * The run ends while the reactions of {@code cardIds} wait for promises that nothing can settle.
   */
  record EndedStuck(List<Integer> cardIds) implements StepAnnotation {}
}
