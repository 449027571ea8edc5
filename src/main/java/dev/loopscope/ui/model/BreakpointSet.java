package dev.loopscope.ui.model;

import dev.loopscope.replay.Replay;
import dev.loopscope.snippet.SourceBundle;
import dev.loopscope.trace.SourceSpan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;

/** The 1-based line numbers at which playback pauses, by the path of their tab. */
public final class BreakpointSet {
  private final Map<String, ObservableSet<Integer>> linesByPath = new HashMap<>();
  private final SnippetDocument document;
  private final PlaybackController playback;

  public BreakpointSet(SnippetDocument document, PlaybackController playback) {
    this.playback = playback;
    this.document = document;
    document.addRenameListener((oldPath, newPath) -> getLines(newPath).addAll(getLines(oldPath)));
    playback.addPauseCondition(
        position -> isBreakpointHit(position.replay(), position.getStepIndex(), createMatcher()));
    document.addChangeListener(
        cause -> {
          if (cause == SnippetDocument.ChangeCause.OPENED
              || cause == SnippetDocument.ChangeCause.REPLACED) {
            linesByPath.values().forEach(Set::clear);
          }
          linesByPath.keySet().removeIf(path -> document.getTabs().findTab(path).isEmpty());
        });
  }

  public ObservableSet<Integer> getLines(String path) {
    return linesByPath.computeIfAbsent(
        path, unused -> FXCollections.observableSet(new TreeSet<>()));
  }

  public void toggleBreakpoint(String path, int line) {
    Set<Integer> lines = getLines(path);
    if (!lines.remove(line)) {
      lines.add(line);
    }
  }

  /**
   * Moves the breakpoints after an edit below {@code line} that removed {@code removedLineCount}
   * line breaks and inserted {@code insertedLineCount}.
   */
  public void adjustForEdit(String path, int line, int removedLineCount, int insertedLineCount) {
    Set<Integer> lines = getLines(path);
    List<Integer> adjustedLines =
        lines.stream()
            .filter(
                breakpointLine ->
                    breakpointLine <= line || breakpointLine > line + removedLineCount)
            .map(
                breakpointLine ->
                    breakpointLine <= line
                        ? breakpointLine
                        : breakpointLine - removedLineCount + insertedLineCount)
            .toList();
    lines.retainAll(adjustedLines);
    lines.addAll(adjustedLines);
  }

  /**
   * Seeks to the next breakpoint hit, or to the last step. The search runs on a background thread
   * because a replay can have a million steps.
   */
  public void runToNextBreakpoint() {
    playback.pause();
    PlaybackPosition startPosition = playback.positionProperty().getValue();
    if (startPosition == null) {
      return;
    }
    Predicate<SourceSpan> hasBreakpoint = createMatcher();
    Thread.startVirtualThread(
        () -> {
          int targetIndex =
              findNextBreakpointStep(
                  startPosition.replay(), startPosition.getStepIndex(), hasBreakpoint);
          Platform.runLater(
              () -> {
                PlaybackPosition currentPosition = playback.positionProperty().getValue();
                if (currentPosition != null
                    && currentPosition.snapshot().equals(startPosition.snapshot())) {
                  playback.seekToStep(targetIndex);
                }
              });
        });
  }

  /** Returns a test for the current breakpoints that any thread may use. */
  private Predicate<SourceSpan> createMatcher() {
    SourceBundle files = document.getFiles();
    var copiedLines = new HashMap<String, Set<Integer>>();
    linesByPath.forEach((path, lines) -> copiedLines.put(path, Set.copyOf(lines)));
    return span ->
        copiedLines
            .getOrDefault(files.findDeclaredPath(span.file()), Set.of())
            .contains(span.line());
  }

  private static int findNextBreakpointStep(
      Replay replay, int startIndex, Predicate<SourceSpan> hasBreakpoint) {
    int stepIndex = startIndex + 1;
    while (stepIndex < replay.getStepCount()
        && !isBreakpointHit(replay, stepIndex, hasBreakpoint)) {
      stepIndex++;
    }
    return stepIndex;
  }

  /**
   * Returns whether step {@code stepIndex} enters a line with a breakpoint. Consecutive steps on
   * the same line count as one hit.
   */
  private static boolean isBreakpointHit(
      Replay replay, int stepIndex, Predicate<SourceSpan> hasBreakpoint) {
    SourceSpan span = replay.getStep(stepIndex).span();
    return hasBreakpoint.test(span)
        && (stepIndex == 0
            || replay.getStep(stepIndex - 1).span().restrictToFile(span.file()).line()
                != span.line());
  }
}
