package dev.loopscope.host.browser.css;

/**
 * The margin, border and padding of a style, and its sizes as border-box sizes.
 *
 * @param insets the border plus the padding
 */
public record BoxModel(
    ComputedStyle style,
    double containingWidth,
    BoxEdges margin,
    BoxEdges border,
    BoxEdges padding,
    BoxEdges insets) {
  static BoxModel of(ComputedStyle style, double containingWidth) {
    BoxEdges border = BoxEdges.of(style, "border-", "-width", 0);
    BoxEdges padding = BoxEdges.of(style, "padding-", "", containingWidth);
    return new BoxModel(
        style,
        containingWidth,
        BoxEdges.of(style, "margin-", "", containingWidth),
        border,
        padding,
        border.add(padding));
  }

  /**
   * Returns {@code longhand}, such as {@code min-width}, as a border-box size, or NaN for a
   * keyword.
   */
  double resolveSize(String longhand, double percentageBasis, boolean isHorizontal) {
    if (!style.getValues().containsKey(longhand) || style.getDisplay().equals("inline")) {
      return Double.NaN;
    }
    double size = style.resolveLength(longhand, percentageBasis);
    double insetSize = isHorizontal ? insets.getHorizontal() : insets.getVertical();
    return style.getValue("box-sizing").equals("border-box")
        ? Math.max(size, insetSize)
        : Math.max(0, size) + insetSize;
  }

  /** Limits the border-box {@code size} by the minimum, the maximum and the insets. */
  double clampSize(double size, double percentageBasis, boolean isHorizontal) {
    double max =
        resolveSize(isHorizontal ? "max-width" : "max-height", percentageBasis, isHorizontal);
    double min =
        resolveSize(isHorizontal ? "min-width" : "min-height", percentageBasis, isHorizontal);
    return Math.max(
        size > max ? max : size,
        Double.isNaN(min) ? (isHorizontal ? insets.getHorizontal() : insets.getVertical()) : min);
  }

  boolean isAutoMargin(String longhand) {
    return "auto".equals(style.getValues().get(longhand));
  }

  /**
   * Returns the part of {@code freeSpace} that goes before the box, from its auto margins or else
   * {@code alignment}.
   */
  double getAlignmentOffset(double freeSpace, boolean isHorizontal, String alignment) {
    boolean isStartAuto = isAutoMargin(isHorizontal ? "margin-left" : "margin-top");
    boolean isEndAuto = isAutoMargin(isHorizontal ? "margin-right" : "margin-bottom");
    if (isStartAuto || isEndAuto) {
      return isStartAuto ? Math.max(0, freeSpace) / (isEndAuto ? 2 : 1) : 0;
    }
    return alignment.endsWith("center") ? freeSpace / 2 : alignment.endsWith("end") ? freeSpace : 0;
  }
}
