package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Chromium. */
class CssCascadeTest {
  private static final String HTML = "<div><p id=target class=item style='opacity: 0.5'></p></div>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          p {} | display | block
          p {} | margin-top | 16px
          p { color: red } p { color: blue } | color | rgb(0, 0, 255)
          `#target { color: red } p.item { color: blue }` | color | rgb(255, 0, 0)
          p { color: red !important } #target { color: blue } | color | rgb(255, 0, 0)
          `#target { opacity: 0.2 }` | opacity | 0.5
          p { opacity: 0.2 !important } | opacity | 0.2
          div { color: red } | color | rgb(255, 0, 0)
          div { padding: 4px } | padding-top | 0px
          div { --gap: 3px } p { padding: var(--gap) } | padding-left | 3px
          p { padding-top: var(--missing, 7px) } | padding-top | 7px
          div { font-size: 20px } p { font-size: 2em } | font-size | 40px
          p { font-size: 10px; padding: 2em } | padding-top | 20px
          p { font-size: 10px; padding: 2rem } | padding-top | 32px
          p { width: 10vw } | width | 128px
          @media (min-width: 1280px) { p { color: red } } | color | rgb(255, 0, 0)
          @media (max-width: 600px) { p { color: red } } | color | rgb(0, 0, 0)
          /* p { color: red } */ | color | rgb(0, 0, 0)
          p { font-weight: bold } | font-weight | 700
          p { transform: translateX(3px) translateY(4px) } | transform | translateX(3px) translateY(4px)
          """)
  void resolvesProperty(String styleSheet, String property, String expected) {
    var cascade =
        new CssCascade(new Document(""), root -> List.of(styleSheet), Viewport.INITIAL, false);
    assertThat(
            cascade
                .getComputedStyle(Jsoup.parse(HTML).expectFirst("#target"))
                .getResolvedValue(property))
        .isEqualTo(expected);
  }
}
