package dev.loopscope.loop;

import static java.util.Objects.requireNonNull;

import dev.loopscope.text.NetworkText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SequencedSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Completes operations after their {@link Latency}, and records the races that its range allows.
 *
 * <p>An operation that is due while another variable one is pending has one race, whose flip moves
 * it behind all the others. N overlapping operations thus have N - 1 races, and flips reach every
 * order. An operation also races with the deadlines in its range: timers, and operations with a
 * fixed latency.
 */
public final class LatencyScheduler {
  /** The delay of an operation that lost a race, which lets the winner's callbacks finish first. */
  private static final long POSTPONEMENT_NANOS = 10 * UnitConversions.NANOS_PER_MILLISECOND;

  /** The distance from a deadline at which a flipped operation completes. */
  private static final long DEADLINE_MARGIN_NANOS = 2 * UnitConversions.NANOS_PER_MILLISECOND;

  /** MODEL: one operation could race with hundreds of deadlines, or one deadline with hundreds. */
  private static final int MAX_DEADLINE_RACE_COUNT = 3;

  private static final Comparator<Operation> DUE_ORDER =
      Comparator.<Operation>comparingLong(operation -> operation.dueNanos)
          .thenComparingLong(operation -> operation.sequenceNumber);

  private final Agent agent;
  private final LongSupplier nextTimerNanos;
  private final NavigableSet<Operation> fixedOperations = new TreeSet<>(DUE_ORDER);

  /** The variable operations that do not wait for an older one of their channel. */
  private final NavigableSet<Operation> variableOperations = new TreeSet<>(DUE_ORDER);

  private final Map<Object, SequencedSet<Operation>> operationsByChannel = new HashMap<>();
  private long completionCount;
  private long lateRaceDeadlineNanos;
  private int lateRaceCount;

  /** {@code nextTimerNanos} returns the due time of the next timer, or {@code NEVER}. */
  public LatencyScheduler(Agent agent, LongSupplier nextTimerNanos) {
    this.agent = agent;
    this.nextTimerNanos = nextTimerNanos;
  }

  /**
   * Displays {@code job} with a countdown, and runs {@code onComplete} as a clock event after
   * {@code latency}. The caller records both steps.
   *
   * @return an action that cancels {@code onComplete}
   */
  public Runnable scheduleCompletion(Job job, Latency latency, Runnable onComplete) {
    var operation = new Operation(job, latency, onComplete);
    job.moveTo(CardLocation.APIS).startCountdown(operation.dueNanos);
    boolean isBlocked = false;
    if (latency.channel() != null) {
      SequencedSet<Operation> channelOperations =
          operationsByChannel.computeIfAbsent(latency.channel(), unused -> new LinkedHashSet<>());
      isBlocked = !channelOperations.isEmpty();
      channelOperations.add(operation);
    }
    if (!isBlocked) {
      operation.scheduleAt(operation.dueNanos);
    }
    return operation::remove;
  }

  /**
   * Records the races of operations that could complete before the next deadline, although they are
   * due after it. The event loop calls this before it waits.
   */
  public void resolveEarlyCompletionRaces() {
    long deadlineNanos = variableOperations.isEmpty() ? VirtualClock.NEVER : getNextDeadlineNanos();
    while (deadlineNanos != VirtualClock.NEVER && deadlineNanos > agent.getClock().getNanos()) {
      Operation operation =
          variableOperations.stream()
              .filter(candidate -> candidate.dueNanos >= deadlineNanos)
              .findFirst()
              .orElse(null);
      if (operation == null || !operation.tryCompleteBefore(deadlineNanos)) {
        return;
      }
    }
  }

  private long getNextDeadlineNanos() {
    return Math.min(
        nextTimerNanos.getAsLong(),
        fixedOperations.isEmpty() ? VirtualClock.NEVER : fixedOperations.first().dueNanos);
  }

  private final class Operation {
    final Job job;
    final Latency latency;
    final Runnable onComplete;
    final long startNanos = agent.getClock().getNanos();
    final long sequenceNumber = agent.allocateSortKey();
    long dueNanos;
    @Nullable ClockEvent clockEvent;

