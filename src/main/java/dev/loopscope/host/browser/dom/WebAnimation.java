package dev.loopscope.host.browser.dom;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import dev.loopscope.engine.JsValue;
import dev.loopscope.engine.PromiseCapability;
import dev.loopscope.host.binding.DomException;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.ComponentText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The playback state of an {@code Animation}, and its card:
 * https://drafts.csswg.org/web-animations-1/#animations. Times are milliseconds, and NaN is an
 * unresolved time.
 */
final class WebAnimation {
  /** Absorbs the rounding of frame times. */
  private static final double TOLERANCE_MILLIS = 0.01;

  enum PlayState {
    IDLE,
    RUNNING,
    PAUSED,
    FINISHED;

    String getKeyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final JsValue wrapper;
  final KeyframeEffect effect;
  final int sequenceNumber;
  String id = "";
  String replaceState = "active";

  /** The value of {@code playbackRate}, which follows {@code rate} when no change is pending. */
  double reportedRate = 1;

  private final DocumentContext dom;
  private final AnimationTimeline timeline;
  private double rate = 1;
  private double startTime = NaN;
  private double holdTime = NaN;
  private boolean isPaused;
  private boolean isPending;
  private boolean isFinishNotified;
  private @Nullable PromiseCapability readyPromise;
  private @Nullable PromiseCapability finishedPromise;
  private @Nullable Job card;
  private @Nullable ClockEvent endEvent;

  WebAnimation(JsValue wrapper, KeyframeEffect effect, AnimationTimeline timeline) {
    this.wrapper = wrapper;
    this.effect = effect;
    this.timeline = timeline;
    dom = effect.target.dom;
    sequenceNumber = timeline.allocateSequenceNumber();
    wrapper.withPeer(this);
    effect.animation = this;
  }

  boolean isPending() {
    return isPending;
  }

  double getStartTime() {
    return startTime;
  }

  double getCurrentTime() {
    if (!isNaN(holdTime) || isNaN(startTime)) {
      return holdTime;
    }
    double time = (timeline.getCurrentTime() - startTime) * rate;
    return (getLimit() - time) * Math.signum(rate) < TOLERANCE_MILLIS ? getLimit() : time;
  }

  /** Returns the current time at which playback in the present direction finishes. */
  private double getLimit() {
    return rate < 0 ? 0 : effect.timing.getEndTime();
  }

  /** Returns the timeline's time at which this animation finishes. */
  double getFinishTime() {
    return (isNaN(startTime) ? timeline.getCurrentTime() - holdTime / rate : startTime)
        + getLimit() / rate;
  }

  PlayState getPlayState() {
    double time = getCurrentTime();
    if (isNaN(time) || isPaused) {
      return isPaused ? PlayState.PAUSED : PlayState.IDLE;
    }
    return (rate > 0 && time >= getLimit()) || (rate < 0 && time <= 0)
        ? PlayState.FINISHED
        : PlayState.RUNNING;
  }

  /** Returns the number of completed iterations, or empty if the effect does not apply now. */
  OptionalDouble computeOverallProgress() {
    return effect.timing.computeOverallProgress(getCurrentTime(), rate < 0);
  }

  JsValue getReadyPromise() {
    if (readyPromise == null) {
      readyPromise = dom.realm.getValues().createPromiseCapability();
      if (!isPending) {
        readyPromise.resolve(wrapper);
      }
    }
    return readyPromise.promise();
  }

  JsValue getFinishedPromise() {
    if (finishedPromise == null) {
      finishedPromise = dom.realm.getValues().createPromiseCapability();
      if (isFinishNotified) {
        finishedPromise.resolve(wrapper);
      }
    }
    return finishedPromise.promise();
  }

  // https://drafts.csswg.org/web-animations-1/#play-an-animation
  void play() {
    double time = getCurrentTime();
    boolean isInRange = isPlayableFrom(time);
    if (!isInRange || isPaused) {
      holdPlayback(isInRange ? time : getRewindTime("play"), /* pauses= */ false);
    }
  }

