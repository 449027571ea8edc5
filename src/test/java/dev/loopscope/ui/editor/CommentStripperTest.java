package dev.loopscope.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommentStripperTest {
  @Test
  void stripsCommentsAndPreservesLinesAndDirectives() {
    String source =
        """
        log('// no comment'); // prints first
        /* Output:
           1, 2 */ log(`/* ${1 /* one */} nor this */`);
        // loopscope: host node
        // the end
        """;
    assertThat(CommentStripper.stripComments(source).lines())
        .hasSize(4)
        .startsWith("log('// no comment');", "")
        .endsWith("// loopscope: host node")
        .anyMatch(line -> line.endsWith("nor this */`);"))
        .noneMatch(line -> line.contains("1, 2"));
  }

  @Test
  void stripsHtmlAndScriptComments() {
    assertThat(
            CommentStripper.stripComments(
                "<p>Hi</p><!-- a -->\n<script>\nrun(); // b\n</script>\n<!-- c\nd -->\n"))
        .isEqualTo("<p>Hi</p>\n<script>\nrun();\n</script>");
  }

  @Test
  void stripsCssCommentsOutsideStrings() {
    assertThat(CommentStripper.stripComments("<style>a { content: '/* b */' }/* c */</style>"))
        .isEqualTo("<style>a { content: '/* b */' }</style>");
  }
}
