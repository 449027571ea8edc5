package dev.loopscope.ui.editor;

import dev.loopscope.snippet.PasteNormalizer;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.snippet.SourceScanner;
import dev.loopscope.text.FileTabText;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.SnippetDocument.ChangeCause;
import dev.loopscope.ui.workbench.MenuFactory;
import java.util.Arrays;
import java.util.Collection;
import javafx.application.Platform;
import javafx.scene.Parent;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/** The code area of one file of a document, with its own caret and undo history. */
final class FileEditor extends StackPane {

  /** JavaFX wraps a line in time quadratic in its length. */
  private static final int MAX_WRAPPED_LINE_LENGTH = 5_000;

  private final SnippetDocument document;
  private final String path;
  private final CodeArea codeArea = new SnippetCodeArea();
  private final SyntaxHighlighter highlighter = new SyntaxHighlighter(codeArea);

  private boolean syncingFromDocument;

  FileEditor(SnippetDocument document, String path, ObservableLocalizer localizer) {
    this.document = document;
    this.path = path;

    codeArea.accessibleHelpProperty().bind(localizer.createTextBinding(UiText.EDITOR_HELP));
    var placeholderLabel = new Label();
    placeholderLabel
        .textProperty()
        .bind(
            localizer.createTextBinding(path.isEmpty() ? UiText.EDITOR_EMPTY : FileTabText.EMPTY));
    codeArea.setPlaceholder(placeholderLabel);
    ContextMenu contextMenu = createContextMenu(localizer);
    codeArea
        .contextMenuObjectProperty()
        .bind(codeArea.editableProperty().map(editable -> editable ? contextMenu : null));
    getChildren().add(new VirtualizedScrollPane<>(codeArea));
    new AutoIndenter(codeArea);
    codeArea.widthProperty().subscribe(() -> Platform.runLater(this::requestParagraphLayout));
    codeArea.plainTextChanges().subscribe(this::onTextChanged);
  }

  String getPath() {
    return path;
  }

  void focusCodeArea() {
    codeArea.requestFocus();
  }

  /** Returns the 1-based line number of the caret. */
  int getCaretLine() {
    return codeArea.getCurrentParagraph() + 1;
  }

  /** Moves the caret to the start of {@code span} and focuses the editor. */
  void moveCaretTo(SourceSpan span) {
    codeArea.moveTo(Math.min(span.start(), codeArea.getLength()));
    codeArea.requestFollowCaret();
    focusCodeArea();
  }

  CodeArea getCodeArea() {
    return codeArea;
  }

  SyntaxHighlighter getHighlighter() {
    return highlighter;
  }

  private void onTextChanged(PlainTextChange change) {
    String text = codeArea.getText();

    codeArea.setWrapText(text.lines().allMatch(line -> line.length() <= MAX_WRAPPED_LINE_LENGTH));
    scheduleHighlighting(change.getPosition(), text);
    if (!syncingFromDocument) {
      document.getTabs().editFile(path, text, ChangeCause.TYPED);
    }
  }

  /**
   * Requests layout of all paragraphs. When the scroll bar appears, lines rewrap but keep their old
   * heights and would overlap.
   */
  private void requestParagraphLayout() {
    codeArea
        .lookupAll(".paragraph-box")
        .forEach(paragraphBox -> ((Parent) paragraphBox).requestLayout());
  }

  private void scheduleHighlighting(int offset, String text) {
    int paragraphIndex = codeArea.offsetToPosition(offset, Bias.Forward).getMajor();
    boolean isHtml = SnippetReader.hasHtmlExtension(path) || SourceScanner.isHtml(text);
    // The code area must complete this change before it accepts another, including a style change.
    Platform.runLater(() -> highlighter.onTextEdited(paragraphIndex, isHtml));
  }

