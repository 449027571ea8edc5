package dev.loopscope.host.browser.css;

import dev.loopscope.host.browser.css.LayoutBox.Constraints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/**
 * Positions the items of a flex container: https://drafts.csswg.org/css-flexbox/#layout-algorithm.
 * MODEL: an item's automatic minimum size, baselines and {@code align-content} are not computed.
 */
final class FlexLayout {
  private final BoxLayout layout;
  private final LayoutBox parentBox;
  private final ComputedStyle style;
  private final boolean isRow;
  private final double width;
  private final double height;
  private final double mainGap;
  private final double crossGap;

  private static final class Item {
    final LayoutBox box;
    final BoxModel model;
    double baseSize;
    double mainSize;
    double crossSize;
    boolean isFrozen;

    Item(LayoutBox box, BoxModel model) {
      this.box = box;
      this.model = model;
    }
  }

  /**
   * {@code width} and {@code height} are those of the content box. {@code height} is NaN if it is
   * automatic.
   */
  FlexLayout(BoxLayout layout, LayoutBox parentBox, double width, double height) {
    this.layout = layout;
    this.parentBox = parentBox;
    this.width = width;
    this.height = height;
    style = parentBox.getModel().style();
    isRow = style.getValue("flex-direction").startsWith("row");
    double columnGap = style.resolveLength("column-gap", width, 0);
    double rowGap = style.resolveLength("row-gap", height, 0);
    mainGap = isRow ? columnGap : rowGap;
    crossGap = isRow ? rowGap : columnGap;
  }

  static String getAlignment(ComputedStyle itemStyle, String containerAlignment) {
    return itemStyle.getValues().getOrDefault("align-self", containerAlignment);
  }

  static boolean isStretched(ComputedStyle itemStyle, String alignment, boolean isHorizontal) {
    Map<String, String> values = itemStyle.getValues();
    return (alignment.equals("normal") || alignment.equals("stretch"))
        && !values.containsKey(isHorizontal ? "width" : "height")
        && !"auto".equals(values.get(isHorizontal ? "margin-left" : "margin-top"))
        && !"auto".equals(values.get(isHorizontal ? "margin-right" : "margin-bottom"));
  }

  /**
   * Lays out the items, and returns their height. {@code heightClamp} applies the container's
   * limits to a content height.
   */
  double layOutItems(DoubleUnaryOperator heightClamp) {
    List<Item> items = collectItems();
    double mainSpace =
        isRow
            ? width
            : Double.isNaN(height) ? heightClamp.applyAsDouble(sumOuterSizes(items)) : height;
    List<List<Item>> lines = breakIntoLines(items, mainSpace);
    double[] lineSizes = new double[lines.size()];
    for (int i = 0; i < lineSizes.length; i++) {
      resolveFlexibleSizes(lines.get(i), mainSpace);
      for (Item item : lines.get(i)) {
        item.crossSize = isRow ? measureHeight(item, item.mainSize) : getColumnItemWidth(item);
        lineSizes[i] = Math.max(lineSizes[i], item.crossSize + getMargins(item, !isRow));
      }
    }
    double usedCrossSize = Arrays.stream(lineSizes).sum() + crossGap * (lines.size() - 1);
    double crossSpace =
        !isRow ? width : Double.isNaN(height) ? heightClamp.applyAsDouble(usedCrossSize) : height;
    double extraSize =
        style.getValue("flex-wrap").equals("nowrap")
            ? crossSpace - usedCrossSize
            : Math.max(0, crossSpace - usedCrossSize) / lines.size();
    double crossOffset = 0;
    for (int i = 0; i < lineSizes.length; i++) {
      positionLine(lines.get(i), mainSpace, crossOffset, lineSizes[i] + extraSize);
      crossOffset += lineSizes[i] + extraSize + crossGap;
    }
    return isRow ? usedCrossSize : sumOuterSizes(items);
  }

