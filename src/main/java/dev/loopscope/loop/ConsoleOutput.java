package dev.loopscope.loop;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.StepChange;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Routes the console entries of one agent to the trace, or to a redirection target. */
public final class ConsoleOutput {
  private final Agent agent;
  private @Nullable Function<StepChange.OutputPrinted, LocalizableText> redirectTarget;

  ConsoleOutput(Agent agent) {
    this.agent = agent;
  }

  /** Adds a console entry to the next step, unless the output is redirected. */
  public void printEntry(String level, String text) {
    agent.budgetEnforcer.onOutputPrinted(text);
    var entry = new StepChange.OutputPrinted(level, text);
    if (redirectTarget == null) {
      agent.getStepRecorder().addChange(entry);
    } else {
      agent.getStepRecorder().overrideNextCaption(redirectTarget.apply(entry));
    }
  }

  /**
   * Passes every later entry to {@code redirectTarget}, as a Node worker's output passes to its
   * parent. The function returns the caption for the entry's step.
   */
  public void redirectOutput(Function<StepChange.OutputPrinted, LocalizableText> redirectTarget) {
    this.redirectTarget = redirectTarget;
  }

  public boolean hasOutput() {
    return agent.budgetEnforcer.hasPrinted();
  }
}
