package dev.loopscope.host.browser.core;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.text.BrowserText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A pending rendering opportunity and its order relative to queued tasks. */
final class FrameRequest {
  /**
   * MODEL: the typical delay of the first frame after an idle time. The real delay is up to one
   * refresh period.
   */
  private static final long FIRST_FRAME_DELAY_NANOS = 4 * UnitConversions.NANOS_PER_MILLISECOND;

  /** How much later than in the simulation the first frame, and so all that follow it, can be. */
  static final long MAX_PHASE_DELAY_NANOS =
      RenderingScheduler.REFRESH_PERIOD_NANOS - FIRST_FRAME_DELAY_NANOS;

  /** MODEL: one frame could race with hundreds of tasks; only this many races are recorded. */
  private static final int MAX_RACE_COUNT = 4;

  private static final long NOT_DUE = Long.MAX_VALUE;

  boolean requestedByPage;
  boolean requestedByAnimation;
  boolean followsInput;

  private final Agent agent;
  private final BrowserEventLoop loop;
  private final boolean requestedDuringLoad;

  /** The latest possible time of the next display refresh, or 0 if the exact time is known. */
  private final long latestRefreshNanos;

  private ClockEvent clockEvent;
  private long enqueueOrder = NOT_DUE;
  private int raceCount;

  /**
   * Creates a request. {@code nextRefreshNanos} is the time of the next display refresh, which is
   * known only shortly after a frame.
   */
  FrameRequest(Agent agent, BrowserEventLoop loop, OptionalLong nextRefreshNanos) {
    this.agent = agent;
    this.loop = loop;
    long nowNanos = agent.getClock().getNanos();
    requestedDuringLoad = loop.getIteration() <= 1;
    latestRefreshNanos =
        nextRefreshNanos.isPresent() ? 0 : nowNanos + RenderingScheduler.REFRESH_PERIOD_NANOS;
    clockEvent =
        agent
            .getClock()
            .scheduleAt(nextRefreshNanos.orElse(nowNanos + FIRST_FRAME_DELAY_NANOS), this::onDue);
  }

  long getDueNanos() {
    return clockEvent.getTimeNanos();
  }

  void cancelRequest() {
    clockEvent.cancel();
  }

  private void onDue() {
    enqueueOrder = agent.allocateSortKey();
    if (agent.getJobRunner().isBusy()) {
      agent.getStepRecorder().recordStep(BrowserText.FRAME_BLOCKED.toText());
    }
  }

  /**
   * Returns whether the frame runs before {@code competingTask}, which is null if no task is
   * queued.
   *
   * @param isStarved whether Chromium has raised the frame's priority because rendering is starved
   */
  boolean shouldRunBefore(
      PrioritizedTaskQueues.@Nullable NextTask competingTask, boolean isStarved) {
    if (competingTask == null) {
      return followsInput
          || (enqueueOrder != NOT_DUE
              && !deferIfRaceLost(agent.getClock().getNextEventNanos())
              && !deferIfTimerRaceLost());
    }
    if (competingTask.priority() == TaskPriority.INPUT || competingTask.task().isUntraced()) {
      return false;
    }
    if (followsInput) {
      return recordPreemption(BrowserText.FRAME_AFTER_INPUT, competingTask);
    }
    if (enqueueOrder == NOT_DUE) {
      return latestRefreshNanos > 0
          && isRaceFlipped(competingTask)
          && recordPreemption(BrowserText.FRAME_EARLY, competingTask);
    }
    int priorityComparison = TaskPriority.NORMAL.compareTo(competingTask.priority());
    boolean precedesTask =
        priorityComparison < 0
            || (priorityComparison == 0 && enqueueOrder < competingTask.enqueueOrder());
    if ((!precedesTask && !isStarved) || deferIfRaceLost(agent.getClock().getNanos())) {
      return false;
    }
    return precedesTask
        || (!(requestedDuringLoad
                && agent.getClock().getNanos() >= latestRefreshNanos
                && isRaceFlipped(competingTask))
            && recordPreemption(BrowserText.FRAME_OVERDUE, competingTask));
  }

  /**
   * Records a race if the display could still refresh after {@code competingEventNanos}. If the
   * race is flipped, defers the frame and returns true.
   */
  private boolean deferIfRaceLost(long competingEventNanos) {
    if (!requestedByAnimation
        || competingEventNanos >= latestRefreshNanos
        || !agent.getStepRecorder().recordRace(BrowserText.RACE_FRAME.toText())) {
      return false;
    }
    deferUntil(latestRefreshNanos);
    return true;
  }

  /**
   * Resolves the race of a running animation with a timer. If it is flipped, defers the frame and
   * returns true.
   */
  private boolean deferIfTimerRaceLost() {
    long latestFrameNanos = getDueNanos() + MAX_PHASE_DELAY_NANOS;
    boolean isDeferred =
        requestedByAnimation
            && latestRefreshNanos == 0
            && loop.getRenderingScheduler().resolveTimerRace(latestFrameNanos);
    if (isDeferred) {
      deferUntil(latestFrameNanos);
    }
    return isDeferred;
  }

  private void deferUntil(long refreshNanos) {
    enqueueOrder = NOT_DUE;
    raceCount = MAX_RACE_COUNT;
    clockEvent = agent.getClock().scheduleAt(refreshNanos, this::onDue);
  }

  /**
   * Records a race with {@code competingTask}, if eligible, and returns whether it is flipped. A
   * paint-only frame races with one timer only, where the order is visible on the page.
   */
  private boolean isRaceFlipped(PrioritizedTaskQueues.NextTask competingTask) {
    Card.Kind kind = competingTask.task().getCard().kind();
    boolean shouldRecordRace =
        requestedByAnimation
            ? kind != Card.Kind.SCRIPT && raceCount < MAX_RACE_COUNT
            : kind == Card.Kind.TIMER && raceCount == 0;
    raceCount += shouldRecordRace ? 1 : 0;
    return shouldRecordRace && agent.getStepRecorder().recordRace(BrowserText.RACE_FRAME.toText());
  }

  private boolean recordPreemption(
      TextKey captionKey, PrioritizedTaskQueues.NextTask competingTask) {
    loop.enterPhase(LoopPhase.RENDER);
    agent
        .getStepRecorder()
        .recordStep(captionKey.withArguments(competingTask.task().getId()), 0, SourceSpan.NONE);
    return true;
  }
}
