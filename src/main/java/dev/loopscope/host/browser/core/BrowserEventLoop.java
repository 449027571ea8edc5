package dev.loopscope.host.browser.core;

import dev.loopscope.engine.Realm;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.Latency;
import dev.loopscope.loop.LatencyScheduler;
import dev.loopscope.loop.MicrotaskCheckpoint;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** https://html.spec.whatwg.org/#event-loop-processing-model */
public final class BrowserEventLoop {
  /** https://w3c.github.io/longtasks/ */
  private static final long LONG_TASK_THRESHOLD_NANOS = 50 * UnitConversions.NANOS_PER_MILLISECOND;

  /**
   * MODEL: the wake-up latency of an idle loop, so that timers set together expire in the same
   * wake-up.
   */
  private static final long WAKE_UP_LATENCY_NANOS = 100 * UnitConversions.NANOS_PER_MICROSECOND;

  private final DelayedTaskQueue delayedTasks;
  private final LatencyScheduler latencyScheduler;
  private final IdleCallbackScheduler idleCallbacks;
  private final ErrorReporter errorReporter;
  private final Realm realm;
  private final Agent agent;
  private final PrioritizedTaskQueues taskQueues;
  private final RenderingScheduler renderingScheduler;
  private final Deque<Runnable> quiescenceActions = new ArrayDeque<>();
  private final Deque<Runnable> postCheckpointActions = new ArrayDeque<>();
  private final List<Runnable> exitActions = new ArrayList<>();
  private LoopPhase phase = LoopPhase.TASK;
  private boolean checkpointsSuppressed;
  private boolean closing;
  private int iteration;
  private long iterationStartNanos = VirtualClock.NEVER;

  public BrowserEventLoop(Realm realm) {
    this.realm = realm;
    agent = realm.getAgent();
    agent.getAsyncContext().limitToMicrotasks();
    taskQueues = new PrioritizedTaskQueues(agent);
    delayedTasks = new DelayedTaskQueue(agent);
    latencyScheduler = new LatencyScheduler(agent, delayedTasks::getNextDueNanos);
    renderingScheduler = new RenderingScheduler(agent, this);
    idleCallbacks = new IdleCallbackScheduler(realm, this);
    errorReporter = new ErrorReporter(realm, this);
    agent.setOnAbort(
        () -> {
          markLongTask();
          renderingScheduler.markMissedFrames();
        });
  }

  /** Runs the loop until it closes or has no work, or its worker is terminated. */
  public void run() {
    try {
      runIterations();
    } finally {
      exitActions.forEach(Runnable::run);
    }
  }

  /** Runs {@code action} when the loop exits. It must not run snippet code or record steps. */
  public void runOnExit(Runnable action) {
    exitActions.add(action);
  }

  private void runIterations() {
    while (!closing) {
      taskQueues.enqueueDueTasks();
      PrioritizedTaskQueues.NextTask nextTask = taskQueues.peek();
      if (renderingScheduler.shouldRenderBefore(nextTask)) {
        runIteration(LoopPhase.RENDER, renderingScheduler::updateRendering);
        idleCallbacks.startIdlePeriod();
      } else if (nextTask != null && nextTask.task().isUntraced()) {
        runTask(nextTask);
      } else if (nextTask != null) {
        runIteration(LoopPhase.TASK, () -> runTask(nextTask));
      } else if (!idleCallbacks.runNextCallback() && !waitForNextEvent()) {
        return;
      }
    }
  }

  void runIteration(LoopPhase initialPhase, Runnable iterationBody) {
    iteration++;
    iterationStartNanos = agent.getClock().getNanos();
    enterPhase(initialPhase);
    iterationBody.run();
    markLongTask();
  }

  private void runTask(PrioritizedTaskQueues.NextTask nextTask) {
    Map.Entry<Job, TextKey> taskAndCaptionKey = taskQueues.takeTask(nextTask);
    invokeCallback(taskAndCaptionKey.getKey(), taskAndCaptionKey.getValue().toText());
    if (nextTask.priority() == TaskPriority.INPUT) {
      renderingScheduler.onInputHandled();
    }
  }

