package dev.loopscope.host.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BodySplitterTest {
  @Test
  void keepsEmptyOrShortBodyWhole() {
    assertThat(splitText("")).containsExactly("");
    assertThat(splitText("x".repeat(32))).hasSize(1);
    assertThat(splitText("x".repeat(33))).containsExactly("x".repeat(32), "x");
  }

  @Test
  void keepsBlankLinesWithPrecedingLine() {
    assertThat(splitText("data: 1\r\n\r\ndata: 2\n\n"))
        .containsExactly("data: 1\r\n\r\n", "data: 2\n\n");
  }

  @Test
  void preservesCharactersAndLimitsChunkCount() {
    var random = new Random(1);
    List<String> symbols = List.of("a", "한", "😀", "\n");
    for (int iteration = 0; iteration < 200; iteration++) {
      var text = new StringBuilder();
      random
          .ints(random.nextInt(300), 0, 3 + iteration % 2)
          .forEach(index -> text.append(symbols.get(index)));
      List<String> chunks = splitText(text.toString());
      assertThat(chunks).hasSizeBetween(1, BodySplitter.MAX_CHUNK_COUNT);
      assertThat(String.join("", chunks)).isEqualTo(text.toString());
    }
  }

  private static List<String> splitText(String text) {
    return BodySplitter.splitBody(text.getBytes(UTF_8)).stream()
        .map(chunk -> new String(chunk, UTF_8))
        .toList();
  }
}
