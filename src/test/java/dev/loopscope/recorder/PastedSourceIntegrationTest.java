package dev.loopscope.recorder;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.text.SnippetText;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests pasted source text end to end, from normalization to the run result. */
class PastedSourceIntegrationTest {
  private static final String QUIZ_SOURCE =
      """
      setTimeout(() => console.log('c'), 0);
      Promise.resolve().then(() => console.log('b'));
      console.log('a');
      """;

  private static final Recorder RECORDER = TestRecorder.getSharedRecorder();

  static Stream<String> provideUnnormalizedSources() {
    return Stream.of(
        "\uFEFF" + QUIZ_SOURCE,
        QUIZ_SOURCE.replace("\n", "\r\n"),
        QUIZ_SOURCE.replace(" ", "\u00A0"),
        QUIZ_SOURCE.replace("console", "con\u200Bsole").replace("\n", "\u200B\n"),
        "```js\n" + QUIZ_SOURCE + "```",
        "\uFEFF```JavaScript\r\n#!/usr/bin/env node\r\n" + QUIZ_SOURCE + "```\r\n",
        "```html\n<script>\n" + QUIZ_SOURCE + "</script>\n```",
        "\uFEFF<!DOCTYPE html>\r\n<SCRIPT\u00A0defer>"
            + QUIZ_SOURCE.replace(" ", "\u00A0")
            + "</SCRIPT>",
        "#!/usr/bin/env node\n" + QUIZ_SOURCE);
  }

  @ParameterizedTest
  @MethodSource("provideUnnormalizedSources")
  void runsPastedSourceLikeNormalizedSource(String pastedSource) {
    RecordedRun recordedRun = RecordedRun.recordWith(RECORDER, pastedSource);
    assertThat(recordedRun.getConsoleLines()).containsExactly("a", "b", "c");
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.FINISHED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"// LoopScope: HOST Node", "//\u00A0loop\u200Bscope:\u00A0host\u00A0node\r"})
  void acceptsUnnormalizedDirective(String directive) {
    assertThat(
            RecordedRun.recordWith(RECORDER, directive + "\n" + QUIZ_SOURCE).replay().getHostType())
        .isEqualTo(HostType.NODE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          if (typeof module !== 'undefined') module.exports = {} | BROWSER
          if (typeof process === 'object') process.nextTick(() => {}) | BROWSER
          console.log(typeof setImmediate) | BROWSER
          console.log(typeof process.pid) | NODE
          console.log(typeof require('os').cpus) | NODE
          setTimeout(() => {}, 10).unref() | NODE
          """)
  void detectsHostFromApiUsage(String source, HostType expectedHost) {
    assertThat(RecordedRun.recordWith(RECORDER, source).replay().getHostType())
        .isEqualTo(expectedHost);
  }

  @Test
  void acceptsUppercaseFileExtension() {
    RecordingRequest moduleRequest =
        RecordingRequest.of("QUIZ.MJS", "console.log(this)", HostType.BROWSER);
    assertThat(RecordedRun.recordWith(RECORDER, moduleRequest).getConsoleLines())
        .containsExactly("undefined");
  }

  static Stream<Arguments> provideInvalidSources() {
    return Stream.of(
        Arguments.of("console.log(“hi”)", "curly quote", 13),
        Arguments.of("console.log('hi’);", "curly quote", 16),
        Arguments.of("for (let i = 3; i > 0; i—) {}", "only looks like", 25),
        Arguments.of("console.log（1)", "only looks like", 12),
        Arguments.of("setTimeout(() =&gt; 1)", "HTML entity", 16),
        Arguments.of("> console.log(1)", "prompt", 1),
        Arguments.of("// loopscope: hots node", "Did you mean host", 1));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("provideInvalidSources")
  void reportsSyntaxErrorCauseAndPosition(
      String sourceLine, String expectedCause, int expectedColumn) {
    String source = "console.log('first');\n" + sourceLine;
    RecordedRun recordedRun = RecordedRun.recordWith(RECORDER, source);
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.SYNTAX_ERROR);
    assertThat(recordedRun.getResultMessage()).contains(expectedCause);
    assertThat(SourcePosition.of(source, recordedRun.replay().getRunResult().span().start()))
        .isEqualTo(new SourcePosition(2, expectedColumn));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%d %s", "%d. %s", "%d: %s", "%3d  %s", "%d\t%s", "%d%s"})
  void reportsPastedLineNumbers(String lineFormat) {
    List<String> lines = QUIZ_SOURCE.lines().toList();
    String numberedSource =
        IntStream.range(0, lines.size())
            .mapToObj(i -> lineFormat.formatted(i + 1, lines.get(i)))
            .collect(joining("\n"));
    assertThat(RecordedRun.recordWith(RECORDER, numberedSource).getResultMessage())
        .startsWith("Line numbers");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "console.log('“quoted”'",
        "const o = { a: Number b: 2 };",
        "const x = a ? b : Promise.resolve(;",
        "if (a < b { f() }",
        "let let = 1 // x as Error"
      })
  void reportsOrdinarySyntaxErrorWithoutPasteDiagnosis(String source) {
    RecordedRun recordedRun = RecordedRun.recordWith(RECORDER, source);
    assertThat(recordedRun.getOutcome()).isEqualTo(RunResult.Outcome.SYNTAX_ERROR);
    assertThat(SnippetText.values())
        .extracting(SnippetText::toText)
        .noneMatch(recordedRun.replay().getRunResult().message()::hasSameTemplate);
  }
}
