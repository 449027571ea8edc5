package dev.loopscope.ui.editor;

import dev.loopscope.snippet.CodeAppender;
import dev.loopscope.text.FixText;
import dev.loopscope.trace.StepChange.FixSuggested;
import dev.loopscope.trace.StepChange.FixType;
import dev.loopscope.ui.model.DocumentTabs;
import dev.loopscope.ui.model.FixActions;
import dev.loopscope.ui.model.SnippetDocument;
import dev.loopscope.ui.workbench.Workbench;

/** Appends the stubs, calls or imports that a run suggests to the file that needs them. */
public final class CodeFixFeature {
  private final DocumentTabs tabs;

  public CodeFixFeature(Workbench workbench) {
    tabs = workbench.getDocument().getTabs();
    FixActions fixActions = workbench.getSession().getFixActions();
    fixActions.registerAction(FixType.ADD_STUBS, FixText.ADD_STUBS, this::appendCode);
    fixActions.registerAction(FixType.ADD_CALLS, FixText.ADD_CALL, this::appendCode);
    fixActions.registerAction(FixType.ADD_IMPORT, FixText.ADD_IMPORT, this::appendCode);
  }

  private void appendCode(FixSuggested fix) {
    tabs.findTab(tabs.getTabPath(fix.span()))
        .filter(tab -> !tab.text().contains(fix.argument()))
        .ifPresent(
            tab ->
                tabs.editFile(
                    tab.path(),
                    CodeAppender.appendCode(tab.text(), fix.span().start(), fix.argument()),
                    SnippetDocument.ChangeCause.PASTED));
  }
}
