package dev.loopscope.host.browser.core;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.events.EventHost;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import java.util.function.Consumer;

/** Implements Chromium's host-specific behavior for event dispatch. */
public record BrowserEventHost(Realm realm, BrowserEventLoop loop) implements EventHost {
  @Override
  public void onListenerFinished() {
    loop.cleanUpAfterScript();
  }

  @Override
  public void onListenerError(JsValue error) {
    realm.getErrorHandler().reportUncaughtError(error);
  }

  @Override
  public void onListenerResult(JsValue result) {
    // The promise returned by an async listener is ignored, so a failure becomes an unhandled
    // rejection.
  }

  @Override
  public void scheduleAbortTimeout(long timeoutMillis, Runnable abortAction) {
    Agent agent = realm.getAgent();
    Job task =
        agent.createJob(
            Card.Kind.TIMER,
            BrowserText.CARD_ABORT.toText(),
            LocalizableText.ofLiteral("AbortSignal.timeout · " + timeoutMillis + " ms"),
            SourceSpan.NONE,
            abortAction);
    if (timeoutMillis == 0) {
      loop.queueTask(TaskSource.TIMER, task);
      agent.getStepRecorder().recordStep(BrowserText.TIMER_ZERO.toText(), task);
      return;
    }
    Consumer<LocalizableText> onDue =
        caption -> {
          loop.queueDueTask(task);
          agent.getStepRecorder().recordStep(caption, task);
        };
    loop.getDelayedTaskQueue().new DelayedTask(task, false, onDue)
        .startDelay(agent.getClock().getNanos(), (int) Math.min(timeoutMillis, Integer.MAX_VALUE));
    agent.getStepRecorder().recordStep(BrowserText.API_PENDING.withArguments(timeoutMillis), task);
  }
}
