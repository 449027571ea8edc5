package dev.loopscope.ui.editor;

import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.fxmisc.richtext.CodeArea;

/** A gutter with line numbers only, for an editor that is not linked to a replay. */
public final class LineNumberGutter {
  private LineNumberGutter() {}

  public static void installGutter(EditorView editor) {
    editor.addFileEditorDecorator(
        fileEditor -> {
          installGutter(fileEditor.getCodeArea());
          return Subscription.EMPTY;
        });
  }

  private static void installGutter(CodeArea codeArea) {
    codeArea.setParagraphGraphicFactory(
        paragraphIndex -> {
          int digitCount = Math.max(2, String.valueOf(codeArea.getParagraphs().size()).length());
          String lineNumberText = String.valueOf(paragraphIndex + 1);
          var lineNumberLabel =
              new Label(
                  " ".repeat(Math.max(0, digitCount - lineNumberText.length())) + lineNumberText);
          lineNumberLabel.getStyleClass().add("line-number");
          return new StackPane(lineNumberLabel);
        });
  }
}
