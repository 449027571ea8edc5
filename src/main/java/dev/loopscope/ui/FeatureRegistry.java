package dev.loopscope.ui;

import dev.loopscope.ui.chrome.HostSelector;
import dev.loopscope.ui.chrome.ViewMenu;
import dev.loopscope.ui.course.LessonsMenu;
import dev.loopscope.ui.course.PresentationController;
import dev.loopscope.ui.editor.CodeFixFeature;
import dev.loopscope.ui.export.ExportFeature;
import dev.loopscope.ui.findings.FindingsTab;
import dev.loopscope.ui.page.FetchRuleEditor;
import dev.loopscope.ui.page.PageTab;
import dev.loopscope.ui.tabs.PromisesTab;
import dev.loopscope.ui.tabs.ResponsesTab;
import dev.loopscope.ui.tabs.VariablesTab;
import dev.loopscope.ui.teach.TeachingFeature;
import dev.loopscope.ui.waterfall.WaterfallFeature;
import dev.loopscope.ui.workbench.WorkbenchFeature;
import java.util.List;

/** Lists the workbench features. Toolbar items and tabs appear in this order. */
final class FeatureRegistry {
  static final List<WorkbenchFeature> FEATURES =
      List.of(
          LessonsMenu::new,
          HostSelector::new,
          VariablesTab::new,
          PromisesTab::new,
          PageTab::new,
          FindingsTab::new,
          ResponsesTab::new,
          FetchRuleEditor::new,
          CodeFixFeature::new,
          TeachingFeature::installFeature,
          WaterfallFeature::new,
          ExportFeature::new,
          PresentationController::new,
          ViewMenu::new);

  private FeatureRegistry() {}
}
