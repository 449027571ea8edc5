package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.editor.EditorView;
import dev.loopscope.ui.editor.LineNumberGutter;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * Shows only the code and asks the learner to order the output lines. An incomplete answer is
 * retained until the learner returns to the same snippet.
 */
final class PredictOutputMode {
  private final TeachingContext context;
  private final PredictOutputViewModel viewModel = new PredictOutputViewModel();
  private final VBox quizPanel =
      StyleClasses.withStyleClasses(TeachingNodeFactory.createColumn("quiz-panel"), "panel");

  private final HBox rootPane = StyleClasses.withStyleClasses(new HBox(), "workspace");

  private Runnable onOrderChanged = () -> {};
  private boolean isLoading;

  PredictOutputMode(TeachingContext context) {
    this.context = context;
    viewModel.getOrderedIndices().subscribe(() -> onOrderChanged.run());
  }

  void openMode() {
    context.getModeManager().openMode(this);
    if (rootPane.getChildren().isEmpty()) {
      var editor =
          StyleClasses.withStyleClasses(
              new EditorView(viewModel.getCodeDocument(), context.getSession().getLocalizer()),
              "panel");
      editor.editableProperty().set(false);
      LineNumberGutter.installGutter(editor);
      rootPane
          .getChildren()
          .addAll(
              TeachingNodeFactory.growHorizontally(editor),
              TeachingNodeFactory.growHorizontally(quizPanel));
    }
    context.getSubscriptions().addSubscription(() -> onOrderChanged = () -> {});
    BooleanProperty outputHidden = context.getSession().outputHiddenProperty();
    outputHidden.set(true);
    context.getSubscriptions().addSubscription(() -> outputHidden.set(false));
    context.getSubscriptions().addSubscription(context.getWorkbench().replaceCenter(rootPane));
    context.getSubscriptions().subscribeToLanguage(this::updateView);
    context
        .getSubscriptions()
        .addSubscription(
            context.getSession().getRecording().busyProperty().subscribe(this::updateViewIfBusy));
    context.getSubscriptions().subscribeToRecordedRuns(this::loadReplay);
  }

  private void loadReplay(Replay replay) {
    changeQuiz(() -> isLoading = true);
    context
        .getAnalysisRunner()
        .submitTask(
            () -> CompletableFuture.completedFuture(PredictOutputViewModel.QuizSet.of(replay)),
            quizSet -> {
              isLoading = false;
              changeQuiz(() -> viewModel.loadQuizzes(quizSet));
            });
  }

  /** Detaches the current quiz's controls, runs {@code viewModelCommand} and rebuilds the view. */
  private void changeQuiz(Runnable viewModelCommand) {
    context.getAnalysisRunner().cancelPendingResult();
    onOrderChanged = () -> {};
    viewModelCommand.run();
    updateView();
  }

  private void updateViewIfBusy(boolean busy) {
    if (busy) {
      context.getAnalysisRunner().cancelPendingResult();
      updateView();
    }
  }

  private void updateView() {
    TextLocalizer localizer = context.getLocalizer();
    Label titleLabel =
        TeachingNodeFactory.createSingleLineLabel(
            localizer.getText(TeachingText.PREDICT_TITLE), "teaching-title");
    Label subtitleLabel = TeachingNodeFactory.createFixedWidthLabel(formatSubtitle(), "muted");
    Button closeButton = TeachingNodeFactory.createCloseButton(context);
    quizPanel
        .getChildren()
        .setAll(
            TeachingNodeFactory.createRow(
                titleLabel, LayoutSupport.createSpacer(), subtitleLabel, closeButton));
    Replay quizReplay = viewModel.replayProperty().get();
    if (quizReplay == null
        || isLoading
        || context.getSession().getRecording().busyProperty().get()) {
      quizPanel
          .getChildren()
          .add(
              TeachingNodeFactory.createWrappingLabel(
                  localizer.getText(TeachingText.COMPUTING), "muted"));
    } else if (viewModel.getQuizCount() == 0) {
      quizPanel
          .getChildren()
          .add(
              TeachingNodeFactory.createWrappingLabel(
                  localizer.getText(TeachingText.PREDICT_TOO_FEW_LINES)));
      LocalizableText resultMessage = requireNonNull(quizReplay.getRunResult()).message();
      if (resultMessage != null) {
        quizPanel
            .getChildren()
            .add(
                TeachingNodeFactory.createTextFlow(
                    localizer.localizeStyled(resultMessage, quizReplay)));
      }
      closeButton.requestFocus();
    } else {
      renderOrderingView();
    }
  }

  private String formatSubtitle() {
    Replay quizReplay = viewModel.replayProperty().get();
    String hostName =
        quizReplay == null
            ? ""
            : context.getLocalizer().getText(DisplayNames.getHostName(quizReplay.getHostType()));
    return viewModel.getQuizCount() < 2
        ? hostName
        : context
            .getLocalizer()
            .getText(
                TeachingText.PREDICT_PART,
                hostName,
                viewModel.quizIndexProperty().get() + 1,
                UnitConversions.formatCount(viewModel.getQuizCount()));
  }

