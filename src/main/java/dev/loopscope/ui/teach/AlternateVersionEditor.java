package dev.loopscope.ui.teach;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayFiles;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.text.FileTabText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.model.WindowSession;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Manages an alternate version of the snippet in the editor. Once modified, it is saved as a draft.
 */
final class AlternateVersionEditor {
  private final SnippetDocument alternateDocument = new SnippetDocument();
  private final WindowSession session;
  private boolean initialized;

  AlternateVersionEditor(WindowSession session) {
    this.session = session;
    session.getDocument().addChangeListener(this::onSnippetChanged);
    alternateDocument.addChangeListener(cause -> updateDraft());
  }

  SnippetDocument getAlternateDocument() {
    return alternateDocument;
  }

  private void onSnippetChanged(SnippetDocument.ChangeCause cause) {
    if (cause == SnippetDocument.ChangeCause.OPENED) {
      initialized = false;
      session.getSecondaryDraftAutosaver().releaseDraft();
    }
  }

  private void updateDraft() {
    String text = alternateDocument.textProperty().getValue();
    if (alternateDocument.modifiedProperty().get() && !text.isBlank()) {
      // The draft name keeps the file extension, which determines the source type.
      session
          .getSecondaryDraftAutosaver()
          .saveDraft("other-" + session.getDocument().nameProperty().getValue(), text);
    } else {
      session.getSecondaryDraftAutosaver().deleteDraft();
    }
  }

  /**
   * Copies the snippet into {@code alternateDocument}, unless that is already a modified version of
   * it.
   */
  void initializeFromSnippet() {
    String snippetText = session.getDocument().textProperty().getValue();
    if ((!initialized || !alternateDocument.modifiedProperty().get())
        && !snippetText.equals(alternateDocument.textProperty().getValue())) {
      openAlternateVersion(snippetText, snippetText);
    }
    alternateDocument.getTabs().setDiskTexts(session.getDocument().getTabs().getDiskTexts());
    initialized = true;
  }

  /** Replaces the text of {@code alternateDocument} with the snippet, as an undoable edit. */
  void resetToSnippet() {
    alternateDocument.applyEdit(
        session.getDocument().textProperty().getValue(), SnippetDocument.ChangeCause.PASTED);
  }

  /** Swaps the text of the two documents, so that the window plays the alternate version. */
  void swapVersions() {
    String snippetText = session.getDocument().textProperty().getValue();
    String alternateText = alternateDocument.textProperty().getValue();
    openAlternateVersion(snippetText, alternateText);
    session.getDocument().applyEdit(alternateText, SnippetDocument.ChangeCause.PASTED);
  }

  private void openAlternateVersion(String text, String originalText) {
    SnippetDocument document = session.getDocument();
    alternateDocument.openSnippet(
        document.nameProperty().getValue(),
        text,
        null,
        originalText,
        document.getTabs().getDiskTexts());
  }

  /** Describes the first line in which the files of two runs differ, if there is one. */
  static Optional<LocalizableText> describeFirstDifference(
      Replay firstReplay, Replay secondReplay) {
    SourceBundle firstFiles = ReplayFiles.collectFiles(firstReplay);
    SourceBundle secondFiles = ReplayFiles.collectFiles(secondReplay);
    Stream<LocalizableText> mainDifference =
        findFirstDifferingLine(firstFiles.mainText(), secondFiles.mainText()).stream()
            .mapToObj(TeachingText.COMPARE_CODE::withArguments);
    Stream<LocalizableText> otherDifferences =
        firstFiles.withFiles(secondFiles.declaredTexts()).declaredTexts().keySet().stream()
            .flatMap(
                path ->
                    findFirstDifferingLine(
                            firstFiles.declaredTexts().getOrDefault(path, ""),
                            secondFiles.declaredTexts().getOrDefault(path, ""))
                        .stream()
                        .mapToObj(line -> FileTabText.COMPARE_CODE.withArguments(line, path)));
    return Stream.concat(mainDifference, otherDifferences).findFirst();
  }

  /**
   * Returns the 1-based number of the first line in which {@code firstText} and {@code secondText}
   * differ.
   */
  static OptionalInt findFirstDifferingLine(String firstText, String secondText) {
    int lineIndex = Arrays.mismatch(firstText.split("\n", -1), secondText.split("\n", -1));
    return lineIndex < 0 ? OptionalInt.empty() : OptionalInt.of(lineIndex + 1);
  }
}
