package dev.loopscope.ui.editor;

import dev.loopscope.snippet.Directive;
import dev.loopscope.ui.model.WindowSession;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.Label;
import org.fxmisc.richtext.CodeArea;

/**
 * Scales the editor font in presentation mode to the largest size at which all of the source is
 * visible.
 */
public final class EditorFontScaler {
  private static final double CHARACTER_WIDTH_EM = 0.6;

  private static final double LINE_HEIGHT_EM = 1.42;

  private static final int GUTTER_COLUMN_COUNT = 7;

  /** A multiple of the window's font size. Source that needs a smaller font scrolls and wraps. */
  private static final double MIN_FONT_SCALE = 0.8;

  private static final double MAX_FONT_SCALE = 1.35;

  private final WindowSession session;
  private final Label fontProbe = new Label();
  private final EditorView editor;

  public EditorFontScaler(EditorView editor, WindowSession session) {
    this.editor = editor;
    this.session = session;

    fontProbe.setManaged(false);
    editor.getChildren().add(fontProbe);
    // A style change during a layout pass is not rendered until the next scene change.
    Stream.of(
            session.presentingProperty(),
            session.getDocument().getTabs().tabsProperty(),
            session.getDocument().getTabs().selectedPathProperty(),
            editor.getContentPane().layoutBoundsProperty(),
            fontProbe.fontProperty())
        .forEach(
            dependency ->
                dependency.addListener(
                    (observable, oldValue, newValue) -> Platform.runLater(this::updateFontSize)));
  }

  private void updateFontSize() {
    editor.setCodeStyle(
        session.presentingProperty().get() ? "-fx-font-size: " + computeFontSize() + "px;" : "");
  }

  private double computeFontSize() {
    CodeArea codeArea = editor.getSelectedEditor().getCodeArea();
    List<String> lines =
        Directive.removeMatching(codeArea.getText(), directive -> true).lines().toList();
    int columnCount = lines.stream().mapToInt(String::length).max().orElse(0) + GUTTER_COLUMN_COUNT;
    double baseFontSize = fontProbe.getFont().getSize();
    // Glyph advances may be rounded to whole pixels.
    double maxSizeForWidth = Math.floor(editor.getWidth() / columnCount) / CHARACTER_WIDTH_EM;
    double maxSizeForHeight =
        (editor.getContentPane().getHeight() - baseFontSize)
            / (codeArea.getParagraphs().size() * LINE_HEIGHT_EM);
    return Math.floor(
            2
                * Math.clamp(
                    Math.min(maxSizeForWidth, maxSizeForHeight),
                    MIN_FONT_SCALE * baseFontSize,
                    MAX_FONT_SCALE * baseFontSize))
        / 2;
  }
}
