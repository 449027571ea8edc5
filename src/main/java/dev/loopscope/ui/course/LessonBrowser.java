package dev.loopscope.ui.course;

import dev.loopscope.course.Course;
import dev.loopscope.course.Lesson;
import dev.loopscope.replay.StyledText;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.CourseText;
import dev.loopscope.ui.model.CourseModel;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * A dialog that lists a course's lessons, with a search field, the progress and any problems with
 * the course's files.
 */
final class LessonBrowser {
  private final Workbench workbench;
  private final CourseModel courseModel;
  private final Course course;
  private final TextLocalizer localizer;
  private final TextField searchField = new TextField();
  private final ListView<Lesson> listView = new ListView<>();
  private Subscription overlaySubscription = Subscription.EMPTY;

  LessonBrowser(Workbench workbench) {
    this.workbench = workbench;
    courseModel = workbench.getSession().getCourseModel();
    course = courseModel.courseProperty().getValue();
    localizer = workbench.getLocalizer().getCurrent();
    searchField.setId("lesson-search");
    searchField.setPromptText(localizer.getText(CourseText.SEARCH));
    searchField.setAccessibleText(localizer.getText(CourseText.SEARCH));
    searchField.textProperty().subscribe(this::filterLessons);
    listView.setCellFactory(view -> new LessonCell());
    listView.setPlaceholder(
        ControlFactory.createLabel(
            workbench.getLocalizer(), CourseText.NO_SEARCH_RESULTS, "muted"));
    VBox.setVgrow(listView, Priority.ALWAYS);
  }

  void showDialog() {
    var dialog =
        StyleClasses.withStyleClasses(
            new VBox(createHeader(), searchField, listView), "lesson-browser");
    if (!course.problems().isEmpty()) {
      dialog.getChildren().add(createProblemList());
    }
    dialog.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPressed);
    overlaySubscription = workbench.showOverlay(dialog);
    searchField.requestFocus();
  }

  private Node createHeader() {
    Path directory = course.directory();
    String courseName =
        directory == null
            ? localizer.getText(CourseText.MENU)
            : Objects.toString(directory.getFileName(), directory.toString());
    long completedCount = course.lessons().stream().filter(courseModel::isCompleted).count();
    var progressBar = new ProgressBar((double) completedCount / course.lessons().size());
    var progressLabel =
        new Label(localizer.getText(CourseText.PROGRESS, completedCount, course.lessons().size()));
    return StyleClasses.withStyleClasses(
        new HBox(
            StyleClasses.withStyleClasses(new Label(courseName), "dialog-title"),
            LayoutSupport.createSpacer(),
            StyleClasses.withStyleClasses(progressLabel, "muted", "lesson-progress"),
            progressBar),
        "lesson-browser-header");
  }

  private Node createProblemList() {
    var problemsBox = StyleClasses.withStyleClasses(new VBox(), "lesson-problems");
    course
        .problems()
        .forEach(
            problem ->
                problemsBox
                    .getChildren()
                    .add(
                        StyledTextRenderer.createTextFlow(
                            localizer.localizeStyled(courseModel.describeProblem(problem)))));
    var scrollPane = new ScrollPane(problemsBox);
    scrollPane.setFitToWidth(true);
    scrollPane.setFocusTraversable(true);
    return scrollPane;
  }

  private void filterLessons(String query) {
    listView.getItems().setAll(course.searchLessons(query, localizer.getLocale()));
    int selectedIndex =
        query.isBlank() ? listView.getItems().indexOf(courseModel.getLastOpenedLesson()) : 0;
    listView.getSelectionModel().select(selectedIndex);
    listView.scrollTo(Math.max(0, selectedIndex - 2));
  }

  /** Applies the navigation keys and Enter to the list while the search field keeps the focus. */
  private void handleKeyPressed(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      Optional.ofNullable(listView.getSelectionModel().getSelectedItem())
          .ifPresent(this::openLesson);
      event.consume();
    } else if (searchField.equals(event.getTarget())
        && EnumSet.of(KeyCode.UP, KeyCode.DOWN, KeyCode.PAGE_UP, KeyCode.PAGE_DOWN)
            .contains(event.getCode())) {
      listView.fireEvent(event.copyFor(listView, listView));
      event.consume();
    }
  }

  private void openLesson(Lesson lesson) {
    overlaySubscription.unsubscribe();
    courseModel.openLesson(lesson);
  }

  private final class LessonCell extends ListCell<Lesson> {
    LessonCell() {
      setPrefWidth(0); // Prevents the cell from exceeding the list's width.
      setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
      setOnMouseClicked(
          event -> Optional.ofNullable(getItem()).ifPresent(LessonBrowser.this::openLesson));
    }

    @Override
    protected void updateItem(@Nullable Lesson lesson, boolean empty) {
      super.updateItem(lesson, empty);
      if (lesson == null) {
        setText(null);
        setGraphic(null);
        return;
      }
      String title = lesson.getTitle(localizer.getLocale());
      boolean completed = courseModel.isCompleted(lesson);
      setText(
          localizer.getText(
              completed ? CourseText.ROW_COMPLETED : CourseText.ROW,
              course.getLessonNumber(lesson),
              title));
      Region checkIcon = ControlFactory.createIcon("check-mark");
      checkIcon.setVisible(completed);
      var titleRow =
          new HBox(
              createLabel(title, "lesson-title"),
              LayoutSupport.createSpacer(),
              createLabel(course.getChapterTitle(lesson, localizer.getLocale()), "chapter"));
      var textBox = new VBox(titleRow, createGoalRow(lesson));
      textBox.setMinWidth(0);
      HBox.setHgrow(textBox, Priority.ALWAYS);
      setGraphic(
          StyleClasses.withStyleClasses(
              new HBox(
                  checkIcon, createLabel("" + course.getLessonNumber(lesson), "ordinal"), textBox),
              "lesson-row"));
    }

    private Node createGoalRow(Lesson lesson) {
      var goalRow = StyleClasses.withStyleClasses(new HBox(), "goal");
      for (StyledText.Segment segment : lesson.getGoal(localizer.getLocale()).segments()) {
        Label segmentLabel = createLabel(segment.text(), segment.isCode() ? "mono" : "muted");
        segmentLabel.setMinWidth(USE_PREF_SIZE);
        goalRow.getChildren().add(segmentLabel);
      }
      goalRow.setMinWidth(0);
      goalRow.setPrefWidth(0);
      goalRow
          .layoutBoundsProperty()
          .subscribe(
              bounds -> goalRow.setClip(new Rectangle(bounds.getWidth(), bounds.getHeight())));
      return goalRow;
    }

    private static Label createLabel(String text, String styleClass) {
      return StyleClasses.withStyleClasses(new Label(text), styleClass);
    }
  }
}
