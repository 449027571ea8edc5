package dev.loopscope.ui.teach;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.text.TeachingText;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictOutputViewModelTest {
  private static final String SNIPPET =
      """
      setTimeout(() => console.log('timer'));
      queueMicrotask(() => console.log('micro'));
      console.log('sync');
      """;

  private final PredictOutputViewModel viewModel = new PredictOutputViewModel();

  private void loadSource(String source) {
    viewModel.loadQuizzes(PredictOutputViewModel.QuizSet.of(TestRecorder.recordInBrowser(source)));
  }

  private void submitAnswer(List<Integer> lineIndices) {
    viewModel.getOrderedIndices().setAll(lineIndices);
    viewModel.applyGrade(
        viewModel
            .getCurrentQuiz()
            .gradeAnswer(
                viewModel.getAnswer(),
                request -> CompletableFuture.completedFuture(TestRecorder.recordRequest(request)))
            .join());
  }

  @Test
  void completesAnswerOnlyWithAllLines() {
    assertThat(viewModel.answerCompleteProperty().get()).isFalse();
    loadSource(SNIPPET);
    assertThat(viewModel.getLines()).containsExactly("timer", "micro", "sync");

    viewModel.getOrderedIndices().addAll(2, 0);
    assertThat(viewModel.answerCompleteProperty().get()).isFalse();
    viewModel.getOrderedIndices().add(1);
    assertThat(viewModel.answerCompleteProperty().get()).isTrue();
    assertThat(viewModel.getAnswer()).containsExactly("sync", "timer", "micro");
  }

  @Test
  void truncatesIncorrectAnswerToCorrectPrefix() {
    loadSource(SNIPPET);
    submitAnswer(List.of(2, 0, 1));
    assertThat(viewModel.getAnswer()).containsExactly("sync");
    assertThat(viewModel.correctGradeProperty().get()).isNull();
  }

  @Test
  void retainsCorrectGradeUntilRestart() {
    loadSource(SNIPPET);
    submitAnswer(List.of(2, 1, 0));
    assertThat(viewModel.correctGradeProperty().get()).isNotNull();
    assertThat(viewModel.getAnswer()).containsExactly("sync", "micro", "timer");

    viewModel.restartQuiz();
    assertThat(viewModel.correctGradeProperty().get()).isNull();
    assertThat(viewModel.getAnswer()).isEmpty();
  }

  @Test
  void retainsAnswerUntilSourceOrHostChanges() {
    loadSource(SNIPPET);
    viewModel.getOrderedIndices().add(2);
    loadSource(SNIPPET);
    assertThat(viewModel.getAnswer()).containsExactly("sync");

    Replay nodeReplay = TestRecorder.recordInNode(SNIPPET);
    viewModel.loadQuizzes(PredictOutputViewModel.QuizSet.of(nodeReplay));
    assertThat(viewModel.replayProperty().get()).isSameAs(nodeReplay);
    assertThat(viewModel.getAnswer()).isEmpty();

    viewModel.getOrderedIndices().add(2);
    viewModel.loadQuizzes(
        PredictOutputViewModel.QuizSet.of(TestRecorder.recordInNode("console.log(1);")));
    assertThat(viewModel.getQuizCount()).isZero();
    assertThat(viewModel.getOrderedIndices()).isEmpty();
  }

  @Test
  void advancesPastSolvedQuizAndWrapsAround() {
    String source =
        IntStream.rangeClosed(0, OutputOrderQuiz.MAX_LINES)
            .mapToObj("console.log(%d);"::formatted)
            .collect(joining("\n"));
    loadSource(source);
    assertThat(viewModel.getQuizCount()).isEqualTo(2);
    assertThat(viewModel.hasNextQuiz()).isTrue();

    submitAnswer(IntStream.range(0, viewModel.getLines().size()).boxed().toList());
    loadSource(source);
    assertThat(viewModel.quizIndexProperty().get()).isEqualTo(1);
    assertThat(viewModel.hasNextQuiz()).isFalse();

    viewModel.startNextQuiz();
    assertThat(viewModel.quizIndexProperty().get()).isZero();
  }

  @Test
  void stripsCommentsAndReportsThemInHelp() {
    loadSource(SNIPPET);
    assertThat(viewModel.getHelpKeys()).containsExactly(TeachingText.PREDICT_HELP);

    loadSource(SNIPPET + "// prints sync first");
    assertThat(viewModel.getCodeDocument().textProperty().getValue())
        .contains("console.log('sync')")
        .doesNotContain("prints sync first");
    assertThat(viewModel.getHelpKeys())
        .containsExactly(TeachingText.PREDICT_HELP, TeachingText.PREDICT_COMMENTS);
  }
}
