package dev.loopscope.ui.editor;

import static java.util.stream.Collectors.toMap;

import dev.loopscope.replay.findings.Finding;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.WindowSession;
import java.util.List;
import java.util.Map;

/** Marks the findings of one file in its editor: an underline, and a gutter mark with a tooltip. */
final class FindingMarker {
  private FindingMarker() {}

  static void updateMarks(FileEditor editor, EditorGutter gutter, WindowSession session) {
    List<Finding> findings =
        session.getFindings().getCurrentFindings().stream()
            .filter(
                finding ->
                    session
                        .getDocument()
                        .getTabs()
                        .getTabPath(finding.span())
                        .equals(editor.getPath()))
            .toList();
    Map<Integer, SourceSpan> spansByLine =
        findings.stream()
            .map(Finding::span)
            .collect(toMap(SourceSpan::line, span -> span, (first, next) -> first));
    editor.getHighlighter().setFindingSpans(spansByLine);
    gutter.setFindingTitles(
        findings.stream()
            .collect(
                toMap(
                    finding -> finding.span().line(),
                    finding -> session.getLocalizer().getCurrent().localizePlain(finding.title()),
                    (first, next) -> first + "\n" + next)));
  }
}
