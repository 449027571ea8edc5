package dev.loopscope.view.timeline;

import dev.loopscope.view.EmRect;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.timeline.TimelineLayout.Bar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.SVGPath;

/** Renders the timeline's bars, with one shape for all bars of the same style. */
final class TimelineBarsView extends Group {
  /** A label is displayed if it fits entirely, or if the bar is at least this wide. */
  private static final double MIN_LABEL_WIDTH_EM = 5;

  private static final double CHARACTER_WIDTH_EM = 0.44;
  private static final double CORNER_RADIUS_EM = 0.25;

  TimelineBarsView(String styleClass) {
    getStyleClass().addAll("timeline-bars", styleClass);
    setManaged(false);
    setCache(true);
  }

  void showBars(List<Bar> bars, double top, double trackHeight, double em) {
    double barHeight = Math.rint(trackHeight * 0.84);
    var pathsByStyle = new LinkedHashMap<List<String>, StringBuilder>();
    var labels = new ArrayList<Label>();
    for (Bar bar : bars) {
      var bounds =
          new EmRect(
              bar.startX(),
              top + bar.trackIndex() * trackHeight,
              bar.endX() - bar.startX(),
              barHeight);
      pathsByStyle
          .computeIfAbsent(bar.styleClasses(), styleClasses -> new StringBuilder())
          .append(buildRoundedRectPath(bounds, CORNER_RADIUS_EM * em));
      if (bounds.width()
          >= Math.min(MIN_LABEL_WIDTH_EM, (bar.label().length() + 1) * CHARACTER_WIDTH_EM) * em) {
        labels.add(createBarLabel(bar, bounds));
      }
    }
    getChildren().clear();
    pathsByStyle.forEach(
        (styleClasses, pathData) ->
            getChildren().add(createShape(styleClasses, pathData.toString())));
    getChildren().addAll(labels);
  }

  private static Label createBarLabel(Bar bar, EmRect bounds) {
    Label label = LayoutSupport.createUnmanagedLabel("bar-label");
    label.getStyleClass().addAll(bar.styleClasses());
    label.setText(bar.label());
    bounds.layoutNode(label, 1);
    return label;
  }

  private static SVGPath createShape(List<String> styleClasses, String pathData) {
    var shape = new SVGPath();
    shape.getStyleClass().add("bars");
    shape.getStyleClass().addAll(styleClasses);
    shape.setContent(pathData);
    return shape;
  }

  /**
   * Returns the SVG path of a rounded rectangle whose one-pixel stroke is aligned with the pixel
   * grid.
   */
  private static String buildRoundedRectPath(EmRect outerBounds, double radius) {
    EmRect bounds = outerBounds.withMargin(-0.5);
    double cornerRadius = Math.floor(Math.min(radius, bounds.width() / 3));
    double edgeWidth = bounds.width() - 2 * cornerRadius;
    double edgeHeight = bounds.height() - 2 * cornerRadius;
    return "M"
        + (bounds.x() + cornerRadius)
        + " "
        + bounds.y()
        + "h"
        + edgeWidth
        + "q"
        + cornerRadius
        + " 0 "
        + cornerRadius
        + " "
        + cornerRadius
        + "v"
        + edgeHeight
        + "q0 "
        + cornerRadius
        + " "
        + -cornerRadius
        + " "
        + cornerRadius
        + "h"
        + -edgeWidth
        + "q"
        + -cornerRadius
        + " 0 "
        + -cornerRadius
        + " "
        + -cornerRadius
        + "v"
        + -edgeHeight
        + "q0 "
        + -cornerRadius
        + " "
        + cornerRadius
        + " "
        + -cornerRadius
        + "z";
  }
}
