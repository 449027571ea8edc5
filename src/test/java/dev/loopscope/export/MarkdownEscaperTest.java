package dev.loopscope.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MarkdownEscaperTest {
  static Stream<Arguments> provideCellCases() {
    return Stream.of(
        Arguments.of("<b>*a*</b>", "`<b>*a*</b>`"),
        Arguments.of("a || <img>", "a \\|\\| \\<img\\>"),
        Arguments.of("a\\|b", "a\\\\\\|b"),
        Arguments.of("`[x](https://y)`", "\\`\\[x\\](https\\://y)\\`"),
        Arguments.of("a\r\n\nb\n", "`a`<br><br>`b`"),
        Arguments.of("", ""));
  }

  @ParameterizedTest
  @MethodSource("provideCellCases")
  void escapesSnippetTextForSingleCell(String text, String expectedCell) {
    assertThat(MarkdownEscaper.formatCode(text)).isEqualTo(expectedCell);
  }
}
