package dev.loopscope.snippet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DirectiveTest {
  private static List<String> formatDirectives(String source) {
    return Directive.parseAll(source).stream()
        .map(
            directive ->
                directive.span().line() + ":" + directive.name() + ":" + directive.argument())
        .toList();
  }

  @Test
  void parsesAnyCommentStyleCaseInsensitively() {
    assertThat(
            formatDirectives(
                "f('a'); // LoopScope: HOST node\r\n/* loopscope: seed 4 */ g();\n/*\n * loopscope: click #a\n*/\n<!-- loopscope: flip 1 -->"))
        .containsExactly("1:host:node", "2:seed:4", "4:click:#a", "6:flip:1");
  }

  @Test
  void parsesAnyCommentStyleInHtml() {
    assertThat(
            formatDirectives(
                "<style>/*\nloopscope: seed 4\n*/</style><!--\n loopscope: click #a\n-->\n<!-- loopscope: flip 1 --></body>\n// loopscope: key a"))
        .containsExactly("2:seed:4", "4:click:#a", "6:flip:1", "7:key:a");
  }

  @Test
  void parsesDirectiveAfterQuoteInRegexLiteral() {
    assertThat(formatDirectives("f(/'/); // loopscope: seed 4")).containsExactly("1:seed:4");
  }

  @Test
  void ignoresDirectiveTextInTemplateLiteralOrQuotation() {
    assertThat(formatDirectives("f(`\n// loopscope: seed 4\n`); // Add '// loopscope: host node'"))
        .isEmpty();
  }

  @Test
  void ignoresDirectiveTextOutsideComments() {
    assertThat(
            formatDirectives("console.log('// loopscope: host node');\nloopscope: for (;;) break;"))
        .isEmpty();
  }

  @Test
  void restoresSourceAfterTogglingFlipTwice() {
    for (String source : List.of("f();\n", "<p>hi</p>\n")) {
      String flippedSource = Directive.toggleFlip(source, 2);
      assertThat(formatDirectives(flippedSource)).containsExactly("2:flip:2");
      assertThat(Directive.toggleFlip(flippedSource, 2)).isEqualTo(source);
    }
  }

  @Test
  void preservesQuotedArgumentContainingCommentTerminators() {
    String text = "a \"b\" --> */\n한글";
    for (String source : List.of("f();", "<p>")) {
      Directive directive =
          Directive.parseAll(Directive.appendTo(source, "answer " + Directive.quoteArgument(text)))
              .getFirst();
      assertThat(Directive.unquoteArgument(directive.argument())).isEqualTo(text);
    }
  }
}
