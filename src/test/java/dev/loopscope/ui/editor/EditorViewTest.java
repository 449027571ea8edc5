package dev.loopscope.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.WindowTestBase;
import java.util.Collection;
import java.util.List;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class EditorViewTest extends WindowTestBase {
  private CodeArea getCodeArea() {
    return lookup(".code-area").queryAs(CodeArea.class);
  }

  private String getDocumentText() {
    return callOnFxThread(() -> session.getDocument().textProperty().getValue());
  }

  private Collection<String> getStyleClasses(String word) {
    return callOnFxThread(
        () -> getCodeArea().getStyleOfChar(getCodeArea().getText().indexOf(word)));
  }

  @Test
  void indentsAfterOpeningBraceAndOutdentsClosingBrace() {
    push(KeyCode.SHORTCUT, KeyCode.N);
    write("if (1) {", 0).push(KeyCode.ENTER).write("f n;", 0).push(KeyCode.ENTER).write("}", 0);
    assertThat(getDocumentText()).isEqualTo("if (1) {\n  f n;\n}");
  }

  @Test
  void undoesPaste() {
    String originalText = getDocumentText();
    pasteSource("1;");
    push(KeyCode.SHORTCUT, KeyCode.E).push(KeyCode.SHORTCUT, KeyCode.Z);
    assertThat(getDocumentText()).isEqualTo(originalText);
  }

  @Test
  void composesKoreanSyllablesWithInputMethod() {
    push(KeyCode.SHORTCUT, KeyCode.N);
    fireInputMethodEvent("", "ㅎ");
    fireInputMethodEvent("", "하");
    fireInputMethodEvent("", "한");
    fireInputMethodEvent("한", "ㄱ");
    fireInputMethodEvent("", "글");
    fireInputMethodEvent("글", "");
    assertThat(getDocumentText()).isEqualTo("한글");
  }

  private void fireInputMethodEvent(String committedText, String composedText) {
    var textRuns =
        composedText.isEmpty()
            ? List.<InputMethodTextRun>of()
            : List.of(new InputMethodTextRun(composedText, InputMethodHighlight.UNSELECTED_RAW));
    interact(
        () ->
            getCodeArea()
                .fireEvent(
                    new InputMethodEvent(
                        InputMethodEvent.INPUT_METHOD_TEXT_CHANGED,
                        textRuns,
                        committedText,
                        composedText.length())));
  }

  @Test
  void highlightsJavaScriptAndHtml() {
    openSnippet("a.js", "const 값 = f('text', 1_000); // note");
    assertThat(getStyleClasses("const")).containsExactly("keyword");
    assertThat(getStyleClasses("값")).isEmpty();
    assertThat(getStyleClasses("text")).containsExactly("string");
    assertThat(getStyleClasses("note")).containsExactly("comment");

    openSnippet("a.html", "<button id=\"go\">if</button>\n<script>\nlet a;\n</script>");
    assertThat(getStyleClasses("button")).containsExactly("keyword");
    assertThat(getStyleClasses("if")).isEmpty();
    assertThat(getStyleClasses("let")).containsExactly("keyword");
  }

  @Test
  void disablesWrappingForMinifiedLine() {
    openSnippet("a.js", "1;".repeat(10_000));
    assertThat(getCodeArea().isWrapText()).isFalse();
    openSnippet("a.js", "1;");
    assertThat(getCodeArea().isWrapText()).isTrue();
  }

  @Test
  void movesBreakpointWithItsLine() {
    openSnippet("a.js", "1;\n2;\n3;");
    push(KeyCode.SHORTCUT, KeyCode.E).push(KeyCode.DOWN).push(KeyCode.F9);
    push(KeyCode.UP).push(KeyCode.END).push(KeyCode.ENTER);
    assertThat(session.getBreakpoints().getLines(SourceSpan.MAIN_FILE)).containsExactly(3);
  }

  @Test
  void keepsHighlightingAfterIdenticalTextReplacement() {
    openSnippet("a.js", "const a = 1;");
    List<String> keywordStyle = List.copyOf(getStyleClasses("const"));
    assertThat(keywordStyle).isNotEmpty();
    openSnippet("a.js", "const a = 1;");
    assertThat(getStyleClasses("const")).containsExactlyElementsOf(keywordStyle);
    pasteSource("const a = 1;");
    assertThat(getStyleClasses("const")).containsExactlyElementsOf(keywordStyle);
  }
}