    /** The {@code completionCount} at the last lost race, which must advance before the next. */
    long postponedAtCount = -1;

    long racedDeadlineNanos = -1;
    int earlyRaceCount;

    Operation(Job job, Latency latency, Runnable onComplete) {
      this.job = job;
      this.latency = latency;
      this.onComplete = onComplete;
      dueNanos = startNanos + latency.nanos();
    }

    void scheduleAt(long timeNanos) {
      unschedule();
      dueNanos = Math.max(timeNanos, agent.getClock().getNanos());
      (latency.isFixed() ? fixedOperations : variableOperations).add(this);
      clockEvent = agent.getClock().scheduleAt(dueNanos, this::onDue);
    }

    void unschedule() {
      if (clockEvent != null) {
        clockEvent.cancel();
        clockEvent = null;
        (latency.isFixed() ? fixedOperations : variableOperations).remove(this);
      }
    }

    /** Removes this operation, and schedules the next one of its channel. */
    void remove() {
      unschedule();
      SequencedSet<Operation> channelOperations = operationsByChannel.get(latency.channel());
      if (channelOperations == null || !channelOperations.remove(this)) {
        return;
      }
      if (channelOperations.isEmpty()) {
        operationsByChannel.remove(requireNonNull(latency.channel()));
      } else if (channelOperations.getFirst().clockEvent == null) {
        channelOperations.getFirst().scheduleAt(channelOperations.getFirst().dueNanos);
      }
    }

    void onDue() {
      unschedule();
      if (latency.isFixed() || !(tryCompleteAfterOthers() || tryCompleteAfterDeadline())) {
        completionCount++;
        remove();
        onComplete.run();
      }
    }

    boolean tryCompleteAfterOthers() {
      Operation lastCompetitor =
          variableOperations.descendingSet().stream()
              .filter(
                  other ->
                      other.dueNanos < startNanos + latency.maxNanos()
                          || (latency.channel() == null && other.latency.channel() == null))
              .findFirst()
              .orElse(null);
      if (lastCompetitor == null
          || postponedAtCount == completionCount
          || !recordRace(NetworkText.RACE_OVERLAP)) {
        return false;
      }
      postponedAtCount = completionCount;
      reschedule(lastCompetitor.dueNanos + POSTPONEMENT_NANOS, NetworkText.SLOWER);
      return true;
    }

    boolean tryCompleteAfterDeadline() {
      long deadlineNanos = getNextDeadlineNanos();
      if (deadlineNanos >= startNanos + latency.maxNanos() || deadlineNanos == racedDeadlineNanos) {
        return false;
      }
      lateRaceCount = deadlineNanos == lateRaceDeadlineNanos ? lateRaceCount : 0;
      lateRaceDeadlineNanos = deadlineNanos;
      if (lateRaceCount == MAX_DEADLINE_RACE_COUNT) {
        return false;
      }
      racedDeadlineNanos = deadlineNanos;
      if (!recordRace(NetworkText.RACE_DEADLINE)) {
        lateRaceCount++;
        return false;
      }
      reschedule(deadlineNanos + DEADLINE_MARGIN_NANOS, NetworkText.SLOWER);
      return true;
    }

    boolean tryCompleteBefore(long deadlineNanos) {
      if (deadlineNanos < startNanos + latency.minNanos()
          || deadlineNanos == racedDeadlineNanos
          || postponedAtCount >= 0
          || earlyRaceCount == MAX_DEADLINE_RACE_COUNT) {
        return false;
      }
      earlyRaceCount++;
      racedDeadlineNanos = deadlineNanos;
      if (!recordRace(NetworkText.RACE_DEADLINE)) {
        return false;
      }
      reschedule(deadlineNanos - DEADLINE_MARGIN_NANOS, NetworkText.FASTER);
      return true;
    }

    boolean recordRace(TextKey reasonKey) {
      return agent.getStepRecorder().recordRace(reasonKey.withArguments(job.getId()));
    }

    void reschedule(long timeNanos, TextKey captionKey) {
      scheduleAt(timeNanos);
      agent.getStepRecorder().recordStep(captionKey.toText(), job.startCountdown(dueNanos));
    }
  }
}
