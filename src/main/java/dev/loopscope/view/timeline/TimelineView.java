package dev.loopscope.view.timeline;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HostType;
import dev.loopscope.view.FontSizeProbe;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.timeline.TimelineTracks.Track;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A seekable timeline of the whole run, in tracks. The bars are rendered twice, outlined and
 * filled, so that a step change only moves the playhead and the clip of the filled bars.
 */
public final class TimelineView extends Region {
  private static final double TRACK_HEIGHT_EM = 1.3;
  private static final double LABEL_WIDTH_EM = 6.6;
  private static final double MARGIN_EM = 0.6;
  private static final double TOP_PADDING_EM = 0.45;

  private final FontSizeProbe fontSizeProbe = new FontSizeProbe(this::markDirty);
  private final Group trackLabels = new Group();
  private final Group raceMarkers = new Group();
  private final TimelineBarsView futureBars = new TimelineBarsView("future");
  private final TimelineBarsView pastBars = new TimelineBarsView("past");
  private final Rectangle pastClip = new Rectangle();
  private final Rectangle playhead = new Rectangle();
  private final Label tooltipLabel = LayoutSupport.createUnmanagedLabel("bar-tooltip");
  private TextLocalizer localizer;
  private List<TimelineLayout.Bar> bars = List.of();
  private @Nullable TimelineTracks timelineTracks;
  private @Nullable TimelineAxis axis;
  private IntConsumer onSeek = seekIndex -> {};
  private int stepIndex;
  private boolean dirty = true;

  public TimelineView(TextLocalizer localizer) {
    this.localizer = localizer;
    getStyleClass().add("timeline-view");
    setAccessibleRole(AccessibleRole.TEXT);
    playhead.getStyleClass().add("playhead");
    var clippedGroup = new Group(pastBars);
    clippedGroup.setClip(pastClip);
    var content =
        new Group(trackLabels, futureBars, clippedGroup, raceMarkers, playhead, tooltipLabel);
    content.setManaged(false);
    getChildren().addAll(fontSizeProbe, content);
    setOnMouseMoved(this::updateTooltip);
    setOnMouseExited(event -> tooltipLabel.setVisible(false));
    setOnMousePressed(this::handleSeek);
    setOnMouseDragged(this::handleSeek);
    widthProperty().addListener((property, oldValue, newValue) -> markDirty());
    heightProperty().addListener((property, oldValue, newValue) -> markDirty());
  }

  public void setLocalizer(TextLocalizer localizer) {
    this.localizer = localizer;
    markDirty();
  }

  /** Displays {@code replay}, or clears the timeline if it is {@code null} or empty. */
  public void setReplay(@Nullable Replay replay) {
    if (replay == null || replay.getStepCount() == 0) {
      timelineTracks = null;
    } else if (timelineTracks == null || !timelineTracks.isPrefixOf(replay)) {
      timelineTracks = new TimelineTracks(replay);
    } else if (replay.getStepCount() > timelineTracks.getReplay().getStepCount()) {
      timelineTracks.extendTo(replay);
    } else {
      return;
    }
    markDirty();
  }

  public void setStepIndex(int stepIndex) {
    this.stepIndex = stepIndex;
    updatePlayhead();
  }

  public void setOnSeek(IntConsumer listener) {
    onSeek = listener;
  }

  private void handleSeek(MouseEvent event) {
    if (axis != null && event.isPrimaryButtonDown()) {
      onSeek.accept(axis.findStepIndex(event.getX()));
    }
  }

  /**
   * Shows the label of the hovered bar in a tooltip, because most bars are too narrow for their
   * labels.
   */
  private void updateTooltip(MouseEvent event) {
    int trackIndex = (int) Math.floor((event.getY() - getTracksTop()) / getTrackHeight());
    Optional<TimelineLayout.Bar> hoveredBar =
        bars.reversed().stream()
            .filter(
                bar ->
                    bar.trackIndex() == trackIndex
                        && bar.startX() <= event.getX()
                        && event.getX() <= bar.endX())
            .findFirst();
    tooltipLabel.setVisible(hoveredBar.isPresent());
    hoveredBar.ifPresent(
        bar -> {
          tooltipLabel.setText(bar.label());
          tooltipLabel.autosize();
          double x =
              Math.min(
                  event.getX() + fontSizeProbe.getFontSize(), getWidth() - tooltipLabel.getWidth());
          tooltipLabel.relocate(
              Math.rint(x),
              getTracksTop() + (trackIndex == 0 ? 1 : trackIndex - 1) * getTrackHeight() - 2);
        });
  }

