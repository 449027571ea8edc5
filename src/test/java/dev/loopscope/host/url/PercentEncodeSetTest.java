package dev.loopscope.host.url;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Node 22. */
class PercentEncodeSetTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CONTROL | a "<{'?@&+!~*%C3%A9
          FRAGMENT | a%20%22%3C{'?@&+!~*%C3%A9
          QUERY | a%20%22%3C{'?@&+!~*%C3%A9
          SPECIAL_QUERY | a%20%22%3C{%27?@&+!~*%C3%A9
          PATH | a%20%22%3C%7B'%3F@&+!~*%C3%A9
          USERINFO | a%20%22%3C%7B'%3F%40&+!~*%C3%A9
          COMPONENT | a%20%22%3C%7B'%3F%40%26%2B!~*%C3%A9
          FORM | a+%22%3C%7B%27%3F%40%26%2B%21%7E*%C3%A9
          """)
  void encodesCharactersOfSet(PercentEncodeSet encodeSet, String expected) {
    assertThat(encodeSet.percentEncode("a \"<{'?@&+!~*é")).isEqualTo(expected);
  }

  @Test
  void encodesControlCharactersAndSurrogates() {
    assertThat(PercentEncodeSet.CONTROL.percentEncode("\0\177😀\ud800"))
        .isEqualTo("%00%7F%F0%9F%98%80%EF%BF%BD");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a%20b%2f | a b/
          %ED%95%9C | 한
          100% | 100%
          %4 | %4
          %zz%41 | %zzA
          %2541 | %41
          %FF | �
          """)
  void decodesOnlyValidEscapes(String text, String expected) {
    assertThat(PercentEncodeSet.percentDecode(text)).isEqualTo(expected);
  }
}
