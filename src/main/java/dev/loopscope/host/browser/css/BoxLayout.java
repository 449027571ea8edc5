package dev.loopscope.host.browser.css;

import static java.util.Objects.requireNonNull;

import dev.loopscope.host.browser.css.LayoutBox.CollapsedMargin;
import dev.loopscope.host.browser.css.LayoutBox.Constraints;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * Computes and caches the size of each box. MODEL: text has an average character width, and a grid,
 * a table, columns and other writing modes are laid out as blocks. Each such estimate includes
 * {@code error}.
 */
final class BoxLayout {
  private static final double AVERAGE_CHARACTER_WIDTH_EM = 0.5;
  private static final double NORMAL_LINE_HEIGHT_EM = 1.15;
  private static final List<String> APPROXIMATED_PROPERTIES =
      List.of("column-count", "column-width", "writing-mode", "direction", "zoom", "align-content");
  private static final Pattern BOX_PROPERTY =
      Pattern.compile(
          "(?:min-|max-)?(?:width|height)|(?:margin|padding)-\\w+|border-\\w+-width|display|font-size");

  /** These have a size that depends on a font or a resource, unless the page sets one. */
  private static final Set<String> INTRINSICALLY_SIZED_ELEMENTS =
      Set.of("input", "select", "textarea", "img", "video", "details", "fieldset", "dialog");

  final double error;
  final IdentityHashMap<Node, LayoutBox> boxes = new IdentityHashMap<>();
  private final CssCascade cascade;
  private @Nullable BoxModel lastModel;

  BoxLayout(CssCascade cascade, double error) {
    this.cascade = cascade;
    this.error = error;
  }

  LayoutBox getBox(Node node) {
    return boxes.computeIfAbsent(node, LayoutBox::new);
  }

  ComputedStyle getStyle(Element element) {
    return cascade.getComputedStyle(element);
  }

  /**
   * Returns the box model of {@code element}, which is often the one that it or its previous
   * sibling has.
   */
  BoxModel getModel(Element element, double containingWidth) {
    ComputedStyle style = getStyle(element);
    BoxModel model = getBox(element).model;
    model = model != null && model.style().equals(style) ? model : lastModel;
    lastModel =
        model != null && model.style().equals(style) && model.containingWidth() == containingWidth
            ? model
            : BoxModel.of(style, containingWidth);
    return lastModel;
  }

  /** The overflow of the root element, or else of the body, applies to the viewport instead. */
  boolean clipsOverflow(Element element) {
    Map<String, String> values = getStyle(element).getValues();
    Element parent = FlatTree.getParent(element);
    return (values.containsKey("overflow-x") || values.containsKey("overflow-y"))
        && !element.nameIs("html")
        && !(element.nameIs("body")
            && parent != null
            && !getStyle(parent).getValues().containsKey("overflow-y"));
  }

  /**
   * Returns whether {@code box} or its content can be drawn outside of its position in the flow.
   */
  boolean mayExtendOutside(LayoutBox box) {
    ComputedStyle style = box.getModel().style();
    return !style.getPosition().equals("static")
        || (!clipsOverflow((Element) box.node)
            && (box.mayOverflow
                || box.contentHeight + box.getModel().insets().getVertical() > box.height));
  }

  void layOutBox(LayoutBox box, Constraints constraints) {
    if (constraints.equals(box.constraints)) {
      return;
    }
    BoxModel model = getModel((Element) box.node, constraints.containingWidth());
    box.model = model;
    box.constraints = constraints;
    double height =
        model.clampSize(
            model.resolveSize("height", constraints.containingHeight(), false),
            constraints.containingHeight(),
            false);
    box.width =
        Double.isNaN(constraints.forcedWidth())
            ? computeWidth(box, constraints, height)
            : constraints.forcedWidth();
    if (!Double.isNaN(constraints.forcedHeight())) {
      height = constraints.forcedHeight();
    } else if (Double.isNaN(height)) {
      height =
          model.clampSize(
              box.width / getAspectRatio(model.style()), constraints.containingHeight(), false);
    }
    box.topMargin = CollapsedMargin.of(model.margin().top());
    box.bottomMargin = CollapsedMargin.of(model.margin().bottom());
    layOutChildren(box, constraints, height);
    if (Double.isNaN(height)) {
      double naturalHeight =
          box.contentHeight
              + model.insets().getVertical()
              + (isApproximated(model.style()) || model.style().getDisplay().equals("inline")
                  ? error
                  : 0);
      height =
          model.clampSize(
              Math.max(naturalHeight, getQuirksModeMinHeight(box)),
              constraints.containingHeight(),
              false);
    }
    box.height = height + getSizeError(box, "height");
  }

