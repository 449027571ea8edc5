package dev.loopscope.host.browser.dom;

import static java.util.Objects.requireNonNull;

import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.HostInterface;
import dev.loopscope.host.browser.api.SessionHistory;
import dev.loopscope.host.browser.core.RenderingScheduler;
import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.browser.css.LayoutEngine;
import dev.loopscope.host.browser.css.Viewport;
import dev.loopscope.host.events.EventInterface;
import dev.loopscope.host.url.PercentEncodeSet;
import dev.loopscope.loop.ClockEvent;
import dev.loopscope.loop.VirtualClock;
import dev.loopscope.text.PageText;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.function.Supplier;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * Manages the viewport size, scroll positions and their events:
 * https://drafts.csswg.org/cssom-view/
 */
final class ScrollController implements SessionHistory.ViewportScroller {
  private static final long SMOOTH_SCROLL_NANOS = 200 * UnitConversions.NANOS_PER_MILLISECOND;

  private final DocumentContext dom;
  private final Map<DomElement, ClockEvent> smoothScrolls = new HashMap<>();
  private final SequencedSet<Node> pendingScrollTargets = new LinkedHashSet<>();
  private final List<MediaQuery> mediaQueries = new ArrayList<>();

  /** The elements that were scrolled within their scroll range, and must stay in it. */
  private final SequencedSet<DomElement> clampedElements = new LinkedHashSet<>();

  private Viewport viewport = Viewport.INITIAL;
  private Viewport lastReportedViewport = Viewport.INITIAL;

  private record MediaQuery(JsValue mediaQueryList, String queryText) {}

  ScrollController(DocumentContext dom) {
    this.dom = dom;
    dom.loop
        .getRenderingScheduler()
        .addHook(RenderingScheduler.Stage.EVENTS, this::firePendingEvents);
    dom.loop
        .getRenderingScheduler()
        .addHook(
            RenderingScheduler.Stage.LAYOUT,
            () -> List.copyOf(clampedElements).forEach(this::clampScrollPosition));
    SessionHistory.of(dom.page.getWindow()).setViewportScroller(this);
  }

  Viewport getViewport() {
    return viewport;
  }

  /** Returns the element that stores the viewport's scroll position. */
  @Nullable DomElement getScrollingElement() {
    return dom.isQuirksMode() ? dom.findRootChild("body") : dom.getDocumentElement();
  }

  double getScrollX() {
    DomElement scrollingElement = getScrollingElement();
    return scrollingElement == null ? 0 : clampScrollPosition(scrollingElement).scrollLeft;
  }

  double getScrollY() {
    DomElement scrollingElement = getScrollingElement();
    return scrollingElement == null ? 0 : clampScrollPosition(scrollingElement).scrollTop;
  }

  /** Returns the border box of {@code element} in viewport coordinates. */
  CssRect getBoundingClientRect(DomElement element) {
    LayoutEngine layout = dom.getLayout();
    CssRect rect = layout.getBorderBox(element).orElse(null);
    if (rect == null) {
      return CssRect.EMPTY;
    }
    for (Element ancestor = element;
        ancestor instanceof DomElement ancestorElement;
        ancestor = ancestor.parent()) {
      if (!ancestorElement.equals(element) && !ancestorElement.equals(getScrollingElement())) {
        rect =
            rect.translateBy(
                -clampScrollPosition(ancestorElement).scrollLeft, -ancestorElement.scrollTop);
      }
      rect = layout.applyTransform(ancestorElement, rect);
      if (dom.getCascade().getComputedStyle(ancestorElement).getPosition().equals("fixed")) {
        return rect;
      }
    }
    return rect.translateBy(-getScrollX(), -getScrollY());
  }

  /**
   * Returns the visible area of {@code element}: its padding box, or the viewport for the scrolling
   * element.
   */
  CssRect getClientRect(DomElement element) {
    return element.equals(getScrollingElement())
        ? new CssRect(0, 0, viewport.width(), viewport.height())
        : dom.getLayout().getPaddingBox(element);
  }

  /** Returns the size of the scrolling area of {@code element}. */
  CssRect getScrollingArea(DomElement element) {
    CssRect contentArea =
        dom.getLayout()
            .getScrollingArea(
                element.equals(getScrollingElement())
                    ? requireNonNull(dom.getDocumentElement())
                    : element);
    CssRect clientRect = getClientRect(element);
    return new CssRect(
        0,
        0,
        Math.max(contentArea.width(), clientRect.width()),
        Math.max(contentArea.height(), clientRect.height()));
  }