  /**
   * Applies an external document change. Only the text between the common prefix and suffix is
   * replaced, so undo and breakpoints keep working.
   */
  void syncFromDocument(String text, boolean isNewFile) {
    String oldText = codeArea.getText();

    syncingFromDocument = true;
    if (isNewFile) {
      codeArea.replaceText(text);
      codeArea.getUndoManager().forgetHistory();
      codeArea.moveTo(0);
      codeArea.showParagraphAtTop(0);

    } else if (!oldText.equals(text)) {
      int commonPrefixLength = Arrays.mismatch(oldText.toCharArray(), text.toCharArray());
      int suffixLength = 0;
      while (commonPrefixLength + suffixLength < Math.min(oldText.length(), text.length())
          && oldText.charAt(oldText.length() - 1 - suffixLength)
              == text.charAt(text.length() - 1 - suffixLength)) {
        suffixLength++;
      }
      int caretOffset = codeArea.getCaretPosition();
      codeArea.getUndoManager().preventMerge();
      codeArea.replaceText(
          commonPrefixLength,
          oldText.length() - suffixLength,
          text.substring(commonPrefixLength, text.length() - suffixLength));
      codeArea.getUndoManager().preventMerge();
      codeArea.moveTo(Math.min(caretOffset, text.length()));
    }
    syncingFromDocument = false;
  }

  /**
   * Replaces the selection with {@code pastedText}. In the main file, a paste of several files
   * becomes tabs.
   */
  private void pasteText(String pastedText) {
    int startOffset = codeArea.getSelection().getStart();
    String text =
        new StringBuilder(codeArea.getText())
            .replace(startOffset, codeArea.getSelection().getEnd(), pastedText)
            .toString();
    SourceBundle pastedFiles = path.equals(SourceSpan.MAIN_FILE) ? document.parsePaste(text) : null;
    if (pastedFiles == null || pastedFiles.mainText().equals(text)) {
      syncingFromDocument = true;
      codeArea.getUndoManager().preventMerge();
      codeArea.replaceSelection(pastedText);
      codeArea.getUndoManager().preventMerge();
      syncingFromDocument = false;
    }
    if (pastedFiles == null) {
      document.getTabs().editFile(path, text, ChangeCause.PASTED);
    } else {
      document
          .getTabs()
          .pasteFiles(pastedFiles, pastedText.strip().length() == text.strip().length());
    }
  }

  private ContextMenu createContextMenu(ObservableLocalizer localizer) {
    return new ContextMenu(
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_UNDO, codeArea::undo),
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_REDO, codeArea::redo),
        new SeparatorMenuItem(),
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_CUT, codeArea::cut),
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_COPY, codeArea::copy),
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_PASTE, codeArea::paste),
        MenuFactory.createMenuItem(localizer, UiText.EDITOR_SELECT_ALL, codeArea::selectAll));
  }

  private final class SnippetCodeArea extends CodeArea {
    SnippetCodeArea() {
      // RichTextFX omits this handler on platforms without input method support, such as the
      // headless test platform.
      setOnInputMethodTextChanged(this::handleInputMethodEvent);
    }

    /**
     * Reapplies highlighting after a replacement with identical text, which clears the styles
     * without a change event.
     */
    @Override
    public void replace(
        int start,
        int end,
        StyledDocument<Collection<String>, String, Collection<String>> replacement) {
      boolean isTextUnchanged =
          end - start == replacement.length() && getText(start, end).equals(replacement.getText());
      super.replace(start, end, replacement);
      if (isTextUnchanged) {
        scheduleHighlighting(start, getText());
      }
    }

    /** Pastes plain text only, as a separate undo step. */
    @Override
    public void paste() {
      String text = Clipboard.getSystemClipboard().getString();
      if (text != null) {
        String pastedText = SnippetDocument.normalizeLineEndings(text);
        // A run normalizes only the main file, so a whole script for another tab is normalized
        // here.
        boolean isWholeScript =
            SnippetReader.hasSnippetExtension(path) && getSelection().getLength() == getLength();
        pasteText(isWholeScript ? PasteNormalizer.normalizeSource(pastedText) : pastedText);
        requestFollowCaret();
      }
    }
  }
}
