package dev.loopscope.host.browser.dom;

import static java.util.stream.Collectors.joining;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.binding.ErrorPrefixes;
import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.core.TaskSource;
import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.browser.css.CssShorthands;
import dev.loopscope.host.browser.css.Viewport;
import dev.loopscope.loop.Job;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes intersections in each rendering update and delivers the changes in a task:
 * https://w3c.github.io/IntersectionObserver/
 */
final class IntersectionObserverApi {
  private static final String INTERFACE_NAME = "IntersectionObserver";
  private static final Pattern MARGIN_LENGTH = Pattern.compile("(-?\\d*\\.?\\d+)(px|%)?");

  private final DocumentContext dom;
  private final List<ObserverState> observers = new ArrayList<>();
  private boolean taskQueued;

  /**
   * One observer. For each target, {@code layoutObserver} stores the number of thresholds reached.
   */
  private record ObserverState(
      LayoutObserver<Long> layoutObserver,
      @Nullable DomElement root,
      List<MatchResult> margins,
      List<Double> thresholds) {}

  IntersectionObserverApi(DocumentContext dom) {
    this.dom = dom;
  }

  JsValue createInterfaceObject() {
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.PAINT, this::updateObservations);
    return LayoutObserver.defineInterface(dom, INTERFACE_NAME, this::constructObserver)
        .addMembers(
            prototype ->
                prototype.defineMethod(
                    "takeRecords", call -> LayoutObserver.of(call).observer.takeEntries()))
        .build();
  }

  private void constructObserver(HostCall call) {
    var layoutObserver = new LayoutObserver<Long>(dom, INTERFACE_NAME, call);
    JsValue options = call.getArgument(1);
    JsValue threshold = options.get("threshold");
    List<Double> thresholds =
        threshold.isNullish()
            ? List.of(0.0)
            : (threshold.isArray() ? threshold.asList() : List.of(threshold))
                .stream().map(JsValue::asNumber).sorted().toList();
    if (!thresholds.stream().allMatch(value -> value >= 0 && value <= 1)) {
      throw dom.realm
          .getErrorHandler()
          .createException(
              "RangeError",
              ErrorPrefixes.formatForConstructor(INTERFACE_NAME)
                  + "Threshold values must be numbers between 0 and 1");
    }
    List<MatchResult> parsedMargins =
        MARGIN_LENGTH
            .matcher(ArgumentConverters.toOptionalString(options.get("rootMargin"), ""))
            .results()
            .toList();
    List<MatchResult> margins =
        CssShorthands.expandToFourSides(
            parsedMargins.isEmpty()
                ? MARGIN_LENGTH.matcher("0px").results().toList()
                : parsedMargins);
    DomNode rootPeer = options.get("root").getPeer(DomNode.class);
    var observerState =
        new ObserverState(
            layoutObserver,
            rootPeer != null && rootPeer.node instanceof DomElement element ? element : null,
            margins,
            thresholds);
    observers.add(observerState);
    call.getThis()
        .defineProperty("root", dom.toJsValue(observerState.root))
        .defineProperty(
            "rootMargin", margins.stream().map(MatchResult::group).collect(joining(" ")))
        .defineProperty("thresholds", thresholds);
  }

  private void updateObservations() {
    observers.forEach(
        observerState ->
            observerState
                .layoutObserver
                .lastReportedStates
                .keySet()
                .forEach(target -> updateIntersection(observerState, target)));
    List<DomObserver> pendingObservers = getPendingObservers();
    if (!pendingObservers.isEmpty() && !taskQueued) {
      taskQueued = true;
      Job task =
          pendingObservers
              .getFirst()
              .createDeliveryJob(
                  Card.Kind.TASK,
                  () -> {
                    taskQueued = false;
                    return getPendingObservers();
                  });
      dom.loop.queueTask(TaskSource.INTERSECTION_OBSERVER, task);
      dom.agent.getStepRecorder().recordStep(PageText.INTERSECTION_QUEUED.toText(), task);
    }
  }

  private List<DomObserver> getPendingObservers() {
    return observers.stream()
        .map(observerState -> observerState.layoutObserver.observer)
        .filter(observer -> !observer.pendingEntries.isEmpty())
        .toList();
  }

  /** The geometry of one target, and the number of thresholds that it has reached. */
  private record Intersection(
      CssRect targetRect,
      CssRect rootBounds,
      CssRect intersectionRect,
      double ratio,
      long thresholdIndex) {}

  private Intersection computeIntersection(ObserverState observerState, DomElement target) {
    CssRect targetRect = dom.scrollController.getBoundingClientRect(target);
    CssRect rootBounds = computeRootBounds(observerState);
    Optional<CssRect> intersectionRect =
        dom.getLayout()
            .getBorderBox(target)
            .filter(
                unused ->
                    observerState.root == null
                        || DomMutator.isInclusiveAncestor(observerState.root, target.parent()))
            .flatMap(unused -> targetRect.intersectWith(rootBounds));
    for (var ancestor = target.parent();
        ancestor instanceof DomElement ancestorElement
            && !ancestorElement.equals(observerState.root);
        ancestor = ancestor.parent()) {
      intersectionRect =
          intersectionRect.flatMap(
              rect ->
                  dom.getLayout().clipsOverflow(ancestorElement)
                      ? rect.intersectWith(
                          dom.scrollController.getBoundingClientRect(ancestorElement))
                      : Optional.of(rect));
    }
    double targetArea = targetRect.width() * targetRect.height();
    double intersectionRatio =
        intersectionRect
            .map(rect -> targetArea == 0 ? 1 : rect.width() * rect.height() / targetArea)
            .orElse(0.0);
    long thresholdIndex =
        intersectionRect.isEmpty()
            ? 0
            : observerState.thresholds.stream()
                .filter(threshold -> intersectionRatio >= threshold)
                .count();
    return new Intersection(
        targetRect,
        rootBounds,
        intersectionRect.orElse(CssRect.EMPTY),
        intersectionRatio,
        thresholdIndex);
  }

  private void updateIntersection(ObserverState observerState, DomElement target) {
    long thresholdIndex =
        dom.geometryReader.readValue(
            "isIntersecting", () -> computeIntersection(observerState, target).thresholdIndex);
    if (observerState.layoutObserver.hasStateChanged(target, thresholdIndex)) {
      Intersection intersection =
          dom.geometryReader.readValue(
              INTERFACE_NAME + "Entry", () -> computeIntersection(observerState, target));

      observerState.layoutObserver.queueEntry(
          target,
          thresholdIndex,
          new DomDataObject(dom, INTERFACE_NAME + "Entry")
              .set("target", dom.toJsValue(target))
              .set("time", UnitConversions.toMillis(dom.agent.getClock().getNanos()))
              .set("isIntersecting", thresholdIndex > 0)
              .set("intersectionRatio", (double) (float) intersection.ratio)
              .set("boundingClientRect", DomRectApi.createRect(dom, intersection.targetRect))
              .set("intersectionRect", DomRectApi.createRect(dom, intersection.intersectionRect))
              .set("rootBounds", DomRectApi.createRect(dom, intersection.rootBounds))
              .createWrapper());
    }
  }

  private CssRect computeRootBounds(ObserverState observerState) {
    Viewport viewport = dom.scrollController.getViewport();
    CssRect rootRect =
        observerState.root == null
            ? new CssRect(0, 0, viewport.width(), viewport.height())
            : dom.scrollController.getBoundingClientRect(observerState.root);
    double[] marginPixels = new double[observerState.margins.size()];
    Arrays.setAll(
        marginPixels,
        sideIndex -> {
          MatchResult margin = observerState.margins.get(sideIndex);
          double pixelsPerUnit =
              "%".equals(margin.group(2))
                  ? (sideIndex % 2 == 0 ? rootRect.height() : rootRect.width()) / 100
                  : 1;
          return Double.parseDouble(margin.group(1)) * pixelsPerUnit;
        });
    return new CssRect(
        rootRect.x() - marginPixels[3],
        rootRect.y() - marginPixels[0],
        rootRect.width() + marginPixels[1] + marginPixels[3],
        rootRect.height() + marginPixels[0] + marginPixels[2]);
  }
}
