package dev.loopscope.host.node.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;

/**
 * The callback of a timer or an immediate.
 *
 * @param jobFactory creates the callback's job from a card kind, an origin and an action
 */
public record TimerCallback(JobFactory jobFactory, Runnable action) {
  interface JobFactory {
    Job createJob(Card.Kind kind, LocalizableText origin, Runnable action);
  }

  /** Creates a callback whose card is labeled with the name of {@code function}. */
  public static TimerCallback of(JsValue function, Runnable action) {
    return new TimerCallback(function::createJob, action);
  }

  /** Creates a callback internal to a built-in module, whose card displays {@code label}. */
  public static TimerCallback ofInternal(Agent agent, String label, Runnable action) {
    return new TimerCallback(
        (kind, origin, jobAction) ->
            agent.createJob(
                kind, LocalizableText.ofLiteral(label), origin, SourceSpan.NONE, jobAction),
        action);
  }

  Job createJob(Card.Kind kind, String origin, Runnable jobAction) {
    return jobFactory.createJob(kind, LocalizableText.ofLiteral(origin), jobAction);
  }
}
