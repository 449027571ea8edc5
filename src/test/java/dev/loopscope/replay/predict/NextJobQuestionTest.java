package dev.loopscope.replay.predict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explain.ExplanationTestSupport;
import dev.loopscope.replay.explain.SchedulingRule;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NextJobQuestionTest {
  private static List<String> getOptionLabels(NextJobQuestion question) {
    return question.options().stream()
        .map(option -> TextLocalizer.ENGLISH.localizePlain(option.card().label()))
        .toList();
  }

  private static NextJobQuestion.Grade gradeOption(NextJobQuestion question, int optionIndex) {
    return question
        .gradeAnswer(question.options().get(optionIndex).card(), ExplanationTestSupport.RECORDER)
        .join();
  }

  @Test
  void pausesBeforeClockAdvancesToNextTimer() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "setTimeout(function slow() {}, 200); setTimeout(function quick() {}, 100);");
    NextJobQuestion question = NextJobQuestion.findNextQuestion(replay, 0).orElseThrow();
    assertThat(TestRecorder.formatPanes(replay.getSnapshot(question.stepIndex())))
        .isEqualTo("apis[slow, quick]");
    assertThat(getOptionLabels(question)).containsExactly("slow", "quick");
    assertThat(gradeOption(question, 0).isCorrect()).isFalse();
    assertThat(gradeOption(question, 0).explanation().rule()).isEqualTo(SchedulingRule.TIMER_DUE);
    assertThat(gradeOption(question, 1).isCorrect()).isTrue();
    assertThat(NextJobQuestion.findNextQuestion(replay, question.correctJob().stepIndex()))
        .isEmpty();
  }

  @Test
  void acceptsBothRaceOutcomes() {
    Replay replay =
        TestRecorder.recordInNode(
            "setTimeout(function t() {}); setImmediate(function i() {}); setImmediate(function j()"
                + " {});");
    NextJobQuestion question = NextJobQuestion.findNextQuestion(replay, 0).orElseThrow();
    assertThat(getOptionLabels(question)).containsExactly("t", "i", "j");
    assertThat(
            IntStream.range(0, 3)
                .mapToObj(optionIndex -> gradeOption(question, optionIndex).isCorrect()))
        .containsExactly(true, true, false);
    assertThat(gradeOption(question, 0).explanation().rule()).isEqualTo(SchedulingRule.RACE);
  }

  @Test
  void createsNoQuestionForSinglePromiseChain() {
    assertThat(
            NextJobQuestion.findNextQuestion(
                TestRecorder.recordInBrowser("Promise.resolve().then(() => 1).then(() => 2);"), 0))
        .isEmpty();
  }
}
