package dev.loopscope.ui.editor;

import javafx.scene.control.IndexRange;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/** Adjusts indentation on Enter, a closing bracket, Tab and Shift+Tab. */
final class AutoIndenter {
  private static final String INDENT_UNIT = "  ";
  private static final String OPENING_BRACKETS = "{[(";
  private static final String CLOSING_BRACKETS = "}])";

  private final CodeArea codeArea;

  AutoIndenter(CodeArea codeArea) {
    this.codeArea = codeArea;
    codeArea.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPressed);
    codeArea.addEventFilter(KeyEvent.KEY_TYPED, this::handleKeyTyped);
  }

  private void handleKeyPressed(KeyEvent event) {
    if (!codeArea.isEditable()
        || event.isShortcutDown()
        || event.isControlDown()
        || event.isAltDown()) {
      return;
    }
    if (event.getCode() == KeyCode.ENTER) {
      insertLineBreak();
      event.consume();
    } else if (event.getCode() == KeyCode.TAB) {
      changeIndentation(event.isShiftDown());
      event.consume();
    }
  }

  private void handleKeyTyped(KeyEvent event) {
    String linePrefix = getLinePrefix(codeArea.getCaretPosition());
    boolean isClosingBracket =
        event.getCharacter().length() == 1 && CLOSING_BRACKETS.contains(event.getCharacter());
    if (isClosingBracket
        && codeArea.isEditable()
        && codeArea.getSelection().getLength() == 0
        && linePrefix.isBlank()
        && linePrefix.endsWith(INDENT_UNIT)) {
      codeArea.deleteText(
          codeArea.getCaretPosition() - INDENT_UNIT.length(), codeArea.getCaretPosition());
    }
  }

  private void insertLineBreak() {
    IndexRange selection = codeArea.getSelection();
    String linePrefix = getLinePrefix(selection.getStart());
    String indentedLineBreak =
        "\n" + linePrefix.substring(0, linePrefix.length() - linePrefix.stripLeading().length());
    String trimmedPrefix = linePrefix.stripTrailing();
    int bracketIndex =
        trimmedPrefix.isEmpty()
            ? -1
            : OPENING_BRACKETS.indexOf(trimmedPrefix.charAt(trimmedPrefix.length() - 1));
    String insertedText = bracketIndex < 0 ? indentedLineBreak : indentedLineBreak + INDENT_UNIT;
    boolean isBeforeClosingBracket =
        bracketIndex >= 0
            && codeArea
                .getText()
                .startsWith(
                    CLOSING_BRACKETS.substring(bracketIndex, bracketIndex + 1), selection.getEnd());
    codeArea.replaceSelection(
        isBeforeClosingBracket ? insertedText + indentedLineBreak : insertedText);
    codeArea.moveTo(selection.getStart() + insertedText.length());
    codeArea.requestFollowCaret();
  }

  private void changeIndentation(boolean outdent) {
    IndexRange selection = codeArea.getSelection();
    if (!outdent && selection.getLength() == 0) {
      codeArea.replaceSelection(INDENT_UNIT);
      return;
    }
    int startOffset = selection.getStart() - getLinePrefix(selection.getStart()).length();
    int lastParagraphIndex =
        getParagraphIndex(Math.max(selection.getStart(), selection.getEnd() - 1));
    int endOffset =
        codeArea.getAbsolutePosition(
            lastParagraphIndex, codeArea.getParagraphLength(lastParagraphIndex));
    String originalText = codeArea.getText(startOffset, endOffset);
    String indentedText =
        outdent
            ? originalText.replaceAll("(?m)^( {1,2}|\t)", "")
            : originalText.replaceAll("(?m)^(?=.)", INDENT_UNIT);
    codeArea.replaceText(startOffset, endOffset, indentedText);
    if (selection.getLength() > 0) {
      codeArea.selectRange(startOffset, startOffset + indentedText.length());
    } else {
      codeArea.moveTo(
          Math.max(
              startOffset, selection.getStart() + indentedText.length() - originalText.length()));
    }
  }

  private String getLinePrefix(int offset) {
    return codeArea.getText(codeArea.getAbsolutePosition(getParagraphIndex(offset), 0), offset);
  }

  private int getParagraphIndex(int offset) {
    return codeArea.offsetToPosition(offset, Bias.Forward).getMajor();
  }
}
