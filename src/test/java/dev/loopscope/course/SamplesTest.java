package dev.loopscope.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.CasesTest;
import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.RecordingRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Verifies that each lesson's output equals the real host's output, stored in the adjacent {@code
 * .out} file.
 */
class SamplesTest {
  private static final Course COURSE = Course.loadBuiltIn();
  private static final List<String> RACE_LESSON_NAMES =
      List.of("timeout-or-immediate", "stale-response");

  static Stream<Named<Lesson>> provideLessons() {
    return COURSE.lessons().stream().map(lesson -> Named.of(lesson.path(), lesson));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("provideLessons")
  void matchesRealHostOutput(Lesson lesson) throws IOException {
    Path file = Path.of("samples", lesson.path());
    String expectedOutput = Files.readString(Path.of(file + ".out"));
    Replay replay =
        TestRecorder.recordRequest(RecordingRequest.of(lesson.getFileName(), lesson.code(), null));

    assertThat(TestRecorder.formatOutput(replay)).isEqualTo(expectedOutput);
    assertThat(replay.getRaces())
        .hasSize(RACE_LESSON_NAMES.stream().anyMatch(lesson.path()::contains) ? 1 : 0);
    assertThat(replay.getMissingResources()).isEmpty();
    CasesTest.assertOutputMatches(file, replay.getHostType(), expectedOutput);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("provideLessons")
  void hasBothLanguagesAndFitsSizeLimits(Lesson lesson) {
    assertThat(lesson.fields())
        .containsKeys("title", "goal", "takeaway", "title.ko", "goal.ko", "takeaway.ko");
    assertThat(lesson.fields().keySet()).allMatch(LessonFile::isKnownField);
    assertThat(lesson.fields().values()).allMatch(text -> text.length() <= 120);
    assertThat(COURSE.getChapterTitle(lesson, Locale.KOREAN)).containsPattern("\\p{IsHangul}");
    assertThat(lesson.code().lines())
        .hasSizeLessThanOrEqualTo(15)
        .allMatch(line -> line.length() <= 46 || line.contains("loopscope:"));
  }

  @Test
  void coversEveryQueueOfBothHosts() {
    var usedLocations = EnumSet.of(CardLocation.STACK);
    for (Lesson lesson : COURSE.lessons()) {
      usedLocations.addAll(
          TestRecorder.recordRequest(RecordingRequest.of(lesson.getFileName(), lesson.code(), null))
              .getUsedLocations());
    }
    assertThat(EnumSet.complementOf(usedLocations)).containsOnly(CardLocation.IDLE);
  }
}
