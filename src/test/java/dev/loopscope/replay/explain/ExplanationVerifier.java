package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explore.ScheduleRecorder;
import dev.loopscope.replay.predict.NextJobQuestion;
import dev.loopscope.replay.predict.OutputOrderQuiz;
import dev.loopscope.trace.RecordingRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Verifies the output of the Why? feature and of both Predict modes for any snippet. */
public final class ExplanationVerifier {
  /** Limits the number of line pairs, which grows quadratically. */
  private static final int MAX_LINES = 45;

  private ExplanationVerifier() {}

  public static void verifySnippet(RecordingRequest request) {
    Replay replay = TestRecorder.recordRequest(request);
    var replaysByRequest = new HashMap<RecordingRequest, Replay>();
    ScheduleRecorder recorder =
        flippedRequest ->
            CompletableFuture.completedFuture(
                replaysByRequest.computeIfAbsent(flippedRequest, TestRecorder::recordRequest));
    verifyExplanations(replay, recorder, replaysByRequest.values());
    OutputOrderQuiz.createQuizzes(replay).stream()
        .limit(OutputOrderQuiz.omitsLoopLines(replay) ? 0 : 1)
        .forEach(quiz -> verifyOutputOrderQuiz(replay, quiz, recorder));
    verifyNextJobQuestions(replay, recorder);
  }

  private static void verifyExplanations(
      Replay replay, ScheduleRecorder recorder, Collection<Replay> flippedReplays) {
    var oracle = new ExplanationOracle(replay);
    var orderExplainer = new OrderExplainer(replay);
    List<ConsoleLine> lines = replay.getConsoleLines();
    for (int laterIndex = 0; laterIndex < Math.min(lines.size(), MAX_LINES); laterIndex++) {
      List<ExplanationEntry> causalChain =
          new CausalChainBuilder(replay).explainLine(lines.get(laterIndex));
      ExplanationTestSupport.localizeEntries(replay, causalChain);
      assertThat(causalChain)
          .extracting(ExplanationEntry::stepIndex)
          .endsWith(lines.get(laterIndex).stepIndex());
      for (int earlierIndex = 0; earlierIndex < laterIndex; earlierIndex++) {
        OrderExplanation explanation =
            orderExplainer.explainOrder(earlierIndex, laterIndex, recorder).join();
        ConsoleLine earlierLine = lines.get(earlierIndex);
        ConsoleLine laterLine = lines.get(laterIndex);
        List<String> sentences =
            ExplanationTestSupport.localizeEntries(replay, explanation.entries());
        try {
          oracle.assertValid(earlierLine, laterLine, explanation);
        } catch (AssertionError | RuntimeException failure) {
          throw new AssertionError(
              "%s < %s: %s: %s"
                  .formatted(
                      earlierLine.stepIndex(),
                      laterLine.stepIndex(),
                      sentences,
                      failure.getMessage()),
              failure);
        }
        if (explanation.rule() == SchedulingRule.RACE
            && hasUniqueText(replay, earlierLine)
            && hasUniqueText(replay, laterLine)) {
          assertThat(flippedReplays)
              .as("a run with %s before %s", laterLine, earlierLine)
              .anyMatch(
                  flippedReplay ->
                      findLineIndex(flippedReplay, laterLine)
                          < findLineIndex(flippedReplay, earlierLine));
        }
      }
    }
  }

  /**
   * Finds {@code line} by its text or, if another order changes that text, by the call that prints
   * it.
   */
  private static int findLineIndex(Replay replay, ConsoleLine line) {
    int index = TestRecorder.getConsoleLines(replay).indexOf(line.text());
    return index >= 0
        ? index
        : replay.getConsoleLines().stream().map(ConsoleLine::span).toList().indexOf(line.span());
  }

  private static boolean hasUniqueText(Replay replay, ConsoleLine line) {
    return Collections.frequency(TestRecorder.getConsoleLines(replay), line.text()) == 1;
  }

  private static void verifyOutputOrderQuiz(
      Replay replay, OutputOrderQuiz quiz, ScheduleRecorder recorder) {
    var remainingTiles = new ArrayList<>(quiz.getTiles());
    List<String> correctOrder =
        replay.getConsoleLines().stream()
            .map(ExplanationVerifier::getTileText)
            .filter(remainingTiles::remove)
            .toList();
    assertThat(quiz.gradeAnswer(correctOrder, recorder).join().mistake()).isNull();
    for (int swapIndex = 1; swapIndex < correctOrder.size(); swapIndex++) {
      var answer = new ArrayList<>(correctOrder);
      Collections.swap(answer, swapIndex - 1, swapIndex);
      OutputOrderQuiz.Grade grade = quiz.gradeAnswer(answer, recorder).join();
      List<String> printedTexts =
          grade.replay().getConsoleLines().stream().map(ExplanationVerifier::getTileText).toList();
      if (grade.mistake() == null) {
        assertThat(printedTexts).containsSubsequence(answer);
        assertThat(answer.equals(correctOrder) || !replay.getRaces().isEmpty()).isTrue();
      } else {
        assertThat(grade.correctPrefixLength()).isGreaterThanOrEqualTo(swapIndex - 1);
        assertThat(answer).isNotEqualTo(correctOrder);
        assertThat(grade.mistake().printedLine().stepIndex())
            .isLessThanOrEqualTo(grade.mistake().submittedLine().stepIndex());
      }
    }
  }

  private static String getTileText(ConsoleLine line) {
    return ConsoleLineMatcher.abbreviateLine(line, OutputOrderQuiz.MAX_TEXT_LENGTH);
  }

  private static void verifyNextJobQuestions(Replay replay, ScheduleRecorder recorder) {
    Stream.iterate(
            NextJobQuestion.findNextQuestion(replay, 0),
            Optional::isPresent,
            question ->
                NextJobQuestion.findNextQuestion(replay, question.get().correctJob().stepIndex()))
        .limit(15)
        .map(Optional::get)
        .forEach(
            question -> {
              assertThat(question.options())
                  .filteredOn(option -> question.isCorrectOption(option.card()))
                  .hasSize(1);
              for (QueuedCard option : question.options()) {
                NextJobQuestion.Grade grade = question.gradeAnswer(option.card(), recorder).join();
                ExplanationTestSupport.localizeEntries(replay, grade.explanation().entries());
                assertThat(grade.isCorrect())
                    .isEqualTo(
                        question.isCorrectOption(option.card())
                            || grade.explanation().rule() == SchedulingRule.RACE);
              }
            });
  }
}
