package dev.loopscope.loop;

import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** A FIFO queue of jobs. */
public final class JobQueue {
  private final CardLocation location;
  private final SequencedSet<Job> jobs = new LinkedHashSet<>();

  JobQueue(CardLocation location) {
    this.location = location;
  }

  public CardLocation getLocation() {
    return location;
  }

  public void add(Job job) {
    jobs.addLast(job.moveTo(location));
  }

  /** Appends {@code job} to the queue, but displays its card at {@code slot} instead of last. */
  public void add(Job job, CardSlot slot) {
    jobs.addLast(job.moveTo(slot));
  }

  /** Removes {@code job} and its card. Returns whether the job was in this queue. */
  public boolean remove(Job job) {
    boolean wasQueued = jobs.remove(job);
    if (wasQueued) {
      job.removeCard();
    }
    return wasQueued;
  }

  public @Nullable Job peek() {
    return jobs.isEmpty() ? null : jobs.getFirst();
  }

  /**
   * Removes and returns the oldest job. Its card keeps its slot until {@link JobRunner#runJob}
   * dequeues it or it is moved.
   */
  public Job removeFirst() {
    return jobs.removeFirst();
  }

  /** Returns a snapshot of the queued jobs, oldest first. */
  public List<Job> getJobs() {
    return jobs.isEmpty() ? List.of() : List.copyOf(jobs);
  }

  public boolean isEmpty() {
    return jobs.isEmpty();
  }

  public int size() {
    return jobs.size();
  }
}
