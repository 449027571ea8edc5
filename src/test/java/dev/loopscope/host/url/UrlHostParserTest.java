package dev.loopscope.host.url;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.HostType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Node 22. */
class UrlHostParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          EXAMPLE.com | example.com
          ex%41mple.com | example.com
          한국.example | xn--3e0b707e.example
          0x7f.1 | 127.0.0.1
          0300.0250.0.1 | 192.168.0.1
          2130706433 | 127.0.0.1
          1.2.3.4. | 1.2.3.4
          1.2.3.256 | invalid
          1.2.3.4.5 | invalid
          1.2.3.09 | invalid
          example.1 | invalid
          a b | invalid
          a%25b | invalid
          [::ABCD] | [::abcd]
          [::1 | invalid
          """)
  void parsesHostOfSpecialScheme(String text, String expected) {
    assertThat(UrlHostParser.parseHost(text, true, HostType.NODE).orElse("invalid"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          EXAMPLE.com | EXAMPLE.com
          0x7f.1 | 0x7f.1
          é | %C3%A9
          a^b | invalid
          """)
  void parsesOpaqueHost(String text, String expected) {
    assertThat(UrlHostParser.parseHost(text, false, HostType.NODE).orElse("invalid"))
        .isEqualTo(expected);
  }
}
