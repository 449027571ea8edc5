package dev.loopscope.host.browser.core;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.HostFunctionBody;
import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.Realm;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.UnitConversions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** https://w3c.github.io/requestidlecallback/ */
public final class IdleCallbackScheduler {
  private static final long MAX_IDLE_PERIOD_NANOS = 50 * UnitConversions.NANOS_PER_MILLISECOND;

  private final Realm realm;
  private final Agent agent;
  private final BrowserEventLoop loop;
  private final JobQueue callbackQueue;
  private final SequencedMap<Integer, IdleRequest> pendingCallbacks = new LinkedHashMap<>();
  private final Map<Integer, IdleRequest> timedOutCallbacks = new HashMap<>();
  private int lastHandle;

  /** The highest callback handle that may run in the current idle period. */
  private int lastHandleInPeriod;

  private long deadlineNanos;
  private @Nullable ClockEvent nextPeriodEvent;
  private boolean raceRecorded;

  IdleCallbackScheduler(Realm realm, BrowserEventLoop loop) {
    this.realm = realm;
    this.loop = loop;
    agent = realm.getAgent();
    callbackQueue = agent.createQueue(CardLocation.IDLE);
  }

  public void installApi(GlobalScope scope) {
    scope
        .getGlobalObject()
        .defineLazyProperty(
            "IdleDeadline", () -> HostInterface.define(realm, "IdleDeadline").build());
    scope.defineFunction("requestIdleCallback", call -> new IdleRequest(call).registerRequest());
    scope.defineFunction("cancelIdleCallback", HostFunctionBody.ofVoid(this::cancelIdleCallback));
  }

  private void cancelIdleCallback(HostCall call) {
    int handle = call.getArgument(0).asInt32();
    IdleRequest idleRequest = pendingCallbacks.getOrDefault(handle, timedOutCallbacks.get(handle));
    if (idleRequest != null) {
      idleRequest.unregisterRequest();
      agent.getStepRecorder().recordStep(BrowserText.CANCELLED.toText(), idleRequest.job);
    }
  }

  /**
   * Starts an idle period, which lasts until the next frame, or for 50 ms if no frame is requested.
   */
  void startIdlePeriod() {
    cancelNextPeriod();
    lastHandleInPeriod = lastHandle;
    deadlineNanos =
        Math.min(
            agent.getClock().getNanos() + MAX_IDLE_PERIOD_NANOS,
            loop.getRenderingScheduler().getNextFrameNanos());
  }

  /**
   * Runs one callback if an idle period is active, and returns whether it did. Called when the
   * event loop has no other work.
   */
  boolean runNextCallback() {
    if (pendingCallbacks.isEmpty()) {
      return false;
    }
    if (!isInIdlePeriod()) {
      scheduleNextPeriod();
    }
    if (!isInIdlePeriod()) {
      return false;
    }
    loop.runIteration(
        LoopPhase.IDLE,
        () -> loop.invokeCallback(callbackQueue.removeFirst(), BrowserText.TAKE_IDLE.toText()));
    return true;
  }

  private boolean isInIdlePeriod() {
    return pendingCallbacks.firstEntry().getKey() <= lastHandleInPeriod
        && agent.getClock().getNanos() < deadlineNanos;
  }

  /**
   * Returns the start time of the next idle period, or {@link VirtualClock#NEVER} if none is
   * scheduled.
   */
  long getNextPeriodStartNanos() {
    return nextPeriodEvent == null ? VirtualClock.NEVER : nextPeriodEvent.getTimeNanos();
  }

  /**
   * Schedules the next idle period. Chromium starts one after a frame, or after the next display
   * refresh.
   */
  private void scheduleNextPeriod() {
    if (loop.getRenderingScheduler().getNextFrameNanos() != VirtualClock.NEVER) {
      cancelNextPeriod();
      return;
    }
    if (nextPeriodEvent == null) {
      nextPeriodEvent =
          agent
              .getClock()
              .scheduleAt(
                  agent.getClock().getNanos() + RenderingScheduler.REFRESH_PERIOD_NANOS,
                  this::startIdlePeriod);
      raceRecorded = false;
    }
    if (!raceRecorded && agent.getClock().getNextEventNanos() < nextPeriodEvent.getTimeNanos()) {
      raceRecorded = true;
      if (agent.getStepRecorder().recordRace(BrowserText.RACE_IDLE.toText())) {
        startIdlePeriod();
      }
    }
  }

  private void cancelNextPeriod() {
    if (nextPeriodEvent != null) {
      nextPeriodEvent.cancel();
      nextPeriodEvent = null;
    }
  }

  private final class IdleRequest {
    final JsValue callback;
    final int timeoutMillis;
    final int handle;
    final Job job;
    @Nullable ClockEvent timeoutEvent;
    boolean didTimeout;

    IdleRequest(HostCall call) {
      callback = ArgumentConverters.requireCallback(call);
      timeoutMillis = call.getArgument(1).get("timeout").asInt32();
      handle = ++lastHandle;
      job =
          callback.createJob(
              Card.Kind.IDLE,
              LocalizableText.ofLiteral("requestIdleCallback"),
              this::invokeCallback);
    }

    int registerRequest() {
      pendingCallbacks.put(handle, this);
      callbackQueue.add(job);
      if (timeoutMillis > 0) {
        timeoutEvent =
            agent
                .getClock()
                .scheduleAt(
                    agent.getClock().getNanos()
                        + timeoutMillis * UnitConversions.NANOS_PER_MILLISECOND,
                    this::onTimeout);
      }
      agent.getStepRecorder().recordStep(BrowserText.IDLE_REQUESTED.toText(), job);
      return handle;
    }

    void onTimeout() {
      didTimeout = true;
      pendingCallbacks.remove(handle);
      timedOutCallbacks.put(handle, this);
      callbackQueue.remove(job);
      loop.queueDueTask(job);
      agent
          .getStepRecorder()
          .recordStep(BrowserText.IDLE_TIMED_OUT.withArguments(timeoutMillis), job);
    }

    void unregisterRequest() {
      pendingCallbacks.remove(handle);
      timedOutCallbacks.remove(handle);
      callbackQueue.remove(job);
      loop.cancelTask(job);
      if (timeoutEvent != null) {
        timeoutEvent.cancel();
      }
      if (pendingCallbacks.isEmpty()) {
        cancelNextPeriod();
      }
    }

    void invokeCallback() {
      unregisterRequest();
      long endNanos =
          didTimeout ? 0 : Math.min(deadlineNanos, agent.getClock().getNextEventNanos());
      JsValue idleDeadline =
          WebIdlSupport.createInstance(realm.getIntrinsic("IdleDeadline"))
              .defineEnumerableProperty("didTimeout", didTimeout)
              .defineMethod(
                  "deadline.timeRemaining",
                  call ->
                      Math.floor(
                              UnitConversions.toMillis(
                                      Math.max(0, endNanos - agent.getClock().readNanos()))
                                  * 10)
                          / 10);
      agent.getAsyncContext().setStores(Map.of(TaskPriority.class, TaskPriority.BACKGROUND));
      callback.call(null, idleDeadline);
    }
  }
}
