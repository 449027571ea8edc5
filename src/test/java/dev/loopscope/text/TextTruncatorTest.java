package dev.loopscope.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTruncatorTest {
  @ParameterizedTest
  @CsvSource({
    "'', 0, ''",
    "a, 0, …",
    "abc, 3, abc",
    "abcd, 3, abc…",
    "😀😀, 2, 😀😀",
    "a😀b, 2, a😀…"
  })
  void truncatesToMaxCodePointCount(String text, int maxLength, String expected) {
    assertThat(TextTruncator.truncate(text, maxLength)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"abc, 3, abc", "abcd, 3, ab…", "a cd, 3, a…", "😀😀😀, 2, 😀…"})
  void countsEllipsisTowardsMaxLength(String text, int maxLength, String expected) {
    assertThat(TextTruncator.truncateToFit(text, maxLength)).isEqualTo(expected);
  }

  @Test
  void dropsTrailingHighSurrogate() {
    assertThat(TextTruncator.appendEllipsis("a😀".substring(0, 2))).isEqualTo("a…");
  }
}
