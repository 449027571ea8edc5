package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StyleEngineTest {
  private static final List<String> INLINE_STYLES =
      List.of(
          "",
          "height: 10px",
          "height: 30px; margin: 6px",
          "margin: -2px 0 9px",
          "padding: 3px",
          "display: none",
          "display: flex; gap: 2px",
          "display: flex; flex-direction: column; gap: 2px",
          "display: inline-block; width: 500px; height: 5px",
          "position: absolute; width: 50%",
          "position: relative; top: 4px",
          "font-size: 20px",
          "height: 50%",
          "width: 100px; overflow: auto; max-height: 20px");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".a { height: 7px } .a + div { margin: 5px } div:last-child { padding: 1px }",
        "div:nth-child(odd) { padding: 2px } div:empty { height: 3px }",
        ".a ~ div div { padding: 2px } div:nth-last-child(2) { height: 4px }",
        "div:has(.a) { padding: 2px }",
        "div { height: inherit }"
      })
  void incrementalLayoutEqualsFullLayout(String styleSheet) {
    for (int seed = 0; seed < 6; seed++) {
      var random = new Random(seed);
      Document document = Jsoup.parse("");
      StyleEngine engine = createEngine(document, styleSheet);
      for (int step = 0; step < 150; step++) {
        mutateRandomly(document, engine, random);
        if (random.nextBoolean()) {
          Element element = pickElement(document, random);
          LayoutEngine expected = createEngine(document, styleSheet).getLayout();
          assertThat(engine.getLayout().getBorderBox(element))
              .as("seed %d, step %d", seed, step)
              .isEqualTo(expected.getBorderBox(element));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      <p style='height: 9px'>text</p> | false
      <p style='line-height: 20px'>text</p> | false
      <p>text</p> | true
      <div>text</div><p style='height: 9px'></p> | true
      <p style='height: 9px'></p><div>text</div> | false
      <div style='display: grid'><p style='height: 9px'></p></div> | true
      <p style='float: right; width: 9px; height: 9px'></p> | true
      """)
  void detectsEstimatedBorderBox(String html, boolean expected) {
    Document document = Jsoup.parse(html);
    StyleEngine engine = createEngine(document, "");
    assertThat(
            engine
                .measure(() -> engine.getLayout().getBorderBox(document.expectFirst("p")))
                .isEstimate())
        .isEqualTo(expected);
  }

  private static StyleEngine createEngine(Document document, String styleSheet) {
    return new StyleEngine(
        document,
        () ->
            new CssCascade(new Document(""), root -> List.of(styleSheet), Viewport.INITIAL, false));
  }

  private static Element pickElement(Document document, Random random) {
    List<Element> elements = document.body().stream().toList();
    return elements.get(random.nextInt(elements.size()));
  }

  private static void mutateRandomly(Document document, StyleEngine engine, Random random) {
    Element element = random.nextInt(4) == 0 ? document.body() : pickElement(document, random);
    String inlineStyle = INLINE_STYLES.get(random.nextInt(INLINE_STYLES.size()));
    int operation = random.nextInt(7);
    if (operation == 0 && element.childNodeSize() > 0) {
      Node child = element.childNode(random.nextInt(element.childNodeSize()));
      engine.onNodeRemoving(child);
      child.remove();
    } else if (operation == 1) {
      engine.onAttributeChanged(element.attr("style", inlineStyle), "style");
    } else if (operation == 2) {
      engine.onAttributeChanged(element.toggleClass("a"), "class");
    } else {
      Node child =
          operation == 3
              ? new TextNode(random.nextBoolean() ? " " : "text")
              : new Element("div").attr("style", inlineStyle);
      element.insertChildren(random.nextInt(element.childNodeSize() + 1), child);
      engine.onNodeInserted(child);
    }
  }
}
