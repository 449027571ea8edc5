package dev.loopscope.ui.course;

import dev.loopscope.course.Course;
import dev.loopscope.course.Lesson;
import dev.loopscope.replay.StyledText;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.CourseModel;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.text.TextFlow;

/** Displays the lesson's title and goal. At the last step, the takeaway replaces the goal. */
final class LessonBar extends HBox {
  private static final PseudoClass TAKEAWAY_VISIBLE_PSEUDO_CLASS =
      PseudoClass.getPseudoClass("takeaway-visible");

  private final WindowSession session;
  private final CourseModel courseModel;
  private final Label numberLabel =
      StyleClasses.withStyleClasses(new Label(), "muted", "lesson-number");
  private final Label titleLabel = StyleClasses.withStyleClasses(new Label(), "lesson-title");
  private final TextFlow goalFlow = StyleClasses.withStyleClasses(new TextFlow(), "lesson-text");
  private final TextFlow takeawayFlow =
      StyleClasses.withStyleClasses(new TextFlow(), "lesson-text");
  private final Button previousButton;
  private final Button nextButton;

  LessonBar(WindowSession session, KeyboardCommand previousCommand, KeyboardCommand nextCommand) {
    this.session = session;
    courseModel = session.getCourseModel();
    getStyleClass().addAll("panel", "lesson-bar");
    setMinHeight(USE_PREF_SIZE);
    previousButton =
        ControlFactory.setIconOnly(
            ControlFactory.createButton(session.getLocalizer(), previousCommand), "step-backward");
    nextButton =
        ControlFactory.setIconOnly(
            ControlFactory.createButton(session.getLocalizer(), nextCommand), "step-forward");
    previousButton.setId("previous-lesson");
    nextButton.setId("next-lesson");
    numberLabel.setMinWidth(USE_PREF_SIZE);
    // Both flows are always managed, so that the diagram does not move when their visibility
    // changes.
    var textPane = new StackPane(limitToPrefHeight(goalFlow), limitToPrefHeight(takeawayFlow));
    textPane.setPrefWidth(0);
    textPane.setMinWidth(0);
    HBox.setHgrow(textPane, Priority.ALWAYS);
    getChildren()
        .addAll(
            StyleClasses.withStyleClasses(
                new HBox(previousButton, numberLabel, nextButton), "lesson-pager"),
            titleLabel,
            textPane);
    courseModel.currentLessonProperty().subscribe(lesson -> updateContent());
    courseModel.courseProperty().subscribe(course -> updateContent());
    courseModel.atEndProperty().subscribe(atEnd -> updateContent());
    session.outputHiddenProperty().subscribe(hidden -> updateContent());
    session.getLocalizer().currentProperty().subscribe(localizer -> updateContent());
  }

  private static Node limitToPrefHeight(TextFlow textFlow) {
    textFlow.setMaxHeight(USE_PREF_SIZE);
    return textFlow;
  }

  private void updateContent() {
    Lesson lesson = courseModel.currentLessonProperty().getValue();
    LayoutSupport.setVisibleAndManaged(this, lesson != null);
    if (lesson == null) {
      return;
    }
    Course course = courseModel.courseProperty().getValue();
    Locale locale = session.getLocalizer().getCurrent().getLocale();
    numberLabel.setText(course.getLessonNumber(lesson) + " / " + course.lessons().size());
    titleLabel.setText(lesson.getTitle(locale));
    previousButton.setDisable(courseModel.findLessonAtOffset(-1).isEmpty());
    nextButton.setDisable(courseModel.findLessonAtOffset(1).isEmpty());
    StyledTextRenderer.setContent(
        goalFlow, prependHeading(CourseText.GOAL, lesson.getGoal(locale)));
    StyledTextRenderer.setContent(
        takeawayFlow, prependHeading(CourseText.TAKEAWAY, lesson.getTakeaway(locale)));
    boolean takeawayVisible =
        courseModel.atEndProperty().get()
            && !session.outputHiddenProperty().get()
            && !takeawayFlow.getChildren().isEmpty();
    goalFlow.setVisible(!takeawayVisible && !goalFlow.getChildren().isEmpty());
    takeawayFlow.setVisible(takeawayVisible);
    pseudoClassStateChanged(TAKEAWAY_VISIBLE_PSEUDO_CLASS, takeawayVisible);
  }

  private StyledText prependHeading(TextKey headingKey, StyledText text) {
    if (text.segments().isEmpty()) {
      return text;
    }
    var heading =
        new StyledText.Segment(
            session.getLocalizer().getCurrent().getText(headingKey) + ": ", false, "lesson", false);
    return new StyledText(Stream.concat(Stream.of(heading), text.segments().stream()).toList());
  }
}
