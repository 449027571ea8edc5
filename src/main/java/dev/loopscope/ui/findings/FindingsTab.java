package dev.loopscope.ui.findings;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.FindingText;
import dev.loopscope.ui.model.FindingsModel;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import dev.loopscope.view.Stylesheets;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Lists the findings of the run. The tab is present only while there are visible findings. */
public final class FindingsTab {
  private static final int MAX_DISPLAYED_FINDINGS = 30;

  private final Workbench workbench;
  private final StackPane contentPane = new StackPane();
  private final Tab tab;
  private final TabPane tabPane;

  public FindingsTab(Workbench workbench) {
    this.workbench = workbench;
    tab = workbench.addTab(FindingText.TAB, contentPane);
    tab.textProperty().unbind();
    tab.setGraphic(StyleClasses.withStyleClasses(new Region(), "finding-dot"));
    tabPane = tab.getTabPane();
    workbench.getSession().getFindings().visibleReportProperty().subscribe(report -> updateTab());
    workbench.getLocalizer().currentProperty().subscribe((oldValue, newValue) -> updateTab());
  }

  private void updateTab() {
    FindingsModel.Report report =
        workbench.getSession().getFindings().visibleReportProperty().getValue();
    if (report == null) {
      if (tab.isSelected()) {
        tabPane.getSelectionModel().selectFirst();
      }
      tabPane.getTabs().remove(tab);
      contentPane.getChildren().clear();
      return;
    }
    TextLocalizer localizer = workbench.getLocalizer().getCurrent();
    int findingCount = report.findings().size();
    var listBox = StyleClasses.withStyleClasses(new VBox(), "finding-list");
    report.findings().stream()
        .limit(MAX_DISPLAYED_FINDINGS)
        .map(finding -> new FindingView(workbench.getSession(), report.replay(), finding))
        .forEach(listBox.getChildren()::add);
    if (findingCount > MAX_DISPLAYED_FINDINGS) {
      listBox
          .getChildren()
          .add(
              StyledTextRenderer.createTextFlow(
                  localizer.localizeStyled(
                      FindingText.MORE_FINDINGS.withArguments(
                          findingCount - MAX_DISPLAYED_FINDINGS))));
    }
    var scrollPane = StyleClasses.withStyleClasses(new ScrollPane(listBox), "findings");
    scrollPane.setFitToWidth(true);
    scrollPane.getStylesheets().add(Stylesheets.getUrl(FindingsTab.class, "findings.css"));
    contentPane.getChildren().setAll(scrollPane);
    tab.setText(localizer.getText(FindingText.TAB_WITH_COUNT, findingCount));
    if (!tabPane.getTabs().contains(tab)) {
      // Next to the console, where a narrow window does not scroll it out of view.
      tabPane.getTabs().add(1, tab);
    }
  }
}
