package dev.loopscope.view.diagram;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.view.EmRect;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.shape.Arc;
import javafx.scene.shape.Polyline;
import org.jspecify.annotations.Nullable;

/**
 * Displays the event loop as a ring of phases. The active phase is highlighted and named at the
 * center.
 */
final class PhaseRingView extends Region {
  private static final double THICKNESS_EM = 0.8;
  private static final double LABEL_HEIGHT_EM = 1.35;
  private static final double ACTIVE_THICKNESS_EM = 1.05;
  private static final double GAP_EM = 0.62;
  private static final double ARROW_SIZE_EM = 0.19;

  /**
   * The definition of one phase of the ring.
   *
   * @param labelAngle the position of its label, in degrees clockwise from the top
   */
  private record Sector(
      LoopPhase phase, TextKey labelKey, CardLocation colorLocation, double labelAngle) {}

  private record Segment(Sector sector, Arc arc, Polyline arrow, Label label) {}

  private static final List<Sector> BROWSER_SECTORS =
      List.of(
          new Sector(LoopPhase.TASK, DiagramText.SEGMENT_TASK, CardLocation.TASK, 0),
          new Sector(
              LoopPhase.MICROTASK, DiagramText.SEGMENT_MICROTASK, CardLocation.MICROTASK, 165),
          new Sector(
              LoopPhase.RENDER, DiagramText.SEGMENT_RENDER, CardLocation.ANIMATION_FRAME, 195));

  private static final List<Sector> NODE_SECTORS =
      List.of(
          new Sector(LoopPhase.TIMERS, DiagramText.SEGMENT_TIMERS, CardLocation.TIMERS, 0),
          new Sector(LoopPhase.PENDING, DiagramText.SEGMENT_PENDING, CardLocation.PENDING, 55),
          new Sector(LoopPhase.PREPARE, DiagramText.SEGMENT_PREPARE, CardLocation.WAITING, 120),
          new Sector(LoopPhase.POLL, DiagramText.SEGMENT_POLL, CardLocation.POLL, 180),
          new Sector(LoopPhase.CHECK, DiagramText.SEGMENT_CHECK, CardLocation.CHECK, 240),
          new Sector(LoopPhase.CLOSE, DiagramText.SEGMENT_CLOSE, CardLocation.CLOSE, 305));

  private final Label titleLabel = LayoutSupport.createUnmanagedLabel("status-title");
  private final Label subtitleLabel = LayoutSupport.createUnmanagedLabel("status-subtitle");
  private final Group shapeGroup = new Group();
  private List<Sector> sectors = List.of();
  private List<Segment> segments = List.of();
  private double em;
  private @Nullable LoopPhase activePhase;

  PhaseRingView() {
    getStyleClass().add("phase-ring");
    setManaged(false);
    setAccessibleRole(AccessibleRole.TEXT);
    shapeGroup.setManaged(false);
    shapeGroup.setCache(true);
  }

  void updateContent(
      TextLocalizer localizer,
      HostType host,
      LoopStatusViewModel loopStatus,
      EmRect bounds,
      double em) {
    this.em = em;
    activePhase = loopStatus.activePhase();
    rebuildSegments(host == HostType.NODE ? NODE_SECTORS : BROWSER_SECTORS);
    for (Segment segment : segments) {
      segment.label.setText(localizer.getText(segment.sector.labelKey));
      StyleClasses.setPseudoClass(segment.arc, "active", segment.sector.phase == activePhase);
      StyleClasses.setPseudoClass(segment.label, "active", segment.sector.phase == activePhase);
    }
    titleLabel.setText(loopStatus.title());
    subtitleLabel.setText(loopStatus.subtitle());
    setAccessibleText(localizer.getText(DiagramText.LOOP_DESCRIBE, loopStatus.accessibleText()));
    bounds.layoutNode(this, em);
    requestLayout();
  }

  private void rebuildSegments(List<Sector> newSectors) {
    if (!newSectors.equals(sectors)) {
      sectors = newSectors;
      segments = newSectors.stream().map(PhaseRingView::createSegment).toList();
      shapeGroup
          .getChildren()
          .setAll(
              segments.stream().flatMap(segment -> Stream.of(segment.arc, segment.arrow)).toList());
      getChildren().setAll(shapeGroup, titleLabel, subtitleLabel);
      segments.forEach(segment -> getChildren().add(segment.label));
    }
  }

