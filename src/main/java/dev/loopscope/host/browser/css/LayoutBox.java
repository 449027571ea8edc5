package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** The cached layout of a node. Sizes are those of the border box. */
final class LayoutBox {
  /**
   * The inputs that a box gets from its parent. NaN stands for an indefinite or unforced size.
   *
   * @param isIndependent whether the box's margins do not collapse with those of its children
   */
  record Constraints(
      double containingWidth,
      double containingHeight,
      double forcedWidth,
      double forcedHeight,
      boolean shrinksToFit,
      boolean isIndependent) {}

  /** Adjoining margins: https://drafts.csswg.org/css2/#collapsing-margins */
  record CollapsedMargin(double positive, double negative) {
    static final CollapsedMargin ZERO = new CollapsedMargin(0, 0);

    static CollapsedMargin of(double margin) {
      return new CollapsedMargin(Math.max(0, margin), Math.min(0, margin));
    }

    CollapsedMargin collapseWith(CollapsedMargin other) {
      return new CollapsedMargin(
          Math.max(positive, other.positive), Math.min(negative, other.negative));
    }

    double getSize() {
      return positive + negative;
    }
  }

  final Node node;

  /** The inputs of the last layout, or null if the box or a descendant has changed since. */
  @Nullable Constraints constraints;

  /** The inputs that {@code measuredHeight} is the result of, or null after a change. */
  @Nullable Constraints measuredConstraints;

  double measuredHeight;
  double maxContentWidth = Double.NaN;

  /** Null for a node that is not an element. */
  @Nullable BoxModel model;

  /** The layout of the children, unless they are flex items. */
  @Nullable FlowLayout flow;

  double width;
  double height;

  /** The height that the children take up. */
  double contentHeight;

  /** Whether a descendant can lie outside of the content's width and {@code contentHeight}. */
  boolean mayOverflow;

  CollapsedMargin topMargin = CollapsedMargin.ZERO;
  CollapsedMargin bottomMargin = CollapsedMargin.ZERO;

  /**
   * The position in the parent's content box. In a flow, {@code y} is relative to the end of the
   * previous sibling.
   */
  double x;

  double y;

  /**
   * The states of the parent's flow before and after this box, and the distance that it moves down.
   */
  FlowLayout.@Nullable State entryState;

  FlowLayout.@Nullable State exitState;
  double advance;

  /**
   * The sum of {@code advance} up to this box. It is valid while {@code offsetVersion} is the
   * flow's.
   */
  double endOffset;

  @Nullable Object offsetVersion;

  /**
   * The border box in document coordinates. It is valid while {@code rectVersion} is the engine's.
   */
  CssRect rect = CssRect.EMPTY;

  long rectVersion = -1;

  LayoutBox(Node node) {
    this.node = node;
  }

  BoxModel getModel() {
    return requireNonNull(model);
  }
}
