package dev.loopscope.host.browser.api;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.BrowserEventLoop;
import dev.loopscope.host.browser.core.DelayedTaskQueue;
import dev.loopscope.host.browser.core.GlobalScope;
import dev.loopscope.host.browser.core.TaskLocal;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.Map;

/** https://html.spec.whatwg.org/#timers, as implemented by Chromium. */
public final class BrowserTimerApi {
  /**
   * Above this nesting level, a timeout is clamped to at least {@link #MIN_NESTED_TIMEOUT_MILLIS}.
   */
  private static final int MAX_UNCLAMPED_NESTING_LEVEL = 6;

  private static final int MIN_NESTED_TIMEOUT_MILLIS = 4;

  private final GlobalScope scope;
  private final Agent agent;
  private final BrowserEventLoop loop;
  private final Map<Integer, Timer> activeTimers = new HashMap<>();
  private final TaskLocal<Integer> currentNestingLevel;
  private int lastTimerId;

  public BrowserTimerApi(GlobalScope scope) {
    this.scope = scope;
    loop = scope.loop();
    agent = scope.getAgent();
    currentNestingLevel = new TaskLocal<>(loop, 0);
  }

  public void installApi() {
    scope
        .getGlobalObject()
        .defineMethod("setTimeout", call -> new Timer(call, false).startTimer())
        .defineMethod("setInterval", call -> new Timer(call, true).startTimer())
        .defineVoidMethod("clearTimeout", this::clearTimer)
        .defineVoidMethod("clearInterval", this::clearTimer);
  }

  private void clearTimer(HostCall call) {
    Timer timer = activeTimers.remove(call.getArgument(0).asInt32());
    if (timer != null) {
      loop.cancelTask(timer.currentTask);
      loop.cancelTask(timer.job);
      agent.getStepRecorder().recordStep(BrowserText.TIMER_CLEARED.toText(), timer.job);
      timer.delayedTask.cancelDelay();
    }
  }

  private final class Timer {
    final int timerId;
    final boolean repeats;
    final int requestedTimeoutMillis;
    final Runnable callback;
    final Job job;
    final DelayedTaskQueue.DelayedTask delayedTask;
    int nestingLevel = currentNestingLevel.get() + 1;
    Job currentTask;

    Timer(HostCall call, boolean repeats) {
      this.repeats = repeats;
      String functionName = repeats ? "setInterval" : "setTimeout";

      JsValue thisValue = call.getThis();
      if (!thisValue.isNullish() && !thisValue.equals(scope.getGlobalObject())) {
        throw scope.realm().getErrorHandler().createException("TypeError", "Illegal invocation");
      }
      JsValue handler = call.getArgument(0);
      Object[] arguments = call.getArgumentsFrom(2);
      String handlerSource = handler.isFunction() ? "" : handler.asString();
      requestedTimeoutMillis = Math.max(0, call.getArgument(1).asInt32());
      timerId = ++lastTimerId;
      callback =
          handler.isFunction()
              ? () -> handler.call(scope.getGlobalObject(), arguments)
              : () -> scope.realm().getIntrinsic("eval").call(null, handlerSource);
      job =
          handler.createJob(
              Card.Kind.TIMER,
              LocalizableText.ofLiteral(functionName + " · " + requestedTimeoutMillis + " ms"),
              this::runHandler);
      currentTask = job;
      delayedTask = loop.getDelayedTaskQueue().new DelayedTask(job, repeats, this::onDue);
    }

    int startTimer() {
      activeTimers.put(timerId, this);
      if (getTimeoutMillis() > 0) {
        delayedTask.startDelay(agent.getClock().getNanos(), getTimeoutMillis());
        TextKey captionKey =
            getTimeoutMillis() > requestedTimeoutMillis
                ? BrowserText.TIMER_CLAMPED
                : repeats ? BrowserText.TIMER_INTERVAL : BrowserText.TIMER_SET;
        agent.getStepRecorder().recordStep(captionKey.withArguments(getTimeoutMillis()), job);
      } else if (tryQueueImmediately()) {
        agent
            .getStepRecorder()
            .recordStep(
                (loop.hasDueTimer()
                        ? BrowserText.TIMER_ZERO_BEFORE_EXPIRED
                        : BrowserText.TIMER_ZERO)
                    .toText(),
                currentTask);
      }
      return timerId;
    }

    int getTimeoutMillis() {
      return nestingLevel > MAX_UNCLAMPED_NESTING_LEVEL
          ? Math.max(requestedTimeoutMillis, MIN_NESTED_TIMEOUT_MILLIS)
          : requestedTimeoutMillis;
    }

    boolean tryQueueImmediately() {
      boolean canQueueImmediately = delayedTask.tryStartImmediately();
      if (canQueueImmediately) {
        if (repeats && job.getSlot() == null) {
          job.moveTo(CardLocation.APIS);
        }
        loop.queueTask(TaskSource.TIMER, prepareNextTask());
      }
      return canQueueImmediately;
    }

    Job prepareNextTask() {
      currentTask = repeats ? job.createInvocation(this::runHandler) : job;
      return currentTask;
    }

    void onDue(LocalizableText caption) {
      loop.queueDueTask(prepareNextTask());
      agent.getStepRecorder().recordStep(caption, currentTask);
    }

    void runHandler() {
      delayedTask.onTaskStarted();
      currentNestingLevel.set(nestingLevel++);
      if (!repeats) {
        activeTimers.remove(timerId);
      } else if (getTimeoutMillis() == 0) {
        tryQueueImmediately();
      } else {
        // An interval stays aligned to multiples of its period and skips the ticks that it has
        // missed.
        long nowNanos = agent.getClock().getNanos();
        delayedTask.startDelay(
            nowNanos
                - (nowNanos - delayedTask.getDueNanos())
                    % (getTimeoutMillis() * UnitConversions.NANOS_PER_MILLISECOND),
            getTimeoutMillis());
      }
      callback.run();
    }
  }
}
