package dev.loopscope.host.url;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Node 22. */
class UrlRecordTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          HTTP://Example.COM:80 | http://example.com/
          https://example.com:0444/a/./b/../c/%2e%2E | https://example.com:444/a/
          http:\\\\example.com\\a\\b | http://example.com/a/b
          http:example.com | http://example.com/
          https://a b:p@ss@example.com/ | https://a%20b:p%40ss@example.com/
          https://example.com/a b/é?q='é'#x y | https://example.com/a%20b/%C3%A9?q=%27%C3%A9%27#x%20y
          https://example.com/?# | https://example.com/?#
          https://example.com/a//.. | https://example.com/a/
          file://localhost/etc/../a | file:///a
          mailto:a b@example.com | mailto:a b@example.com
          custom://Host/a/../b?' | custom://Host/b?'
          https://example.com:65536 | invalid
          https://example.com:8a | invalid
          https:// | invalid
          /relative | invalid
          """)
  void parsesAbsoluteUrl(String text, String expected) {
    assertThat(UrlRecord.parse(text, null).map(UrlRecord::getHref).orElse("invalid"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | https://example.com/a/b/c?q
          d | https://example.com/a/b/d
          ../../../d | https://example.com/d
          . | https://example.com/a/b/
          /d?x | https://example.com/d?x
          ?x | https://example.com/a/b/c?x
          `#y` | https://example.com/a/b/c?q#y
          //other.example/d | https://other.example/d
          https:d | https://example.com/a/b/d
          http:d | http://d/
          """)
  void resolvesAgainstBase(String text, String expected) {
    assertThat(
            UrlRecord.parse(text, parseUrl("https://example.com/a/b/c?q#f"))
                .map(UrlRecord::getHref))
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          https://user@example.com:8443/a | https://example.com:8443
          ws://example.com:80 | ws://example.com
          blob:https://example.com/id | https://example.com
          file:///a | null
          data:text/plain,a | null
          """)
  void serializesOrigin(String text, String expected) {
    assertThat(parseUrl(text).getOrigin()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          protocol | https | https://example.com/a?q#f
          protocol | custom | http://example.com:443/a?q#f
          username | a@b | http://a%40b@example.com:443/a?q#f
          password | a:b | http://:a%3Ab@example.com:443/a?q#f
          host | other.example:81/x | http://other.example:81/a?q#f
          hostname | a b | http://example.com:443/a?q#f
          port | 80 | http://example.com/a?q#f
          port | 8080abc | http://example.com:8080/a?q#f
          port | 70000 | http://example.com:443/a?q#f
          pathname | x/../y?z | http://example.com:443/y%3Fz?q#f
          search | ?a b# | http://example.com:443/a?a%20b%23#f
          search | `` | http://example.com:443/a#f
          hash | x y | http://example.com:443/a?q#x%20y
          """)
  void setsComponent(String component, String value, String expected) {
    UrlRecord url = parseUrl("http://example.com:443/a?q#f");
    switch (component) {
      case "protocol" -> url.setProtocol(value);
      case "username" -> url.setUsername(value);
      case "password" -> url.setPassword(value);
      case "host" -> url.setHost(value);
      case "hostname" -> url.setHostname(value);
      case "port" -> url.setPort(value);
      case "pathname" -> url.setPathname(value);
      case "search" -> url.setSearch(value);
      case "hash" -> url.setHash(value);
      default -> throw new IllegalArgumentException("unknown component: " + component);
    }
    assertThat(url.getHref()).isEqualTo(expected);
  }

  private static UrlRecord parseUrl(String text) {
    return UrlRecord.parse(text, null).orElseThrow();
  }
}