  private void markLongTask() {
    long nowNanos = agent.getClock().getNanos();
    if (nowNanos - iterationStartNanos > LONG_TASK_THRESHOLD_NANOS && agent.getId() == 0) {
      agent
          .getStepRecorder()
          .addChange(
              new StepChange.TimelineMarked(
                  StepChange.MarkType.LONG_TASK, iterationStartNanos, nowNanos));
    }
    iterationStartNanos = VirtualClock.NEVER;
  }

  /**
   * Waits for the next clock event, and returns false if no further work can arrive. MODEL: an idle
   * loop advances the clock directly to that event.
   */
  private boolean waitForNextEvent() {
    if (!quiescenceActions.isEmpty() && agent.hasOnlyRepeatingWork()) {
      quiescenceActions.remove().run();
      return true;
    }
    enterPhase(LoopPhase.IDLE);
    latencyScheduler.resolveEarlyCompletionRaces();
    VirtualClock clock = agent.getClock();
    long nextEventNanos = clock.getNextEventNanos();
    if (nextEventNanos != VirtualClock.NEVER && nextEventNanos > clock.getNanos()) {
      TextKey captionKey =
          nextEventNanos == renderingScheduler.getNextFrameNanos()
              ? BrowserText.IDLE_FRAME
              : nextEventNanos == idleCallbacks.getNextPeriodStartNanos()
                  ? BrowserText.IDLE_PERIOD
                  : BrowserText.IDLE;
      agent
          .getStepRecorder()
          .recordStep(
              captionKey.withArguments(
                  UnitConversions.formatDuration(nextEventNanos - clock.getNanos())));
    }
    boolean hasWokenUp = agent.idleUntil(VirtualClock.NEVER);
    long wakeUpEndNanos = clock.getNanos() + WAKE_UP_LATENCY_NANOS;
    while (hasWokenUp && clock.getNextEventNanos() <= wakeUpEndNanos) {
      agent.idleUntil(wakeUpEndNanos);
    }
    return hasWokenUp || (!quiescenceActions.isEmpty() && agent.hasOnlyRepeatingWork());
  }

  /** Returns the due time of the next timer, or {@link VirtualClock#NEVER} if there is none. */
  public long getNextTimerDueNanos() {
    return delayedTasks.getNextDueNanos();
  }

  /**
   * Returns whether the next queued task is traced, or a timer is due before {@code deadlineNanos}.
   */
  public boolean hasTaskBefore(long deadlineNanos) {
    PrioritizedTaskQueues.NextTask nextTask = taskQueues.peek();
    return (nextTask != null && !nextTask.task().isUntraced())
        || getNextTimerDueNanos() < deadlineNanos;
  }

  LatencyScheduler getLatencyScheduler() {
    return latencyScheduler;
  }

  public DelayedTaskQueue getDelayedTaskQueue() {
    return delayedTasks;
  }

  public IdleCallbackScheduler getIdleCallbackScheduler() {
    return idleCallbacks;
  }

  ErrorReporter getErrorReporter() {
    return errorReporter;
  }

  public RenderingScheduler getRenderingScheduler() {
    return renderingScheduler;
  }

  /**
   * Queues {@code task}; may also be called from a clock event. {@code source} determines its
   * priority. The caller records the step.
   */
  public void queueTask(TaskSource source, Job task) {
    taskQueues.add(task, source.getPriority());
  }

  /** Queues a {@code scheduler} task, whose {@code priority} is chosen by the snippet. */
  public void queueSchedulerTask(Job task, TaskPriority priority) {
    taskQueues.add(task, priority);
  }

  /** Changes the priority of the queued {@code task} and preserves its enqueue order. */
  public void changePriority(Job task, TaskPriority priority) {
    taskQueues.changePriority(task, priority);
  }

  /**
   * Returns whether a timer has become due during the running task. A task queued now runs before
   * that timer.
   */
  public boolean hasDueTimer() {
    return taskQueues.hasDueTask();
  }