  private List<Item> collectItems() {
    var items = new ArrayList<Item>();
    for (Node child = FlatTree.getFirstChild(parentBox.node);
        child != null;
        child = FlatTree.getNextSibling(child)) {
      LayoutBox box = layout.getBox(child);
      box.x = layout.error;
      box.y = layout.error;
      if (child instanceof TextNode text && !text.isBlank()) {
        items.add(new Item(box, BoxModel.of(ComputedStyle.INITIAL, 0)));
      } else if (child instanceof Element element
          && !layout.getStyle(element).isDisplayNone()
          && !layout.getStyle(element).isOutOfFlow()) {
        items.add(new Item(box, layout.getModel(element, width)));
      }
    }
    for (Item item : items) {
      double size = item.model.resolveSize("flex-basis", isRow ? width : height, isRow);
      size =
          Double.isNaN(size)
              ? item.model.resolveSize(isRow ? "width" : "height", isRow ? width : height, isRow)
              : size;
      item.baseSize =
          !Double.isNaN(size)
              ? size
              : isRow
                  ? layout.getMaxContentWidth(item.box)
                  : measureHeight(item, getColumnItemWidth(item));
      item.mainSize = clampMainSize(item, item.baseSize);
    }
    items.sort(Comparator.comparingDouble(item -> item.model.style().resolveLength("order", 0, 0)));
    return items;
  }

  private List<List<Item>> breakIntoLines(List<Item> items, double mainSpace) {
    var lines = new ArrayList<List<Item>>(List.of(new ArrayList<>()));
    boolean wraps = !style.getValue("flex-wrap").equals("nowrap");
    double usedSize = 0;
    for (Item item : items) {
      double outerSize = item.mainSize + getMargins(item, isRow);
      if (wraps && usedSize > 0 && usedSize + outerSize > mainSpace) {
        lines.add(new ArrayList<>());
        usedSize = 0;
      }
      lines.getLast().add(item);
      usedSize += outerSize + mainGap;
    }
    return lines;
  }

  // https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths
  private void resolveFlexibleSizes(List<Item> line, double mainSpace) {
    boolean grows = sumOuterSizes(line) <= mainSpace;
    ToDoubleFunction<Item> getWeight =
        item ->
            item.isFrozen
                ? 0
                : grows
                    ? item.model.style().resolveLength("flex-grow", 0, 0)
                    : item.model.style().resolveLength("flex-shrink", 0, 1) * item.baseSize;
    for (boolean needsPass = true; needsPass; ) {
      needsPass = false;
      List<Item> flexibleItems =
          line.stream().filter(item -> getWeight.applyAsDouble(item) > 0).toList();
      flexibleItems.forEach(item -> item.mainSize = item.baseSize);
      double sizePerWeight =
          (mainSpace - sumOuterSizes(line))
              / Math.max(1, flexibleItems.stream().mapToDouble(getWeight).sum());
      for (Item item : flexibleItems) {
        double targetSize = item.baseSize + sizePerWeight * getWeight.applyAsDouble(item);
        item.mainSize = clampMainSize(item, targetSize);
        item.isFrozen = item.mainSize != targetSize;
        needsPass |= item.isFrozen;
        item.mainSize += !grows && item.box.node.childNodeSize() > 0 ? layout.error : 0;
      }
    }
  }

