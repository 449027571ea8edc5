package dev.loopscope.host.browser.core;

import static java.util.Objects.requireNonNull;

import dev.loopscope.loop.Agent;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.BrowserText;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * https://html.spec.whatwg.org/#update-the-rendering, which runs only when a frame has been
 * requested.
 */
public final class RenderingScheduler {
  /** The refresh period of a 60 Hz display. */
  static final long REFRESH_PERIOD_NANOS = 1_000 * UnitConversions.NANOS_PER_MILLISECOND / 60;

  /**
   * After this time without a frame, Chromium prioritizes the next frame above all tasks except
   * input.
   */
  private static final long STARVATION_THRESHOLD_NANOS =
      100 * UnitConversions.NANOS_PER_MILLISECOND;

  /** The stages of a rendering update, in execution order. */
  public enum Stage {
    /** Resize and scroll events. */
    EVENTS,
    ANIMATION_FRAMES,
    /** Style and layout, with the resize and intersection observers. */
    LAYOUT,
    PAINT
  }

  private final Agent agent;
  private final BrowserEventLoop loop;
  private final Map<Stage, List<Runnable>> hooksByStage = new EnumMap<>(Stage.class);
  private @Nullable FrameRequest pendingFrame;
  private BooleanSupplier blockingCondition = () -> false;
  private boolean updating;
  private long lastRefreshNanos;

  /**
   * The timer sequence number at the first of the consecutive frames, or 0 after their race. An
   * older timer has no fixed order against them.
   */
  private long animationStartSequenceNumber;

  private boolean isFirstFrame;

  /** Whether the running frame began with animation frame callbacks, and whether it runs any. */
  private boolean beganWithCallbacks;

  private boolean runsCallbacks;

  /**
   * The result of {@link #getAnimationTimeNanos} in the loop iteration {@code
   * animationTimeIteration}.
   */
  private long animationTimeNanos;

  private int animationTimeIteration = -1;

  /**
   * The end time of the most recent frame. The initial value makes the first frame count as
   * starved.
   */
  private long lastFrameEndNanos = -2 * STARVATION_THRESHOLD_NANOS;

  RenderingScheduler(Agent agent, BrowserEventLoop loop) {
    this.agent = agent;
    this.loop = loop;
  }

  /**
   * Registers {@code hook} to run at {@code stage} of every frame, with an empty call stack. A hook
   * with no work records no step.
   */
  public void addHook(Stage stage, Runnable hook) {
    hooksByStage.computeIfAbsent(stage, unused -> new ArrayList<>()).add(hook);
  }

  /** Holds back every frame while {@code condition} is true. */
  public void setBlockingCondition(BooleanSupplier condition) {
    blockingCondition = condition;
  }

  /** Requests the next frame. */
  public void requestFrame() {
    getOrCreateFrameRequest().requestedByPage = true;
  }

  /** Requests a paint. A change made during a frame is painted by that frame. */
  public void requestPaint() {
    if (!updating) {
      requestFrame();
    }
  }

  /** Sets whether any animation frame callback is pending for the next frame. */
  public void setHasAnimationCallbacks(boolean hasCallbacks) {
    FrameRequest frameRequest = hasCallbacks ? getOrCreateFrameRequest() : pendingFrame;
    if (frameRequest != null) {
      frameRequest.requestedByAnimation = hasCallbacks;
      if (!hasCallbacks && !frameRequest.requestedByPage) {
        frameRequest.cancelRequest();
        pendingFrame = null;
      }
    }
  }

  private FrameRequest getOrCreateFrameRequest() {
    if (pendingFrame == null) {
      long nowNanos = agent.getClock().getNanos();
      boolean isConsecutiveFrame = updating || nowNanos - lastFrameEndNanos < REFRESH_PERIOD_NANOS;
      isFirstFrame = !isConsecutiveFrame;
      pendingFrame =
          new FrameRequest(
              agent,
              loop,
              isConsecutiveFrame
                  ? OptionalLong.of(
                      alignToRefresh(nowNanos, lastRefreshNanos) + REFRESH_PERIOD_NANOS)
                  : OptionalLong.empty());
    }
    return pendingFrame;
  }

