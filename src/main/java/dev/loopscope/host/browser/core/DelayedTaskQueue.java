package dev.loopscope.host.browser.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds delayed tasks until they are due, in the order in which Chromium queues them. */
public final class DelayedTaskQueue {
  /** Chromium schedules delays of at least this length imprecisely, to save power. */
  private static final int MIN_IMPRECISE_DELAY_MILLIS = 32;

  /**
   * The maximum lateness of an imprecise task. Chromium sorts delayed tasks by their latest run
   * time.
   */
  private static final long LEEWAY_NANOS = 8 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the maximum lateness of a precise task on a real machine. */
  private static final long JITTER_NANOS = UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: the maximum lateness of a timer while Chromium is still loading the page. */
  private static final long PAGE_LOAD_LATENESS_NANOS = 10 * UnitConversions.NANOS_PER_MILLISECOND;

  /** The maximum number of nested timers over which lateness is accumulated. */
  private static final int MAX_CHAIN_LENGTH = 16;

  private final Agent agent;
  private final TreeSet<DelayedTask> pendingTasks =
      new TreeSet<>(
          Comparator.<DelayedTask>comparingLong(delayedTask -> delayedTask.latestRunNanos)
              .thenComparingLong(delayedTask -> delayedTask.sequenceNumber));
  private Lateness currentLateness = new Lateness(null, 0, 0);
  private long lastSequenceNumber;

  /**
   * The maximum time by which a timer could run later in Chromium than in the simulation. {@code
   * parent} is the lateness of the timer that set it.
   */
  private static final class Lateness {
    final @Nullable Lateness parent;
    final long nanos;
    final int depth;

    Lateness(@Nullable Lateness parent, long nanos, int depth) {
      this.parent = parent;
      this.nanos = nanos;
      this.depth = depth;
    }

    /**
     * Returns the accumulated lateness of this timer chain that is not shared with {@code other}.
     */
    long getUnsharedNanos(Lateness other) {
      long totalNanos = 0;
      Lateness thisAncestor = this;
      Lateness otherAncestor = other;
      for (int i = 0; i < MAX_CHAIN_LENGTH && thisAncestor != otherAncestor; i++) {
        if (thisAncestor.depth >= otherAncestor.depth) {
          totalNanos += thisAncestor.nanos;
          thisAncestor = requireNonNull(thisAncestor.parent);
        } else {
          otherAncestor = requireNonNull(otherAncestor.parent);
        }
      }
      return totalNanos;
    }
  }

  DelayedTaskQueue(Agent agent) {
    this.agent = agent;
  }

  long getNextDueNanos() {
    return pendingTasks.isEmpty() ? VirtualClock.NEVER : pendingTasks.first().dueNanos;
  }

  /** Returns a number that exceeds the creation order of every existing entry. */
  long allocateSequenceNumber() {
    return ++lastSequenceNumber;
  }

  /**
   * Returns the due time of the next task if it was created before {@code sequenceNumber},
   * otherwise {@link VirtualClock#NEVER}.
   */
  long getNextDueNanosIfOlder(long sequenceNumber) {
    return pendingTasks.isEmpty() || pendingTasks.first().creationOrder > sequenceNumber
        ? VirtualClock.NEVER
        : getNextDueNanos();
  }

  /** An entry in the delayed task queue. An interval reuses its entry for each tick. */
  public final class DelayedTask {
    private final Job job;
    private final boolean repeats;
    private final Consumer<LocalizableText> onDue;
    private final Lateness inheritedLateness = currentLateness;
    private final long creationOrder = ++lastSequenceNumber;
    private long sequenceNumber = creationOrder;
    private int delayMillis;
    private long dueNanos;
    private long latestRunNanos;
    private @Nullable ClockEvent clockEvent;

    /**
     * Creates an entry for {@code job}. {@code onDue} must queue the task and record a step with
     * the caption passed to it.
     */
    public DelayedTask(Job job, boolean repeats, Consumer<LocalizableText> onDue) {
      this.job = job;
      this.repeats = repeats;
      this.onDue = onDue;
    }

    public long getDueNanos() {
      return dueNanos;
    }

