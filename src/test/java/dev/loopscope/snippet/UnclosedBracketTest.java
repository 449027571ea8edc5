package dev.loopscope.snippet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which bracket a syntax error blames. In each source, {@code §} precedes that bracket. */
class UnclosedBracketTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "function a() §{\n  b();\n\nfunction b() {\n  c();\n}\nb();",
        "function a() {\n  if (x) §{\n    b();\n  c();\n}\na();",
        "function a() {\n\tfor (let i = 0; i < 2; i++) §{\n\t\tb('}');\n}\na();",
        "setTimeout(() => {\n  if (x) §{\n    b();\n});\nc();",
        "setTimeout(() => §{\n  b();\n, 0);\nc();",
        "setTimeout§(() => {\n  b();\n}, 0;\nc();",
        "p.then§(() => {\n  b();\n}\nc();",
        "console.log§('a'\nconsole.log('b')\n",
        "const list = §[\n  1,\n  2,\n;\nc();",
        "function a() {\n  switch (x) {\n  case 1:\n    b();\n  }\n  while (x &&\n      y) §{\n    b();\n  c();\n}",
        "function a() {\nb();\n}\nfunction c() §{\nd();\n",
        "function a() {\n  b(`\ntext\n`);\n}\nclass A §{\n  m() {}\nnew A();\n",
        "async function a(n: number) {\n  try §{\n    await b();\n  catch (e) {}\n}\na(1);",
        "function a(n: number): void §{\n  b();\n\na(1);\n",
        "<p>Hi (there</p>\n<script>\n  function a() §{\n    b();\n  a();\n</script>",
      })
  void reportsBracketByIndentation(String markedSource) {
    Replay replay =
        TestRecorder.recordRequest(
            RecordingRequest.of("snippet.js", markedSource.replace("§", ""), null));
    RunResult result = requireNonNull(replay.getRunResult());
    assertThat(TestRecorder.getResultMessage(replay))
        .startsWith("SyntaxError: ")
        .contains("never closed");
    assertThat(result.span().start()).isEqualTo(markedSource.indexOf('§'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f(() => {\n  g('a);\n});",
        "let let = 1;\nfunction a() {\n  b();\n",
        "function a() {\n  b();\n}}\n"
      })
  void leavesOtherErrorUnchanged(String source) {
    assertThat(TestRecorder.getResultMessage(TestRecorder.recordInBrowser(source)))
        .startsWith("SyntaxError: ")
        .doesNotContain("never closed");
  }

  @Test
  void namesLineAfterWhichBracketBelongs() {
    assertThat(
            TestRecorder.getResultMessage(
                TestRecorder.recordInNode("function a() {\n  b();\n\na();\n")))
        .contains("Unexpected end of input", "line 2");
  }
}
