package dev.loopscope.view;

import javafx.geometry.Point2D;
import javafx.scene.Node;

/** A rectangle in the diagram, in ems. */
public record EmRect(double x, double y, double width, double height) {
  public double getMaxX() {
    return x + width;
  }

  public double getMaxY() {
    return y + height;
  }

  public EmRect withInsets(double top, double right, double bottom, double left) {
    return new EmRect(
        x + left, y + top, Math.max(0, width - left - right), Math.max(0, height - top - bottom));
  }

  public EmRect withMargin(double margin) {
    return withInsets(-margin, -margin, -margin, -margin);
  }

  /**
   * Returns the rectangle from this top left corner to the bottom right corner of {@code other}.
   */
  public EmRect extendTo(EmRect other) {
    return new EmRect(x, y, other.getMaxX() - x, other.getMaxY() - y);
  }

  public EmRect withOffset(double deltaX, double deltaY) {
    return new EmRect(x + deltaX, y + deltaY, width, height);
  }

  /**
   * Returns the linear interpolation between this rectangle and {@code other} at {@code fraction}.
   */
  public EmRect interpolateTo(EmRect other, double fraction) {
    return new EmRect(
        x + (other.x - x) * fraction,
        y + (other.y - y) * fraction,
        width + (other.width - width) * fraction,
        height + (other.height - height) * fraction);
  }

  public Point2D getCenter() {
    return new Point2D(x + width / 2, y + height / 2);
  }

  /**
   * Resizes and relocates {@code node} to this rectangle, snapped to whole pixels for sharp edges.
   */
  public void layoutNode(Node node, double em) {
    node.resizeRelocate(
        Math.rint(x * em), Math.rint(y * em), Math.rint(width * em), Math.rint(height * em));
  }
}
