package dev.loopscope.ui.teach;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayFiles;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.snippet.Directive;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.TeachingText;
import dev.loopscope.trace.RecordingBudget;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.ui.editor.CommentStripper;
import dev.loopscope.ui.model.SnippetDocument;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * The state of the output order quizzes of one run: the current quiz, the learner's answer and its
 * grade.
 */
final class PredictOutputViewModel {
  private final SnippetDocument codeDocument = new SnippetDocument();
  private final ObservableList<Integer> orderedIndices = FXCollections.observableArrayList();
  private final ObjectProperty<@Nullable Replay> replay = new SimpleObjectProperty<>();
  private final ObjectProperty<OutputOrderQuiz.@Nullable Grade> correctGrade =
      new SimpleObjectProperty<>();
  private final IntegerProperty quizIndex = new SimpleIntegerProperty();
  private final BooleanBinding answerComplete =
      Bindings.createBooleanBinding(
          () -> !orderedIndices.isEmpty() && orderedIndices.size() == getLines().size(),
          orderedIndices);
  private List<OutputOrderQuiz> quizzes = List.of();

  /** The run that the quizzes were created from, or {@code null} before {@link #loadQuizzes}. */
  ReadOnlyObjectProperty<@Nullable Replay> replayProperty() {
    return replay;
  }

  ReadOnlyIntegerProperty quizIndexProperty() {
    return quizIndex;
  }

  /** The grade of the current quiz once it is answered correctly, and {@code null} until then. */
  ReadOnlyObjectProperty<OutputOrderQuiz.@Nullable Grade> correctGradeProperty() {
    return correctGrade;
  }

  /** Whether the answer contains every line of the current quiz. */
  BooleanExpression answerCompleteProperty() {
    return answerComplete;
  }

  /** Returns the document with the run's source, without comments. */
  SnippetDocument getCodeDocument() {
    return codeDocument;
  }

  /** Returns the learner's answer as a modifiable list of indices into {@link #getLines}. */
  ObservableList<Integer> getOrderedIndices() {
    return orderedIndices;
  }

  int getQuizCount() {
    return quizzes.size();
  }

  boolean hasNextQuiz() {
    return quizIndex.get() + 1 < quizzes.size();
  }

  OutputOrderQuiz getCurrentQuiz() {
    return quizzes.get(quizIndex.get());
  }

  /** Returns the lines of the current quiz in source order. */
  List<String> getLines() {
    return getCurrentQuiz().getTiles();
  }

  /** Returns the lines in the order that the learner has chosen. */
  List<String> getAnswer() {
    return orderedIndices.stream().map(getLines()::get).toList();
  }

  /** Returns the keys of the instructions and of each caveat that applies to the loaded run. */
  List<TeachingText> getHelpKeys() {
    Replay quizReplay = requireNonNull(replay.get());
    var helpKeys = new ArrayList<>(List.of(TeachingText.PREDICT_HELP));
    if (!codeDocument.getFiles().equals(collectQuizFiles(quizReplay))) {
      helpKeys.add(TeachingText.PREDICT_COMMENTS);
    }
    if (OutputOrderQuiz.omitsLoopLines(quizReplay)) {
      helpKeys.add(TeachingText.PREDICT_SAMPLED);
    }
    RunResult.Outcome outcome = requireNonNull(quizReplay.getRunResult()).outcome();
    if (outcome == RunResult.Outcome.LIMIT || outcome == RunResult.Outcome.UNSUPPORTED) {
      helpKeys.add(TeachingText.PREDICT_TRUNCATED);
    }
    return helpKeys;
  }

  /**
   * The quizzes of {@code replay} and their code without comments. Create it off the JavaFX thread.
   */
  record QuizSet(Replay replay, List<OutputOrderQuiz> quizzes, SourceBundle code) {
    static QuizSet of(Replay replay) {
      return new QuizSet(
          replay,
          OutputOrderQuiz.createQuizzes(replay),
          CommentStripper.stripComments(collectQuizFiles(replay)));
    }
  }

  /**
   * Loads {@code quizSet} if its run has a different source or host; a flipped race is not a
   * difference. Otherwise retains an unsolved quiz and its answer, or advances past a solved one.
   */
  void loadQuizzes(QuizSet quizSet) {
    Replay newReplay = quizSet.replay();
    Replay quizReplay = replay.get();
    RecordingRequest request = getNormalizedRequest(newReplay);
    if (quizReplay == null
        || !getNormalizedRequest(quizReplay).equals(request)
        || !quizReplay.getLoadedSources().equals(newReplay.getLoadedSources())) {
      orderedIndices.clear();
      replay.set(newReplay);
      quizzes = quizSet.quizzes();
      codeDocument.applyFiles(quizSet.code(), SnippetDocument.ChangeCause.PASTED);
      startQuiz(0);
    } else if (correctGrade.get() != null) {
      startNextQuiz();
    }
  }

  /** Starts the next quiz, or the first quiz after the last. */
  void startNextQuiz() {
    startQuiz((quizIndex.get() + 1) % quizzes.size());
  }

  /** Discards the answer to the current quiz and its grade. */
  void restartQuiz() {
    startQuiz(quizIndex.get());
  }

  /**
   * Retains {@code grade} if it has no mistake, or else truncates the answer to its correct prefix.
   */
  void applyGrade(OutputOrderQuiz.Grade grade) {
    if (grade.mistake() == null) {
      correctGrade.set(grade);
    } else {
      orderedIndices.remove(grade.correctPrefixLength(), orderedIndices.size());
    }
  }

  private static SourceBundle collectQuizFiles(Replay replay) {
    RecordingRequest request = getNormalizedRequest(replay);
    return ReplayFiles.collectFiles(replay)
        .withMainText(
            SourceBundle.parseDirectives(request.fileName(), request.source()).mainText());
  }

  private void startQuiz(int index) {
    orderedIndices.clear();
    correctGrade.set(null);
    quizIndex.set(index);
  }

  private static RecordingRequest getNormalizedRequest(Replay replay) {
    RecordingRequest request = replay.getRequest();
    String source =
        Directive.removeMatching(request.source(), directive -> directive.name().equals("flip"));
    RecordingBudget budget =
        requireNonNull(replay.getRunResult()).extendable()
            ? request.budget()
            : RecordingBudget.STANDARD;
    return request.withVariant(source.stripTrailing(), replay.getHostType()).withBudget(budget, 0);
  }
}
