package dev.loopscope.snippet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.RunResult;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectiveValidatorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          // loopscope: hots node         | There is no directive named hots. Did you mean host?
          // LoopScope: CLIK #a           | There is no directive named clik. Did you mean click?
          // loopscope: pause 5           | There is no directive named pause. A comment that
          // loopscope: breakpoint        | There is no directive named breakpoint. A comment that
          // loopscope host node          | loopscope looks like a mistyped directive.
          // loopscope; host node         | loopscope; looks like a mistyped directive.
          /* loopsope: seed 4 */          | loopsope: looks like a mistyped directive.
          // loop-scope: host node        | loop-scope: looks like a mistyped directive.
          <p></p><!-- lopscope: click p --> | lopscope: looks like a mistyped directive.
          """)
  void reportsTypoWithLineNumber(String sourceLine, String expectedMessage) {
    RunResult result = findError("\n" + sourceLine).orElseThrow();
    assertThat(TextLocalizer.ENGLISH.localizePlain(result.message())).startsWith(expectedMessage);
    assertThat(result.span().line()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "// loopscope: host node",
        "// LOOPSCOPE : Host Node",
        "// Loopscope file for week 3",
        "// loop scope: element is a new binding",
        "// example: click the button",
        "f('// loopsope: host node')",
        "const o = {\n loopScopes: element }"
      })
  void acceptsValidDirectivesAndOrdinaryText(String source) {
    assertThat(findError(source)).isEmpty();
  }

  private static Optional<RunResult> findError(String source) {
    return DirectiveValidator.findError(source, SourceScanner.scanSegments(source));
  }
}