  private void renderOrderingView() {
    var orderingView =
        new LineOrderingView(
            context.getLocalizer(), viewModel.getLines(), viewModel.getOrderedIndices());
    quizPanel
        .getChildren()
        .add(
            TeachingNodeFactory.growVertically(TeachingNodeFactory.createScrollPane(orderingView)));
    OutputOrderQuiz.Grade correctGrade = viewModel.correctGradeProperty().get();
    if (correctGrade != null) {
      orderingView.setDisable(true);
      renderSuccess(correctGrade);
      return;
    }
    String helpText =
        viewModel.getHelpKeys().stream().map(context.getLocalizer()::getText).collect(joining(" "));
    Label helpLabel = TeachingNodeFactory.createWrappingLabel(helpText, "muted", "small");
    Button checkButton =
        TeachingNodeFactory.createButton(
            context, TeachingText.PREDICT_CHECK, () -> checkAnswer(helpLabel), "primary");
    Button clearButton =
        TeachingNodeFactory.createButton(
            context,
            TeachingText.PREDICT_CLEAR,
            () -> changeQuiz(viewModel::restartQuiz),
            "outlined");
    quizPanel
        .getChildren()
        .add(
            TeachingNodeFactory.createRow(
                TeachingNodeFactory.growHorizontally(helpLabel), clearButton, checkButton));
    quizPanel.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.BACK_SPACE
              && viewModel.correctGradeProperty().get() == null) {
            orderingView.removeLastLine();
          }
        });
    onOrderChanged =
        () -> {
          context.getAnalysisRunner().cancelPendingResult();
          orderingView.updateRows();
          helpLabel.setText(helpText);
          checkButton.setDisable(!viewModel.answerCompleteProperty().get());
          if (!checkButton.isDisable()) {
            checkButton.requestFocus();
          }
        };
    onOrderChanged.run();
    quizPanel.applyCss(); // Adds orderingView to the scene, so that it can receive the focus.
    orderingView.focusFirstUnusedTile();
  }

  private void renderSuccess(OutputOrderQuiz.Grade grade) {
    TextLocalizer localizer = context.getLocalizer();
    boolean hasNextQuiz = viewModel.hasNextQuiz();
    TextKey messageKey =
        grade.raceExplanation() == null
            ? TeachingText.PREDICT_CORRECT_TEXT
            : TeachingText.PREDICT_CORRECT_RACE;
    VBox labelsBox =
        TeachingNodeFactory.createColumn(
            "explanation-section",
            TeachingNodeFactory.createWrappingLabel(
                localizer.getText(TeachingText.PREDICT_CORRECT), "explanation-title"),
            TeachingNodeFactory.createWrappingLabel(localizer.getText(messageKey)));
    Button watchButton =
        TeachingNodeFactory.createButton(
            context,
            TeachingText.PREDICT_WATCH,
            () -> playFromStart(grade),
            hasNextQuiz ? "outlined" : "primary");
    HBox banner =
        StyleClasses.withStyleClasses(
            TeachingNodeFactory.createRow(
                TeachingNodeFactory.growHorizontally(labelsBox), watchButton),
            "feedback-banner",
            "correct");
    if (hasNextQuiz) {
      banner
          .getChildren()
          .add(
              TeachingNodeFactory.createButton(
                  context,
                  TeachingText.PREDICT_MORE,
                  () -> changeQuiz(viewModel::startNextQuiz),
                  "primary"));
    }
    quizPanel.getChildren().add(banner);
    Node primaryButton = banner.getChildren().getLast();
    primaryButton.setAccessibleHelp(
        localizer.getText(TeachingText.PREDICT_CORRECT) + " " + localizer.getText(messageKey));
    primaryButton.requestFocus();
  }

  private void checkAnswer(Label statusLabel) {
    statusLabel.setText(context.getLocalizer().getText(TeachingText.COMPUTING));
    List<String> answer = viewModel.getAnswer();
    OutputOrderQuiz quiz = viewModel.getCurrentQuiz();
    context
        .getAnalysisRunner()
        .submitTask(
            () -> quiz.gradeAnswer(answer, context.getAnalysisRunner().createRecorder()),
            this::handleGrade);
  }

  private void handleGrade(OutputOrderQuiz.Grade grade) {
    if (grade.mistake() == null) {
      viewModel.applyGrade(grade);
      updateView();
      return;
    }
    showInDiagram(grade.replay(), () -> new MistakeView(context, grade, this::openMode));
    // Truncates the answer after the mode has closed, so that its controls do not react.
    viewModel.applyGrade(grade);
  }

  private void playFromStart(OutputOrderQuiz.Grade grade) {
    showInDiagram(
        grade.replay(),
        () -> {
          context.getPlayback().seekToStep(0);
          context.getPlayback().play();
        });
  }

  /**
   * Closes this mode, shows {@code replay}, whose race outcomes match the learner's answer, and
   * then runs {@code onReady}.
   */
  private void showInDiagram(Replay replay, Runnable onReady) {
    context.getModeManager().closeMode();
    if (!context.isReplayDisplayed(replay)) {
      context.getSession().rewriteDirectives(currentSource -> replay.getRequest().source());
    }
    context.getSession().getRecording().runWhenUpToDate(onReady);
  }
}
