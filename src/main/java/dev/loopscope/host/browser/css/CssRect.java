package dev.loopscope.host.browser.css;

import java.util.Optional;

/** A rectangle in CSS pixels. */
public record CssRect(double x, double y, double width, double height) {
  public static final CssRect EMPTY = new CssRect(0, 0, 0, 0);

  public double getRight() {
    return x + width;
  }

  public double getBottom() {
    return y + height;
  }

  public CssRect translateBy(double dx, double dy) {
    return new CssRect(x + dx, y + dy, width, height);
  }

  /**
   * Returns the intersection with {@code other}, if any. Edge-adjacent rectangles have a zero-area
   * intersection.
   */
  public Optional<CssRect> intersectWith(CssRect other) {
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    var intersection =
        new CssRect(
            left,
            top,
            Math.min(getRight(), other.getRight()) - left,
            Math.min(getBottom(), other.getBottom()) - top);
    return intersection.width < 0 || intersection.height < 0
        ? Optional.empty()
        : Optional.of(intersection);
  }
}