  /** Queues {@code task}, whose delay has elapsed. */
  public void queueDueTask(Job task) {
    taskQueues.addDelayedTask(task);
  }

  /**
   * Displays {@code task} in the Web APIs pane for {@code delayNanos}, then queues it and records a
   * step with {@code queuedCaption}. The caller records the initial step.
   *
   * @return an action that cancels the task
   */
  public Runnable queueTaskAfter(
      TaskSource source, long delayNanos, Job task, LocalizableText queuedCaption) {
    long dueNanos = agent.getClock().getNanos() + delayNanos;
    task.moveTo(CardLocation.APIS).startCountdown(dueNanos);
    ClockEvent clockEvent =
        agent
            .getClock()
            .scheduleAt(dueNanos, () -> queueCompletedTask(source, task, queuedCaption));
    return () -> {
      clockEvent.cancel();
      cancelTask(task);
    };
  }

  /** Like the overload with a fixed delay, but records the races that {@code latency} allows. */
  public Runnable queueTaskAfter(
      TaskSource source, Latency latency, Job task, LocalizableText queuedCaption) {
    Runnable cancelCompletion =
        latencyScheduler.scheduleCompletion(
            task, latency, () -> queueCompletedTask(source, task, queuedCaption));
    return () -> {
      cancelCompletion.run();
      cancelTask(task);
    };
  }

  private void queueCompletedTask(TaskSource source, Job task, LocalizableText caption) {
    queueTask(source, task);
    agent.getStepRecorder().recordStep(caption, task);
  }

  /** Removes {@code task} from the task queues and removes its card from its current location. */
  public void cancelTask(Job task) {
    taskQueues.remove(task);
    task.removeCard();
  }

  /**
   * Runs {@code action} once only repeating work remains. Actions run in registration order, each
   * after the work started by the previous one. An action may queue tasks and record steps, but
   * must not run snippet code.
   */
  public void runWhenQuiescent(Runnable action) {
    quiescenceActions.add(action);
  }

  /** Sets the closing flag, which terminates the loop after the running task. */
  public void close() {
    closing = true;
  }

  /**
   * Runs {@code callback}, whose card is already displayed, and then cleans up after running
   * script.
   */
  public void invokeCallback(Job callback, LocalizableText caption) {
    agent.getJobRunner().runJob(callback, caption);
    cleanUpAfterScript();
  }

  // https://html.spec.whatwg.org/#clean-up-after-running-script
  /** Performs a microtask checkpoint, unless snippet code is still on the call stack. */
  public void cleanUpAfterScript() {
    if (!checkpointsSuppressed && !realm.isInCall()) {
      runWithoutCheckpoints(this::performMicrotaskCheckpoint);
    }
  }

  void runWithoutCheckpoints(Runnable action) {
    boolean wasSuppressed = checkpointsSuppressed;
    checkpointsSuppressed = true;
    action.run();
    checkpointsSuppressed = wasSuppressed;
  }

  // https://html.spec.whatwg.org/#perform-a-microtask-checkpoint
  private void performMicrotaskCheckpoint() {
    if (!agent.getMicrotaskQueue().isEmpty()) {
      LoopPhase previousPhase = phase;
      enterPhase(LoopPhase.MICROTASK);
      MicrotaskCheckpoint.drainMicrotasks(agent);
      enterPhase(previousPhase);
    }
    errorReporter.notifyAboutRejectedPromises();
    while (!postCheckpointActions.isEmpty()) {
      postCheckpointActions.remove().run();
    }
  }

  /** Runs {@code action} at the end of the next microtask checkpoint. */
  public void runAfterCheckpoint(Runnable action) {
    postCheckpointActions.add(action);
  }

  int getIteration() {
    return iteration;
  }

  void enterPhase(LoopPhase newPhase) {
    phase = newPhase;
    agent
        .getStepRecorder()
        .addChange(new StepChange.PhaseChanged(newPhase, iteration, LocalizableText.EMPTY));
  }
}
