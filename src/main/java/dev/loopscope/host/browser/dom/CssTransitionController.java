package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.css.ComputedStyle;
import dev.loopscope.host.browser.css.FlatTree;
import dev.loopscope.host.browser.css.TransitionTiming;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * Starts CSS transitions and dispatches their events:
 * https://drafts.csswg.org/css-transitions/#starting
 *
 * <p>MODEL: intermediate values are not interpolated, so the page shows the end value, and reading
 * an intermediate value ends the run.
 */
final class CssTransitionController {
  /** Chromium has styled a loaded page by this time, even if no script has used its DOM. */
  private static final long FIRST_STYLE_NANOS = 17 * UnitConversions.NANOS_PER_MILLISECOND;

  private final DocumentContext dom;
  private final Map<Element, Map<String, CssTransition>> runningTransitions = new HashMap<>();
  private final List<CssTransition> transitionsWithPendingEvents = new ArrayList<>();
  private final List<CssTransition> transitionsToCancel = new ArrayList<>();

  /** The style of each rendered element at the last style change event. */
  private final Map<Element, ComputedStyle> stylesByElement = new HashMap<>();

  private boolean hasTransitionListener;
  private boolean hasAnimationListener;

  private record StyleChange(DomElement element, ComputedStyle oldStyle, ComputedStyle newStyle) {}

