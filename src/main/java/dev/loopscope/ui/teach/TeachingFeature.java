package dev.loopscope.ui.teach;

import dev.loopscope.text.ExploreText;
import dev.loopscope.text.TeachingText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.Stylesheets;
import java.util.List;
import javafx.scene.control.MenuButton;

/** Adds the Predict, Why?, Compare and Explore modes to a window. */
public final class TeachingFeature {
  private static final TextKey SHORTCUT_GROUP_KEY = TeachingText.KEYS;

  private TeachingFeature() {}

  public static void installFeature(Workbench workbench) {
    workbench
        .getWindow()
        .getScene()
        .getStylesheets()
        .add(Stylesheets.getUrl(TeachingFeature.class, "teach.css"));
    var context = new TeachingContext(workbench);
    workbench.getSession().getRecording().setOnExplore(() -> ExploreMode.openMode(context));
    var explainMode = new ExplainMode(context);
    var versionEditor = new AlternateVersionEditor(workbench.getSession());
    var predictOutputCommand =
        KeyboardCommand.of(
            SHORTCUT_GROUP_KEY,
            TeachingText.PREDICT_ORDER,
            new PredictOutputMode(context)::openMode,
            "P");
    var nextJobQuizCommand =
        KeyboardCommand.of(
            SHORTCUT_GROUP_KEY,
            TeachingText.NEXT,
            () -> NextJobQuizMode.startQuiz(context),
            "Shift+P");
    var compareCommand =
        KeyboardCommand.of(
            SHORTCUT_GROUP_KEY,
            TeachingText.COMPARE,
            new CompareMode(context, versionEditor)::toggleMode,
            "C");
    List.of(
            predictOutputCommand,
            nextJobQuizCommand,
            compareCommand,
            KeyboardCommand.of(
                SHORTCUT_GROUP_KEY,
                ExploreText.COMMAND,
                workbench.getSession().getRecording()::exploreRaces,
                "E"),
            KeyboardCommand.of(
                SHORTCUT_GROUP_KEY, TeachingText.WHY_COMMAND, explainMode::explainCurrentStep, "W"))
        .forEach(workbench::addCommand);

    ObservableLocalizer localizer = workbench.getLocalizer();
    MenuButton predictMenu =
        MenuFactory.createMenuButton(
            localizer,
            TeachingText.PREDICT,
            MenuFactory.createMenuItem(
                localizer, predictOutputCommand.nameKey(), predictOutputCommand.action()),
            MenuFactory.createMenuItem(
                localizer, nextJobQuizCommand.nameKey(), nextJobQuizCommand.action()));
    predictMenu.setId("predict-menu");
    workbench.addToolbarItem(Workbench.ToolbarLocation.END, predictMenu);
    workbench.addToolbarItem(
        Workbench.ToolbarLocation.END, ControlFactory.createButton(localizer, compareCommand));
    workbench.addConsoleLineAction(TeachingText.WHY_LINK, explainMode::explainLine);
    workbench.addCardActivationListener(explainMode::onCardActivated);
  }
}
