package dev.loopscope.export;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** A line of text on a slide and its bounds in image pixels. */
record PositionedText(String text, Bounds bounds) {
  /** Returns the visible text lines of {@code node} and its descendants, in scene graph order. */
  static List<PositionedText> collectVisibleText(Node node) {
    var textLines = new ArrayList<PositionedText>();
    collectText(node, textLines);
    return textLines;
  }

  private static void collectText(Node node, List<PositionedText> textLines) {
    if (!node.isVisible()) {
      return;
    }
    switch (node) {
      case Text text -> addLines(text.getText(), text, textLines);
      case TextFlow flow when flow.getChildren().stream().allMatch(Text.class::isInstance) ->
          addLines(getText(flow), flow, textLines);
      case Parent parent ->
          parent.getChildrenUnmodifiable().forEach(child -> collectText(child, textLines));
      default -> {}
    }
  }

  private static String getText(TextFlow flow) {
    return flow.getChildren().stream().map(child -> ((Text) child).getText()).collect(joining());
  }

  private static void addLines(String text, Node node, List<PositionedText> textLines) {
    Bounds bounds = node.localToScene(node.getLayoutBounds());
    List<String> lines = text.lines().toList();
    double lineHeight = bounds.getHeight() / lines.size();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        var lineBounds =
            new BoundingBox(
                bounds.getMinX(), bounds.getMinY() + i * lineHeight, bounds.getWidth(), lineHeight);
        textLines.add(new PositionedText(lines.get(i), lineBounds));
      }
    }
  }
}