  private double computeWidth(LayoutBox box, Constraints constraints, double height) {
    BoxModel model = box.getModel();
    double width = model.resolveSize("width", constraints.containingWidth(), true);
    if (Double.isNaN(width)) {
      width = height * getAspectRatio(model.style());
    }
    if (Double.isNaN(width)) {
      double availableWidth = constraints.containingWidth() - model.margin().getHorizontal();
      boolean shrinksToFit =
          constraints.shrinksToFit() || model.style().getValue("width").endsWith("-content");
      width = shrinksToFit ? Math.min(availableWidth, getMaxContentWidth(box)) : availableWidth;
      Element parent = FlatTree.getParent(box.node);
      boolean isParentApproximated = parent != null && isApproximated(getStyle(parent));
      width -= isParentApproximated || model.style().getDisplay().startsWith("table") ? error : 0;
    }
    return model.clampSize(width, constraints.containingWidth(), true) + getSizeError(box, "width");
  }

  private void layOutChildren(LayoutBox box, Constraints constraints, double height) {
    BoxModel model = box.getModel();
    ComputedStyle style = model.style();
    double contentWidth = Math.max(0, box.width - model.insets().getHorizontal());
    double contentHeight = height - model.insets().getVertical();
    boolean isFlex = style.getDisplay().endsWith("flex");
    if (isFlex && !isPlainColumn(style, height)) {
      box.flow = null;
      box.mayOverflow = true;
      box.contentHeight =
          new FlexLayout(this, box, contentWidth, contentHeight)
              .layOutItems(
                  size ->
                      model.clampSize(
                              size + model.insets().getVertical(),
                              constraints.containingHeight(),
                              false)
                          - model.insets().getVertical());
      return;
    }
    if (cascade.quirksMode && Double.isNaN(height)) {
      contentHeight =
          constraints.containingHeight()
              - model.insets().getVertical()
              - model.margin().getVertical();
    }
    boolean collapsesMargins =
        !constraints.isIndependent()
            && (style.getDisplay().equals("block") || style.getDisplay().equals("list-item"))
            && !clipsOverflow((Element) box.node);
    var container =
        new FlowLayout.Container(
            contentWidth,
            contentHeight,
            collapsesMargins && model.insets().top() == 0,
            isFlex ? style.getValue("align-items") : null,
            isFlex ? style.resolveLength("row-gap", 0, 0) : 0);
    FlowLayout flow =
        box.flow != null && box.flow.container.equals(container)
            ? box.flow
            : new FlowLayout(this, box, container);
    box.flow = flow;
    FlowLayout.State endState = flow.updateChildren();
    box.contentHeight = flow.getTotalAdvance() + endState.lineHeight();
    boolean isEmpty = container.collapsesTopMargin() && endState.isAtStart();
    if (container.collapsesTopMargin()) {
      box.topMargin =
          box.topMargin.collapseWith(isEmpty ? endState.pendingMargin() : flow.leadingMargin);
    }
    if (collapsesMargins && model.insets().bottom() == 0 && Double.isNaN(height)) {
      box.bottomMargin = box.bottomMargin.collapseWith(endState.pendingMargin());
    } else if (!isEmpty) {
      box.contentHeight += endState.pendingMargin().getSize();
    }
  }

  /**
   * Returns whether a flex container has no free space to distribute, so that its items only stack.
   */
  private static boolean isPlainColumn(ComputedStyle style, double height) {
    return Double.isNaN(height)
        && style.getValue("flex-direction").equals("column")
        && !style.getValues().containsKey("min-height")
        && !style.getValues().containsKey("max-height");
  }

  // https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk
  private double getQuirksModeMinHeight(LayoutBox box) {
    return cascade.quirksMode && (box.node.nameIs("html") || box.node.nameIs("body"))
        ? cascade.viewport.height() - box.topMargin.getSize() - box.bottomMargin.getSize()
        : 0;
  }

