package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Chromium. */
class CssColorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          RED | rgb(255, 0, 0)
          rebeccapurple | rgb(102, 51, 153)
          transparent | rgba(0, 0, 0, 0)
          `#0aF` | rgb(0, 170, 255)
          `#102030` | rgb(16, 32, 48)
          `#ff000080` | rgba(255, 0, 0, 0.5)
          rgb(1,2,3) | rgb(1, 2, 3)
          rgb(300, 1.5, 0) | rgb(255, 2, 0)
          rgb(1 2 3 / .5) | rgba(1, 2, 3, 0.5)
          rgba(1, 2, 3, 1) | rgb(1, 2, 3)
          """)
  void serializesComputedColor(String color, String expected) {
    assertThat(CssColors.toRgb(CssTokenizer.tokenize(color).getFirst())).isEqualTo(expected);
  }

  @Test
  void preservesFragmentOfUrl() {
    assertThat(CssValues.serializeTokens(CssTokenizer.tokenize("url(#abc)")))
        .isEqualTo("url(\"#abc\")");
  }
}
