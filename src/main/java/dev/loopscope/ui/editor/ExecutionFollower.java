package dev.loopscope.ui.editor;

import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.DocumentTabs;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Links the main editor to the run: it highlights every file, and selects the file of the current
 * step.
 */
public final class ExecutionFollower {
  private final EditorView editor;
  private final WindowSession session;
  private final DocumentTabs tabs;

  public ExecutionFollower(EditorView editor, WindowSession session) {
    this.editor = editor;
    this.session = session;
    tabs = session.getDocument().getTabs();
    editor.addFileEditorDecorator(
        fileEditor -> new ExecutionHighlighter(fileEditor, session).subscribeToRun());
    session.getPlayback().positionProperty().subscribe(this::followPosition);
    session.getPlayback().replayProperty().subscribe(this::updateErrorTab);
    session.getRecording().staleProperty().subscribe(this::updateErrorTab);
  }

  /** Selects the tab of {@code span}, a span of the current replay, and moves the caret to it. */
  public void moveCaretTo(SourceSpan span) {
    Optional.ofNullable(session.getPlayback().replayProperty().getValue())
        .ifPresent(replay -> tabs.revealSpan(replay, span));
    editor.getSelectedEditor().moveCaretTo(span);
  }

  /**
   * A new recording does not change the tab while the user edits, or when it starts at its first
   * step.
   */
  private void followPosition(
      @Nullable PlaybackPosition oldPosition, @Nullable PlaybackPosition position) {
    if (position == null) {
      return;
    }
    boolean isNewRecording = session.getRecording().staleProperty().get();
    boolean hasMoved = oldPosition == null || oldPosition.getStepIndex() != position.getStepIndex();
    if (hasMoved && (!isNewRecording || (position.getStepIndex() > 0 && !editor.isFocusWithin()))) {
      tabs.revealSpan(position.replay(), position.snapshot().step().span());
    }
  }

  private void updateErrorTab() {
    editor
        .getTabStrip()
        .setErrorPath(
            Optional.of(ExecutionHighlighter.getErrorSpan(session))
                .filter(SourceSpan::exists)
                .map(tabs::getTabPath));
  }
}
