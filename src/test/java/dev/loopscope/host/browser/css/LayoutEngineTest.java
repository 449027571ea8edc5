package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Chromium. */
class LayoutEngineTest {
  private final Document document = Jsoup.parse("<main><div id=a></div><div id=b></div></main>");
  private final Element target = document.expectFirst("#b");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          main {} | 8 | 18 | 1264 | 10
          `#a { display: none }` | 8 | 8 | 1264 | 10
          `#b { width: 50% }` | 8 | 18 | 632 | 10
          `#b { width: 100px; margin: 0 auto }` | 590 | 18 | 100 | 10
          `#b { width: 100px; padding: 5px; border: 2px solid }` | 8 | 18 | 114 | 24
          `#b { width: 100px; padding: 2px; box-sizing: border-box }` | 8 | 18 | 100 | 10
          `#b { max-width: 40px; min-height: 30px }` | 8 | 18 | 40 | 30
          `#a { margin-bottom: 20px } #b { margin-top: 30px }` | 8 | 48 | 1264 | 10
          `#a { margin-top: 20px }` | 8 | 30 | 1264 | 10
          main { padding: 1px } #a { margin-top: 20px } | 9 | 39 | 1262 | 10
          `#b { position: relative; left: 3px; top: 4px }` | 11 | 22 | 1264 | 10
          main { position: relative } #b { position: absolute; left: 5px; top: 6px } | 13 | 14 | 0 | 10
          main { position: relative } #b { position: fixed; left: 5px; top: 6px } | 5 | 6 | 0 | 10
          main { display: flex } div { width: 30px } | 38 | 8 | 30 | 10
          """)
  void computesBorderBox(String styleSheet, double x, double y, double width, double height) {
    assertThat(computeLayout(styleSheet).getBorderBox(target))
        .contains(new CssRect(x, y, width, height));
  }

  @Test
  void omitsDescendantOfHiddenElement() {
    assertThat(computeLayout("main { display: none }").getBorderBox(target)).isEmpty();
  }

  @Test
  void computesPaddingBoxAndContentBox() {
    LayoutEngine layout = computeLayout("#b { width: 100px; padding: 5px; border: 2px solid }");
    assertThat(layout.getPaddingBox(target)).isEqualTo(new CssRect(2, 2, 110, 20));
    assertThat(layout.getContentBox(target)).isEqualTo(new CssRect(5, 5, 100, 10));
  }

  @Test
  void includesOverflowInScrollingArea() {
    LayoutEngine layout =
        computeLayout("main { width: 50px; height: 5px; overflow: hidden } #b { width: 80px }");
    assertThat(layout.getScrollingArea(document.expectFirst("main")))
        .isEqualTo(new CssRect(0, 0, 80, 20));
  }

  private LayoutEngine computeLayout(String styleSheet) {
    var cascade =
        new CssCascade(
            new Document(""),
            root -> List.of("div { height: 10px }", styleSheet),
            Viewport.INITIAL,
            false);
    return new LayoutEngine(document.expectFirst("html"), cascade, 0);
  }
}
