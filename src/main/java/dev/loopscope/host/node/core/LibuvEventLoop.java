package dev.loopscope.host.node.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.NodeText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** libuv's loop: https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop */
public final class LibuvEventLoop {
  /**
   * The maximum number of times that libuv runs the pending queue immediately after the poll phase.
   */
  private static final int MAX_PENDING_ROUNDS = 8;

  private final LoopHandleRegistry handleRegistry;
  private final DueTimerQueue dueTimerQueue;
  private final TimerLists timerLists;
  final JobQueue immediateQueue;

  private final Agent agent;
  private final NextTickQueue tickQueue;
  private final JobQueue pendingQueue;
  private final JobQueue pollQueue;
  private final Deque<Job> closingJobs = new ArrayDeque<>();
  private StepChange.PhaseChanged currentPhaseChange =
      new StepChange.PhaseChanged(LoopPhase.EXIT, 0, LocalizableText.EMPTY);
  private final List<Runnable> prepareCallbacks = new ArrayList<>();
  private Runnable onInfiniteWait = () -> {};
  private int iteration;

  LibuvEventLoop(Agent agent, NextTickQueue tickQueue) {
    this.agent = agent;
    this.tickQueue = tickQueue;
    handleRegistry = new LoopHandleRegistry(agent);
    dueTimerQueue = new DueTimerQueue(agent);
    timerLists = new TimerLists(agent, this, tickQueue, dueTimerQueue);
    pendingQueue = agent.createQueue(CardLocation.PENDING);
    pollQueue = agent.createQueue(CardLocation.POLL);
    immediateQueue = agent.createQueue(CardLocation.CHECK);
  }

  public LoopHandleRegistry getHandleRegistry() {
    return handleRegistry;
  }

  TimerLists getTimerLists() {
    return timerLists;
  }

  DueTimerQueue getDueTimerQueue() {
    return dueTimerQueue;
  }

  /** Opens a handle that keeps the process alive and is displayed as {@code keepAliveReason}. */
  public LoopHandle openHandle(LocalizableText keepAliveReason) {
    return new LoopHandle(handleRegistry, keepAliveReason);
  }

  /**
   * Sets the {@code message} that ends a run whose poll phase would block forever on a handle with
   * {@code keepAliveReason}.
   */
  public void setInfiniteWaitMessage(LocalizableText keepAliveReason, LocalizableText message) {
    handleRegistry.infiniteWaitMessages.put(keepAliveReason, message);
  }

  /**
   * Queues {@code job} for the pending, poll or close phase. Safe to call from a clock event, and
   * records no step. A job in the poll queue does not keep the loop alive; its {@link LoopHandle}
   * does.
   */
  public void enqueueJob(CardLocation phase, Job job) {
    switch (phase) {
      case PENDING -> pendingQueue.add(job);
      case POLL -> pollQueue.add(job);
      // libuv stores closing handles in a stack, so the most recent one runs first.
      case CLOSE ->
          closingJobs.push(job.moveTo(new CardSlot(phase, -agent.allocateSortKey(), false)));
      default -> throw new IllegalArgumentException(phase.getId());
    }
  }

  /**
   * Sets the action that may end the run, with a result of its own, when the poll phase would block
   * forever.
   */
  public void setOnInfiniteWait(Runnable onInfiniteWait) {
    this.onInfiniteWait = onInfiniteWait;
  }

  /** Removes {@code job} from its queue if it has not run yet. */
  public void cancelJob(Job job) {
    pendingQueue.remove(job);
    pollQueue.remove(job);
    closingJobs.remove(job);
    job.removeCard();
  }

  /** Registers {@code callback} to run before each poll phase, like a libuv prepare handle. */
  public void addPrepareCallback(Runnable callback) {
    prepareCallbacks.add(callback);
  }

  public boolean hasImmediates() {
    return !immediateQueue.isEmpty();
  }

  /** Returns the virtual time at which the next timer is due, or {@link VirtualClock#NEVER}. */
  public long getNextTimerNanos() {
    return timerLists.getNextExpiryNanos();
  }

  /**
   * Drains the nextTick and microtask queues. Used by a job that calls into JavaScript more than
   * once.
   */
  public void drainTicksAndMicrotasks() {
    tickQueue.processTicksAndRejections();
  }

  public LoopPhase getPhase() {
    return currentPhaseChange.phase();
  }

  boolean isAlive() {
    return !handleRegistry.isEmpty() || !pendingQueue.isEmpty() || !closingJobs.isEmpty();
  }

  /** Implements {@code uv_run}. The idle and prepare phases run no JavaScript. */
  void runLoop() {
    if (!isAlive()) {
      return;
    }
    runTimersPhase();
    do {
      runQueuedJobs(pendingQueue, LoopPhase.PENDING);
      List.copyOf(prepareCallbacks).forEach(Runnable::run);
      runPollPhase();
      for (int round = 0; round < MAX_PENDING_ROUNDS && !pendingQueue.isEmpty(); round++) {
        runQueuedJobs(pendingQueue, LoopPhase.PENDING);
      }
      runCheckPhase();
      runClosePhase();
      runTimersPhase();
    } while (isAlive());
  }

  private void runTimersPhase() {
    timerLists.processTimers(++iteration == 1);
  }

