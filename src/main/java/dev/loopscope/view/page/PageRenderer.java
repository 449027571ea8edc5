package dev.loopscope.view.page;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.PageViewText;
import dev.loopscope.trace.DomSnapshotNode;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.layout.Background;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import javafx.scene.text.TextFlow;

/** Renders a page's boxes and text as JavaFX nodes, laid out for the preview's width. */
public final class PageRenderer {
  private final double scale;
  private final TextLocalizer localizer;
  private final PageControlFactory controlFactory;

  public PageRenderer(double scale, TextLocalizer localizer, PageControlFactory controlFactory) {
    this.scale = scale;
    this.localizer = localizer;
    this.controlFactory = controlFactory;
  }

  /** Renders {@code body} on a canvas filled with its background color. */
  public Node renderPage(DomSnapshotNode body, double width) {
    PageBoxStyle style = getBoxStyle(body);
    var canvas = new VBox();
    canvas.setBackground(Background.fill(style.getColor("background-color").orElse(Color.WHITE)));
    canvas.setMinHeight(Region.USE_PREF_SIZE);
    canvas.setMinWidth(0);
    controlFactory.installClickHandler(canvas, "html");
    if (!style.get("display").equals("none")) {
      appendBlock(canvas, body, width);
    }
    return canvas;
  }

  private PageBoxStyle getBoxStyle(DomSnapshotNode domNode) {
    return new PageBoxStyle(domNode.style(), scale);
  }

  /**
   * Appends {@code domNode} to {@code parent} as a block, collapsing its top margin with the
   * previous block's bottom margin.
   */
  private void appendBlock(VBox parent, DomSnapshotNode domNode, double availableWidth) {
    Insets margin = getBoxStyle(domNode).getInsets("margin");
    Insets previousMargin =
        parent.getChildren().isEmpty() ? null : VBox.getMargin(parent.getChildren().getLast());
    double topMargin =
        Math.max(0, margin.getTop() - (previousMargin == null ? 0 : previousMargin.getBottom()));
    Region block = renderElement(domNode, availableWidth - margin.getLeft() - margin.getRight());
    VBox.setMargin(
        block, new Insets(topMargin, margin.getRight(), margin.getBottom(), margin.getLeft()));
    parent.getChildren().add(block);
  }

  private Region renderElement(DomSnapshotNode domNode, double availableWidth) {
    PageBoxStyle style = getBoxStyle(domNode);
    Region region =
        controlFactory
            .createControl(domNode, style)
            .orElseGet(() -> renderContainer(domNode, style, availableWidth));
    Insets extraPadding =
        style.get("box-sizing").equals("border-box") ? Insets.EMPTY : style.getInsets("padding");
    style
        .getLength("width", availableWidth)
        .ifPresent(
            width -> {
              double outerWidth =
                  Math.clamp(
                      width + extraPadding.getLeft() + extraPadding.getRight(),
                      0,
                      Math.max(0, availableWidth));
              region.setPrefWidth(outerWidth);
              region.setMaxWidth(outerWidth);
            });
    if (!(region instanceof Control) && style.get("height").endsWith("px")) {
      double outerHeight =
          Math.max(0, style.getPixels("height") + extraPadding.getTop() + extraPadding.getBottom());
      region.setMinHeight(outerHeight);
      region.setPrefHeight(outerHeight);
    }
    style.applyVisualEffects(region, availableWidth);
    return region;
  }

  private Region renderContainer(
      DomSnapshotNode domNode, PageBoxStyle style, double availableWidth) {
    Insets padding = style.getInsets("padding");
    double contentWidth =
        Math.min(
            availableWidth,
            style
                .getLength("width", availableWidth)
                .orElse(availableWidth - padding.getLeft() - padding.getRight()));
    Pane pane =
        style.isRow()
            ? renderRow(domNode, style, contentWidth)
            : renderColumn(domNode, style, contentWidth);
    style.applyBoxDecoration(pane);
    pane.setMinWidth(0);
    pane.setMinHeight(Region.USE_PREF_SIZE);
    controlFactory.installClickHandler(pane, domNode.selector());
    return pane;
  }

