package dev.loopscope.replay.predict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.explain.ExplanationTestSupport;
import dev.loopscope.replay.explain.SchedulingRule;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputOrderQuizTest {
  private static OutputOrderQuiz.Grade gradeAnswer(Replay replay, String... answer) {
    return OutputOrderQuiz.createQuizzes(replay)
        .getFirst()
        .gradeAnswer(List.of(answer), ExplanationTestSupport.RECORDER)
        .join();
  }

  @Test
  void reportsFirstMistakeOfIncorrectAnswer() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "setTimeout(() => console.log('t')); queueMicrotask(() => console.log('m'));"
                + " console.log('s');");
    assertThat(OutputOrderQuiz.createQuizzes(replay).getFirst().getTiles())
        .containsExactly("t", "m", "s");

    OutputOrderQuiz.Grade grade = gradeAnswer(replay, "s", "t", "m");
    assertThat(grade.correctPrefixLength()).isOne();
    assertThat(grade.mistake().printedLine().text()).isEqualTo("m");
    assertThat(grade.mistake().submittedLine().text()).isEqualTo("t");
    assertThat(grade.mistake().explanation().rule()).isEqualTo(SchedulingRule.MICROTASK_FIRST);
    assertThat(gradeAnswer(replay, "s", "m", "t").mistake()).isNull();
  }

  @Test
  void treatsLinesWithEqualTextAsInterchangeable() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "setTimeout(() => console.log('x')); console.log('x'); console.log('y');");
    assertThat(gradeAnswer(replay, "x", "y", "x").mistake()).isNull();
    assertThat(gradeAnswer(replay, "x", "x", "y").mistake().submittedLine())
        .isEqualTo(replay.getConsoleLines().getLast());
  }

  @Test
  void acceptsOnlyOrdersReachableByRaceOutcomes() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            setTimeout(() => { console.log('timer'); process.nextTick(() => console.log('tick')); });
            setImmediate(() => console.log('immediate'));
            """);
    assertThat(gradeAnswer(replay, "timer", "tick", "immediate").raceExplanation()).isNull();
    OutputOrderQuiz.Grade flippedGrade = gradeAnswer(replay, "immediate", "timer", "tick");
    assertThat(flippedGrade.mistake()).isNull();
    assertThat(flippedGrade.replay().getRequest().source()).endsWith("flip 1\n");
    assertThat(gradeAnswer(replay, "timer", "immediate", "tick").mistake().explanation().rule())
        .isNotEqualTo(SchedulingRule.QUEUE_ORDER);

    OutputOrderQuiz.Grade partiallyCorrectGrade = gradeAnswer(replay, "immediate", "tick", "timer");
    assertThat(partiallyCorrectGrade.correctPrefixLength()).isOne();
    assertThat(partiallyCorrectGrade.mistake().explanation().rule())
        .isEqualTo(SchedulingRule.RUN_TO_COMPLETION);
  }

  @Test
  void detectsRaceBetweenLinesWithTimestamps() {
    Replay replay =
        TestRecorder.recordInNode(
            """
            setTimeout(() => console.log('timer', performance.now()));
            setImmediate(() => console.log('immediate', performance.now()));
            """);
    assertThat(
            gradeAnswer(
                    replay,
                    TestRecorder.getConsoleLines(replay).get(1),
                    TestRecorder.getConsoleLines(replay).get(0))
                .mistake())
        .isNull();
  }

  @Test
  void keepsOnlyFirstAndLastLineOfLongLoop() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "setTimeout(() => console.log('t')); for (let i = 0; i < 500; i++) console.log(i);");
    assertThat(OutputOrderQuiz.omitsLoopLines(replay)).isTrue();
    assertThat(gradeAnswer(replay, "0", "499", "t").mistake()).isNull();
  }

  @Test
  void splitsLongOutputIntoEqualQuizzes() {
    Replay replay =
        TestRecorder.recordInBrowser(
            "for (let i = 0; i < 30; i++) setTimeout(() => console.log(i));");
    assertThat(OutputOrderQuiz.createQuizzes(replay))
        .hasSize(3)
        .allMatch(quiz -> quiz.getTiles().size() == 10);
  }

  @Test
  void createsNoQuizWithoutDistinctLines() {
    assertThat(
            OutputOrderQuiz.createQuizzes(
                TestRecorder.recordInBrowser("setInterval(() => console.log('tick'), 5);")))
        .isEmpty();
    assertThat(OutputOrderQuiz.createQuizzes(TestRecorder.recordInBrowser("syntax error")))
        .isEmpty();
  }
}
