package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values follow https://drafts.csswg.org/css-transitions/#starting. */
class TransitionTimingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          transition: 2s | 0 | 2
          transition: margin-top 250ms ease-in .5s | 0.5 | 0.25
          transition: margin 1s cubic-bezier(0, 0, 1, 1) | 0 | 1
          transition: all 1s, margin-top 3s | 0 | 3
          transition: margin-top 3s, all 1s | 0 | 1
          transition: all 2s -1s | -1 | 2
          transition: all 0s 1s | 1 | 0
          transition-property: top, left, margin-top; transition-duration: 1s, 2s | 0 | 1
          """)
  void usesLastMatchingItem(String cssText, double delaySeconds, double durationSeconds) {
    assertThat(TransitionTiming.of(computeStyle(cssText), "margin-top"))
        .get()
        .extracting(TransitionTiming::delaySeconds, TransitionTiming::durationSeconds)
        .containsExactly(delaySeconds, durationSeconds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          color: red | false
          transition: all 1s -1s | false
          transition: opacity 1s | true
          transition: none | true
          """)
  void startsNoTransition(String cssText, boolean isUnlisted) {
    assertThat(TransitionTiming.of(computeStyle(cssText), "margin-top")).isEmpty();
    assertThat(TransitionTiming.isPropertyUnlisted(computeStyle(cssText), "margin-top"))
        .isEqualTo(isUnlisted);
  }

  private static ComputedStyle computeStyle(String cssText) {
    return new CssCascade(new Document(""), root -> List.of(), Viewport.INITIAL, false)
        .getComputedStyle(new Element("p").attr("style", cssText));
  }
}
