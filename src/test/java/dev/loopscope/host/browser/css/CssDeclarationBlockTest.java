package dev.loopscope.host.browser.css;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Chromium. */
class CssDeclarationBlockTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          COLOR:red;width:1.50px | false | color: red; width: 1.5px;
          width: 10 | false | ``
          width: 10 | true | width: 10px;
          width: 0 | false | width: 0px;
          width: NaNpx; unknown: 1 | false | ``
          width: 33.3333333% | false | width: 33.3333%;
          --Gap: 1.50px | false | --Gap: 1.50px;
          color: #f00 !important | false | color: rgb(255, 0, 0) !important;
          content: "a;b"; top: 1px | false | content: "a;b"; top: 1px;
          transition-delay: .5s | false | transition-delay: 0.5s;
          """)
  void serializesParsedDeclarations(String cssText, boolean quirksMode, String expected) {
    assertThat(new CssDeclarationBlock(cssText, quirksMode)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          margin: 1px | margin-left | 1px
          margin: 1px 2px | margin-bottom | 1px
          margin: 1px 2px 3px | margin-left | 2px
          margin: 1px 2px 3px 4px | margin-left | 4px
          padding: 1px; padding-top: 2px | padding-top | 2px
          padding-top: 2px !important; padding: 1px | padding-top | 2px
          border: 2px solid red | border-width | 2px
          border: 2px solid red | border-color | red
          background: #00f | background-color | rgb(0, 0, 255)
          transition: top 1s ease-in 2s, left 3s | transition-delay | 2s, 0s
          top: 1px | left | ``
          """)
  void expandsShorthand(String cssText, String property, String expected) {
    assertThat(
            new CssDeclarationBlock(cssText, false)
                .getPropertyValue(CssProperty.getByName(property)))
        .isEqualTo(expected);
  }

  @Test
  void removesPropertySetToEmptyString() {
    var block = new CssDeclarationBlock("top: 1px; left: 2px !important", false);
    block.setProperty(CssProperty.getByName("top"), "", false);
    assertThat(block.getPropertyNames()).containsExactly("left");
    assertThat(block.isImportant(CssProperty.getByName("left"))).isTrue();
  }
}
