package dev.loopscope.host.browser.css;

import java.util.List;

/** The widths of a margin, a border or a padding, in pixels. */
public record BoxEdges(double top, double right, double bottom, double left) {
  static final BoxEdges ZERO = new BoxEdges(0, 0, 0, 0);

  /** Reads the longhands named {@code prefix + side + suffix}. {@code auto} counts as 0. */
  static BoxEdges of(ComputedStyle style, String prefix, String suffix, double containingWidth) {
    double[] widths =
        CssShorthands.SIDES.stream()
            .mapToDouble(side -> style.resolveLength(prefix + side + suffix, containingWidth, 0))
            .toArray();
    return new BoxEdges(widths[0], widths[1], widths[2], widths[3]);
  }

  double getHorizontal() {
    return left + right;
  }

  double getVertical() {
    return top + bottom;
  }

  public double getSide(String side) {
    return List.of(top, right, bottom, left).get(CssShorthands.SIDES.indexOf(side));
  }

  BoxEdges add(BoxEdges other) {
    return new BoxEdges(
        top + other.top, right + other.right, bottom + other.bottom, left + other.left);
  }

  /** Returns the part of {@code rect} inside these edges. */
  CssRect shrinkRect(CssRect rect) {
    return new CssRect(
        rect.x() + left,
        rect.y() + top,
        Math.max(0, rect.width() - getHorizontal()),
        Math.max(0, rect.height() - getVertical()));
  }
}
