package dev.loopscope.view.diagram;

import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import javafx.scene.AccessibleAction;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** Displays one callback or stack frame, on two lines, or on one line at compact height. */
final class CardView extends Region {
  private static final double PADDING_EM = 0.65;
  private static final double SPACING_EM = 0.5;
  private static final double MIN_NAME_WIDTH_EM = 4.5;

  /**
   * A name is scaled down to this size, but not below {@code MIN_NAME_FONT_SIZE_PX}, before it is
   * truncated.
   */
  private static final double MIN_NAME_FONT_SIZE_EM = 0.75;

  private static final double MIN_NAME_FONT_SIZE_PX = 11.5;

  /** The minimum width at which a truncated tag still displays the promise number. */
  private static final double MIN_PROMISE_TAG_WIDTH_EM = 3.8;

  private final Scale nameScale = new Scale();
  private final Label originLabel = LayoutSupport.createUnmanagedLabel("origin");
  private final Label nameLabel = LayoutSupport.createUnmanagedLabel("name", "mono");
  private final Label lineLabel = LayoutSupport.createUnmanagedLabel("annotation");
  private final Label tagLabel = LayoutSupport.createUnmanagedLabel("annotation", "tag");
  private final Rectangle progressTrack = createBar("countdown-track");
  private final Rectangle progressBar = createBar("countdown-bar");
  private @Nullable Button actionButton;
  private CardViewModel viewModel;
  private double em;
  private double progress;

