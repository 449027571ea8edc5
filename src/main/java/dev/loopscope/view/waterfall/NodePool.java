package dev.loopscope.view.waterfall;

import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Group;
import javafx.scene.Node;

/** Reuses nodes of one style from frame to frame, so that drawing applies no CSS. */
final class NodePool<T extends Node> {
  private final Group group = new Group();
  private final List<T> nodes = new ArrayList<>();
  private final Supplier<T> nodeFactory;
  private final String[] styleClasses;
  private int acquiredCount;

  NodePool(Group parent, Supplier<T> nodeFactory, String... styleClasses) {
    this.nodeFactory = nodeFactory;
    this.styleClasses = styleClasses;
    group.setManaged(false);
    group.setAutoSizeChildren(false);
    parent.getChildren().add(group);
  }

  /** Returns a visible node that this frame has not used yet. */
  T acquireNode() {
    if (acquiredCount == nodes.size()) {
      T node = StyleClasses.withStyleClasses(nodeFactory.get(), styleClasses);
      node.setManaged(false);
      nodes.add(node);
      group.getChildren().add(node);
      node.applyCss();
    }
    T node = nodes.get(acquiredCount++);
    node.setVisible(true);
    return node;
  }

  /** Hides the nodes that this frame did not acquire, and starts the next frame. */
  void finishFrame() {
    nodes.subList(acquiredCount, nodes.size()).forEach(node -> node.setVisible(false));
    acquiredCount = 0;
  }
}
