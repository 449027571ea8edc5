package dev.loopscope.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.loopscope.replay.StyledText;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.SnippetText;
import dev.loopscope.text.TextKey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CourseTest {
  private static final String CODE = "console.log(1);\n";

  @TempDir Path courseDirectory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CODE + "\n/* lesson\ntitle: One\ngoal: Count to\n  one: no more.\n*/\n",
        "/* LESSON\nTitle : One\nGOAL: Count to one: no more. */\n\n" + CODE,
        "/**\n * Lesson\n * title: One\n * goal: Count\n * to one: no more.\n */\n" + CODE,
        CODE + "<!-- lesson\n\ttitle:\u00a0One\n\n\tgoal:\n\t\tCount\u00a0to one: no more.\n-->"
      })
  void parsesLessonCommentInAnyLayout(String text) {
    Lesson lesson = Lesson.of("a.js", text);
    assertThat(lesson.code()).isEqualTo(CODE);
    assertThat(lesson.fields()).isEqualTo(Map.of("title", "One", "goal", "Count to one: no more."));
  }

  @Test
  void derivesTitleFromFileNameAndKeepsOrdinaryComments() {
    String text = "/* lesson learned: never block */\n" + CODE;
    Lesson lesson = Lesson.of("week 1/03-call_stack.js", text);
    assertThat(lesson.code()).isEqualTo(text);
    assertThat(lesson.getTitle(Locale.KOREAN)).isEqualTo("call stack");
    assertThat(lesson.getGoal(Locale.ENGLISH).segments()).isEmpty();
  }

  @Test
  void fallsBackToAvailableLanguageAndParsesOnlyBackticks() {
    Lesson lesson = Lesson.of("a.js", CODE + "/* lesson\ntitle.ko: 하나\ngoal: <b>{0} | `a`\n*/");
    assertThat(lesson.getTitle(Locale.ENGLISH)).isEqualTo("하나");
    assertThat(lesson.getGoal(Locale.KOREAN).segments())
        .extracting(StyledText.Segment::text, StyledText.Segment::isCode)
        .containsExactly(tuple("<b>{0} | ", false), tuple("a", true));
  }

  @Test
  void preservesLessonCommentWhenReplacingCode() {
    String comment = "/* lesson\ntitle: One\n*/\n";
    assertThat(LessonFile.parse(CODE + "\n" + comment).formatWithCode("two();"))
        .isEqualTo("two();\n\n" + comment);
    assertThat(LessonFile.parse(comment + "\n" + CODE).formatWithCode("two();"))
        .isEqualTo(comment + "\ntwo();");
  }

  @Test
  void searchesTitlesTextAndCodeInBothLanguages() {
    assertThat(searchLessonPaths("CLAMP")).containsExactly("10-timer-clamp.js");
    assertThat(searchLessonPaths("기아")).containsExactly("26-starvation.js");
    assertThat(searchLessonPaths("pbkdf2 tiny")).containsExactly("44-thread-pool.js");
    assertThat(searchLessonPaths(" 7 ")).containsExactly("07-minimum-delay.js");
    assertThat(searchLessonPaths("await")).startsWith("17-await.js").contains("34-fetch.js");
    assertThat(searchLessonPaths("[(*")).isEmpty();
    assertThat(searchLessonPaths("")).isSorted().hasSameSizeAs(Course.loadBuiltIn().lessons());
  }

  @Test
  void sortsLessonsNaturallyWithSubdirectoriesAsChapters() throws IOException {
    for (String relativePath :
        List.of("10-c.js", "2. b.MJS", "1_a.html", "week-2/x.js", "Week-10/y.cjs")) {
      writeFile(relativePath, CODE);
    }
    Course course = CourseDirectoryReader.readCourse(courseDirectory);
    assertThat(course.problems()).isEmpty();
    assertThat(course.lessons())
        .extracting(
            lesson ->
                course.getChapterTitle(lesson, Locale.ENGLISH)
                    + "/"
                    + lesson.getTitle(Locale.ENGLISH))
        .containsExactly("/a", "/b", "/c", "week-2/x", "Week-10/y");
  }

  @Test
  void reportsInvalidFilesWithCause() throws IOException {
    writeFile(
        "a.js", "\uFEFF/* lesson\r\ntitle: One\r\ntakeway: Oops\r\n*/\r\nconsole.log(1);\r\n");
    writeFile("b.js", " \n");
    writeFile("z.js", CODE + "/* lesson\ngoal: " + "go ".repeat(200) + "\n*/");
    Files.writeString(courseDirectory.resolve("c.js"), CODE, StandardCharsets.UTF_16);
    for (String relativePath :
        List.of("d.py", "e/f/g.js", ".git/h.js", "node_modules/i.js", "a.js.out")) {
      writeFile(relativePath, CODE);
    }
    Course course = CourseDirectoryReader.readCourse(courseDirectory);
    assertThat(course.lessons()).extracting(Lesson::code).containsExactly(CODE, CODE);
    assertThat(course.problems())
        .extracting(Course.Problem::path)
        .containsExactly("a.js", "b.js", "c.js", "d.py", "e/f", "z.js");
    assertThat(course.problems())
        .extracting(Course.Problem::cause)
        .zipSatisfy(
            List.<TextKey>of(
                CourseText.PROBLEM_FIELD,
                CourseText.PROBLEM_EMPTY,
                SnippetText.NOT_UTF8,
                CourseText.PROBLEM_FILE_TYPE,
                CourseText.PROBLEM_TOO_DEEP,
                CourseText.PROBLEM_TOO_LONG),
            (cause, key) -> assertThat(cause).matches(key.toText()::hasSameTemplate));
  }

  @Test
  void truncatesOversizedDirectoryAndReportsProblem() throws IOException {
    for (int i = 1; i <= CourseDirectoryReader.MAX_FILE_COUNT + 5; i++) {
      writeFile(i + ".js", CODE);
    }
    Course course = CourseDirectoryReader.readCourse(courseDirectory);
    assertThat(course.lessons()).hasSize(CourseDirectoryReader.MAX_FILE_COUNT);
    assertThat(course.problems()).extracting(Course.Problem::path).containsExactly("1001.js");
  }

  @Test
  void readsDirectoryWithEntryFileAsOneLesson() throws IOException {
    writeFile(
        "1-page/index.html",
        "<link href='style.css' rel=stylesheet><script src='js/app.js'></script>");
    writeFile("1-page/style.css", "p {}");
    writeFile("1-page/README.md", "Notes");
    writeFile("1-page/js/app.js", "new Worker('worker.js');");
    writeFile("1-page/worker.js", CODE);
    writeFile("2-cycle/a.js", "import './main.js';");
    writeFile("2-cycle/main.js", "import './a.js';");
    writeFile("3-named/demo.js", "/* lesson\ntitle: Named\n*/\nrequire('./util');");
    writeFile("3-named/util.js", CODE);
    writeFile("week/01-modules/main.js", "require('./api.js');");
    writeFile("week/01-modules/api.js", CODE);
    writeFile("week/02-plain.js", CODE);
    Course course = CourseDirectoryReader.readCourse(courseDirectory);
    assertThat(course.problems()).isEmpty();
    assertThat(course.lessons())
        .extracting(
            lesson ->
                lesson.path()
                    + " "
                    + course.getChapterTitle(lesson, Locale.ENGLISH)
                    + "/"
                    + lesson.getTitle(Locale.ENGLISH))
        .containsExactly(
            "1-page/index.html /page",
            "2-cycle/main.js /cycle",
            "3-named/demo.js /Named",
            "week/01-modules/main.js week/modules",
            "week/02-plain.js week/plain");
  }

  @Test
  void keepsDirectoryOfIndependentLessonsAsChapter() throws IOException {
    writeFile("week/index.html", "<a href='other.html'>Next</a>");
    writeFile("week/other.html", "<p>Other</p>");
    writeFile("week/main.js", "console.log('other.html'); require('./helper.js');");
    writeFile("week/helper.js", CODE);
    Course course = CourseDirectoryReader.readCourse(courseDirectory);
    assertThat(course.lessons())
        .extracting(Lesson::path)
        .containsExactly("week/index.html", "week/main.js", "week/other.html");
    assertThat(course.lessons())
        .extracting(lesson -> course.getChapterTitle(lesson, Locale.ENGLISH))
        .containsOnly("week");
  }

  private static List<String> searchLessonPaths(String query) {
    return Course.loadBuiltIn().searchLessons(query, Locale.ENGLISH).stream()
        .map(Lesson::path)
        .toList();
  }

  private void writeFile(String relativePath, String text) throws IOException {
    Files.createDirectories(courseDirectory.resolve(relativePath).getParent());
    Files.writeString(courseDirectory.resolve(relativePath), text);
  }
}