    /**
     * Displays the card in the Web APIs pane, with a countdown of {@code requestedDelayMillis} from
     * {@code startNanos}.
     */
    public void startDelay(long startNanos, int requestedDelayMillis) {
      delayMillis = requestedDelayMillis;

      long expiryNanos = startNanos + requestedDelayMillis * UnitConversions.NANOS_PER_MILLISECOND;
      scheduleAt(
          expiryNanos,
          expiryNanos + (requestedDelayMillis >= MIN_IMPRECISE_DELAY_MILLIS ? LEEWAY_NANOS : 0));
    }

    /**
     * Returns whether this zero-delay task can be queued now. If it loses a race, it is deferred
     * instead.
     */
    public boolean tryStartImmediately() {
      delayMillis = 0;
      dueNanos = agent.getClock().getNanos();
      latestRunNanos = dueNanos;
      return !deferIfRaceLost();
    }

    /**
     * Sets {@code currentLateness}, so that entries created from now on inherit this task's
     * lateness.
     */
    public void onTaskStarted() {
      long baseLatenessNanos =
          delayMillis >= MIN_IMPRECISE_DELAY_MILLIS ? LEEWAY_NANOS : JITTER_NANOS;
      long pageLoadLatenessNanos =
          inheritedLateness.depth == 0 ? PAGE_LOAD_LATENESS_NANOS - dueNanos : 0;
      currentLateness =
          new Lateness(
              inheritedLateness,
              Math.max(baseLatenessNanos, pageLoadLatenessNanos),
              inheritedLateness.depth + 1);
    }

    public void cancelDelay() {
      if (removeFromQueue()) {
        queueDueTasks();
      }
    }

    private boolean removeFromQueue() {
      if (clockEvent != null) {
        clockEvent.cancel();
      }
      return pendingTasks.remove(this);
    }

    private void scheduleAt(long newDueNanos, long newLatestRunNanos) {
      dueNanos = newDueNanos;
      latestRunNanos = newLatestRunNanos;
      pendingTasks.add(this);
      if (job.getSlot() == null) {
        job.moveTo(CardLocation.APIS);
      }
      job.startCountdown(dueNanos);
      Runnable clockEventAction = DelayedTaskQueue.this::queueDueTasks;
      clockEvent =
          repeats
              ? agent.getClock().scheduleRepeatingAt(dueNanos, clockEventAction)
              : agent.getClock().scheduleAt(dueNanos, clockEventAction);
    }

    /**
     * Defers this task and returns true if it loses a race with the next pending task. A nested
     * timer inherits the lateness of its ancestors, so the next timer may run first.
     */
    private boolean deferIfRaceLost() {
      DelayedTask competingTask = pendingTasks.isEmpty() ? null : pendingTasks.first();
      if (competingTask == null
          || (creationOrder < competingTask.creationOrder
              && delayMillis <= competingTask.delayMillis)) {
        return false;
      }
      long leadNanos =
          (delayMillis == 0 ? competingTask.dueNanos : competingTask.latestRunNanos)
              - latestRunNanos;
      if (leadNanos >= inheritedLateness.getUnsharedNanos(competingTask.inheritedLateness)
          || inheritedLateness == competingTask.inheritedLateness
          || !agent.getStepRecorder().recordRace(BrowserText.RACE_TIMERS.toText())) {
        return false;
      }
      sequenceNumber = ++lastSequenceNumber;
      scheduleAt(Math.max(dueNanos, competingTask.dueNanos), competingTask.latestRunNanos);
      agent
          .getStepRecorder()
          .recordStep(BrowserText.TIMER_LATE.withArguments(competingTask.job.getId()), job);
      return true;
    }
  }

  private void queueDueTasks() {
    long nowNanos = agent.getClock().getNanos();
    while (!pendingTasks.isEmpty() && pendingTasks.first().dueNanos <= nowNanos) {
      DelayedTask nextTask = pendingTasks.first();
      nextTask.removeFromQueue();
      if (!nextTask.deferIfRaceLost()) {
        boolean usedLeeway =
            nextTask.delayMillis >= MIN_IMPRECISE_DELAY_MILLIS
                && nowNanos - nextTask.dueNanos > UnitConversions.NANOS_PER_MILLISECOND / 10;
        nextTask.onDue.accept(
            (agent.getJobRunner().isBusy()
                    ? BrowserText.TIMER_DUE_BUSY
                    : usedLeeway ? BrowserText.TIMER_DUE_LEEWAY : BrowserText.TIMER_DUE)
                .toText());
      }
    }
  }
}