  private boolean isPlayableFrom(double time) {
    double endTime = effect.timing.getEndTime();
    return rate < 0 ? time > 0 && time <= endTime : time >= 0 && time < endTime;
  }

  void pause() {
    if (!isPaused) {
      holdPlayback(
          isNaN(getCurrentTime()) ? getRewindTime("pause") : getCurrentTime(), /* pauses= */ true);
    }
  }

  private double getRewindTime(String methodName) {
    if (rate < 0 && Double.isInfinite(effect.timing.getEndTime())) {
      throw dom.createDomException(
          "InvalidStateError",
          "Animation." + methodName,
          "Cannot play reversed Animation with infinite target effect end.");
    }
    return rate < 0 ? effect.timing.getEndTime() : 0;
  }

  /** Holds the current time at {@code time} until the next frame commits the new state. */
  private void holdPlayback(double time, boolean pauses) {
    holdTime = time;
    startTime = NaN;
    isPaused = pauses;
    readyPromise = isPending ? readyPromise : null;
    isPending = true;
    dom.loop.getRenderingScheduler().requestFrame();
    onStateChanged();
  }

  /** Implements {@code updatePlaybackRate}, whose rate is reported after the next frame. */
  void updateRate(double newRate) {
    double time = getCurrentTime();
    if (isNaN(time) || isPaused) {
      setRate(newRate);
    } else {
      rate = newRate;
      holdPlayback(time, /* pauses= */ false);
    }
  }

  void reverse() {
    double time = getCurrentTime();
    rate = -rate;
    holdPlayback(isPlayableFrom(time) ? time : getRewindTime("reverse"), /* pauses= */ false);
  }

  void setRate(double newRate) {
    double time = getCurrentTime();
    rate = newRate;
    reportedRate = newRate;
    if (!isNaN(time)) {
      seek(time);
    }
  }

  void setTiming(EffectTiming timing) {
    double time = getCurrentTime();
    effect.timing = timing;
    if (!isNaN(time)) {
      seek(time);
    }
  }

  /** Sets the current time. An idle animation becomes paused. */
  void seek(double time) {
    isPaused |= getPlayState() == PlayState.IDLE;
    holdTime = time;
    if (!isPending && !isPaused) {
      startAtHoldTime();
    }
    onStateChanged();
  }

  private void startAtHoldTime() {
    startTime = timeline.getCurrentTime() - (rate == 0 ? 0 : holdTime / rate);
    holdTime = rate == 0 || getPlayState() == PlayState.FINISHED ? holdTime : NaN;
  }

  // https://drafts.csswg.org/web-animations-1/#finish-an-animation
  void finish() {
    if (rate == 0 || Double.isInfinite(getLimit())) {
      throw dom.createDomException(
          "InvalidStateError",
          "Animation.finish",
          "Cannot finish Animation with "
              + (rate == 0 ? "a playbackRate of 0." : "an infinite target effect end."));
    }
    holdTime = getLimit();
    isPaused = false;
    startAtHoldTime();
    notifyFinished();
  }

  // https://drafts.csswg.org/web-animations-1/#cancel-an-animation
  void cancel() {
    if (getPlayState() == PlayState.IDLE) {
      return;
    }
    holdTime = NaN;
    startTime = NaN;
    isPaused = false;
    removeCard();
    timeline.updateAnimation(this);
    dom.agent
        .getStepRecorder()
        .recordStep(ComponentText.ANIMATION_CANCELLED.withArguments(getTargetName()));
    rejectAsAborted(readyPromise);
    rejectAsAborted(finishedPromise);
    readyPromise = isPending ? null : readyPromise;
    finishedPromise = null;
    isPending = false;
    isFinishNotified = false;
    timeline.queueEvent(this, "cancel");
  }

  /** Rejects {@code capability} if it is pending, and marks its promise as handled. */
  private void rejectAsAborted(@Nullable PromiseCapability capability) {
    if (capability != null && capability.promise().isPending()) {
      capability.promise().onSettled(null, unused -> {}, unused -> {});
      capability.reject(
          DomException.createException(dom.realm, "AbortError", "The user aborted a request."));
    }
  }

