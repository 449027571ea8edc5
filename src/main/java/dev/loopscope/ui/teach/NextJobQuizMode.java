package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explain.SchedulingRule;
import dev.loopscope.replay.predict.NextJobQuestion;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Plays the run and pauses with a question at each scheduling decision of the event loop. */
final class NextJobQuizMode {
  private final TeachingContext context;
  private final PlaybackController playback;
  private final SidePanel panel;

  /** The first unanswered question. Playback cannot advance past its step. */
  private @Nullable NextJobQuestion question;

  private Runnable redrawAction = () -> {};
  private boolean awaitingAnswer;
  private int answeredCount;
  private int correctCount;

  private NextJobQuizMode(TeachingContext context) {
    this.context = context;
    playback = context.getPlayback();
    context.getModeManager().openMode(this);
    panel = new SidePanel(context, TeachingText.NEXT);
    panel.setOnKeyPressed(this::handleKeyPressed);
    // Hides the timeline, which would reveal the answers.
    context.getSubscriptions().addRootPseudoClass("quiz-active");
    context
        .getSubscriptions()
        .addSubscription(
            playback.addPauseCondition(
                position -> question != null && position.getStepIndex() >= question.stepIndex()));
    context
        .getSubscriptions()
        .addSubscription(
            playback
                .positionProperty()
                .subscribe((oldValue, newValue) -> Platform.runLater(this::pauseAtQuestion)));
    context
        .getSubscriptions()
        .addSubscription(
            context.getSession().getDocument().addChangeListener(this::onDocumentChanged));
    context.getSubscriptions().addSubscription(() -> highlightSource(null));
    context.getSubscriptions().subscribeToLanguage(() -> redrawAction.run());
  }

  static void startQuiz(TeachingContext context) {
    context.getSubscriptions().subscribeToRecordedRuns(new NextJobQuizMode(context)::resetQuiz);
  }

  private void resetQuiz(Replay replay) {
    answeredCount = 0;
    correctCount = 0;
    question = null;
    awaitingAnswer = false;
    playback.seekToStep(0);
    setRenderer(
        () ->
            panel.setContent(
                List.of(
                    TeachingNodeFactory.createWrappingLabel(
                        context.getLocalizer().getText(TeachingText.COMPUTING), "muted"))));
    findQuestion(
        replay,
        0,
        () -> {
          setRenderer(question == null ? this::renderSummary : this::renderPlayingState);
          if (question != null) {
            playback.play();
          }
        });
  }

  /**
   * Sets {@code question} to the first after {@code stepIndex} in the background, and then runs
   * {@code onFound}.
   */
  private void findQuestion(Replay replay, int stepIndex, Runnable onFound) {
    context
        .getAnalysisRunner()
        .submitTask(
            () ->
                CompletableFuture.completedFuture(
                    NextJobQuestion.findNextQuestion(replay, stepIndex)),
            nextQuestion -> {
              question = nextQuestion.orElse(null);
              onFound.run();
            });
  }

  /** Closes the quiz when the user types in the editor. */
  private void onDocumentChanged(SnippetDocument.ChangeCause cause) {
    if (cause == SnippetDocument.ChangeCause.TYPED) {
      context.getModeManager().closeMode();
    }
  }

  /**
   * If playback has reached or passed the step of {@code question}, seeks to that step and shows
   * the question.
   */
  private void pauseAtQuestion() {
    NextJobQuestion currentQuestion = question;
    if (currentQuestion != null
        && context.getModeManager().isActive(this)
        && context.isReplayDisplayed(currentQuestion.replay())
        && playback.getStepIndex() >= currentQuestion.stepIndex()) {
      playback.seekToStep(currentQuestion.stepIndex());
      if (!awaitingAnswer) {
        awaitingAnswer = true;
        setRenderer(() -> renderQuestion(currentQuestion));
      }
    }
  }

  private void resumePlayback() {
    setRenderer(question == null ? this::renderSummary : this::renderPlayingState);
    if (question != null && playback.getStepIndex() >= question.stepIndex()) {
      pauseAtQuestion();
    } else if (playback.getStepIndex() < playback.getStepCount() - 1) {
      playback.play();
    }
  }

  private void submitAnswer(NextJobQuestion currentQuestion, Card card) {
    context
        .getAnalysisRunner()
        .submitTask(
            () -> currentQuestion.gradeAnswer(card, context.getAnalysisRunner().createRecorder()),
            grade ->
                findQuestion(
                    currentQuestion.replay(),
                    currentQuestion.correctJob().stepIndex(),
                    () -> {
                      answeredCount++;
                      correctCount += grade.isCorrect() ? 1 : 0;
                      awaitingAnswer = false;
                      playback.seekToStep(currentQuestion.correctJob().stepIndex());
                      setRenderer(() -> renderGrade(currentQuestion, grade));
                    }));
  }

  private void handleKeyPressed(KeyEvent event) {
    NextJobQuestion currentQuestion = question;
    if (awaitingAnswer
        && currentQuestion != null
        && event.getCode().isDigitKey()
        && event.getText().matches("[1-9]")) {
      int optionIndex = Integer.parseInt(event.getText()) - 1;
      if (optionIndex < currentQuestion.options().size()) {
        submitAnswer(currentQuestion, currentQuestion.options().get(optionIndex).card());
      }
    }
  }

  private void setRenderer(Runnable renderer) {
    highlightSource(null);
    redrawAction = renderer;
    renderer.run();
  }