  private static long alignToRefresh(long timeNanos, long referenceRefreshNanos) {
    return timeNanos - (timeNanos - referenceRefreshNanos) % REFRESH_PERIOD_NANOS;
  }

  /**
   * Returns the due time of the requested frame, or {@link VirtualClock#NEVER} if there is none.
   */
  long getNextFrameNanos() {
    return pendingFrame == null ? VirtualClock.NEVER : pendingFrame.getDueNanos();
  }

  /** Returns the display refresh time of the most recent frame. */
  public long getFrameTimeNanos() {
    return lastRefreshNanos;
  }

  /** Returns the time of the latest display refresh, which is constant during a task or a frame. */
  public long getAnimationTimeNanos() {
    if (animationTimeIteration != loop.getIteration()) {
      animationTimeIteration = loop.getIteration();
      animationTimeNanos =
          Math.max(
              animationTimeNanos, alignToRefresh(agent.getClock().getNanos(), lastRefreshNanos));
    }
    return animationTimeNanos;
  }

  /**
   * Leaves the animation frame callbacks to the next frame, if the running frame began with none.
   * Chromium does so in a frame that only advances an animation or a transition.
   */
  public void deferNewAnimationCallbacks() {
    runsCallbacks = beganWithCallbacks;
  }

  /**
   * Prioritizes the pending frame. Chromium defers other tasks until the result of an input event
   * is rendered.
   */
  void onInputHandled() {
    if (pendingFrame != null) {
      pendingFrame.followsInput = true;
    }
  }

  /**
   * Returns whether a frame runs before {@code competingTask}, which is null if no task is queued.
   */
  boolean shouldRenderBefore(PrioritizedTaskQueues.@Nullable NextTask competingTask) {
    return pendingFrame != null
        && !blockingCondition.getAsBoolean()
        && pendingFrame.shouldRunBefore(
            competingTask,
            agent.getClock().getNanos() - lastFrameEndNanos > STARVATION_THRESHOLD_NANOS);
  }

  /**
   * Records a race if a timer that is older than the running animation is due before {@code
   * latestFrameNanos}, and returns whether it is flipped. MODEL: one race for each animation.
   */
  boolean resolveTimerRace(long latestFrameNanos) {
    if (loop.getDelayedTaskQueue().getNextDueNanosIfOlder(animationStartSequenceNumber)
        >= latestFrameNanos) {
      return false;
    }
    animationStartSequenceNumber = 0;
    return agent.getStepRecorder().recordRace(BrowserText.RACE_FRAME.toText());
  }

  void updateRendering() {
    markMissedFrames();
    FrameRequest frameRequest = requireNonNull(pendingFrame);
    frameRequest.cancelRequest();
    pendingFrame = null;
    long startNanos = agent.getClock().getNanos();
    lastRefreshNanos = alignToRefresh(startNanos, Math.min(frameRequest.getDueNanos(), startNanos));
    if (isFirstFrame) {
      animationStartSequenceNumber = loop.getDelayedTaskQueue().allocateSequenceNumber();
    }
    updating = true;
    beganWithCallbacks = frameRequest.requestedByAnimation;
    runsCallbacks = true;
    animationTimeNanos = Math.max(animationTimeNanos, lastRefreshNanos);
    animationTimeIteration = loop.getIteration();
    for (Stage stage : Stage.values()) {
      if (runsCallbacks || stage != Stage.ANIMATION_FRAMES) {
        List.copyOf(hooksByStage.getOrDefault(stage, List.of())).forEach(Runnable::run);
      }
    }
    updating = false;
    lastFrameEndNanos = agent.getClock().getNanos();
    agent
        .getStepRecorder()
        .addChange(
            new StepChange.TimelineMarked(
                StepChange.MarkType.FRAME, startNanos, lastFrameEndNanos));
  }

  void markMissedFrames() {
    long nowNanos = agent.getClock().getNanos();
    if (nowNanos - getNextFrameNanos() >= REFRESH_PERIOD_NANOS) {
      agent
          .getStepRecorder()
          .addChange(
              new StepChange.TimelineMarked(
                  StepChange.MarkType.MISSED_FRAMES, getNextFrameNanos(), nowNanos));
    }
  }
}
