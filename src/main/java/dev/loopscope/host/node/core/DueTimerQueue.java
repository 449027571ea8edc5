package dev.loopscope.host.node.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.Job;
import dev.loopscope.loop.JobQueue;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The jobs of the due timers, in the order in which the timers pane displays them: grouped by timer
 * list. The order is for display only; {@link TimerLists} determines the execution order.
 */
final class DueTimerQueue {
  private static final int UNRANKED = -1;

  /** The due timers of the timer list for {@code durationMillis}. */
  record DueList(long durationMillis, List<NodeTimer> timers) {}

  private final Agent agent;
  private final JobQueue jobQueue;

  /** The sort key of each timer list that has had a due timer since the last timers phase began. */
  private final Map<Long, Integer> ranksByDuration = new HashMap<>();

  private int nextRank;

  DueTimerQueue(Agent agent) {
    this.agent = agent;
    jobQueue = agent.createQueue(CardLocation.TIMERS);
  }

  /** Adds {@code job} after the other jobs from the list of {@code timer}. */
  void enqueueJob(NodeTimer timer, Job job) {
    int rank = ranksByDuration.computeIfAbsent(timer.durationMillis, unused -> nextRank++);
    long order = ((long) rank << Integer.SIZE) | agent.allocateSortKey();
    jobQueue.add(job, new CardSlot(CardLocation.TIMERS, order, agent.getJobRunner().isBusy()));
  }

  void removeJob(Job job) {
    jobQueue.remove(job);
  }

  /**
   * Queues the timers of {@code dueLists}, and repositions the queued cards that are out of that
   * order. Timers that become due later are displayed after all of these.
   */
  void enqueueInExecutionOrder(List<DueList> dueLists) {
    int previousRank = UNRANKED;
    for (DueList list : dueLists) {
      int rank = ranksByDuration.getOrDefault(list.durationMillis(), UNRANKED);
      if (rank <= previousRank) {
        rank = nextRank++;
        ranksByDuration.put(list.durationMillis(), rank);
        list.timers().forEach(NodeTimer::repositionCard);
      }
      previousRank = rank;
      list.timers().forEach(NodeTimer::enqueueAsDue);
    }
    ranksByDuration.clear();
  }

  /**
   * Discards the rank of the removed list for {@code durationMillis}, so that a new list does not
   * inherit it.
   */
  void removeRank(long durationMillis) {
    ranksByDuration.remove(durationMillis);
  }
}
