package dev.loopscope.snippet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SourceBundleTest {
  private static final List<String> FRAGMENTS =
      List.of(
          "`",
          "/*",
          "*/",
          "\"",
          "\\",
          "\n",
          "-->",
          "<p>",
          "</script>",
          "<script>",
          "\u2028",
          "\u00A0",
          "\u200B",
          "a();",
          "한",
          "${",
          " ");

  @Test
  void parsesItsOwnTextWhateverTheMainFileLeavesOpen() {
    var random = new Random(1);
    for (int i = 0; i < 500; i++) {
      var files =
          new SourceBundle(
              "a.js",
              createText(random),
              Map.of("b c.js", createText(random), "d/e.txt", createText(random)));
      assertThat(SourceBundle.parseDirectives("a.js", files.formatText())).isEqualTo(files);
    }
  }

  @Test
  void movesFileDirectivesToTheEnd() {
    SourceBundle files =
        SourceBundle.parseText(
            "a.js", "// loopscope: file n.txt hello\n// loopscope: host node\nrun();\n");
    assertThat(files.formatText())
        .isEqualTo("// loopscope: host node\nrun();\n// loopscope: file n.txt \"hello\"\n");
  }

  @Test
  void findsDeclaredPathOfResolvedFile() {
    var files = new SourceBundle("a.js", "", Map.of("./b.js", "", "../lib/c.js", ""));
    assertThat(
            Stream.of("b.js", "lib/c.js", "/home/lib/c.js", "x/b.js").map(files::findDeclaredPath))
        .containsExactly("./b.js", "../lib/c.js", "../lib/c.js", "x/b.js");
  }

  private static String createText(Random random) {
    return random
        .ints(random.nextInt(6), 0, FRAGMENTS.size())
        .mapToObj(FRAGMENTS::get)
        .collect(Collectors.joining());
  }
}
