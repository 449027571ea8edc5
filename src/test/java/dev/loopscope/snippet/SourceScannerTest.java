package dev.loopscope.snippet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceScannerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"<p>", "\uFEFF <!doctype html>", "```html\n<p>", "~~~\n// index.html\n<p>"})
  void detectsHtml(String source) {
    assertThat(SourceScanner.isHtml(source)).isTrue();
    assertThat(SourceScanner.scanSegments(source).getLast().kind())
        .isEqualTo(SourceScanner.Kind.MARKUP);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a <b", "// <p>\nf()", "```js\nf()", "<>"})
  void detectsJavaScript(String source) {
    assertThat(SourceScanner.isHtml(source)).isFalse();
  }
}
