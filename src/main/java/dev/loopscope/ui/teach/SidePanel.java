package dev.loopscope.ui.teach;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.explain.OrderExplanation;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.Card;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.LayoutSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A panel next to the diagram, with a title, a scrollable body and a fixed button bar. */
final class SidePanel extends VBox {
  private final TeachingContext context;
  private final VBox body = TeachingNodeFactory.createColumn("side-panel-body");
  private final HBox buttonBar = TeachingNodeFactory.createRow();
  private final ScrollPane scrollPane = TeachingNodeFactory.createScrollPane(body);
  private final List<ExplanationView> explanationViews = new ArrayList<>();

  /** Creates the panel and shows it until the active mode closes. */
  SidePanel(TeachingContext context, TextKey titleKey) {
    this.context = context;
    getStyleClass().addAll("panel", "teaching-side-panel");
    Label titleLabel =
        ControlFactory.createLabel(context.getSession().getLocalizer(), titleKey, "teaching-title");
    HBox header =
        TeachingNodeFactory.createRow(
            titleLabel,
            LayoutSupport.createSpacer(),
            TeachingNodeFactory.createCloseButton(context));
    getChildren().addAll(header, TeachingNodeFactory.growVertically(scrollPane), buttonBar);
    context.getSubscriptions().addSubscription(context.getWorkbench().showSidePanel(this));
    context.getSubscriptions().addRootPseudoClass("side-panel-open");
    context
        .getSubscriptions()
        .addSubscription(
            context.getPlayback().positionProperty().subscribe(position -> highlightCurrentStep()));
  }

  void setContent(List<Node> content, Node... actions) {
    body.getChildren().setAll(content);
    buttonBar.getChildren().setAll(actions);
    LayoutSupport.setVisibleAndManaged(buttonBar, actions.length > 0);
    scrollPane.setVvalue(0);
    applyCss(); // Adds the body to the scene, so that it can receive the focus.
    explanationViews.removeIf(explanationView -> explanationView.getScene() == null);
  }

  void scrollToEnd() {
    scrollPane.setVvalue(1);
  }

  /**
   * Creates a view of {@code entries} that seeks on activation and tracks the playback position.
   */
  ExplanationView createExplanationView(
      Replay replay, List<ExplanationEntry> entries, @Nullable Consumer<Card> onCauseSelected) {
    var view =
        new ExplanationView(
            context.getLocalizer(),
            replay,
            entries,
            context.getPlayback()::seekToStep,
            onCauseSelected);
    explanationViews.add(view);
    view.highlightStep(context.getPlayback().getStepIndex());
    return view;
  }

  Node createOrderExplanationView(Replay replay, OrderExplanation explanation) {
    return ExplanationView.wrapWithRuleTitle(
        context.getLocalizer(),
        explanation.rule(),
        createExplanationView(replay, explanation.entries(), null));
  }

  Label createHeading(TextKey key) {
    return TeachingNodeFactory.createWrappingLabel(
        context.getLocalizer().getText(key), "teaching-heading");
  }

  private void highlightCurrentStep() {
    explanationViews.forEach(
        explanationView -> explanationView.highlightStep(context.getPlayback().getStepIndex()));
  }
}