  private Pane renderRow(DomSnapshotNode domNode, PageBoxStyle style, double availableWidth) {
    var row = new HBox(style.getLength("column-gap", availableWidth).orElse(4 * scale));
    row.setFillHeight(false);
    for (DomSnapshotNode child : domNode.children()) {
      if (!child.tag().startsWith("#")) {
        row.getChildren().add(renderElement(child, availableWidth));
      } else if (!child.text().isBlank()) {
        row.getChildren().add(createText(child, domNode));
      }
    }
    return row;
  }

  private Pane renderColumn(DomSnapshotNode domNode, PageBoxStyle style, double availableWidth) {
    var column = new VBox();
    var lineNodes = new ArrayList<Node>();
    if (style.get("display").equals("list-item")
        && !style.get("list-style-type").contains("none")) {
      lineNodes.add(createText("• ", domNode));
    }
    for (DomSnapshotNode child : domNode.children()) {
      if (getBoxStyle(child).isInline()) {
        appendInlineContent(child, domNode, lineNodes, availableWidth);
      } else {
        flushLine(column, lineNodes, style);
        appendBlock(column, child, availableWidth);
      }
    }
    flushLine(column, lineNodes, style);
    if (!column.getChildren().isEmpty() && style.getInsets("padding").getTop() == 0) {
      // MODEL: the first child's top margin, which would collapse through its parent, is dropped.
      Node firstChild = column.getChildren().getFirst();
      Insets margin = requireNonNullElse(VBox.getMargin(firstChild), Insets.EMPTY);
      VBox.setMargin(
          firstChild, new Insets(0, margin.getRight(), margin.getBottom(), margin.getLeft()));
    }
    return column;
  }

  private void appendInlineContent(
      DomSnapshotNode domNode,
      DomSnapshotNode parent,
      List<Node> lineNodes,
      double availableWidth) {
    if (domNode.tag().equals("br")) {
      lineNodes.add(createText("\n", parent));
    } else if (domNode.tag().startsWith("#")) {
      if (!lineNodes.isEmpty() || !domNode.text().isBlank()) {
        lineNodes.add(
            createText(
                lineNodes.isEmpty()
                    ? getDisplayText(domNode, parent).stripLeading()
                    : getDisplayText(domNode, parent),
                parent));
      }
    } else if (getBoxStyle(domNode).isBox()) {
      lineNodes.add(renderElement(domNode, availableWidth));
    } else {
      domNode
          .children()
          .forEach(child -> appendInlineContent(child, domNode, lineNodes, availableWidth));
    }
  }

  private static void flushLine(VBox column, List<Node> lineNodes, PageBoxStyle style) {
    if (!lineNodes.isEmpty()) {
      var textFlow = new TextFlow(lineNodes.toArray(Node[]::new));
      textFlow.setTextAlignment(
          style.get("text-align").equals("center") ? TextAlignment.CENTER : TextAlignment.LEFT);
      textFlow.setMinHeight(Region.USE_PREF_SIZE);
      column.getChildren().add(textFlow);
      lineNodes.clear();
    }
  }

  private String getDisplayText(DomSnapshotNode leafNode, DomSnapshotNode parent) {
    if (leafNode.tag().equals(DomSnapshotNode.OMITTED_TAG)) {
      return localizer.getText(PageViewText.OMITTED, leafNode.text());
    }
    return parent.tag().equals("pre") ? leafNode.text() : leafNode.text().replaceAll("\\s+", " ");
  }

  private Text createText(DomSnapshotNode leafNode, DomSnapshotNode parent) {
    return createText(getDisplayText(leafNode, parent).strip(), parent);
  }

  private Text createText(String content, DomSnapshotNode parent) {
    var textNode = StyleClasses.withStyleClasses(new Text(content), "page-text");
    textNode.setStyle(getBoxStyle(parent).toTextStyle());
    textNode.setVisible(!getBoxStyle(parent).get("visibility").equals("hidden"));
    controlFactory.installClickHandler(textNode, parent.selector());
    return textNode;
  }
}
