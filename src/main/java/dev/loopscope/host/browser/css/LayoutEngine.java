package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.browser.css.LayoutBox.Constraints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;

/** Answers geometry queries. After a change, it lays out only the boxes that the change affects. */
public final class LayoutEngine {
  private final Element root;
  private final BoxLayout layout;
  private final CssRect viewportRect;
  private long version;

  /**
   * @param error pixels that are added to each estimated size and position. A result that differs
   *     between two values of {@code error} is an estimate
   */
  public LayoutEngine(Element root, CssCascade cascade, double error) {
    this.root = root;
    layout = new BoxLayout(cascade, error);
    viewportRect = new CssRect(0, 0, cascade.viewport.width(), cascade.viewport.height());
  }

  /** Marks {@code node} and its ancestors for layout. */
  void markDirty(Node node) {
    version++;
    for (Node current = node; current != null; current = current.parentNode()) {
      LayoutBox box = layout.boxes.get(current);
      if (box != null) {
        box.constraints = null;
        box.measuredConstraints = null;
        box.maxContentWidth = Double.NaN;
      }
      LayoutBox parentBox = layout.boxes.get(current.parentNode());
      if (parentBox != null && parentBox.flow != null) {
        parentBox.flow.markDirty(current);
      }
    }
  }

  /** Discards the layout of the descendants of {@code node}. */
  void discardDescendants(Node node) {
    LayoutBox box = layout.boxes.get(node);
    if (box != null) {
      box.flow = null;
      for (Node child = node.firstChild(); child != null; child = child.nextSibling()) {
        discardDescendants(child);
        layout.boxes.remove(child);
      }
    }
  }

  /** Discards the layout of {@code node}, which is about to be removed from its parent. */
  void removeNode(Node node) {
    markDirty(node);
    LayoutBox parentBox = layout.boxes.get(node.parentNode());
    if (parentBox != null && parentBox.flow != null) {
      parentBox.flow.removeChild(node);
    }
    discardDescendants(node);
    layout.boxes.remove(node);
  }

  /**
   * Returns the border box in document coordinates, or empty if {@code element} is not rendered.
   */
  public Optional<CssRect> getBorderBox(Element element) {
    return findBox(element).map(box -> box.rect);
  }

  public Optional<BoxModel> getBoxModel(Element element) {
    return findBox(element).map(LayoutBox::getModel);
  }

  private Optional<LayoutBox> findBox(Element element) {
    LayoutBox box = layout.boxes.get(element);
    if (box != null && box.rectVersion == version) {
      return Optional.of(box);
    }
    Element parent = FlatTree.getParent(element);
    LayoutBox parentBox =
        element.equals(root) || parent == null ? null : findBox(parent).orElse(null);
    if ((parentBox == null && !element.equals(root)) || layout.getStyle(element).isDisplayNone()) {
      return Optional.empty();
    }
    box = layout.getBox(element);
    if (parentBox == null) {
      layout.layOutBox(
          box,
          new Constraints(
              viewportRect.width(), viewportRect.height(), Double.NaN, Double.NaN, false, true));
      box.rect =
          new CssRect(
              box.getModel().margin().left(), box.getModel().margin().top(), box.width, box.height);
    } else {
      box.rect = positionBox(box, parentBox);
    }
    box.rectVersion = version;
    return Optional.of(box);
  }

  private CssRect positionBox(LayoutBox box, LayoutBox parentBox) {
    ComputedStyle style = layout.getStyle((Element) box.node);
    CssRect parentContent = parentBox.getModel().insets().shrinkRect(parentBox.rect);
    double error =
        BoxLayout.isApproximated(parentBox.getModel().style())
                || style.getPosition().equals("sticky")
            ? layout.error
            : 0;
    var rect =
        new CssRect(
            parentContent.x() + box.x + error,
            parentContent.y()
                + (parentBox.flow != null ? parentBox.flow.getTop(box) : box.y)
                + error,
            box.width,
            box.height);
    if (style.getPosition().equals("relative")) {
      return rect.translateBy(
          style.resolveLength(
              "left",
              parentContent.width(),
              -style.resolveLength("right", parentContent.width(), 0)),
          style.resolveLength(
              "top",
              parentContent.height(),
              -style.resolveLength("bottom", parentContent.height(), 0)));
    }
    return style.isOutOfFlow() ? layOutAbsoluteBox(box, style, rect) : rect;
  }

