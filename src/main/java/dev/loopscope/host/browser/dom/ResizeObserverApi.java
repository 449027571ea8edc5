package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.events.EventInterface;
import java.util.ArrayList;
import java.util.List;

/** https://drafts.csswg.org/resize-observer/ */
final class ResizeObserverApi {
  private static final String INTERFACE_NAME = "ResizeObserver";

  private final DocumentContext dom;
  private final List<LayoutObserver<List<Double>>> observers = new ArrayList<>();

  ResizeObserverApi(DocumentContext dom) {
    this.dom = dom;
  }

  JsValue createInterfaceObject() {
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.LAYOUT, this::broadcastObservations);
    return LayoutObserver.defineInterface(
            dom,
            INTERFACE_NAME,
            call -> observers.add(new LayoutObserver<>(dom, INTERFACE_NAME, call)))
        .build();
  }

  /**
   * Delivers the size changes. Those that a callback causes are delivered in the same frame only
   * for targets deeper in the tree.
   */
  private void broadcastObservations() {
    for (int depth = gatherObservations(0);
        depth != Integer.MAX_VALUE;
        depth = gatherObservations(depth)) {
      List.copyOf(observers).stream()
          .map(layoutObserver -> layoutObserver.observer)
          .filter(observer -> !observer.pendingEntries.isEmpty())
          .forEach(observer -> observer.deliverEntries(false));
    }
    if (observers.stream()
        .anyMatch(
            layoutObserver ->
                layoutObserver.lastReportedStates.keySet().stream()
                    .anyMatch(
                        target ->
                            layoutObserver.hasStateChanged(
                                target, getObservedSize(layoutObserver, target))))) {
      dom.loop.getRenderingScheduler().requestFrame();
      String message = "ResizeObserver loop completed with undelivered notifications.";
      dom.events.fireEvent(
          dom.realm.getGlobalObject(),
          dom.events
              .createEvent(EventInterface.ERROR, "error")
              .withAttribute("message", message)
              .markCancelable());
    }
  }

  /**
   * Queues an entry for each resized target deeper than {@code depthLimit}. Returns the depth of
   * the shallowest, or {@code Integer.MAX_VALUE} if there is none.
   */
  private int gatherObservations(int depthLimit) {
    int shallowestDepth = Integer.MAX_VALUE;
    for (LayoutObserver<List<Double>> layoutObserver : observers) {
      for (DomElement target : layoutObserver.lastReportedStates.keySet()) {
        int depth = (int) DomMutator.streamInclusiveAncestors(target).count();
        if (depth > depthLimit
            && layoutObserver.hasStateChanged(target, getObservedSize(layoutObserver, target))) {
          layoutObserver.queueEntry(
              target, getObservedSize(layoutObserver, target), createEntry(target));
          shallowestDepth = Math.min(shallowestDepth, depth);
        }
      }
    }
    return shallowestDepth;
  }

  private CssRect getBox(DomElement target, boolean isBorderBox) {
    if (!dom.isConnected(target)
        || dom.getCascade().getComputedStyle(target).getDisplay().equals("inline")) {
      return CssRect.EMPTY;
    }
    return isBorderBox
        ? dom.getLayout().getBorderBox(target).orElse(CssRect.EMPTY)
        : dom.getLayout().getContentBox(target);
  }

  private List<Double> getObservedSize(LayoutObserver<?> layoutObserver, DomElement target) {
    CssRect box = getBox(target, layoutObserver.borderBoxTargets.contains(target));
    return List.of(box.width(), box.height());
  }

  private JsValue createEntry(DomElement target) {
    dom.transitionController.flushStylesForRead(target, List.of("width", "height")::contains);
    CssRect contentRect =
        dom.geometryReader.readValue(INTERFACE_NAME + "Entry", () -> getBox(target, false));
    return new DomDataObject(dom, INTERFACE_NAME + "Entry")
        .set("target", dom.toJsValue(target))
        .set("contentRect", DomRectApi.createRect(dom, contentRect))
        .set("contentBoxSize", createBoxSizes(contentRect))
        .set("borderBoxSize", createBoxSizes(getBox(target, true)))
        .createWrapper();
  }

  private List<JsValue> createBoxSizes(CssRect box) {
    return List.of(
        new DomDataObject(dom, INTERFACE_NAME + "Size")
            .set("inlineSize", box.width())
            .set("blockSize", box.height())
            .createWrapper());
  }
}