  private CssRect getScrollRange(DomElement element) {
    return element.equals(getScrollingElement()) || dom.getLayout().clipsOverflow(element)
        ? new CssRect(
            0,
            0,
            getScrollingArea(element).width() - getClientRect(element).width(),
            getScrollingArea(element).height() - getClientRect(element).height())
        : CssRect.EMPTY;
  }

  /**
   * Scrolls {@code element} to the position that {@code getTarget} reads from the layout. {@code
   * behavior} is the option of that name. MODEL: a smooth scroll is one jump after {@code
   * SMOOTH_SCROLL_NANOS}, which a caption states.
   */
  void scrollTo(DomElement element, String behavior, Supplier<CssRect> getTarget) {
    CssRect position =
        dom.geometryReader.readValue(
            "scrollTop",
            () -> {
              CssRect target = getTarget.get();
              CssRect scrollRange = getScrollRange(element);
              return new CssRect(
                  clampScrollOffset(target.x(), scrollRange.width()),
                  clampScrollOffset(target.y(), scrollRange.height()),
                  0,
                  0);
            });
    Optional.ofNullable(smoothScrolls.remove(element)).ifPresent(ClockEvent::cancel);
    if (position.x() == element.scrollLeft && position.y() == element.scrollTop) {
      return;
    }
    boolean isSmooth =
        behavior.equals("smooth")
            || (!behavior.equals("instant")
                && dom.getCascade()
                    .getComputedStyle(element)
                    .getValue("scroll-behavior")
                    .equals("smooth"));
    if (isSmooth) {
      VirtualClock clock = dom.agent.getClock();
      smoothScrolls.put(
          element,
          clock.scheduleAt(
              clock.getNanos() + SMOOTH_SCROLL_NANOS,
              () -> setScrollPosition(element, position.x(), position.y())));
    } else {
      setScrollPosition(element, position.x(), position.y());
    }
    dom.agent
        .getStepRecorder()
        .recordStep(
            (isSmooth ? PageText.SCROLLED_SMOOTHLY : PageText.SCROLLED)
                .withArguments(getDisplayName(element), Math.round(position.y())));
  }

  private static double clampScrollOffset(double requestedOffset, double maxOffset) {
    return Double.isNaN(requestedOffset)
        ? 0
        : Math.round(Math.clamp(requestedOffset, 0, maxOffset));
  }

  /**
   * Scrolls {@code element} to {@code top}. MODEL: if it has no overflow, {@code top} is not
   * clamped, because pasted code assumes that there is content to scroll.
   */
  void applyUserScroll(DomElement element, int top) {
    double maxOffset = getScrollRange(element).height();
    setScrollPosition(
        element, element.scrollLeft, maxOffset > 0 ? clampScrollOffset(top, maxOffset) : top);
    if (maxOffset <= 0) {
      clampedElements.remove(element);
    }
    dom.agent
        .getStepRecorder()
        .recordStep(
            PageText.SCROLLED_USER.withArguments(
                getDisplayName(element), Math.round(element.scrollTop)));
  }

  private String getDisplayName(DomElement element) {
    return element.equals(getScrollingElement())
        ? "window"
        : DocumentContext.getDisplayName(element);
  }

  private void setScrollPosition(DomElement element, double left, double top) {
    if (left == element.scrollLeft && top == element.scrollTop) {
      return;
    }
    element.scrollLeft = left;
    element.scrollTop = top;
    clampedElements.add(element);
    pendingScrollTargets.add(element.equals(getScrollingElement()) ? dom.document : element);
    dom.loop.getRenderingScheduler().requestFrame();
  }

  void applyUserResize(String[] dimensions) {
    viewport = new Viewport(Integer.parseInt(dimensions[0]), Integer.parseInt(dimensions[1]));
    dom.getStyleEngine().invalidateAll();
    dom.paintRecorder.invalidatePage();
    dom.loop.getRenderingScheduler().requestFrame();
    dom.agent
        .getStepRecorder()
        .recordStep(PageText.RESIZED.withArguments(dimensions[0], dimensions[1]));
  }

