package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explain.ExplanationEntry;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/**
 * Shows the step at which a prediction diverges from the actual output, and the scheduling rule
 * that explains it.
 */
final class MistakeView {
  private final TeachingContext context;
  private final OutputOrderQuiz.Grade grade;
  private final OutputOrderQuiz.Mistake mistake;
  private final Runnable retryAction;
  private final SidePanel panel;

  MistakeView(TeachingContext context, OutputOrderQuiz.Grade grade, Runnable retryAction) {
    this.context = context;
    this.grade = grade;
    this.retryAction = retryAction;
    mistake = requireNonNull(grade.mistake());
    context.getModeManager().openMode(this);
    panel = new SidePanel(context, TeachingText.PREDICT);
    context.getSubscriptions().subscribeToLanguage(this::updateView);
    context
        .getSubscriptions()
        .subscribeToRecordedRuns(
            replay -> context.getPlayback().seekToStep(mistake.printedLine().stepIndex()));
    context
        .getSubscriptions()
        .addSubscription(
            context
                .getSession()
                .getRecording()
                .staleProperty()
                .subscribe((oldValue, stale) -> closeIfStale(stale)));
    updateView();
  }

  private void closeIfStale(boolean stale) {
    if (stale) {
      context.getModeManager().closeMode();
    }
  }

  private void updateView() {
    TextLocalizer localizer = context.getLocalizer();
    TextKey messageKey =
        List.of(
                TeachingText.PREDICT_INCORRECT_FIRST,
                TeachingText.PREDICT_INCORRECT_SECOND,
                TeachingText.PREDICT_INCORRECT_LATER)
            .get(Math.min(grade.correctPrefixLength(), 2));
    StyledText message =
        localizer.localizeStyled(
            messageKey.withArguments(
                ExplanationEntry.quoteLine(mistake.printedLine()),
                ExplanationEntry.quoteLine(mistake.submittedLine()),
                grade.correctPrefixLength()));
    VBox banner =
        TeachingNodeFactory.createColumn(
            "feedback-banner",
            TeachingNodeFactory.createWrappingLabel(
                localizer.getText(TeachingText.PREDICT_INCORRECT), "explanation-title"),
            TeachingNodeFactory.createTextFlow(message, "order-statement"));
    var content = new ArrayList<Node>();
    content.add(StyleClasses.withStyleClasses(banner, "incorrect"));
    content.add(panel.createHeading(TeachingText.PREDICT_MISSED_RULE));
    content.add(panel.createOrderExplanationView(grade.replay(), mistake.explanation()));
    if (grade.raceExplanation() != null) {
      content.add(
          TeachingNodeFactory.createTextFlow(
              localizer.localizeStyled(TeachingText.PREDICT_FLIPPED.toText())));
    }
    if (!grade.isExhaustive()) {
      content.add(
          TeachingNodeFactory.createWrappingLabel(
              localizer.getText(TeachingText.PREDICT_UNDECIDED), "muted"));
    }
    Button retryButton =
        TeachingNodeFactory.createButton(
            context, TeachingText.PREDICT_AGAIN, retryAction, "primary");
    retryButton.setAccessibleHelp(
        message.toPlainText()
            + " "
            + localizer.localizePlain(mistake.explanation().rule().getTitle()));
    panel.setContent(content, retryButton);
    retryButton.requestFocus();
  }
}