  private void markDirty() {
    dirty = true;
    tooltipLabel.setVisible(false);
    requestLayout();
  }

  private List<Track> getVisibleTracks() {
    return timelineTracks == null
        ? TimelineTracks.getDefaultTracks(HostType.BROWSER)
        : timelineTracks.getVisibleTracks();
  }

  private double getTrackHeight() {
    return Math.rint(TRACK_HEIGHT_EM * fontSizeProbe.getFontSize());
  }

  @Override
  protected double computeMinHeight(double width) {
    return computePrefHeight(width);
  }

  @Override
  protected double computePrefHeight(double width) {
    return getTracksTop() + getVisibleTracks().size() * getTrackHeight() + snappedBottomInset();
  }

  private double getTracksTop() {
    return snappedTopInset() + Math.rint(TOP_PADDING_EM * fontSizeProbe.getFontSize());
  }

  @Override
  protected void layoutChildren() {
    if (dirty) {
      dirty = false;
      double margin = Math.rint(MARGIN_EM * fontSizeProbe.getFontSize());
      double left = snappedLeftInset() + margin;
      double labelWidth = Math.rint(LABEL_WIDTH_EM * fontSizeProbe.getFontSize());
      renderTrackLabels(left, labelWidth);
      renderBars(
          left + labelWidth,
          Math.max(1, getWidth() - snappedRightInset() - margin - left - labelWidth));
      updatePlayhead();
      getChildren().forEach(Node::applyCss);
    }
  }

  private void renderTrackLabels(double left, double width) {
    trackLabels.getChildren().clear();
    for (Track track : getVisibleTracks()) {
      Label trackLabel = LayoutSupport.createUnmanagedLabel("track-label");
      trackLabel.setText(localizer.getText(getTrackNameKey(track)));
      trackLabel.resizeRelocate(
          left,
          getTracksTop() + trackLabels.getChildren().size() * getTrackHeight() - 1,
          width,
          getTrackHeight());
      trackLabels.getChildren().add(trackLabel);
    }
  }

  private void renderBars(double left, double width) {
    TimelineLayout layout =
        timelineTracks == null
            ? null
            : new TimelineLayout(
                timelineTracks, localizer, left, width, fontSizeProbe.getFontSize());
    axis = layout == null ? null : layout.getAxis();
    bars = layout == null ? List.of() : layout.getBars();
    for (TimelineBarsView barsView : List.of(futureBars, pastBars)) {
      barsView.showBars(bars, getTracksTop(), getTrackHeight(), fontSizeProbe.getFontSize());
    }
    raceMarkers
        .getChildren()
        .setAll(
            layout == null
                ? List.of()
                : layout.getRacePositions().stream().map(this::createRaceMarker).toList());
  }

  private Polygon createRaceMarker(double x) {
    double size = 0.35 * fontSizeProbe.getFontSize();
    double y = snappedTopInset() + size;
    var diamond = new Polygon(x, y - size, x + size, y, x, y + size, x - size, y);
    diamond.getStyleClass().add("race-marker");
    return diamond;
  }

  private void updatePlayhead() {
    int stepCount = timelineTracks == null ? 0 : timelineTracks.getReplay().getStepCount();
    playhead.setVisible(axis != null);
    setAccessibleText(
        stepCount == 0
            ? localizer.getText(DiagramText.TIMELINE_NAME)
            : localizer.getText(DiagramText.TIMELINE_DESCRIBE, stepIndex + 1, stepCount));
    if (axis != null) {
      double x = Math.rint(axis.getCenterX(stepIndex));
      playhead.setX(x - 1);
      playhead.setY(snappedTopInset());
      playhead.setWidth(2);
      playhead.setHeight(getHeight() - snappedTopInset() - snappedBottomInset());
      pastClip.setWidth(stepIndex == stepCount - 1 ? getWidth() : x);
      pastClip.setHeight(getHeight());
    }
  }

  private static TextKey getTrackNameKey(Track track) {
    return switch (track) {
      case TASKS -> DiagramText.TIMELINE_TASKS;
      case CALLBACKS -> DiagramText.TIMELINE_CALLBACKS;
      case TICKS -> DiagramText.TIMELINE_TICKS;
      case MICROTASKS -> DiagramText.TIMELINE_MICROTASKS;
      case FRAMES -> DiagramText.TIMELINE_FRAMES;
      case WORKERS -> DiagramText.TIMELINE_WORKERS;
    };
  }
}
