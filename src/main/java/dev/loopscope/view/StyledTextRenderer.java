package dev.loopscope.view;

import dev.loopscope.replay.StyledText;
import dev.loopscope.view.theme.Theme;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Renders a {@link StyledText} into a {@link TextFlow}. */
public final class StyledTextRenderer {
  private static final PseudoClass CODE_PSEUDO_CLASS = PseudoClass.getPseudoClass("code");
  private static final PseudoClass REASON_PSEUDO_CLASS = PseudoClass.getPseudoClass("reason");
  private static final PseudoClass COLORED_PSEUDO_CLASS = PseudoClass.getPseudoClass("colored");

  private StyledTextRenderer() {}

  /** Creates a {@link TextFlow} that displays {@code styledText}. */
  public static TextFlow createTextFlow(StyledText styledText) {
    var textFlow = new TextFlow();
    setContent(textFlow, styledText);
    return textFlow;
  }

  /** Replaces the content of {@code textFlow} with {@code styledText}. */
  public static void setContent(TextFlow textFlow, StyledText styledText) {
    if (!textFlow.getStyleClass().contains("styled-text")) {
      textFlow.getStyleClass().add("styled-text");
    }
    textFlow
        .getChildren()
        .setAll(styledText.segments().stream().map(StyledTextRenderer::createTextNode).toList());
    textFlow.setAccessibleRole(AccessibleRole.TEXT);
    textFlow.setAccessibleText(styledText.toPlainText());
  }

  private static Text createTextNode(StyledText.Segment segment) {
    var textNode = new Text(segment.text());
    textNode.getStyleClass().add("text");
    textNode.pseudoClassStateChanged(CODE_PSEUDO_CLASS, segment.isCode());
    textNode.pseudoClassStateChanged(REASON_PSEUDO_CLASS, segment.isReason());
    if (!segment.colorId().isEmpty()) {
      textNode.getStyleClass().add(Theme.getColorSchemeClass(segment.colorId()));
      textNode.pseudoClassStateChanged(COLORED_PSEUDO_CLASS, true);
    }
    return textNode;
  }
}