  private static double getAspectRatio(ComputedStyle style) {
    double ratio =
        style.getValues().containsKey("aspect-ratio")
            ? style.getNumber("aspect-ratio")
            : Double.NaN;
    return ratio > 0 && Double.isFinite(ratio) ? ratio : Double.NaN;
  }

  /** Returns whether the positions and automatic sizes of the children are estimates. */
  static boolean isApproximated(ComputedStyle style) {
    String display = style.getDisplay();
    return display.contains("grid")
        || display.contains("table")
        || display.equals("contents")
        || !Collections.disjoint(style.getValues().keySet(), APPROXIMATED_PROPERTIES);
  }

  private double getSizeError(LayoutBox box, String dimension) {
    ComputedStyle style = box.getModel().style();
    boolean isEstimate =
        error != 0
            && ((INTRINSICALLY_SIZED_ELEMENTS.contains(box.node.normalName())
                    && !style.isDeclaredByAuthor(dimension))
                || style.unsupportedFeatures.keySet().stream()
                    .anyMatch(BOX_PROPERTY.asMatchPredicate()));
    return isEstimate ? error : 0;
  }

  /**
   * Returns the border-box width of {@code box} if no line wraps, ignoring its own {@code width}.
   */
  double getMaxContentWidth(LayoutBox box) {
    if (box.node instanceof TextNode text) {
      return measureText(text, getStyle(requireNonNull(FlatTree.getParent(text))), Double.MAX_VALUE)
          .width();
    }
    if (Double.isNaN(box.maxContentWidth)) {
      BoxModel model = getModel((Element) box.node, 0);
      boolean isFlexRow =
          model.style().getDisplay().endsWith("flex")
              && model.style().getValue("flex-direction").startsWith("row");
      double gap = isFlexRow ? model.style().resolveLength("column-gap", 0, 0) : 0;
      double maxWidth = 0;
      double lineWidth = 0;
      for (Node child = FlatTree.getFirstChild(box.node);
          child != null;
          child = FlatTree.getNextSibling(child)) {
        double childWidth = getWidthContribution(child);
        boolean isOnLine =
            isFlexRow || !(child instanceof Element element) || getStyle(element).isInline();
        lineWidth =
            isOnLine && !child.nameIs("br")
                ? lineWidth + childWidth + (lineWidth > 0 && childWidth > 0 ? gap : 0)
                : 0;
        maxWidth = Math.max(maxWidth, Math.max(lineWidth, childWidth));
      }
      box.maxContentWidth = maxWidth + model.insets().getHorizontal();
    }
    return box.maxContentWidth;
  }

  private double getWidthContribution(Node child) {
    if (!(child instanceof Element element)) {
      return child instanceof TextNode text && !text.isBlank()
          ? getMaxContentWidth(getBox(text))
          : 0;
    }
    BoxModel model = getModel(element, 0);
    if (model.style().isDisplayNone() || model.style().isOutOfFlow()) {
      return 0;
    }
    double width = model.resolveSize("width", Double.NaN, true);
    return model.clampSize(
            Double.isNaN(width) ? getMaxContentWidth(getBox(element)) : width, Double.NaN, true)
        + model.margin().getHorizontal()
        + (model.style().isInline() ? error : 0);
  }

  /** Returns the size of {@code text} when it wraps at {@code availableWidth}. */
  CssRect measureText(TextNode text, ComputedStyle style, double availableWidth) {
    boolean preservesBreaks = style.getValues().containsKey("white-space-collapse");
    double maxWidth = 0;
    double lineCount = 0;
    for (String line :
        preservesBreaks ? text.getWholeText().lines().toList() : List.of(text.text().strip())) {
      double width = line.length() * style.getFontSize() * AVERAGE_CHARACTER_WIDTH_EM + error;
      maxWidth = Math.max(maxWidth, width);
      lineCount +=
          style.getValues().containsKey("text-wrap-mode")
              ? 1
              : Math.max(1, Math.ceil(width / Math.max(1, availableWidth)));
    }
    return new CssRect(
        0,
        0,
        Math.min(maxWidth, availableWidth),
        lineCount * getLineHeight(style) + (maxWidth > availableWidth / 2 ? error : 0));
  }

  double getLineHeight(ComputedStyle style) {
    double lineHeight = style.getLineHeight();
    return Double.isNaN(lineHeight)
        ? Math.rint(style.getFontSize() * NORMAL_LINE_HEIGHT_EM) + error
        : Math.floor(lineHeight * 64) / 64;
  }
}