  CssTransitionController(DocumentContext dom) {
    this.dom = dom;
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.EVENTS, this::dispatchTransitionEvents);
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.LAYOUT, this::recalculateStyles);
  }

  void onListenerAdding(String type) {
    hasTransitionListener |= type.startsWith("transition");
    if (!hasAnimationListener && type.startsWith("animation")) {
      hasAnimationListener = true;
      stylesByElement.values().forEach(this::checkAnimationListeners);
    }
  }

  /**
   * Ends the run if a listener would get the events of a CSS animation, which are not simulated.
   */
  private void checkAnimationListeners(ComputedStyle style) {
    if (hasAnimationListener && style.usesUnsupportedFeature("animation")) {
      throw dom.agent.abortAsUnsupported("animationend event");
    }
  }

  /** Returns whether an element that matches {@code filter} has a transition or a CSS animation. */
  boolean hasCssAnimation(Predicate<DomElement> filter) {
    recalculateStyles();
    return stylesByElement.entrySet().stream()
        .anyMatch(
            entry ->
                filter.test((DomElement) entry.getKey())
                    && (runningTransitions.containsKey(entry.getKey())
                        || entry.getValue().usesUnsupportedFeature("animation")));
  }

  /** Runs {@code change}, which alters the style of {@code element} but starts no transition. */
  void restyleWithoutTransition(DomElement element, Runnable change) {
    recalculateStyles();
    change.run();
    stylesByElement.computeIfPresent(
        element, (key, oldStyle) -> dom.getCascade().getComputedStyle(element));
  }

  /** Records the styles of a loaded page that has had no frame, before its first mutation. */
  void ensureInitialStyles() {
    if (stylesByElement.isEmpty()
        && dom.agent.getClock().getNanos() > FIRST_STYLE_NANOS
        && dom.page.getReadiness().getReadyState().equals("complete")) {
      recalculateStyles();
    }
  }

  /**
   * Forces a style change event before a read of the properties that match {@code propertyFilter}.
   * Ends the run as unsupported if one of them is transitioning on {@code element}.
   */
  void flushStylesForRead(DomElement element, Predicate<String> propertyFilter) {
    recalculateStyles();
    for (String property : runningTransitions.getOrDefault(element, Map.of()).keySet()) {
      if (propertyFilter.test(property)) {
        throw dom.agent.abortAsUnsupported(property + " during a transition");
      }
    }
  }

  /**
   * Returns the style that {@code property} starts from, if its transition has not advanced yet.
   */
  @Nullable ComputedStyle findStartStyle(DomElement element, String property) {
    recalculateStyles();
    CssTransition transition = runningTransitions.getOrDefault(element, Map.of()).get(property);
    return transition != null && transition.isAtStart() ? transition.startStyle : null;
  }

  /**
   * Returns whether a property that matches {@code propertyFilter} is transitioning on any element.
   */
  boolean isAnyTransitioning(Predicate<String> propertyFilter) {
    return runningTransitions.values().stream()
        .flatMap(transitions -> transitions.keySet().stream())
        .anyMatch(propertyFilter);
  }

  /** Drops the styles of the subtree of {@code node}, which is no longer rendered. */
  void discardStyles(Node node) {
    if (node instanceof Element element && stylesByElement.remove(element) != null) {
      transitionsToCancel.addAll(
          requireNonNullElse(runningTransitions.remove(element), Map.<String, CssTransition>of())
              .values());
      FlatTree.getChildren(element).forEach(this::discardStyles);
    }
  }

  private void recalculateStyles() {
    var changes = new ArrayList<StyleChange>();
    dom.getStyleEngine()
        .takeRestyledElements()
        .forEach(
            (element, includesDescendants) -> {
              if (element.equals(dom.document)) {
                element.children().forEach(root -> updateStyles(root, true, changes));
              } else if (dom.isConnected(element)
                  && FlatTree.getAncestors(element).stream()
                      .noneMatch(
                          ancestor ->
                              dom.getCascade().getComputedStyle(ancestor).isDisplayNone())) {
                updateStyles(element, includesDescendants, changes);
              }
            });
    transitionsToCancel.forEach(CssTransition::cancelTransition);
    transitionsToCancel.clear();
    changes.sort(Comparator.comparing(StyleChange::element, DomMutator::compareTreeOrder));
    changes.forEach(this::updateTransitions);
  }

  private void updateStyles(
      Element element, boolean includesDescendants, List<StyleChange> changes) {
    ComputedStyle style = dom.getCascade().getComputedStyle(element);
    if (style.isDisplayNone()) {
      discardStyles(element);
      return;
    }
    checkAnimationListeners(style);
    ComputedStyle oldStyle = stylesByElement.put(element, style);
    if (oldStyle == null
        && hasTransitionListener
        && TransitionTiming.isDeclared(style)
        && style.usesUnsupportedFeature("@starting-style")) {
      throw dom.agent.abortAsUnsupported("@starting-style");
    }
    if (oldStyle != null
        && (TransitionTiming.isDeclared(style) || runningTransitions.containsKey(element))
        && !oldStyle.getValues().equals(style.getValues())) {
      changes.add(new StyleChange((DomElement) element, oldStyle, style));
    }
    for (Node child = includesDescendants ? FlatTree.getFirstChild(element) : null;
        child != null;
        child = FlatTree.getNextSibling(child)) {
      if (child instanceof Element childElement) {
        updateStyles(childElement, true, changes);
      }
    }
  }

  private void updateTransitions(StyleChange change) {
    Map<String, CssTransition> transitions =
        runningTransitions.computeIfAbsent(change.element, unused -> new TreeMap<>());
    var properties = new TreeSet<>(change.oldStyle.getValues().keySet());
    properties.addAll(change.newStyle.getValues().keySet());
    properties.addAll(transitions.keySet());
    for (String property : properties) {
      boolean isChanged =
          !change.oldStyle.getValue(property).equals(change.newStyle.getValue(property));
      CssTransition previous =
          isChanged || TransitionTiming.isPropertyUnlisted(change.newStyle, property)
              ? transitions.remove(property)
              : null;
      if (previous != null) {
        previous.cancelTransition();
      }
      if (isChanged
          && TransitionTiming.isTransitionable(property, change.oldStyle, change.newStyle)) {
        boolean isReversal =
            previous != null
                && previous
                    .startStyle
                    .getValue(property)
                    .equals(change.newStyle.getValue(property));
        TransitionTiming.of(change.newStyle, property)
            .filter(timing -> !isReversal || requireNonNull(previous).computeShorteningFactor() > 0)
            .ifPresent(
                timing -> {
                  var transition =
                      new CssTransition(
                          change.element, property, change.oldStyle, timing, previous, isReversal);
                  transitions.put(property, transition);
                  transitionsWithPendingEvents.add(transition);
                });
      }
    }
    runningTransitions.remove(change.element, Map.of());
  }

  private void dispatchTransitionEvents() {
    var events = new ArrayList<CssTransition.ScheduledEvent>();
    transitionsWithPendingEvents.removeIf(transition -> transition.advanceToCurrentFrame(events));
    var unfinishedTransitions = new HashSet<>(transitionsWithPendingEvents);
    runningTransitions
        .values()
        .forEach(transitions -> transitions.values().retainAll(unfinishedTransitions));
    runningTransitions.values().removeIf(Map::isEmpty);
    transitionsToCancel.retainAll(unfinishedTransitions);
    if (!events.isEmpty()) {
      dom.loop.getRenderingScheduler().deferNewAnimationCallbacks();
    }
    events.sort(Comparator.comparingLong(CssTransition.ScheduledEvent::timeNanos));
    events.forEach(event -> event.dispatch().run());
  }
}