  CardView(CardViewModel viewModel) {
    this.viewModel = viewModel;
    getStyleClass().add("job-card");
    setManaged(false);
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.BUTTON);
    nameLabel.getTransforms().add(nameScale);
    getChildren().addAll(originLabel, nameLabel, lineLabel, tagLabel, progressTrack, progressBar);
  }

  CardViewModel getViewModel() {
    return viewModel;
  }

  void updateContent(CardViewModel viewModel, @Nullable CardAction action, double em) {
    this.viewModel = viewModel;
    this.em = em;
    originLabel.setText(viewModel.origin());
    nameLabel.setText(viewModel.name());
    nameLabel.setTextOverrun(
        viewModel.name().endsWith("…") ? OverrunStyle.ELLIPSIS : OverrunStyle.CENTER_ELLIPSIS);
    lineLabel.setText(viewModel.lineText());
    tagLabel.setText(viewModel.tag());
    StyleClasses.applyColorScheme(this, viewModel.location());
    StyleClasses.setPseudoClass(this, "tentative", viewModel.tentative());
    StyleClasses.setPseudoClass(this, "current", viewModel.current());
    StyleClasses.setPseudoClass(
        nameLabel,
        "no-source",
        viewModel.card().kind() == Card.Kind.HIDDEN || viewModel.card().kind() == Card.Kind.MODULE);
    setAccessibleText(viewModel.accessibleText());
    updateActionButton(action);
    requestLayout();
  }

  /**
   * Sets the filled fraction of the countdown bar, from 0 to 1. Animations call this on each pulse.
   */
  void setProgress(double progress) {
    this.progress = progress;
    progressBar.setWidth(Math.max(progressTrack.getHeight(), progressTrack.getWidth() * progress));
  }

  double getProgress() {
    return progress;
  }

  @Override
  public void executeAccessibleAction(AccessibleAction action, Object... parameters) {
    if (action == AccessibleAction.FIRE) {
      fireEvent(
          new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ENTER, false, false, false, false));
    } else {
      super.executeAccessibleAction(action, parameters);
    }
  }

  private void updateActionButton(@Nullable CardAction action) {
    if (action == null) {
      getChildren().remove(actionButton);
      actionButton = null;
      return;
    }
    if (actionButton == null) {
      actionButton = new Button();
      actionButton.getStyleClass().setAll("card-action");
      actionButton.setManaged(false);
      actionButton.setMnemonicParsing(false);
      getChildren().add(actionButton);
    }
    Button anchorButton = actionButton;
    anchorButton.setText(action.label());
    anchorButton.setOnAction(event -> action.handler().accept(anchorButton));
  }

  @Override
  protected void layoutChildren() {
    boolean compact = getHeight() < (CardGrid.COMPACT_HEIGHT + CardGrid.FULL_HEIGHT) / 2 * em;
    double left = Math.rint(PADDING_EM * em);
    double right = getWidth() - left;
    originLabel.setVisible(!compact);
    if (compact) {
      layoutCompact(left, right);
    } else {
      layoutFullSize(left, right);
    }
    double thickness = Math.max(2, Math.rint((compact ? 0.15 : 0.22) * em));
    for (Rectangle bar : List.of(progressTrack, progressBar)) {
      bar.setVisible(viewModel.countdownProgress() >= 0);
      bar.setX(left);
      bar.setY(getHeight() - thickness - (compact ? 2 : Math.rint(0.28 * em)));
      bar.setHeight(thickness);
    }
    progressTrack.setWidth(right - left);
    setProgress(progress);
  }

  private void layoutCompact(double left, double right) {
    double height = getHeight() - (viewModel.countdownProgress() >= 0 ? Math.rint(0.2 * em) : 0);
    double contentRight = layoutActionButton(right, 0, height);
    double unscaledNameWidth =
        LayoutSupport.measureLabelWidth(nameLabel) * em / nameLabel.getFont().getSize();
    double reservedNameWidth =
        viewModel.location() == CardLocation.WAITING
            ? unscaledNameWidth
            : Math.min(
                unscaledNameWidth, Math.max(MIN_NAME_WIDTH_EM * em, (contentRight - left) / 2));
    boolean hasTag = !tagLabel.getText().isEmpty();
    double rightAfterTag =
        layoutRightAligned(
            tagLabel, contentRight, 0, height, contentRight - left - reservedNameWidth);
    contentRight =
        layoutRightAligned(
            lineLabel,
            rightAfterTag,
            0,
            height,
            hasTag ? 0 : contentRight - left - LayoutSupport.measureLabelWidth(nameLabel));
    layoutName(left, 0, contentRight - left, height);
  }

  /**
   * Lays out both rows. The tag is next to the name if both fit, and otherwise takes priority over
   * the line number in the top right corner.
   */
  private void layoutFullSize(double left, double right) {
    double rowHeight = Math.rint(1.35 * em);
    double top =
        Math.rint(
            (getHeight() - 2 * rowHeight) / 2
                - (viewModel.countdownProgress() >= 0 ? 0.15 * em : 0));
    double upperRowRight = layoutActionButton(right, top, rowHeight);
    double lowerRowRight = right;
    if (LayoutSupport.measureLabelWidth(nameLabel)
                + LayoutSupport.measureLabelWidth(tagLabel)
                + SPACING_EM * em
            <= right - left
        || actionButton != null) {
      lowerRowRight =
          layoutRightAligned(
              tagLabel, right, top + rowHeight, rowHeight, right - left - MIN_NAME_WIDTH_EM * em);
    } else {
      upperRowRight =
          layoutRightAligned(
              tagLabel,
              upperRowRight,
              top,
              rowHeight,
              upperRowRight
                  - left
                  - Math.min(LayoutSupport.measureLabelWidth(originLabel), 2.5 * em));
    }
    upperRowRight =
        layoutRightAligned(
            lineLabel,
            upperRowRight,
            top,
            rowHeight,
            upperRowRight - left - LayoutSupport.measureLabelWidth(originLabel));
    originLabel.resizeRelocate(left, top, upperRowRight - left, rowHeight);
    layoutName(left, top + rowHeight, lowerRowRight - left, rowHeight);
  }

  private void layoutName(double left, double top, double width, double height) {
    double minScale =
        Math.min(
            1,
            Math.max(MIN_NAME_FONT_SIZE_EM * em, MIN_NAME_FONT_SIZE_PX)
                / nameLabel.getFont().getSize());
    double scale =
        Math.clamp(width / (LayoutSupport.measureLabelWidth(nameLabel) + 1), minScale, 1);
    double prefHeight = Math.ceil(nameLabel.prefHeight(-1));
    nameScale.setX(scale);
    nameScale.setY(scale);
    nameLabel.resizeRelocate(
        left, top + Math.rint((height - prefHeight * scale) / 2), width / scale, prefHeight);
  }

  private double layoutActionButton(double right, double top, double height) {
    if (actionButton == null) {
      return right;
    }
    double width = Math.ceil(actionButton.prefWidth(-1));
    double prefHeight = Math.ceil(actionButton.prefHeight(width));
    actionButton.resizeRelocate(
        right - width, top + Math.rint((height - prefHeight) / 2), width, prefHeight);
    return right - width - Math.rint(SPACING_EM * em);
  }

  /**
   * Aligns {@code label} with {@code right}, or hides it if it exceeds {@code availableWidth}.
   * Returns the right edge of the remaining space.
   */
  private double layoutRightAligned(
      Label label, double right, double top, double height, double availableWidth) {
    double spacing = Math.rint(SPACING_EM * em);
    double width = LayoutSupport.measureLabelWidth(label);
    if (label.equals(tagLabel)
        && viewModel.location() == CardLocation.WAITING
        && availableWidth > MIN_PROMISE_TAG_WIDTH_EM * em) {
      width =
          Math.min(
              width,
              Math.floor(availableWidth - spacing)); // A truncated promise label is still legible.
    }
    label.setVisible(width > 0 && width + spacing <= availableWidth);
    label.resizeRelocate(right - width, top, width, height);
    return label.isVisible() ? right - width - spacing : right;
  }

  private static Rectangle createBar(String styleClass) {
    var bar = new Rectangle();
    bar.getStyleClass().add(styleClass);
    bar.setManaged(false);
    return bar;
  }
}