  // https://drafts.csswg.org/css-position/#abspos-layout
  private CssRect layOutAbsoluteBox(LayoutBox box, ComputedStyle style, CssRect staticRect) {
    CssRect block = getContainingBlock((Element) box.node);
    BoxModel model = layout.getModel((Element) box.node, block.width());
    BoxEdges margin = model.margin();
    double left = style.resolveLength("left", block.width());
    double right = style.resolveLength("right", block.width());
    double top = style.resolveLength("top", block.height());
    double bottom = style.resolveLength("bottom", block.height());
    double spanWidth = block.width() - left - right - margin.getHorizontal();
    double spanHeight = block.height() - top - bottom - margin.getVertical();
    layout.layOutBox(
        box,
        new Constraints(
            block.width(),
            block.height(),
            style.getValues().containsKey("width")
                ? Double.NaN
                : model.clampSize(spanWidth, block.width(), true),
            style.getValues().containsKey("height")
                ? Double.NaN
                : model.clampSize(spanHeight, block.height(), false),
            true,
            true));
    double x =
        !Double.isNaN(left)
            ? block.x()
                + left
                + (Double.isNaN(right)
                    ? 0
                    : model.getAlignmentOffset(spanWidth - box.width, true, ""))
            : Double.isNaN(right)
                ? staticRect.x()
                : block.getRight() - right - box.width - margin.getHorizontal();
    double y =
        !Double.isNaN(top)
            ? block.y()
                + top
                + (Double.isNaN(bottom)
                    ? 0
                    : model.getAlignmentOffset(spanHeight - box.height, false, ""))
            : Double.isNaN(bottom)
                ? staticRect.y()
                : block.getBottom() - bottom - box.height - margin.getVertical();
    return new CssRect(x + margin.left(), y + margin.top(), box.width, box.height);
  }

  /** Returns the rectangle that the offsets of the absolute or fixed {@code element} refer to. */
  private CssRect getContainingBlock(Element element) {
    return findPositionedAncestor(element)
        .flatMap(this::findBox)
        .map(box -> box.getModel().border().shrinkRect(box.rect))
        .orElse(viewportRect);
  }

  /**
   * Returns the margin on {@code side} of the rendered {@code element}, with a block's {@code auto}
   * resolved.
   */
  public double getUsedMargin(Element element, String side) {
    LayoutBox box = findBox(element).orElseThrow();
    BoxModel model = box.getModel();
    if (!model.isAutoMargin("margin-" + side) || model.style().isInline()) {
      return model.margin().getSide(side);
    }
    if (model.style().isOutOfFlow()) {
      return getDistanceToContainingBlock(box, side) - findUsedInset(element, side).orElseThrow();
    }
    return switch (side) {
      case "left" -> box.x;
      case "right" -> model.containingWidth() - box.x - box.width;
      default -> 0;
    };
  }

  /**
   * Returns the offset on {@code side} of the rendered {@code element}, or empty if it is not
   * positioned.
   */
  public Optional<Double> findUsedInset(Element element, String side) {
    LayoutBox box = findBox(element).orElseThrow();
    ComputedStyle style = box.getModel().style();
    boolean isHorizontal = side.equals("left") || side.equals("right");
    if (style.getPosition().equals("relative")) {
      String oppositeSide = CssShorthands.SIDES.get((CssShorthands.SIDES.indexOf(side) + 2) % 4);
      Constraints constraints = requireNonNull(box.constraints);
      double basis = isHorizontal ? constraints.containingWidth() : constraints.containingHeight();
      return Optional.of(
          style.resolveLength(side, basis, -style.resolveLength(oppositeSide, basis, 0)));
    }
    if (!style.isOutOfFlow()) {
      return Optional.empty();
    }
    CssRect block = getContainingBlock(element);
    return Optional.of(
        style.resolveLength(
            side,
            isHorizontal ? block.width() : block.height(),
            getDistanceToContainingBlock(box, side) - box.getModel().margin().getSide(side)));
  }

  private double getDistanceToContainingBlock(LayoutBox box, String side) {
    CssRect block = getContainingBlock((Element) box.node);
    return new BoxEdges(
            box.rect.y() - block.y(),
            block.getRight() - box.rect.getRight(),
            block.getBottom() - box.rect.getBottom(),
            box.rect.x() - block.x())
        .getSide(side);
  }