  private static Segment createSegment(Sector sector) {
    var arc = new Arc();
    arc.getStyleClass().addAll("segment", Theme.getColorSchemeClass(sector.colorLocation));
    var arrow = new Polyline();
    arrow.getStyleClass().add("arrow");
    return new Segment(
        sector,
        arc,
        arrow,
        LayoutSupport.createUnmanagedLabel(
            "segment-label", Theme.getColorSchemeClass(sector.colorLocation)));
  }

  @Override
  protected void layoutChildren() {
    double rowHeight = Math.rint(LABEL_HEIGHT_EM * em);
    double radius =
        Math.min(
            getHeight() / 2 - rowHeight,
            getWidth() / 2 - (sectors.equals(NODE_SECTORS) ? 3.3 : 1) * em);
    var center = new Point2D(Math.rint(getWidth() / 2), Math.rint(getHeight() / 2));
    shapeGroup.setLayoutX(center.getX());
    shapeGroup.setLayoutY(center.getY());
    for (int i = 0; i < segments.size(); i++) {
      layoutSegment(segments.get(i), i, radius - ACTIVE_THICKNESS_EM * em / 2);
      layoutLabel(segments.get(i), center, radius + 0.25 * em);
    }
    titleLabel.resizeRelocate(0, center.getY() - rowHeight + 1, getWidth(), rowHeight);
    subtitleLabel.resizeRelocate(0, center.getY(), getWidth(), rowHeight);
  }

  /**
   * Lays out the arc of {@code segment} and its direction arrow. The arc of the active phase is
   * thicker.
   */
  private void layoutSegment(Segment segment, int index, double radius) {
    double sweepAngle = 360.0 / segments.size();
    double gapAngle = Math.toDegrees(GAP_EM * em / radius);
    double endAngle = (index + 0.5) * sweepAngle - gapAngle;
    segment.arc.setRadiusX(radius);
    segment.arc.setRadiusY(radius);
    segment.arc.setStartAngle(90 - endAngle);
    segment.arc.setLength(sweepAngle - 2 * gapAngle);
    segment.arc.setStrokeWidth(
        (segment.sector.phase == activePhase ? ACTIVE_THICKNESS_EM : THICKNESS_EM) * em);
    Point2D arrowPosition = toCartesian(radius, endAngle - gapAngle / 4);
    double arrowSize = ARROW_SIZE_EM * em;
    List<Double> points =
        List.of(-arrowSize / 2, -arrowSize, arrowSize / 2, 0.0, -arrowSize / 2, arrowSize);
    if (!points.equals(
        segment.arrow.getPoints())) { // Any change invalidates the ring's bitmap cache.
      segment.arrow.getPoints().setAll(points);
    }
    segment.arrow.setLayoutX(arrowPosition.getX());
    segment.arrow.setLayoutY(arrowPosition.getY());
    segment.arrow.setRotate(endAngle);
  }

  /**
   * Positions the label of {@code segment} just outside {@code radius}, extending away from {@code
   * center}.
   */
  private void layoutLabel(Segment segment, Point2D center, double radius) {
    Point2D direction = toCartesian(1, segment.sector.labelAngle);
    Point2D anchor = center.add(direction.multiply(radius));
    double width = LayoutSupport.measureLabelWidth(segment.label);
    double height = Math.ceil(segment.label.prefHeight(-1));
    double x = anchor.getX() + width * (Math.signum(Math.rint(direction.getX() * 10)) - 1) / 2;
    double y = anchor.getY() + height * (direction.getY() - 1) / 2;
    segment.label.resizeRelocate(
        Math.rint(Math.max(0, Math.min(x, getWidth() - width))), Math.rint(y), width, height);
  }

  private static Point2D toCartesian(double radius, double degrees) {
    double radians = Math.toRadians(degrees);
    return new Point2D(radius * Math.sin(radians), -radius * Math.cos(radians));
  }
}