  private void renderPlayingState() {
    Runnable skipAction = () -> playback.seekToStep(requireNonNull(question).stepIndex());
    Label messageLabel =
        TeachingNodeFactory.createWrappingLabel(
            context.getLocalizer().getText(TeachingText.NEXT_PLAYING));
    showContentWithButton(
        List.of(messageLabel),
        TeachingNodeFactory.createButton(context, TeachingText.NEXT_SKIP, skipAction, "outlined"));
  }

  private void renderQuestion(NextJobQuestion currentQuestion) {
    VBox optionsBox = TeachingNodeFactory.createColumn("option-list");
    currentQuestion
        .options()
        .forEach(option -> optionsBox.getChildren().add(createOptionRow(currentQuestion, option)));
    panel.setContent(
        List.of(
            TeachingNodeFactory.createWrappingLabel(
                context.getLocalizer().getText(TeachingText.NEXT_ASK)),
            optionsBox),
        createScoreLabel());
    optionsBox.getChildren().getFirst().requestFocus();
  }

  private SelectableRow createOptionRow(NextJobQuestion currentQuestion, QueuedCard queuedCard) {
    TextLocalizer localizer = context.getLocalizer();
    Card card = queuedCard.card();
    String optionNumber = String.valueOf(currentQuestion.options().indexOf(queuedCard) + 1);
    String name = localizer.localizePlain(card.label());
    String origin =
        Stream.of(
                localizer.localizePlain(card.origin()),
                localizer.localizePlain(card.getDisplaySpan().toLineLabel()))
            .filter(segment -> !segment.isEmpty())
            .collect(joining(" · "));
    VBox labelsBox =
        TeachingNodeFactory.createColumn(
            "option-labels",
            TeachingNodeFactory.createSingleLineLabel(origin, "option-origin"),
            TeachingNodeFactory.createWrappingLabel(name, "mono"));
    var optionRow =
        new SelectableRow(
            "option",
            () -> submitAnswer(currentQuestion, card),
            TeachingNodeFactory.createFixedWidthLabel(optionNumber, "row-number"),
            TeachingNodeFactory.growHorizontally(labelsBox));
    optionRow
        .hoverProperty()
        .subscribe((oldValue, hovered) -> highlightSource(hovered ? card : null));
    optionRow
        .focusedProperty()
        .subscribe((oldValue, focused) -> highlightSource(focused ? card : null));
    optionRow.getStyleClass().add(Theme.getColorSchemeClass(queuedCard.slot().location()));
    optionRow.setAccessibleText(
        localizer.getText(TeachingText.NEXT_OPTION, optionNumber, name, origin));
    return optionRow;
  }

  /**
   * Highlights the call site of {@code card} in the editor, or clears the highlight if it is {@code
   * null}.
   */
  private void highlightSource(@Nullable Card card) {
    context.getSession().setHighlightedSpan(card == null ? SourceSpan.NONE : card.callSite());
  }

  private void renderGrade(NextJobQuestion currentQuestion, NextJobQuestion.Grade grade) {
    TextLocalizer localizer = context.getLocalizer();
    boolean isRace = grade.explanation().rule() == SchedulingRule.RACE;
    LocalizableText actualJobMessage =
        (isRace ? TeachingText.NEXT_RACE : TeachingText.NEXT_CORRECT_ANSWER)
            .withArguments(currentQuestion.correctJob().card().id());
    String title =
        localizer.getText(
            grade.isCorrect() ? TeachingText.PREDICT_CORRECT : TeachingText.PREDICT_INCORRECT);
    StyledText message = localizer.localizeStyled(actualJobMessage, currentQuestion.replay());
    VBox banner =
        TeachingNodeFactory.createColumn(
            "feedback-banner",
            TeachingNodeFactory.createWrappingLabel(title, "explanation-title"),
            TeachingNodeFactory.createTextFlow(message, "order-statement"));
    StyleClasses.withStyleClasses(banner, grade.isCorrect() ? "correct" : "incorrect");
    Button continueButton =
        TeachingNodeFactory.createButton(
            context, TeachingText.NEXT_CONTINUE, this::resumePlayback, "primary");
    continueButton.setAccessibleHelp(
        String.join(
            " ",
            title,
            message.toPlainText(),
            localizer.localizePlain(grade.explanation().rule().getTitle())));
    showContentWithButton(
        List.of(
            banner,
            panel.createOrderExplanationView(currentQuestion.replay(), grade.explanation())),
        continueButton);
  }

  private void renderSummary() {
    Label messageLabel =
        TeachingNodeFactory.createWrappingLabel(
            context
                .getLocalizer()
                .getText(answeredCount == 0 ? TeachingText.NEXT_NONE : TeachingText.NEXT_FINISHED));
    showContentWithButton(
        List.of(messageLabel),
        answeredCount == 0
            ? TeachingNodeFactory.createButton(
                context, UiText.CLOSE, context.getModeManager()::closeMode, "outlined")
            : TeachingNodeFactory.createButton(
                context, TeachingText.PREDICT_AGAIN, () -> startQuiz(context), "outlined"));
  }

  private void showContentWithButton(List<Node> content, Button button) {
    panel.setContent(content, button, LayoutSupport.createSpacer(), createScoreLabel());
    button.requestFocus();
  }

  private Label createScoreLabel() {
    return TeachingNodeFactory.createFixedWidthLabel(
        answeredCount == 0
            ? ""
            : context.getLocalizer().getText(TeachingText.NEXT_SCORE, correctCount, answeredCount),
        "score");
  }
}
