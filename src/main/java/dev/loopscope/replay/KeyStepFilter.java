package dev.loopscope.replay;

import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;

/**
 * Selects the key steps of a run: those that enqueue or dequeue a card, print, paint or record a
 * race.
 */
public final class KeyStepFilter {
  private KeyStepFilter() {}

  public static boolean isKeyStep(TraceStep step) {
    return step.changes().stream().anyMatch(KeyStepFilter::isKeyChange);
  }

  private static boolean isKeyChange(StepChange change) {
    return change instanceof StepChange.CardAdded
        || change instanceof StepChange.CardMoved
        || change instanceof StepChange.CardDequeued
        || change instanceof StepChange.OutputPrinted
        || change instanceof StepChange.PagePainted
        || change instanceof StepChange.RaceDetected;
  }
}
