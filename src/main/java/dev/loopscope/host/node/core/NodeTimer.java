package dev.loopscope.host.node.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.NodeText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A timer created by {@code setTimeout} or {@code setInterval}, and its card. */
public final class NodeTimer implements ScheduledCallback {
  private static final double MAX_DELAY_MILLIS = Integer.MAX_VALUE;

  /** The delay, truncated to whole milliseconds. */
  final long durationMillis;

  private final double requestedDelayMillis;
  private final boolean repeating;

  boolean raceWithWorkRecorded;
  boolean raceWithTimerRecorded;
  boolean raceWithPreviousTimerRecorded;
  boolean startedAfterFirstOutput;

  /** The number of modules that had been required when the timer started. */
  int requiredModuleCount;

  private final Agent agent;
  private final Set<String> requiredSpecifiers;
  private final TimerLists timerLists;
  private final DueTimerQueue dueQueue;
  private final LoopHandle handle;
  private final TimerCallback callback;
  private Job job;
  private long startNanos;
  private boolean cleared;
  private @Nullable ClockEvent expiryEvent;
  private @Nullable Job queuedJob;

  public NodeTimer(NodeEnvironment env, TimerCallback callback, JsValue delay, boolean repeating) {
    this.callback = callback;
    this.repeating = repeating;
    agent = env.getAgent();
    requiredSpecifiers = env.requiredSpecifiers;
    timerLists = env.getLoop().getTimerLists();
    dueQueue = env.getLoop().getDueTimerQueue();
    double delayMillis = delay.asNumber();
    if (delayMillis > MAX_DELAY_MILLIS) {
      env.emitWarning(
          "TimeoutOverflowWarning",
          env.getRealm().toJsValue(delayMillis).asString()
              + " does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.");
    }
    requestedDelayMillis = delayMillis >= 1 && delayMillis <= MAX_DELAY_MILLIS ? delayMillis : 1;
    durationMillis = (long) requestedDelayMillis;
    handle =
        env.getLoop()
            .openHandle(repeating ? LoopHandleRegistry.INTERVAL : LoopHandleRegistry.TIMER);
    String apiName = repeating ? "setInterval" : "setTimeout";
    job =
        callback.createJob(
            Card.Kind.TIMER, apiName + " · " + durationMillis + " ms", this::runCallback);
    startCountdown(agent.getClock().getNanos());
    TextKey captionKey =
        repeating
            ? NodeText.TIMER_INTERVAL
            : requestedDelayMillis == delayMillis
                ? NodeText.TIMER_SET
                : NodeText.TIMER_MINIMUM_DELAY;
    agent.getStepRecorder().recordStep(captionKey.withArguments(durationMillis), job);
  }

  @Override
  public LoopHandle getHandle() {
    return handle;
  }

  @Override
  public Job getJob() {
    return job;
  }

  /** Returns the libuv loop time, in milliseconds, at which the timer expires. */
  long getExpiryMillis() {
    return startNanos / UnitConversions.NANOS_PER_MILLISECOND + durationMillis;
  }

  public double getRequestedDelayMillis() {
    return requestedDelayMillis;
  }

  public boolean isRepeating() {
    return repeating;
  }

  public boolean isCleared() {
    return cleared;
  }

  public long getStartNanos() {
    return startNanos;
  }

  /** Returns the virtual time at which the countdown ends. */
  long getDueNanos() {
    return startNanos + durationMillis * UnitConversions.NANOS_PER_MILLISECOND;
  }

  /**
   * Adds the timer to the timers phase's queue if it is not queued yet, and returns the queued job.
   */
  Job enqueueAsDue() {
    if (queuedJob == null) {
      requireNonNull(expiryEvent).cancel();
      queuedJob = repeating ? job.createInvocation(this::runCallback) : job;
      dueQueue.enqueueJob(this, queuedJob);
      agent
          .getStepRecorder()
          .recordStep(
              (agent.getJobRunner().isBusy() ? NodeText.TIMER_DUE_BUSY : NodeText.TIMER_DUE)
                  .toText(),
              queuedJob);
    }
    return queuedJob;
  }

  /** Updates the position of the timer's card, if it is in the timers phase's queue. */
  void repositionCard() {
    if (queuedJob != null) {
      dueQueue.enqueueJob(this, queuedJob);
    }
  }

  public void refreshTimer() {
    if (!cleared) {
      if (job.getSlot() == null) {
        job = job.createInvocation(this::runCallback);
      }
      handle.reopenHandle();
      startCountdown(agent.getClock().getNanos());
      agent
          .getStepRecorder()
          .recordStep(NodeText.TIMER_REFRESHED.withArguments(durationMillis), job);
    }
  }

  @Override
  public void clear() {
    boolean wasVisible = job.getSlot() != null;
    cleared = true;
    timerLists.removeTimer(this);
    stopCountdown();
    job.removeCard();
    handle.close();
    if (wasVisible) {
      agent.getStepRecorder().recordStep(NodeText.TIMER_CLEARED.toText(), job);
    }
  }

  private void startCountdown(long fromNanos) {
    stopCountdown();
    startNanos = fromNanos;
    startedAfterFirstOutput = agent.getConsole().hasOutput();
    requiredModuleCount = requiredSpecifiers.size();
    raceWithWorkRecorded = false;
    raceWithTimerRecorded = false;
    timerLists.insertTimer(this);
    if (job.getSlot() == null) {
      job.moveTo(CardLocation.APIS);
    }
    job.startCountdown(getDueNanos());
    VirtualClock clock = agent.getClock();
    expiryEvent =
        repeating
            ? clock.scheduleRepeatingAt(getDueNanos(), this::enqueueAsDue)
            : clock.scheduleAt(getDueNanos(), this::enqueueAsDue);
  }

  private void stopCountdown() {
    if (expiryEvent != null) {
      expiryEvent.cancel();
    }
    if (queuedJob != null) {
      dueQueue.removeJob(queuedJob);
      queuedJob = null;
    }
  }

  private void runCallback() {
    long callbackStartNanos = agent.getClock().getNanos();
    stopCountdown();
    try {
      callback.action().run();
    } finally {
      if (repeating && !cleared) {
        startCountdown(callbackStartNanos);
      } else if (job.getSlot() == null) {
        handle.close();
      }
    }
  }
}
