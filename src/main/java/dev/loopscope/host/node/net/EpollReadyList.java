package dev.loopscope.host.node.net;

import dev.loopscope.host.node.core.LibuvEventLoop;
import dev.loopscope.host.node.core.NodeEnvironment;
import dev.loopscope.loop.Job;
import dev.loopscope.trace.CardLocation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Orders one thread's socket jobs as level-triggered epoll reports their sockets: first those that
 * the previous poll phase reported, then the others as they became ready, and last the new ones,
 * which libuv registers only when the poll phase begins.
 */
final class EpollReadyList {
  private final LibuvEventLoop loop;
  private final Map<Job, Watcher> watchersByJob = new LinkedHashMap<>();
  private long pollCount;
  private long nextSequenceNumber;

  /** The registration of one socket. */
  final class Watcher {
    private final long createdPollCount = pollCount;
    private long reportedPollCount = -1;

    /** The position of this watcher among those created or reported in the same poll phase. */
    private long sequenceNumber = nextSequenceNumber++;

    /** Queues {@code job}, which handles the readiness of this socket, for the poll phase. */
    void enqueueJob(Job job) {
      watchersByJob.put(job, this);
      loop.enqueueJob(CardLocation.POLL, job);
    }

    void cancelJob(Job job) {
      watchersByJob.remove(job);
      loop.cancelJob(job);
    }

    private long getSortKey() {
      if (reportedPollCount == pollCount) {
        return Long.MIN_VALUE + sequenceNumber;
      }
      return createdPollCount == pollCount ? 1 + sequenceNumber : 0;
    }
  }

  private EpollReadyList(NodeEnvironment env) {
    loop = env.getLoop();
    loop.addPrepareCallback(this::reportReadySockets);
  }

  static Watcher createWatcher(NodeEnvironment env) {
    return env.getOrCreateService(EpollReadyList.class, EpollReadyList::new).new Watcher();
  }

  private void reportReadySockets() {
    // A job that arrived while the poll phase was blocked has run without being reported here.
    watchersByJob.forEach(
        (job, watcher) -> {
          if (job.getSlot() == null) {
            markReported(watcher);
          }
        });
    watchersByJob.keySet().removeIf(job -> job.getSlot() == null);
    List<Map.Entry<Job, Watcher>> queuedEntries = List.copyOf(watchersByJob.entrySet());
    List<Map.Entry<Job, Watcher>> sortedEntries =
        queuedEntries.stream()
            .sorted(Comparator.comparingLong(entry -> entry.getValue().getSortKey()))
            .toList();
    pollCount++;
    boolean isReordered = !sortedEntries.equals(queuedEntries);
    for (Map.Entry<Job, Watcher> entry : sortedEntries) {
      markReported(entry.getValue());
      if (isReordered) {
        loop.enqueueJob(CardLocation.POLL, entry.getKey());
      }
    }
    watchersByJob.clear();
  }

  private void markReported(Watcher watcher) {
    watcher.reportedPollCount = pollCount;
    watcher.sequenceNumber = nextSequenceNumber++;
  }
}
