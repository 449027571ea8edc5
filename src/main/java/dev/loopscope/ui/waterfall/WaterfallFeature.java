package dev.loopscope.ui.waterfall;

import dev.loopscope.course.Lesson;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.RunView;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.waterfall.AxisUnit;
import dev.loopscope.view.waterfall.WaterfallView;
import java.util.List;
import javafx.beans.InvalidationListener;
import javafx.beans.property.Property;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Switches between the event loop's panes and the waterfall, which is created on first use. */
public final class WaterfallFeature {
  private static final PseudoClass QUIZ_ACTIVE = PseudoClass.getPseudoClass("quiz-active");

  private final Workbench workbench;
  private final WindowSession session;
  private final Property<RunView> runView;
  private final Node root;
  private final Node viewSelector;
  private final HBox header;
  private final HBox toolbar = StyleClasses.withStyleClasses(new HBox(), "waterfall-toolbar");
  private @Nullable WaterfallController controller;
  private @Nullable Subscription visibleSubscription;

  public WaterfallFeature(Workbench workbench) {
    this.workbench = workbench;
    session = workbench.getSession();
    runView = session.runViewProperty();
    root = workbench.getWindow().getScene().getRoot();
    viewSelector =
        ControlFactory.createSegmentedButton(
            runView,
            List.of(RunView.values()),
            option -> workbench.getLocalizer().createTextBinding(option.getNameKey()));
    viewSelector.setId("run-view");
    header =
        StyleClasses.withStyleClasses(
            new HBox(viewSelector, LayoutSupport.createSpacer(), toolbar), "diagram-header");
    workbench.setDiagramHeader(header);
    workbench.addCommand(
        KeyboardCommand.of(UiText.KEYS_TABS, WaterfallText.SWITCH, this::toggleView, "V", "F4"),
        () -> !isRunConcealed());
    session
        .presentingProperty()
        .subscribe(presenting -> LayoutSupport.setVisibleAndManaged(header, !presenting));
    session.getCourseModel().currentLessonProperty().subscribe(this::applyLessonView);
    runView.subscribe(this::updateView);
    session.outputHiddenProperty().subscribe(this::updateView);
    root.getPseudoClassStates().addListener((InvalidationListener) observable -> updateView());
    updateView();
  }

  /** A lesson is written for one view. Any other snippet keeps the view that the user chose. */
  private void applyLessonView(@Nullable Lesson lesson) {
    if (lesson != null) {
      runView.setValue(lesson.prefersWaterfall() ? RunView.WATERFALL : RunView.LOOP);
    }
  }

  private void toggleView() {
    runView.setValue(runView.getValue() == RunView.LOOP ? RunView.WATERFALL : RunView.LOOP);
    if (controller != null && visibleSubscription != null) {
      controller.getView().requestFocus();
    }
  }

  /** Returns whether a quiz is open, to which even the faint rows would reveal the answers. */
  private boolean isRunConcealed() {
    return session.outputHiddenProperty().get()
        || root.getPseudoClassStates().contains(QUIZ_ACTIVE);
  }

  private void updateView() {
    boolean isVisible = runView.getValue() == RunView.WATERFALL && !isRunConcealed();
    viewSelector.setDisable(isRunConcealed());
    toolbar.setVisible(isVisible);
    if (isVisible && visibleSubscription == null) {
      controller = controller == null ? createController() : controller;
      visibleSubscription =
          controller.followPlayback().and(workbench.replaceDiagram(controller.getView()));
    } else if (!isVisible && visibleSubscription != null) {
      Subscription subscription = visibleSubscription;
      visibleSubscription = null;
      subscription.unsubscribe();
    }
  }

  private WaterfallController createController() {
    var newController = new WaterfallController(session);
    WaterfallView view = newController.getView();
    ObservableLocalizer localizer = workbench.getLocalizer();
    toolbar
        .getChildren()
        .addAll(
            ControlFactory.createSegmentedButton(
                view.axisUnitProperty(),
                List.of(AxisUnit.values()),
                unit -> localizer.createTextBinding(unit.getNameKey())),
            ControlFactory.setIconOnly(
                createButton(
                    WaterfallText.ZOOM_OUT,
                    () -> view.zoom(1 / WaterfallView.ZOOM_FACTOR),
                    "Minus"),
                "zoom-out"),
            ControlFactory.setIconOnly(
                createButton(
                    WaterfallText.ZOOM_IN, () -> view.zoom(WaterfallView.ZOOM_FACTOR), "Plus"),
                "zoom-in"),
            createButton(WaterfallText.FIT, view::resetAxis, "0"));
    return newController;
  }

  /** Creates a button whose tooltip names {@code shortcut}, which the focused view handles. */
  private Button createButton(TextKey nameKey, Runnable action, String shortcut) {
    return ControlFactory.createButton(
        workbench.getLocalizer(),
        KeyboardCommand.of(WaterfallText.NAME, nameKey, action, shortcut));
  }
}
