package dev.loopscope.view.diagram;

import dev.loopscope.view.LabelText;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.diagram.DiagramModel.PaneModel;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/**
 * The border, title and hint of a pane. Its cards are children of the {@link CardLayer} above it.
 */
final class PaneView extends Region {
  private static final double INDENT_EM = 0.85;
  private static final double SPACING_EM = 0.55;

  private final Label titleLabel = LayoutSupport.createUnmanagedLabel("heading");
  private final Label countLabel = LayoutSupport.createUnmanagedLabel("count");
  private final Label hintLabel = LayoutSupport.createUnmanagedLabel("hint");
  private boolean inlineTitle;
  private double em;

  PaneView() {
    getStyleClass().addAll("panel", "diagram-pane");
    setManaged(false);
    getChildren().addAll(titleLabel, countLabel, hintLabel);
  }

  void updateContent(PaneModel paneModel, double em) {
    this.em = em;
    inlineTitle = paneModel.bounds().inlineTitle();
    titleLabel.setText(paneModel.title());
    titleLabel.setWrapText(inlineTitle);
    countLabel.setText(paneModel.status());
    hintLabel.setText(paneModel.hint());
    hintLabel.setWrapText(inlineTitle);
    StyleClasses.applyColorScheme(this, paneModel.colorLocation());
    StyleClasses.setPseudoClass(this, "active", paneModel.active());
    StyleClasses.setPseudoClass(hintLabel, "step-specific", paneModel.stepSpecificHint());
    setAccessibleText(
        LabelText.joinWithDots(paneModel.title(), paneModel.status(), paneModel.hint()));
    paneModel.bounds().outerBounds().layoutNode(this, em);
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    double left = Math.rint(INDENT_EM * em);
    double spacing = Math.rint(SPACING_EM * em);
    double countWidth =
        countLabel.getText().isEmpty() ? 0 : LayoutSupport.measureLabelWidth(countLabel) + spacing;
    double titleRight =
        inlineTitle ? Math.rint(PaneBounds.INLINE_TITLE_WIDTH * em) : getWidth() - spacing;
    double height = inlineTitle ? getHeight() : Math.rint(PaneBounds.HEADER_HEIGHT * em) + 2;
    double titleWidth =
        Math.min(
            LayoutSupport.measureLabelWidth(titleLabel), titleRight - left - countWidth - spacing);
    titleLabel.resizeRelocate(left, 0, titleWidth, height);
    countLabel.resizeRelocate(left + titleWidth + spacing, 0, countWidth, height);
    double hintLeft = inlineTitle ? titleRight : left + titleWidth + spacing + countWidth;
    double hintWidth = getWidth() - hintLeft - spacing;
    hintLabel.resizeRelocate(hintLeft, 0, hintWidth, height);
    hintLabel.setVisible(
        inlineTitle
            || LayoutSupport.measureLabelWidth(hintLabel)
                <= hintWidth); // Hide the hint instead of truncating it.
  }
}