  private void positionLine(
      List<Item> line, double mainSpace, double crossOffset, double lineSize) {
    String startMargin = isRow ? "margin-left" : "margin-top";
    String endMargin = isRow ? "margin-right" : "margin-bottom";
    double freeSpace = mainSpace - sumOuterSizes(line);
    long autoMarginCount =
        freeSpace <= 0
            ? 0
            : line.stream()
                .mapToLong(
                    item ->
                        (item.model.isAutoMargin(startMargin) ? 1 : 0)
                            + (item.model.isAutoMargin(endMargin) ? 1 : 0))
                .sum();
    double autoMargin = autoMarginCount == 0 ? 0 : freeSpace / autoMarginCount;
    String justification = autoMarginCount == 0 ? style.getValue("justify-content") : "normal";
    double spacing =
        Math.max(0, freeSpace)
            * switch (justification) {
              case "space-between" -> 1.0 / Math.max(1, line.size() - 1);
              case "space-around" -> 1.0 / line.size();
              case "space-evenly" -> 1.0 / (line.size() + 1);
              default -> 0;
            };
    double mainOffset =
        switch (justification) {
          case "center" -> freeSpace / 2;
          case "flex-end", "end", "right" -> freeSpace;
          case "space-around" -> spacing / 2;
          case "space-evenly" -> spacing;
          default -> 0;
        };
    for (Item item : line) {
      BoxEdges margin = item.model.margin();
      String alignment = getAlignment(item.model.style(), style.getValue("align-items"));
      boolean isStretched = isStretched(item.model.style(), alignment, !isRow);
      double crossSize =
          isStretched
              ? item.model.clampSize(
                  lineSize - getMargins(item, !isRow), isRow ? height : width, !isRow)
              : item.crossSize;
      mainOffset += item.model.isAutoMargin(startMargin) ? autoMargin : 0;
      double outerSize = item.mainSize + getMargins(item, isRow);
      double mainPosition =
          style.getValue("flex-direction").endsWith("reverse")
              ? mainSpace - mainOffset - outerSize
              : mainOffset;
      double crossPosition =
          crossOffset
              + item.model.getAlignmentOffset(
                  lineSize - crossSize - getMargins(item, !isRow), !isRow, alignment)
              + (alignment.endsWith("baseline") ? layout.error : 0);
      item.box.x = margin.left() + (isRow ? mainPosition : crossPosition);
      item.box.y = margin.top() + (isRow ? crossPosition : mainPosition);
      if (item.box.node instanceof Element) {
        layout.layOutBox(
            item.box,
            createConstraints(
                isRow ? item.mainSize : crossSize, isRow ? crossSize : item.mainSize));
      }
      mainOffset +=
          outerSize + mainGap + spacing + (item.model.isAutoMargin(endMargin) ? autoMargin : 0);
    }
  }

  private double getColumnItemWidth(Item item) {
    double size = item.model.resolveSize("width", width, true);
    double availableWidth = width - getMargins(item, true);
    boolean isStretched =
        isStretched(
            item.model.style(),
            getAlignment(item.model.style(), style.getValue("align-items")),
            true);
    return item.model.clampSize(
        !Double.isNaN(size)
            ? size
            : isStretched
                ? availableWidth
                : Math.min(availableWidth, layout.getMaxContentWidth(item.box)),
        width,
        true);
  }

  private double measureHeight(Item item, double itemWidth) {
    if (item.box.node instanceof TextNode text) {
      return layout.measureText(text, style, itemWidth).height();
    }
    Constraints constraints = createConstraints(itemWidth, Double.NaN);
    if (!constraints.equals(item.box.measuredConstraints)) {
      layout.layOutBox(item.box, constraints);
      item.box.measuredConstraints = constraints;
      item.box.measuredHeight = item.box.height;
    }
    return item.box.measuredHeight;
  }

  private Constraints createConstraints(double forcedWidth, double forcedHeight) {
    return new Constraints(width, height, forcedWidth, forcedHeight, false, true);
  }

  private double clampMainSize(Item item, double size) {
    return item.model.clampSize(size, isRow ? width : height, isRow);
  }

  private double sumOuterSizes(List<Item> items) {
    return items.stream().mapToDouble(item -> item.mainSize + getMargins(item, isRow)).sum()
        + mainGap * Math.max(0, items.size() - 1);
  }

  private static double getMargins(Item item, boolean isHorizontal) {
    return isHorizontal ? item.model.margin().getHorizontal() : item.model.margin().getVertical();
  }
}