  /**
   * Returns the nearest ancestor that is positioned or transformed; for a fixed {@code element},
   * transformed.
   */
  public Optional<Element> findPositionedAncestor(Element element) {
    boolean isFixed = layout.getStyle(element).getPosition().equals("fixed");
    return FlatTree.getAncestors(element).stream()
        .filter(
            ancestor ->
                (!isFixed && !layout.getStyle(ancestor).getPosition().equals("static"))
                    || !layout.getStyle(ancestor).getTransformFunctions().isEmpty())
        .findFirst();
  }

  /** Applies the transform of {@code element} to {@code rect}, in document coordinates. */
  public CssRect applyTransform(Element element, CssRect rect) {
    ComputedStyle style = layout.getStyle(element);
    String functions = style.getTransformFunctions();
    if (style.getUnsupportedFeature("transform") != null) {
      return rect.translateBy(layout.error, layout.error);
    }
    if (functions.isEmpty() || style.getDisplay().equals("inline")) {
      return rect;
    }
    CssRect box = getBorderBox(element).orElse(CssRect.EMPTY);
    CssTransform transform = CssTransform.parse(functions, box);
    List<String> origin =
        new ArrayList<>(
            List.of(
                    (style.getValues().getOrDefault("transform-origin", "center") + " center")
                        .split(" ", -1))
                .subList(0, 2));
    if (List.of("top", "bottom").contains(origin.getFirst())
        || List.of("left", "right").contains(origin.getLast())) {
      Collections.reverse(origin);
    }
    origin.replaceAll(
        value ->
            value
                .replaceAll("left|top", "0%")
                .replace("center", "50%")
                .replaceAll("right|bottom", "100%"));
    double originX = box.x() + ComputedStyle.evaluateText(origin.getFirst(), box.width());
    double originY = box.y() + ComputedStyle.evaluateText(origin.getLast(), box.height());
    return transform == null || Double.isNaN(originX + originY)
        ? rect.translateBy(layout.error, layout.error)
        : transform.mapRect(rect.translateBy(-originX, -originY)).translateBy(originX, originY);
  }

  /** Returns the content box, relative to the padding box. */
  public CssRect getContentBox(Element element) {
    return getBoxModel(element)
        .map(model -> model.padding().shrinkRect(getSize(getPaddingBox(element))))
        .orElse(CssRect.EMPTY);
  }

  /** Returns the padding box, relative to the border box. */
  public CssRect getPaddingBox(Element element) {
    return findBox(element)
        .map(box -> box.getModel().border().shrinkRect(getSize(box.rect)))
        .orElse(CssRect.EMPTY);
  }

  private static CssRect getSize(CssRect rect) {
    return new CssRect(0, 0, rect.width(), rect.height());
  }

  /** Returns the size of the scrolling area of {@code element}. */
  public CssRect getScrollingArea(Element element) {
    return findBox(element)
        .map(
            box -> {
              CssRect paddingBox = box.getModel().border().shrinkRect(box.rect);
              double[] corner = {paddingBox.getRight(), paddingBox.getBottom()};
              extendByContent(
                  box, corner, clipsOverflow(element) ? box.getModel().padding().bottom() : 0);
              return new CssRect(0, 0, corner[0] - paddingBox.x(), corner[1] - paddingBox.y());
            })
        .orElse(CssRect.EMPTY);
  }

  /** Moves the bottom right {@code corner} so that it includes the content of {@code box}. */
  private void extendByContent(LayoutBox box, double[] corner, double bottomPadding) {
    corner[1] =
        Math.max(
            corner[1],
            box.rect.y() + box.getModel().insets().top() + box.contentHeight + bottomPadding);
    for (Node node = box.mayOverflow ? FlatTree.getFirstChild(box.node) : null;
        node != null;
        node = FlatTree.getNextSibling(node)) {
      if (!(node instanceof Element child)) {
        continue;
      }
      LayoutBox childBox =
          layout.getStyle(child).getPosition().equals("fixed") ? null : findBox(child).orElse(null);
      if (childBox != null) {
        corner[0] = Math.max(corner[0], childBox.rect.getRight());
        corner[1] = Math.max(corner[1], childBox.rect.getBottom());
        if (!clipsOverflow(child)) {
          extendByContent(childBox, corner, 0);
        }
      }
    }
  }

  public boolean clipsOverflow(Element element) {
    return layout.clipsOverflow(element);
  }
}
