package dev.loopscope.view.waterfall;

import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.waterfall.Activity;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.TextFlow;

/** Shows the legend, or instead of it the description of the selected row. */
final class WaterfallFooter extends StackPane {
  private final FlowPane legend = StyleClasses.withStyleClasses(new FlowPane(), "legend");
  private final TextFlow description =
      StyleClasses.withStyleClasses(new TextFlow(), "row-description");
  private List<LocalizableText> sentences = List.of();

  WaterfallFooter() {
    getStyleClass().add("waterfall-footer");
    description.setMaxHeight(USE_PREF_SIZE);
    description.setManaged(false);
    getChildren().addAll(legend, description);
  }

  /** Lists the symbols that {@code waterfall} uses, and discards the description. */
  void showLegend(Waterfall waterfall, TextLocalizer localizer) {
    legend.getChildren().clear();
    Stream.of(Activity.RUNNING, Activity.PAUSED, Activity.HOST, Activity.QUEUED)
        .filter(waterfall.activities()::contains)
        .forEach(
            activity ->
                addLegendEntry(
                    StyleClasses.withStyleClasses(
                        new Region(), "swatch", BarLayer.getStyleClass(activity)),
                    localizer.getText(activity.getNameKey())));
    if (waterfall.hasUnawaitedRow()) {
      var mark =
          StyleClasses.withStyleClasses(
              new Label(LabelLayer.UNAWAITED_MARK), "mono", "unawaited-mark");
      addLegendEntry(mark, localizer.getText(WaterfallText.UNAWAITED));
    }
    showDescription(List.of(), localizer);
  }

  private void addLegendEntry(Node symbol, String text) {
    legend.getChildren().add(StyleClasses.withStyleClasses(new Label(text, symbol), "muted"));
  }

  /** Shows {@code newSentences}, or the legend if there are none. */
  void showDescription(List<LocalizableText> newSentences, TextLocalizer localizer) {
    if (newSentences.equals(sentences)) {
      return;
    }
    sentences = newSentences;
    var segments = new ArrayList<StyledText.Segment>();
    for (LocalizableText sentence : sentences) {
      segments.addAll(localizer.localizeStyled(sentence).segments());
      segments.add(new StyledText.Segment(" ", false, "", false));
    }
    StyledTextRenderer.setContent(description, new StyledText(segments));
    LayoutSupport.setVisibleAndManaged(legend, sentences.isEmpty());
    LayoutSupport.setVisibleAndManaged(description, !sentences.isEmpty());
  }
}
