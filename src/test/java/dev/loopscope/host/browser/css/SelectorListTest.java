package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected values are those of Chromium. */
class SelectorListTest {
  private static final String HTML =
      "<ul id=list><li id=a class='x y' lang=en-US>1</li>"
          + "<li id=b class=x><b id=c></b></li><li id=d title=':focus'>3</li></ul>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .x.y | a
          `#d, #a` | a d
          ul > * | a b d
          ul b | c
          `#a + li` | b
          `#a ~ li` | b d
          li:not(.x) | d
          li:has(b) | b
          :where(.y, b) | a c
          li:nth-child(odd) | a d
          li:last-child | d
          :empty | c
          [lang^=en] | a
          [title=':focus'] | d
          p | ``
          """)
  void findsDescendantsInTreeOrder(String selector, String expectedIds) {
    assertThat(
            new SelectorList(selector)
                .findMatchingDescendants(Jsoup.parse(HTML).body())
                .map(Element::id)
                .collect(Collectors.joining(" ")))
        .isEqualTo(expectedIds);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "#1",
        ".",
        "> a",
        "a,",
        "a +",
        "li:contains(a)",
        "li:eq(0)",
        ":jqfake",
        "[a!=b]",
        "[a=1]"
      })
  void rejectsInvalidSelector(String selector) {
    assertThatThrownBy(() -> new SelectorList(selector))
        .isExactlyInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void namesUnsupportedPseudoClass() {
    assertThatThrownBy(() -> new SelectorList("a:target"))
        .isInstanceOf(SelectorList.UnsupportedSelectorException.class)
        .hasMessage(":target");
  }

  /** The expected values follow https://drafts.csswg.org/selectors/#specificity-rules. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          * | 0
          ul ol + li | 3
          li.red.level | 2001
          a[href='#x'] | 1001
          li:first-child | 1001
          `#id:not(p)` | 1000001
          .notice | 1000
          .is-open | 1000
          :where(#a) | 0
          li:nth-child(odd) | 1001
          """)
  void computesSpecificity(String selector, int expected) {
    assertThat(new SelectorList(selector).getSpecificity()).isEqualTo(expected);
  }
}
