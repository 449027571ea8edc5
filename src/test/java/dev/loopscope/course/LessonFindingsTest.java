package dev.loopscope.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.findings.Finding;
import dev.loopscope.replay.findings.RuleId;
import dev.loopscope.replay.findings.RuleTester;
import dev.loopscope.trace.RecordingRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Verifies that each finding on a built-in lesson is one that the lesson means to show. */
class LessonFindingsTest {
  private static final Course COURSE = Course.loadBuiltIn();

  /** The lessons outside the chapter of bugs whose subject is a bug. */
  private static final Map<String, RuleId> RULES_BY_LESSON_PATH =
      Map.of(
          "07-minimum-delay.js", RuleId.BLOCKED_LOOP,
          "18-await-together.js", RuleId.SERIAL_AWAITS,
          "19-await-in-foreach.js", RuleId.ASYNC_CALLBACK_IGNORED,
          "23-unhandled-rejection.js", RuleId.UNHANDLED_REJECTION,
          "28-blocked-paint.html", RuleId.BLOCKED_LOOP,
          "43-sync-blocks.js", RuleId.BLOCKED_LOOP,
          "48-blocked-server.js", RuleId.BLOCKED_LOOP);

  static Stream<String> findLessonPaths() {
    return COURSE.lessons().stream().map(Lesson::path);
  }

  static Stream<RuleId> findRulesWithBugPairs() {
    return Arrays.stream(RuleId.values())
        .filter(rule -> Files.isDirectory(Path.of("src/test/resources/bugs", rule.getId())));
  }

  private static List<RuleId> findRules(String lessonPath) {
    Lesson lesson = COURSE.findLessonByPath(lessonPath).orElseThrow();
    var request = RecordingRequest.of(lesson.getFileName(), lesson.code(), null);
    return RuleTester.findAllBugs(TestRecorder.recordRequest(request)).stream()
        .map(Finding::rule)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("findLessonPaths")
  void hasOnlyIntendedFindings(String lessonPath) {
    assertThat(findRules(lessonPath))
        .allMatch(
            rule ->
                rule.getLessonPath().equals(lessonPath)
                    || rule == RULES_BY_LESSON_PATH.get(lessonPath));
  }

  @ParameterizedTest
  @MethodSource("findRulesWithBugPairs")
  void reportsRuleOnceOnItsLesson(RuleId rule) {
    assertThat(findRules(rule.getLessonPath())).containsExactly(rule);
  }

  @ParameterizedTest
  @EnumSource(RuleId.class)
  void linksRuleToBuiltInLesson(RuleId rule) {
    assertThat(COURSE.findLessonByPath(rule.getLessonPath())).isPresent();
  }
}
