package dev.loopscope.host.browser.dom;

import dev.loopscope.engine.HostCall;
import dev.loopscope.engine.JsValue;
import dev.loopscope.host.binding.ArgumentConverters;
import dev.loopscope.host.browser.css.CssRect;
import dev.loopscope.host.browser.css.FlatTree;
import dev.loopscope.host.browser.css.LayoutEngine;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Element sizes, positions and scrolling: https://drafts.csswg.org/cssom-view/ */
record GeometryApi(DocumentContext dom) {
  private static final Pattern SIZE_PROPERTIES =
      Pattern.compile(".*(?:width|height)|padding.*|font-size");
  private static final Pattern POSITION_PROPERTIES =
      Pattern.compile("top|right|bottom|left|margin.*");
  private static final Pattern BOUNDING_RECT_PROPERTIES =
      Pattern.compile(
          SIZE_PROPERTIES + "|" + POSITION_PROPERTIES + "|transform|translate|scale|rotate");

  /**
   * Flushes styles, and returns the result of {@code query}, which depends on {@code properties} of
   * {@code element}.
   */
  private <T> T measure(String name, DomElement element, Pattern properties, Supplier<T> query) {
    dom.flushStylesForRead(element, properties.asMatchPredicate());
    return dom.geometryReader.readValue(name, query);
  }

  private JsValue createClientRect(DomElement element) {
    return DomRectApi.createRect(
        dom,
        measure(
            "getBoundingClientRect()",
            element,
            BOUNDING_RECT_PROPERTIES,
            () -> dom.scrollController.getBoundingClientRect(element)));
  }

  void defineOnElement(DomMemberBuilder<DomElement> builder) {
    ScrollController scrollController = dom.scrollController;
    builder
        .addMethod("getBoundingClientRect", (self, call) -> createClientRect(self))
        // MODEL: an inline element that wraps also has only one rectangle.
        .addMethod(
            "getClientRects",
            (self, call) -> {
              List<JsValue> rects =
                  dom.getLayout().getBorderBox(self).isEmpty()
                      ? List.of()
                      : List.of(createClientRect(self));
              return DomCollectionApi.createLiveCollection(dom, "DOMRectList", () -> rects);
            })
        .addAccessor(
            "scrollLeft",
            self -> dom.scrollController.clampScrollPosition(self).scrollLeft,
            (self, left) ->
                scrollController.scrollTo(
                    self, "auto", createTarget(left.asNumber(), self.scrollTop)))
        .addAccessor(
            "scrollTop",
            self -> dom.scrollController.clampScrollPosition(self).scrollTop,
            (self, top) ->
                scrollController.scrollTo(
                    self, "auto", createTarget(self.scrollLeft, top.asNumber())))
        .addVoidMethod("scrollIntoView", (self, call) -> scrollIntoView(self, call.getArgument(0)));
    defineSizeGetters(builder, "client", scrollController::getClientRect);
    definePositionGetters(builder, "client", scrollController::getClientRect);
    defineSizeGetters(builder, "scroll", scrollController::getScrollingArea);
    for (String name : List.of("scroll", "scrollTo", "scrollBy")) {
      builder.addVoidMethod(name, (self, call) -> scrollElement(self, call, name));
    }
  }

  void defineOnHtmlElement(DomMemberBuilder<DomElement> builder) {
    builder.addGetter(
        "offsetParent",
        self ->
            dom.getLayout().getBorderBox(self).isEmpty()
                    || self.nameIs("body")
                    || dom.getCascade().getComputedStyle(self).getPosition().equals("fixed")
                ? null
                : dom.getLayout().findPositionedAncestor(self).orElse(dom.findRootChild("body")));
    defineSizeGetters(builder, "offset", this::getOffsetRect);
    definePositionGetters(builder, "offset", this::getOffsetRect);
  }

  private void defineSizeGetters(
      DomMemberBuilder<DomElement> builder,
      String prefix,
      Function<DomElement, CssRect> rectProvider) {
    defineGetter(builder, prefix + "Width", SIZE_PROPERTIES, rectProvider.andThen(CssRect::width));
    defineGetter(
        builder, prefix + "Height", SIZE_PROPERTIES, rectProvider.andThen(CssRect::height));
  }

  private void definePositionGetters(
      DomMemberBuilder<DomElement> builder,
      String prefix,
      Function<DomElement, CssRect> rectProvider) {
    defineGetter(builder, prefix + "Left", POSITION_PROPERTIES, rectProvider.andThen(CssRect::x));
    defineGetter(builder, prefix + "Top", POSITION_PROPERTIES, rectProvider.andThen(CssRect::y));
  }

