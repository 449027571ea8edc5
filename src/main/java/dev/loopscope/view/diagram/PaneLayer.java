package dev.loopscope.view.diagram;

import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.diagram.DiagramModel.Marker;
import dev.loopscope.view.diagram.DiagramModel.MarkerKind;
import dev.loopscope.view.diagram.DiagramModel.PaneModel;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** The layer below the cards, which contains the panes and their markers. */
final class PaneLayer extends Group {
  private final Group paneGroup = new Group();
  private final Group markerGroup = new Group();

  PaneLayer() {
    setManaged(false);
    getChildren().addAll(paneGroup, markerGroup);
  }

  void showPanes(DiagramModel model, double em) {
    List<PaneModel> paneModels = model.panes();
    setChildCount(paneGroup, paneModels.size(), PaneView::new);
    for (int i = 0; i < paneModels.size(); i++) {
      ((PaneView) paneGroup.getChildren().get(i)).updateContent(paneModels.get(i), em);
    }
    setChildCount(
        markerGroup, model.markers().size(), () -> LayoutSupport.createUnmanagedLabel("marker"));
    for (int i = 0; i < model.markers().size(); i++) {
      updateMarkerLabel(model.markers().get(i), (Label) markerGroup.getChildren().get(i), em);
    }
  }

  private static void updateMarkerLabel(Marker marker, Label label, double em) {
    label.setText(marker.text());
    for (MarkerKind kind : MarkerKind.values()) {
      StyleClasses.setPseudoClass(
          label, kind.name().toLowerCase(Locale.ROOT).replace('_', '-'), kind == marker.kind());
    }
    marker.bounds().layoutNode(label, em);
  }

  /**
   * Adds or removes children until {@code group} has {@code count} of them. Existing children are
   * reused.
   */
  private static void setChildCount(Group group, int count, Supplier<Node> nodeFactory) {
    List<Node> children = group.getChildren();
    while (children.size() < count) {
      children.add(nodeFactory.get());
    }
    children.subList(count, children.size()).clear();
  }
}
