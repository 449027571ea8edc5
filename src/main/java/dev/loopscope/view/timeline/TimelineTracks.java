package dev.loopscope.view.timeline;

import dev.loopscope.replay.BinarySearch;
import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange.MarkType;
import dev.loopscope.trace.StepChange.TimelineMarked;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The jobs and marks of a run, grouped by timeline track. It is updated incrementally. */
final class TimelineTracks {
  /** A row of the timeline. */
  enum Track {
    TASKS,
    CALLBACKS,
    TICKS,
    MICROTASKS,
    FRAMES,
    WORKERS
  }

  private final Map<Track, List<JobExecution>> jobsByTrack = new EnumMap<>(Track.class);
  private final Map<MarkType, List<IndexedChange<TimelineMarked>>> marksByType =
      new EnumMap<>(MarkType.class);
  private Replay replay;
  private int processedJobCount;
  private int processedMarkCount;

  TimelineTracks(Replay replay) {
    this.replay = replay;
    extendTo(replay);
  }

  static List<Track> getDefaultTracks(HostType host) {
    return host == HostType.NODE
        ? List.of(Track.CALLBACKS, Track.TICKS, Track.MICROTASKS)
        : List.of(Track.TASKS, Track.MICROTASKS, Track.FRAMES);
  }

  /**
   * Returns whether {@code otherReplay} is the same run as {@code replay}, with at least as many
   * steps.
   */
  boolean isPrefixOf(Replay otherReplay) {
    return otherReplay.getRequest().equals(replay.getRequest())
        && otherReplay.getStepCount() >= replay.getStepCount();
  }

  void extendTo(Replay extendedReplay) {
    replay = extendedReplay;
    for (; processedJobCount < extendedReplay.getJobExecutions().size(); processedJobCount++) {
      JobExecution job = extendedReplay.getJobExecutions().get(processedJobCount);
      getJobs(getTrack(job)).add(job);
    }
    for (; processedMarkCount < extendedReplay.getMarks().size(); processedMarkCount++) {
      IndexedChange<TimelineMarked> mark = extendedReplay.getMarks().get(processedMarkCount);
      if (mark.threadId() == 0) {
        addMark(mark, getMarks(mark.change().markType()));
      }
    }
  }

  /**
   * Appends {@code mark} to {@code existingMarks}. Idle marks with no step between them are merged.
   */
  private static void addMark(
      IndexedChange<TimelineMarked> mark, List<IndexedChange<TimelineMarked>> existingMarks) {
    boolean mergeable =
        !existingMarks.isEmpty()
            && existingMarks.getLast().stepIndex() == mark.stepIndex()
            && mark.change().markType() == MarkType.IDLE;
    if (mergeable) {
      var mergedMark =
          new TimelineMarked(
              MarkType.IDLE,
              existingMarks.removeLast().change().startNanos(),
              mark.change().endNanos());
      existingMarks.add(new IndexedChange<>(mergedMark, mark.stepIndex(), mark.threadId()));
    } else {
      existingMarks.add(mark);
    }
  }

  Replay getReplay() {
    return replay;
  }

  List<Track> getVisibleTracks() {
    var tracks = new ArrayList<>(getDefaultTracks(replay.getHostType()));
    if (!getJobs(Track.WORKERS).isEmpty()) {
      tracks.add(Track.WORKERS);
    }
    return tracks;
  }

  List<JobExecution> getJobs(Track track) {
    return jobsByTrack.computeIfAbsent(track, key -> new ArrayList<>());
  }

  List<IndexedChange<TimelineMarked>> getMarks(MarkType markType) {
    return marksByType.computeIfAbsent(markType, key -> new ArrayList<>());
  }

  /**
   * Returns the index of the first step of the task that was running when {@code mark} began, or 0
   * if there is none.
   */
  int findTaskStartIndex(IndexedChange<TimelineMarked> mark) {
    return findTaskAt(mark).map(JobExecution::stepIndex).orElse(0);
  }

  /** Returns whether a job of {@code track} is on the call stack at {@code stepIndex}. */
  boolean isJobRunningAt(Track track, int stepIndex) {
    var startedJobs = BinarySearch.findPrefix(getJobs(track), JobExecution::stepIndex, stepIndex);
    return !startedJobs.isEmpty() && replay.getEndStepIndex(startedJobs.getLast()) >= stepIndex;
  }

  Optional<JobExecution> findTaskAt(IndexedChange<TimelineMarked> mark) {
    var earlierJobs =
        BinarySearch.findPrefix(
            getJobs(getVisibleTracks().getFirst()), JobExecution::stepIndex, mark.stepIndex() - 1);
    var startedJobs =
        BinarySearch.findPrefix(
            earlierJobs, job -> Long.signum(job.nanos() - mark.change().startNanos()), 0);
    return startedJobs.reversed().stream().findFirst();
  }

  private Track getTrack(JobExecution job) {
    if (job.threadId() != 0) {
      return Track.WORKERS;
    }
    return switch (job.sourceQueue()) {
      case MICROTASK -> Track.MICROTASKS;
      case NEXT_TICK -> Track.TICKS;
      default ->
          job.phase() == LoopPhase.RENDER
              ? Track.FRAMES
              : getDefaultTracks(replay.getHostType()).getFirst();
    };
  }
}