  /**
   * Returns whether a callback is ready, or I/O may complete, before the virtual time {@code
   * timeNanos}.
   */
  boolean hasWorkBefore(long timeNanos) {
    return immediateQueue.getJobs().stream().anyMatch(job -> job.getSlot() != null)
        || hasIoBefore(timeNanos);
  }

  /** Returns whether an I/O callback is queued, or may be before {@code timeNanos}. */
  boolean hasIoBefore(long timeNanos) {
    return !pendingQueue.isEmpty()
        || !pollQueue.isEmpty()
        || (handleRegistry.hasIoHandles() && agent.getClock().getNextEventNanos() < timeNanos);
  }

  private void runPollPhase() {
    if (canBlockInPoll()) {
      long deadlineNanos = timerLists.getNextExpiryNanos();
      if (deadlineNanos > agent.getClock().getNanos()) {
        blockUntil(deadlineNanos);
      }
    }
    runQueuedJobs(pollQueue, LoopPhase.POLL);
  }

  private boolean canBlockInPoll() {
    return !handleRegistry.isEmpty()
        && handleRegistry.getCount(LoopHandleRegistry.IMMEDIATE) == 0
        && pendingQueue.isEmpty()
        && pollQueue.isEmpty()
        && closingJobs.isEmpty();
  }

  /**
   * Blocks until a job is ready or until {@code deadlineNanos}. MODEL: the virtual clock advances
   * without waiting in real time.
   */
  private void blockUntil(long deadlineNanos) {
    boolean hasDeadline = deadlineNanos != VirtualClock.NEVER;
    boolean waitsForIo = handleRegistry.hasIoHandles();
    TextKey detailKey =
        !hasDeadline
            ? NodeText.WAIT_IO
            : waitsForIo ? NodeText.WAIT_TIMER_OR_IO : NodeText.WAIT_TIMER;
    TextKey captionKey =
        !hasDeadline
            ? NodeText.POLL_IO
            : waitsForIo ? NodeText.POLL_TIMER_OR_IO : NodeText.POLL_TIMER;
    String timeoutText =
        hasDeadline
            ? UnitConversions.formatDuration(deadlineNanos - agent.getClock().getNanos())
            : "";
    enterPhase(LoopPhase.POLL, detailKey.withArguments(timeoutText));
    agent.getStepRecorder().recordStep(captionKey.withArguments(timeoutText));
    while (canBlockInPoll() && agent.getClock().getNanos() < deadlineNanos) {
      if (!agent.idleUntil(deadlineNanos)) {
        onInfiniteWait.run();
        throw agent.abortRun(
            RunResult.of(
                RunResult.Outcome.LIMIT, handleRegistry.getInfiniteWaitMessage(), SourceSpan.NONE));
      }
    }
  }

  /**
   * Runs the jobs currently in {@code queue}. Jobs queued during {@code phase} are deferred to its
   * next run.
   */
  private void runQueuedJobs(JobQueue queue, LoopPhase phase) {
    for (Job job : queue.getJobs()) {
      if (job == queue.peek()) {
        runJob(queue.removeFirst(), phase);
        tickQueue.processTicksAndRejections();
      }
    }
  }

  /**
   * Runs the immediates. If the last immediate of a batch throws, Node continues directly with the
   * immediates queued during that batch.
   */
  private void runCheckPhase() {
    tickQueue.processTicksAndRejections();
    boolean lastJobThrew;
    do {
      lastJobThrew = false;
      for (Job job : immediateQueue.getJobs()) {
        if (job == immediateQueue.peek()) {
          lastJobThrew = !runJob(immediateQueue.removeFirst(), LoopPhase.CHECK);
          if (!lastJobThrew) {
            tickQueue.processTicksAndRejections();
          }
        }
      }
    } while (lastJobThrew);
  }

  private void runClosePhase() {
    List<Job> batch = List.copyOf(closingJobs);
    for (Job job : batch) {
      if (closingJobs.remove(job)) {
        runJob(job, LoopPhase.CLOSE);
        tickQueue.processTicksAndRejections();
      }
    }
  }

  /** Runs {@code job} in {@code phase}, and returns false if it threw. */
  boolean runJob(Job job, LoopPhase phase) {
    enterPhase(phase);
    TextKey captionKey =
        switch (phase) {
          case TIMERS -> NodeText.TAKE_TIMERS;
          case PENDING -> NodeText.TAKE_PENDING;
          case POLL -> NodeText.TAKE_POLL;
          case CHECK -> NodeText.TAKE_CHECK;
          case CLOSE -> NodeText.TAKE_CLOSE;
          default -> throw new IllegalArgumentException("phase has no queue: " + phase);
        };
    return tickQueue.runJob(job, captionKey.toText());
  }

  void enterPhase(LoopPhase phase) {
    enterPhase(
        phase, phase == LoopPhase.POLL ? NodeText.WAIT_NONE.toText() : LocalizableText.EMPTY);
  }

  private void enterPhase(LoopPhase phase, LocalizableText detail) {
    var phaseChange =
        new StepChange.PhaseChanged(phase, phase == LoopPhase.EXIT ? 0 : iteration, detail);
    if (!phaseChange.equals(currentPhaseChange)) {
      currentPhaseChange = phaseChange;
      agent.getStepRecorder().addChange(phaseChange);
    }
  }
}
