package dev.loopscope.ui.course;

import dev.loopscope.replay.KeyStepFilter;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.CourseModel;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Subscription;

/** Starts and ends presentation mode, and lets a presentation remote navigate between lessons. */
public final class PresentationController {
  private final Workbench workbench;
  private final BooleanProperty presenting;
  private final Property<Boolean> keyStepsOnly;
  private final CourseModel courseModel;
  private Subscription escapeSubscription = Subscription.EMPTY;
  private Subscription filterSubscription = Subscription.EMPTY;

  public PresentationController(Workbench workbench) {
    this.workbench = workbench;
    WindowSession session = workbench.getSession();
    presenting = session.presentingProperty();
    courseModel = session.getCourseModel();
    keyStepsOnly =
        session.getPreferences().createPersistentProperty("keySteps", List.of(false, true), false);

    // The start button of a presentation remote alternately sends F5 (or Shift+F5) and Escape.
    KeyboardCommand presentCommand =
        createCommand(
            CourseText.PRESENT_START, () -> presenting.set(!presenting.get()), "F5", "Shift+F5");
    KeyboardCommand keyStepsCommand =
        createCommand(
            CourseText.PRESENT_KEY_STEPS,
            () -> keyStepsOnly.setValue(!keyStepsOnly.getValue()),
            "K");
    workbench.addCommand(presentCommand);
    workbench.addCommand(keyStepsCommand, presenting::get);
    workbench.addCommand(
        createCommand(
            CourseText.PRESENT_FORWARD, () -> courseModel.openLessonAtOffset(1), "Page Down"),
        () -> courseModel.atEndProperty().get() && canNavigateBy(1));
    workbench.addCommand(
        createCommand(CourseText.PRESENT_BACK, this::showPreviousLessonEnd, "Page Up"),
        () -> workbench.getPlayback().getStepIndex() == 0 && canNavigateBy(-1));
    workbench.addToolbarItem(
        Workbench.ToolbarLocation.END,
        ControlFactory.createButton(workbench.getLocalizer(), presentCommand));
    workbench.addToolbarItem(Workbench.ToolbarLocation.PLAYBACK, createToolbar());

    presenting.subscribe(this::onPresentingChanged);
    keyStepsOnly.subscribe(enabled -> updateStepFilter());
  }

  private static KeyboardCommand createCommand(
      TextKey nameKey, Runnable action, String... shortcuts) {
    return KeyboardCommand.of(CourseText.PRESENT, nameKey, action, shortcuts);
  }

  private Node createToolbar() {
    ObservableLocalizer localizer = workbench.getLocalizer();
    var keyStepsCheckBox = StyleClasses.withStyleClasses(new CheckBox(), "key-steps");
    keyStepsCheckBox.textProperty().bind(localizer.createTextBinding(CourseText.PRESENT_KEY_STEPS));
    keyStepsCheckBox.selectedProperty().bindBidirectional(keyStepsOnly);
    keyStepsCheckBox.setMinWidth(Region.USE_PREF_SIZE);
    ControlFactory.installTooltip(
        keyStepsCheckBox, localizer.createTextBinding(CourseText.PRESENT_KEY_STEPS_TIP));
    Button exitButton =
        ControlFactory.createButton(
            localizer, createCommand(CourseText.PRESENT_EXIT, () -> presenting.set(false), "Esc"));
    exitButton.setId("exit-presentation");
    var toolbar =
        StyleClasses.withStyleClasses(
            new HBox(keyStepsCheckBox, ControlFactory.setIconOnly(exitButton, "close")), "toolbar");
    presenting.subscribe(enabled -> LayoutSupport.setVisibleAndManaged(toolbar, enabled));
    return toolbar;
  }

  /**
   * Returns whether the remote can open the lesson at {@code offset}. Navigation is disabled while
   * a prediction quiz hides the output.
   */
  private boolean canNavigateBy(int offset) {
    return presenting.get()
        && !workbench.getSession().outputHiddenProperty().get()
        && courseModel.findLessonAtOffset(offset).isPresent();
  }

  /**
   * Opens the previous lesson at its last step, which undoes an accidental advance as in a slide
   * show.
   */
  private void showPreviousLessonEnd() {
    courseModel.openLessonAtOffset(-1);
    workbench.getSession().getRecording().requestLastStep();
  }

  private void onPresentingChanged(boolean enabled) {
    escapeSubscription.unsubscribe();
    escapeSubscription =
        enabled ? workbench.addEscapeHandler(() -> presenting.set(false)) : Subscription.EMPTY;
    updateStepFilter();
  }

  private void updateStepFilter() {
    filterSubscription.unsubscribe();
    boolean enabled = presenting.get() && keyStepsOnly.getValue();
    filterSubscription =
        enabled
            ? workbench.getPlayback().addStepFilter(KeyStepFilter::isKeyStep)
            : Subscription.EMPTY;
  }
}
