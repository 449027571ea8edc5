package dev.loopscope.host.browser.dom;

import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.css.ComputedStyle;
import dev.loopscope.host.browser.css.TransitionTiming;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.loop.Agent;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.Job;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running CSS transition of one property of one element, and its card. */
final class CssTransition {
  /** An event to dispatch in this frame, and the time at which it became due. */
  record ScheduledEvent(long timeNanos, Runnable dispatch) {}

  final ComputedStyle startStyle;

  private final DomElement element;
  private final String property;
  private final TransitionTiming timing;
  private final long creationTimeNanos;
  private final double shorteningFactor;
  private final boolean replacesTransition;
  private final Job card;
  private final List<ClockEvent> clockEvents = new ArrayList<>();
  private boolean runEventQueued;
  private boolean startEventQueued;
  private boolean cancelled;

  /**
   * @param isReversal whether it returns to the start of {@code replacedTransition}, which shortens
   *     it
   */
  CssTransition(
      DomElement element,
      String property,
      ComputedStyle startStyle,
      TransitionTiming fullTiming,
      @Nullable CssTransition replacedTransition,
      boolean isReversal) {
    this.element = element;
    this.property = property;
    this.startStyle = startStyle;
    replacesTransition = replacedTransition != null;
    shorteningFactor =
        replacedTransition != null && isReversal ? replacedTransition.computeShorteningFactor() : 1;
    timing =
        new TransitionTiming(
            fullTiming.delaySeconds() * (fullTiming.delaySeconds() < 0 ? shorteningFactor : 1),
            fullTiming.durationSeconds() * shorteningFactor,
            fullTiming.easing());
    Agent agent = element.dom.agent;
    creationTimeNanos = agent.getClock().getNanos();
    card =
        agent
            .createJob(
                Card.Kind.TASK,
                LocalizableText.ofLiteral(DocumentContext.getDisplayName(element) + " " + property),
                LocalizableText.ofLiteral("transition"),
                SourceSpan.NONE,
                () -> {})
            .moveTo(CardLocation.APIS)
            .startCountdown(getEndTimeNanos());
    RenderingScheduler rendering = element.dom.loop.getRenderingScheduler();
    rendering.requestFrame();
    if (timing.delaySeconds() > 0) {
      clockEvents.add(
          agent
              .getClock()
              .scheduleAt(toClockNanos(timing.delaySeconds()), rendering::requestFrame));
    }
    clockEvents.add(agent.getClock().scheduleAt(getEndTimeNanos(), rendering::requestFrame));
    agent
        .getStepRecorder()
        .recordStep(
            PageText.TRANSITION_RUN.withArguments(
                DocumentContext.getDisplayName(element),
                property,
                UnitConversions.formatDuration(getEndTimeNanos() - creationTimeNanos)));
  }

  private long toClockNanos(double offsetSeconds) {
    return creationTimeNanos
        + Math.round(offsetSeconds * 1_000 * UnitConversions.NANOS_PER_MILLISECOND);
  }

  private long getEndTimeNanos() {
    return toClockNanos(timing.delaySeconds() + timing.durationSeconds());
  }

  /** Returns the seconds spent in the active phase, which excludes the delay. */
  private double getElapsedSeconds() {
    long elapsedNanos =
        element.dom.agent.getClock().getNanos() - toClockNanos(timing.delaySeconds());
    return Math.clamp(UnitConversions.toMillis(elapsedNanos) / 1_000, 0, timing.durationSeconds());
  }

  /** Returns the fraction of its duration that the transition which reverses this one takes. */
  double computeShorteningFactor() {
    double progress =
        getElapsedSeconds() == 0 || isAtStart()
            ? 0
            : timing.applyEasing(getElapsedSeconds() / timing.durationSeconds());
    return Math.min(1, Math.abs(progress * shorteningFactor + 1 - shorteningFactor));
  }

  /** Returns whether the property still has its value in {@code startStyle}. */
  boolean isAtStart() {
    return !startEventQueued && !replacesTransition && timing.delaySeconds() >= 0;
  }

  void cancelTransition() {
    cancelled = true;
    finishTransition(PageText.TRANSITION_CANCEL);
    element.dom.loop.getRenderingScheduler().requestFrame();
  }

  private void finishTransition(TextKey captionKey) {
    clockEvents.forEach(ClockEvent::cancel);
    card.removeCard();
    element
        .dom
        .agent
        .getStepRecorder()
        .recordStep(captionKey.withArguments(DocumentContext.getDisplayName(element), property));
  }

  /**
   * Advances to the current time and adds the due events to {@code eventDispatches}. Returns
   * whether the transition has ended or was canceled.
   */
  boolean advanceToCurrentFrame(List<ScheduledEvent> eventDispatches) {
    long nowNanos = element.dom.agent.getClock().getNanos();
    double skippedSeconds = Math.max(0, -timing.delaySeconds());
    if (cancelled) {
      if (runEventQueued) {
        eventDispatches.add(createEventDispatch("transitioncancel", getElapsedSeconds()));
      }
      return true;
    }
    if (!runEventQueued) {
      runEventQueued = true;
      eventDispatches.add(createEventDispatch("transitionrun", skippedSeconds));
    }
    if (!startEventQueued && nowNanos >= toClockNanos(timing.delaySeconds())) {
      startEventQueued = true;
      eventDispatches.add(createEventDispatch("transitionstart", skippedSeconds));
    }
    if (nowNanos < getEndTimeNanos()) {
      return false;
    }
    finishTransition(PageText.TRANSITION_END);
    eventDispatches.add(createEventDispatch("transitionend", timing.durationSeconds()));
    return true;
  }

  private ScheduledEvent createEventDispatch(String type, double elapsedSeconds) {
    DocumentContext dom = element.dom;
    return new ScheduledEvent(
        type.equals("transitionend") ? getEndTimeNanos() : 0,
        () ->
            dom.events.fireEvent(
                dom.toJsValue(element),
                dom.events
                    .createEvent(EventInterface.TRANSITION, type)
                    .withAttribute("propertyName", property)
                    .withAttribute("elapsedTime", elapsedSeconds)
                    .markBubbling()));
  }
}
