package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;

import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.dom.WebAnimation.PlayState;
import dev.loopscope.host.events.DomEvent;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Advances the animations of a document in each frame, and applies their effects:
 * https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
 */
final class AnimationTimeline {
  private final DocumentContext dom;
  private final RenderingScheduler rendering;
  private final List<Runnable> pendingEvents = new ArrayList<>();

  /** The animations that are playing, paused or filling, in composite order. */
  private final NavigableSet<WebAnimation> animations =
      new TreeSet<>(Comparator.comparingInt(animation -> animation.sequenceNumber));

  private int animationCount;

  AnimationTimeline(DocumentContext dom) {
    this.dom = dom;
    rendering = dom.loop.getRenderingScheduler();
    rendering.addHook(RenderingScheduler.Stage.EVENTS, this::advanceToCurrentFrame);
    rendering.addHook(
        RenderingScheduler.Stage.PAINT,
        () -> List.copyOf(animations).forEach(WebAnimation::commitPendingState));
  }

  int allocateSequenceNumber() {
    return animationCount++;
  }

  double getCurrentTime() {
    return UnitConversions.toMillis(
        rendering.getAnimationTimeNanos() - dom.agent.getClock().getTimeOriginNanos());
  }

  /** Returns the result of {@code getAnimations} for the targets that match {@code filter}. */
  Stream<WebAnimation> streamRelevantAnimations(Predicate<DomElement> filter) {
    return animations.stream()
        .filter(animation -> filter.test(animation.effect.target) && isRelevant(animation));
  }

  private static boolean isRelevant(WebAnimation animation) {
    PlayState state = animation.getPlayState();
    return !animation.replaceState.equals("removed")
        && (state == PlayState.RUNNING
            || state == PlayState.PAUSED
            || animation.computeOverallProgress().isPresent());
  }

  /** Applies the state of {@code animation} to the style of its target. */
  void updateAnimation(WebAnimation animation) {
    if (isRelevant(animation)) {
      animations.add(animation);
    } else {
      animations.remove(animation);
    }
    DomElement target = animation.effect.target;
    String style =
        streamRelevantAnimations(target::equals)
            .map(AnimationTimeline::findDeclarations)
            .filter(Objects::nonNull)
            .collect(joining());
    if (!style.equals(target.animatedStyle)) {
      dom.transitionController.restyleWithoutTransition(
          target,
          () -> {
            target.animatedStyle = style;
            dom.onAttributeChanged(target, "style");
          });
      dom.paintRecorder.requestRepaint();
    }
  }

  /** Returns the declarations that {@code animation} applies, or null if they are not known. */
  static @Nullable String findDeclarations(WebAnimation animation) {
    OptionalDouble progress = animation.computeOverallProgress();
    if (progress.isEmpty()) {
      return "";
    }
    return animation.getPlayState() == PlayState.RUNNING
        ? null
        : animation.effect.findDeclarations(
            animation.effect.timing.computeDirectedProgress(progress.getAsDouble()));
  }

  /** Ends the run if a property that matches {@code propertyFilter} is between two keyframes. */
  void checkReadable(DomElement element, Predicate<String> propertyFilter) {
    for (WebAnimation animation : streamRelevantAnimations(element::equals).toList()) {
      updateAnimation(animation);
      for (String property : animation.effect.properties) {
        if (propertyFilter.test(property) && findDeclarations(animation) == null) {
          throw dom.agent.abortAsUnsupported(property + " during an animation");
        }
      }
    }
  }

  void queueEvent(WebAnimation animation, String type) {
    DomEvent event =
        dom.events
            .createEvent(EventInterface.ANIMATION_PLAYBACK, type)
            .withAttribute("currentTime", AnimationApi.wrapTime(dom, animation.getCurrentTime()))
            .withAttribute("timelineTime", getCurrentTime());
    pendingEvents.add(() -> dom.events.fireEvent(animation.wrapper, event));
    rendering.requestPaint();
  }

  private void advanceToCurrentFrame() {
    List<WebAnimation> finishedAnimations =
        animations.stream()
            .filter(WebAnimation::needsFinishNotification)
            .sorted(Comparator.comparingDouble(WebAnimation::getFinishTime))
            .toList();
    if (!finishedAnimations.isEmpty() && pendingEvents.isEmpty()) {
      rendering.deferNewAnimationCallbacks();
    }
    finishedAnimations.forEach(WebAnimation::notifyFinished);
    removeReplacedAnimations();
    dom.loop.cleanUpAfterScript();
    List<Runnable> events = List.copyOf(pendingEvents);
    pendingEvents.clear();
    events.forEach(Runnable::run);
    if (!pendingEvents.isEmpty()) {
      rendering.requestFrame();
    }
  }

  // https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
  private void removeReplacedAnimations() {
    record AnimatedProperty(DomElement target, String name) {}
    var replacedProperties = new HashSet<AnimatedProperty>();
    for (WebAnimation animation : List.copyOf(animations.reversed())) {
      if (animation.getPlayState() == PlayState.FINISHED
          && !replacedProperties.addAll(
              animation.effect.properties.stream()
                  .map(name -> new AnimatedProperty(animation.effect.target, name))
                  .toList())
          && animation.replaceState.equals("active")) {
        animation.replaceState = "removed";
        updateAnimation(animation);
        queueEvent(animation, "remove");
      }
    }
  }
}