  /**
   * Commits a pending play or pause at the end of a frame. MODEL: Chromium's compositor starts an
   * animation of opacity or a transform up to two frames later.
   */
  void commitPendingState() {
    if (!isPending) {
      return;
    }
    isPending = false;
    reportedRate = rate;
    if (!isPaused) {
      startAtHoldTime();
      scheduleEnd();
    }
    PromiseCapability promise = readyPromise;
    if (promise != null) {
      Job task =
          dom.agent.createJob(
              Card.Kind.TASK,
              ComponentText.CARD_ANIMATION_READY.toText(),
              LocalizableText.ofLiteral("animate"),
              SourceSpan.NONE,
              () -> promise.resolve(wrapper));
      dom.loop.queueTask(TaskSource.DOM_MANIPULATION, task);
      dom.agent
          .getStepRecorder()
          .recordStep(ComponentText.ANIMATION_READY.withArguments(getTargetName()), task);
    }
  }

  /** Returns whether the animation has finished, but has not yet resolved its promise. */
  boolean needsFinishNotification() {
    return !isFinishNotified && getPlayState() == PlayState.FINISHED;
  }

  // https://drafts.csswg.org/web-animations-1/#finish-notification-steps
  void notifyFinished() {
    if (!needsFinishNotification()) {
      return;
    }
    holdTime = getCurrentTime();
    isFinishNotified = true;
    reportedRate = rate;
    removeCard();
    timeline.updateAnimation(this);
    dom.agent
        .getStepRecorder()
        .recordStep(ComponentText.ANIMATION_FINISHED.withArguments(getTargetName()));
    if (isPending && readyPromise != null) {
      readyPromise.resolve(wrapper);
    }
    isPending = false;
    if (finishedPromise != null) {
      finishedPromise.resolve(wrapper);
    }
    timeline.queueEvent(this, "finish");
  }

  // https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state
  private void onStateChanged() {
    timeline.updateAnimation(this);
    if (getPlayState() == PlayState.FINISHED) {
      dom.agent.getMicrotaskQueue().add(dom.agent.createUntracedJob(this::notifyFinished));
      return;
    }
    finishedPromise = isFinishNotified ? null : finishedPromise;
    isFinishNotified = false;
    removeCard();
    Job newCard =
        dom.agent
            .createJob(
                Card.Kind.TASK,
                LocalizableText.ofLiteral(id.isEmpty() ? getTargetName() : id),
                LocalizableText.ofLiteral("animate"),
                SourceSpan.NONE,
                () -> {})
            .moveTo(CardLocation.APIS);
    card = newCard;
    LocalizableText caption =
        scheduleEnd()
            ? ComponentText.ANIMATION_RUNNING.withArguments(
                getTargetName(), UnitConversions.formatDuration(getRemainingNanos()))
            : (isPaused ? ComponentText.ANIMATION_PAUSED : ComponentText.ANIMATION_ENDLESS)
                .withArguments(getTargetName());
    dom.agent.getStepRecorder().recordStep(caption, newCard);
  }

  private long getRemainingNanos() {
    return Math.round(
        (getLimit() - getCurrentTime()) / rate * UnitConversions.NANOS_PER_MILLISECOND);
  }

  /** Starts the countdown to the frame that finishes the animation. Returns false if none will. */
  private boolean scheduleEnd() {
    if (card == null || isPaused || rate == 0 || getRemainingNanos() >= Long.MAX_VALUE / 2) {
      return false;
    }
    long endNanos = dom.agent.getClock().getNanos() + getRemainingNanos();
    card.startCountdown(endNanos);
    if (!isPending) {
      endEvent =
          dom.agent.getClock().scheduleAt(endNanos, dom.loop.getRenderingScheduler()::requestFrame);
    }
    return true;
  }

  private void removeCard() {
    if (card != null) {
      card.removeCard();
      card = null;
    }
    if (endEvent != null) {
      endEvent.cancel();
      endEvent = null;
    }
  }

  private String getTargetName() {
    return DocumentContext.getDisplayName(effect.target);
  }
}
