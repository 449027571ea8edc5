package dev.loopscope.snippet;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.ResourceLimits;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasteNormalizerTest {
  private static final String NO_BREAK_SPACE = "\u00A0";
  private static final String ZERO_WIDTH_SPACE = "\u200B";

  static Stream<Arguments> provideUnnormalizedSources() {
    return Stream.of(
        Arguments.of("byte-order mark", "\uFEFFf(1)", " f(1)"),
        Arguments.of("CRLF", "f(1)\r\ng(2)", "f(1) \ng(2)"),
        Arguments.of("lone CR", "f(1)\rg(2)", "f(1)\ng(2)"),
        Arguments.of("non-breaking space", "let" + NO_BREAK_SPACE + "a", "let a"),
        Arguments.of("ideographic space", "\u3000f(1)", " f(1)"),
        Arguments.of(
            "zero-width space alone", "f(1);\n" + ZERO_WIDTH_SPACE + "\ng()", "f(1);\n \ng()"),
        Arguments.of(
            "zero-width space in a word",
            "con" + ZERO_WIDTH_SPACE + "sole.log(1)",
            "console.log (1)"),
        Arguments.of("soft hyphen", "set\u00ADTimeout(f)", "setTimeout (f)"),
        Arguments.of("fence", "```js\nf(1)\n```", "     \nf(1)\n   "),
        Arguments.of(
            "fence in capitals", "```JavaScript\nf()\n```\n", " ".repeat(13) + "\nf()\n   \n"),
        Arguments.of("tildes", "~~~\nf()\n~~~", "   \nf()\n   "),
        Arguments.of(
            "shebang after a blank line", "\n#!/bin/node\nf()", "\n" + " ".repeat(11) + "\nf()"),
        Arguments.of("fenced page", "```html\n<p>a</p>\n```", "       \n<p>a</p>\n   "),
        Arguments.of(
            "script in a page",
            "<script>f(" + ZERO_WIDTH_SPACE + "1)</script>",
            "<script>f( 1)</script>"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("provideUnnormalizedSources")
  void replacesPasteArtifactsWithSpaces(
      String caseName, String pastedSource, String expectedSource) {
    assertThat(PasteNormalizer.normalizeSource(pastedSource)).isEqualTo(expectedSource);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f('a" + NO_BREAK_SPACE + "b', \"" + ZERO_WIDTH_SPACE + "\")",
        "f(`a" + NO_BREAK_SPACE + "${`" + ZERO_WIDTH_SPACE + "`}" + NO_BREAK_SPACE + "`)",
        "s.replace(/[" + NO_BREAK_SPACE + ZERO_WIDTH_SPACE + "'/]/g, '" + NO_BREAK_SPACE + "')",
        "if (a) /" + NO_BREAK_SPACE + "/.test(s)",
        "const half = a / 2, s = '/" + NO_BREAK_SPACE + "'",
        "f('\uD83D\uDC68\u200D\uD83D\uDC69')",
        "const s = `\n#!/bin/sh\n~~~\n`",
        "const x = ~~~a",
        "<p>a" + NO_BREAK_SPACE + "b</p>"
      })
  void preservesLiteralsAndNormalizedCode(String source) {
    assertThat(PasteNormalizer.normalizeSource(source)).isEqualTo(source);
  }

  @Test
  void preservesLengthAndLineBreaksOfRandomInput() {
    String[] fragments = {
      "a",
      " ",
      "\n",
      "\r\n",
      "'",
      "\"",
      "`",
      "```",
      "${",
      "}",
      "{",
      "(",
      ")",
      "/",
      "//",
      "/*",
      "*/",
      "\\",
      "<",
      "<p ",
      ">",
      "<script>",
      "</script>",
      "<!--",
      "#!",
      "[",
      "]",
      NO_BREAK_SPACE,
      ZERO_WIDTH_SPACE
    };
    var random = new Random(1);
    for (int iteration = 0; iteration < 20_000; iteration++) {
      String source =
          random
              .ints(random.nextInt(14), 0, fragments.length)
              .mapToObj(i -> fragments[i])
              .collect(joining());
      String normalizedSource = PasteNormalizer.normalizeSource(source);
      assertThat(maskAllButNewlines(normalizedSource))
          .as(source)
          .isEqualTo(maskAllButNewlines(source));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a;", "'\\", "`${", "/[", "/*", "<a ", "(", "\u200B", "```\n", " "})
  void normalizesSourceOfMaximumLength(String fragment) {
    String source = fragment.repeat(ResourceLimits.MAX_SOURCE_CHARS / fragment.length());
    assertThat(PasteNormalizer.normalizeSource(source).length()).isEqualTo(source.length());
  }

  private static String maskAllButNewlines(String source) {
    return source.replaceAll("[^\n]", ".");
  }
}
