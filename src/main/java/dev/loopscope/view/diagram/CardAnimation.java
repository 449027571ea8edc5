package dev.loopscope.view.diagram;

import dev.loopscope.view.EmRect;
import javafx.geometry.Point2D;
import javafx.scene.shape.QuadCurve;

/**
 * The animation of a card between two rectangles.
 *
 * @param crossesPanes whether the card moves to another pane, in which case it follows a visible,
 *     curved motion path
 */
record CardAnimation(
    EmRect startBounds,
    EmRect endBounds,
    double startOpacity,
    double endOpacity,
    boolean crossesPanes) {
  private static final double CURVATURE = 0.16;

  /** The fraction of the animation's duration that a fade takes. */
  private static final double FADE_FRACTION = 0.25;

  /** Creates an animation that fades a new card in while it slides down to {@code endBounds}. */
  static CardAnimation createFadeIn(EmRect endBounds) {
    return new CardAnimation(endBounds.withOffset(0, -0.7), endBounds, 0, 1, false);
  }

  /**
   * Creates an animation that fades a removed card out while it slides up from {@code startBounds}.
   */
  static CardAnimation createFadeOut(EmRect startBounds) {
    return new CardAnimation(startBounds, startBounds.withOffset(0, -0.7), 1, 0, false);
  }

  EmRect interpolateBounds(double fraction) {
    Point2D curveOffset = computeControlOffset().multiply(2 * fraction * (1 - fraction));
    return startBounds
        .interpolateTo(endBounds, fraction)
        .withOffset(curveOffset.getX(), curveOffset.getY());
  }

  double interpolateOpacity(double fraction) {
    // The fade-in is delayed until the previous card in the same cell has faded out.
    double delay = endOpacity > startOpacity ? FADE_FRACTION : 0;
    double fadeProgress =
        crossesPanes ? fraction : Math.clamp((fraction - delay) / FADE_FRACTION, 0, 1);
    return startOpacity + (endOpacity - startOpacity) * fadeProgress;
  }

  /** Creates the path of the card's center, in pixels. */
  QuadCurve createMotionPath(double em) {
    Point2D start = startBounds.getCenter().multiply(em);
    Point2D end = endBounds.getCenter().multiply(em);
    Point2D controlPoint = start.midpoint(end).add(computeControlOffset().multiply(em));
    return new QuadCurve(
        start.getX(),
        start.getY(),
        controlPoint.getX(),
        controlPoint.getY(),
        end.getX(),
        end.getY());
  }

  /**
   * Returns the upward offset of the curve's control point from the straight line, clamped to the
   * diagram.
   */
  private Point2D computeControlOffset() {
    double arcHeight =
        crossesPanes ? startBounds.getCenter().distance(endBounds.getCenter()) * CURVATURE : 0;
    return new Point2D(
        0, -Math.min(arcHeight, Math.max(0, Math.min(startBounds.y(), endBounds.y()))));
  }
}
