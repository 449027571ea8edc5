package dev.loopscope.host.node.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.TreeSet;

/**
 * Node's timer lists: one list per duration, ordered by the expiry of each list's first timer. As
 * in libuv, times are in whole milliseconds.
 */
final class TimerLists {

  private final Agent agent;
  private final LibuvEventLoop loop;
  private final NextTickQueue tickQueue;
  private final TimerRaceDetector raceDetector;
  private final DueTimerQueue dueQueue;
  private final Map<Long, TimerList> listsByDuration = new HashMap<>();
  private final TreeSet<TimerList> listsByExpiry =
      new TreeSet<>(
          Comparator.<TimerList>comparingLong(list -> list.expiryMillis)
              .thenComparingLong(list -> list.id));
  private long lastListId;

  private boolean drainPending;

  private static final class TimerList {
    final SequencedSet<NodeTimer> timers = new LinkedHashSet<>();
    final long durationMillis;
    long expiryMillis;
    long id;

    TimerList(long durationMillis) {
      this.durationMillis = durationMillis;
    }
  }

  TimerLists(Agent agent, LibuvEventLoop loop, NextTickQueue tickQueue, DueTimerQueue dueQueue) {
    this.agent = agent;
    this.loop = loop;
    this.tickQueue = tickQueue;
    this.dueQueue = dueQueue;
    raceDetector = new TimerRaceDetector(agent, loop);
  }

  /** Returns libuv's loop time, in milliseconds. */
  long getLoopTimeMillis() {
    return agent.getClock().getNanos() / UnitConversions.NANOS_PER_MILLISECOND;
  }

  /**
   * Appends {@code timer} to the list for its duration. A refreshed timer moves to the end of the
   * list, and the list keeps its previous expiry.
   */
  void insertTimer(NodeTimer timer) {
    TimerList list = listsByDuration.get(timer.durationMillis);
    if (list == null) {
      list = new TimerList(timer.durationMillis);
      listsByDuration.put(list.durationMillis, list);
      scheduleList(list, timer.getExpiryMillis());
    }
    list.timers.addLast(timer);
  }

  void removeTimer(NodeTimer timer) {
    TimerList list = listsByDuration.get(timer.durationMillis);
    if (list != null && list.timers.remove(timer) && list.timers.isEmpty()) {
      removeList(list);
    }
  }

  /** Returns the virtual time, in nanoseconds, at which the poll phase must stop blocking. */
  long getNextExpiryNanos() {
    return listsByExpiry.isEmpty()
        ? VirtualClock.NEVER
        : agent.getClock().getNanos()
            + (listsByExpiry.first().expiryMillis - getLoopTimeMillis())
                * UnitConversions.NANOS_PER_MILLISECOND;
  }

  /**
   * Runs the timers phase. Implements Node's {@code processTimers}, which reads the time only once.
   */
  void processTimers(boolean isFirstIteration) {
    if (listsByExpiry.isEmpty()) {
      return;
    }
    raceDetector.resolveRaceWithOtherWork(
        listsByExpiry.first().timers, getLoopTimeMillis(), isFirstIteration);
    long nowMillis = getLoopTimeMillis();
    if (listsByExpiry.first().expiryMillis > nowMillis) {
      return;
    }
    enqueueAllDueTimers(nowMillis);
    while (!listsByExpiry.isEmpty() && listsByExpiry.first().expiryMillis <= nowMillis) {
      if (!drainTicksIfPending() && !reorderIfRaceFlipped()) {
        processTimerList(listsByExpiry.first(), nowMillis);
      }
    }
    drainPending = false;
    tickQueue.processTicksAndRejections();
  }

  private void processTimerList(TimerList list, long nowMillis) {
    NodeTimer previousTimer = null;
    while (!list.timers.isEmpty()) {
      NodeTimer timer = list.timers.getFirst();
      if (timer.getExpiryMillis() > nowMillis) {
        scheduleList(list, timer.getExpiryMillis());
        return;
      }
      // Node selects the timer before it drains, so a refresh by a tick or microtask comes too
      // late.
      drainTicksIfPending();
      if (list.timers.contains(timer)) {
        if (previousTimer != null
            && raceDetector.resolveRaceWithinList(previousTimer, timer, nowMillis)) {
          scheduleList(list, nowMillis + 1);
          return;
        }
        previousTimer = timer;
        Job job = timer.enqueueAsDue();
        list.timers.remove(timer);
        drainPending = loop.runJob(job, LoopPhase.TIMERS);
      }
    }
    removeList(list);
  }

  /**
   * Drains the ticks and microtasks after the previous timer, unless it threw. Returns true if it
   * drained, in which case the lists may have changed.
   */
  private boolean drainTicksIfPending() {
    boolean wasPending = drainPending;
    drainPending = false;
    if (wasPending) {
      tickQueue.processTicksAndRejections();
    }
    return wasPending;
  }

  /**
   * Queues the timers due at {@code nowMillis} in execution order. libuv's millisecond resolution
   * can make a timer due slightly before its countdown ends.
   */
  private void enqueueAllDueTimers(long nowMillis) {
    var dueLists = new ArrayList<DueTimerQueue.DueList>();
    for (TimerList list : listsByExpiry) {
      if (list.expiryMillis > nowMillis) {
        break;
      }
      List<NodeTimer> dueTimers =
          list.timers.stream().takeWhile(timer -> timer.getExpiryMillis() <= nowMillis).toList();
      dueLists.add(new DueTimerQueue.DueList(list.durationMillis, dueTimers));
    }
    dueQueue.enqueueInExecutionOrder(dueLists);
  }

  /**
   * Reschedules the first list after the second if their race is flipped, and returns whether it
   * did.
   */
  private boolean reorderIfRaceFlipped() {
    TimerList list = listsByExpiry.first();
    TimerList nextList = listsByExpiry.higher(list);
    boolean flipped =
        nextList != null
            && list.timers.getFirst().getExpiryMillis() == list.expiryMillis
            && raceDetector.resolveRaceBetweenTimers(
                nextList.timers.getFirst(), list.timers.getFirst());
    if (flipped) {
      scheduleList(list, requireNonNull(nextList).timers.getFirst().getExpiryMillis());
    }
    return flipped;
  }

  private void scheduleList(TimerList list, long expiryMillis) {
    listsByExpiry.remove(list);
    list.expiryMillis = expiryMillis;
    list.id = ++lastListId;
    listsByExpiry.add(list);
  }

  private void removeList(TimerList list) {
    listsByExpiry.remove(list);
    if (listsByDuration.remove(list.durationMillis, list)) {
      dueQueue.removeRank(list.durationMillis);
    }
  }
}