  /** Creates a {@code MediaQueryList} for {@code queryText}. */
  JsValue matchMedia(String queryText) {
    JsValue mediaQueryList =
        dom.realm.getValues().createObject(getMediaQueryListInterface().get("prototype"));
    mediaQueries.add(new MediaQuery(mediaQueryList, queryText));
    return mediaQueryList.withPeer(mediaQueries.getLast());
  }

  JsValue getMediaQueryListInterface() {
    return dom.interfaces.getOrCreateInterface(
        "MediaQueryList",
        () ->
            HostInterface.define(dom.realm, "MediaQueryList")
                .setSuperclass(dom.events.getEventTargetClass())
                .addMembers(this::defineMediaQueryListMembers)
                .build());
  }

  private void defineMediaQueryListMembers(JsValue prototype) {
    prototype
        .defineGetter("media", call -> call.getPeer(MediaQuery.class).queryText)
        .defineGetter(
            "matches",
            call -> viewport.matchesMediaQueryList(call.getPeer(MediaQuery.class).queryText));
    for (String methodPrefix : List.of("add", "remove")) {
      prototype.defineMethod(
          methodPrefix + "Listener",
          call ->
              call.getThis()
                  .callMethod(methodPrefix + "EventListener", "change", call.getArgument(0)));
    }
  }

  private void firePendingEvents() {
    Viewport previousViewport = lastReportedViewport;
    lastReportedViewport = viewport;
    if (!previousViewport.equals(viewport)) {
      dom.events.fireEvent(dom.realm.getGlobalObject(), "resize");
    }
    List<Node> targets = List.copyOf(pendingScrollTargets);
    pendingScrollTargets.clear();
    for (String eventType : List.of("scroll", "scrollend")) {
      targets.forEach(
          target ->
              dom.events.fireEvent(
                  dom.toJsValue(target),
                  target.equals(dom.document)
                      ? dom.events.createEvent(eventType).markBubbling()
                      : dom.events.createEvent(eventType)));
    }
    for (MediaQuery query : List.copyOf(mediaQueries)) {
      boolean matches = viewport.matchesMediaQueryList(query.queryText);
      if (matches != previousViewport.matchesMediaQueryList(query.queryText)) {
        dom.events.fireEvent(
            query.mediaQueryList,
            dom.events
                .createEvent(EventInterface.MEDIA_QUERY, "change")
                .withAttribute("matches", matches)
                .withAttribute("media", query.queryText));
      }
    }
  }

  // https://html.spec.whatwg.org/#scroll-to-the-fragment-identifier
  @Override
  public void scrollToFragment(String encodedFragment) {
    String fragment = PercentEncodeSet.percentDecode(encodedFragment);
    DomElement target =
        DomMutator.streamDescendants(dom.document)
            .filter(
                element ->
                    !fragment.isEmpty()
                        && (element.id().equals(fragment)
                            || (element.nameIs("a") && element.attr("name").equals(fragment))))
            .findFirst()
            .orElse(null);
    DomElement scrollingElement = getScrollingElement();
    if (target != null) {
      new GeometryApi(dom).scrollIntoView(target, dom.toJsValue(true));
    } else if (scrollingElement != null
        && (fragment.isEmpty() || fragment.equalsIgnoreCase("top"))) {
      scrollTo(scrollingElement, "auto", () -> CssRect.EMPTY);
    }
  }

  @Override
  public Runnable saveScrollPosition() {
    DomElement element = getScrollingElement();
    var position = new CssRect(getScrollX(), getScrollY(), 0, 0);
    return () -> {
      if (element != null && (position.x() != getScrollX() || position.y() != getScrollY())) {
        scrollTo(element, "auto", () -> position);
      }
    };
  }

  /** Moves {@code element} back into its scroll range if its content has shrunk, and returns it. */
  DomElement clampScrollPosition(DomElement element) {
    if (!clampedElements.contains(element)) {
      return element;
    }
    if (!dom.isConnected(element)) {
      element.scrollLeft = 0;
      element.scrollTop = 0;
    } else if (dom.getLayout().getBorderBox(element).isPresent()) {
      CssRect range = getScrollRange(element);
      setScrollPosition(
          element,
          clampScrollOffset(element.scrollLeft, range.width()),
          clampScrollOffset(element.scrollTop, range.height()));
    }
    if (element.scrollLeft == 0 && element.scrollTop == 0) {
      clampedElements.remove(element);
    }
    return element;
  }
}