  private void defineGetter(
      DomMemberBuilder<DomElement> builder,
      String name,
      Pattern properties,
      Function<DomElement, Double> query) {
    builder.addGetter(
        name, self -> measure(name, self, properties, () -> Math.round(query.apply(self))));
  }

  private static Supplier<CssRect> createTarget(double left, double top) {
    return () -> new CssRect(left, top, 0, 0);
  }

  private static String getOption(JsValue options, String name, String fallback) {
    return options.isObject()
        ? ArgumentConverters.toOptionalString(options.get(name), fallback)
        : fallback;
  }

  private CssRect getOffsetRect(DomElement element) {
    LayoutEngine layout = dom.getLayout();
    CssRect origin =
        layout
            .findPositionedAncestor(element)
            .flatMap(
                parent ->
                    layout
                        .getBorderBox(parent)
                        .map(
                            box ->
                                box.translateBy(
                                    layout.getPaddingBox(parent).x(),
                                    layout.getPaddingBox(parent).y())))
            .orElse(CssRect.EMPTY);
    CssRect box =
        layout
            .getBorderBox(element)
            .map(rect -> rect.translateBy(-origin.x(), -origin.y()))
            .orElse(CssRect.EMPTY);
    return element.nameIs("body") ? box.translateBy(-box.x(), -box.y()) : box;
  }

  /**
   * Implements {@code scroll}, {@code scrollTo} and {@code scrollBy}, with two coordinates or an
   * options object.
   */
  void scrollElement(@Nullable DomElement element, HostCall call, String methodName) {
    if (element != null) {
      boolean usesOptions = call.getArgumentCount() < 2;
      boolean isRelative = methodName.equals("scrollBy");
      dom.scrollController.scrollTo(
          element,
          getOption(call.getArgument(0), "behavior", "auto"),
          createTarget(
              resolveScrollOffset(
                  usesOptions ? call.getArgument(0).get("left") : call.getArgument(0),
                  element.scrollLeft,
                  isRelative),
              resolveScrollOffset(
                  usesOptions ? call.getArgument(0).get("top") : call.getArgument(1),
                  element.scrollTop,
                  isRelative)));
    }
  }

  private static double resolveScrollOffset(
      JsValue argument, double currentOffset, boolean isRelative) {
    return argument.isUndefined()
        ? currentOffset
        : argument.asNumber() + (isRelative ? currentOffset : 0);
  }

  // https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
  void scrollIntoView(DomElement element, JsValue options) {
    ScrollController scrollController = dom.scrollController;
    String block =
        getOption(
            options,
            "block",
            options.isUndefined() || options.isObject() || options.isTruthy() ? "start" : "end");
    String inline = getOption(options, "inline", "nearest");
    if (dom.getLayout().getBorderBox(element).isEmpty()) {
      return;
    }
    for (Element ancestor : FlatTree.getAncestors(element)) {
      boolean isViewport = ancestor.equals(scrollController.getScrollingElement());
      if (ancestor instanceof DomElement container
          && (isViewport || dom.getLayout().clipsOverflow(container))) {
        scrollController.scrollTo(
            container,
            getOption(options, "behavior", "auto"),
            () -> {
              CssRect origin =
                  isViewport ? CssRect.EMPTY : scrollController.getBoundingClientRect(container);
              CssRect view =
                  scrollController.getClientRect(container).translateBy(origin.x(), origin.y());
              CssRect rect = scrollController.getBoundingClientRect(element);
              return new CssRect(
                  container.scrollLeft
                      + computeScrollDistance(
                          inline, rect.x() - view.x(), rect.getRight() - view.getRight()),
                  container.scrollTop
                      + computeScrollDistance(
                          block, rect.y() - view.y(), rect.getBottom() - view.getBottom()),
                  0,
                  0);
            });
      }
    }
  }

  /**
   * {@code startDistance} and {@code endDistance} are the scroll distances that align the start and
   * the end edges.
   */
  private static double computeScrollDistance(
      String alignment, double startDistance, double endDistance) {
    return switch (alignment) {
      case "start" -> startDistance;
      case "end" -> endDistance;
      case "center" -> (startDistance + endDistance) / 2;
      default ->
          Math.clamp(
              0.0, Math.min(startDistance, endDistance), Math.max(startDistance, endDistance));
    };
  }
}
