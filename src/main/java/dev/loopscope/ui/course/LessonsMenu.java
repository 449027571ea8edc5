package dev.loopscope.ui.course;

import dev.loopscope.course.Course;
import dev.loopscope.course.Lesson;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.CourseText;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.CourseModel;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.NotificationCenter;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.Stylesheets;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.DirectoryChooser;

/** Installs the course's menu, keyboard shortcuts and lesson bar in the window. */
public final class LessonsMenu {
  private final Workbench workbench;
  private final CourseModel courseModel;
  private final MenuButton menu;
  private final List<MenuItem> navigationItems;
  private final MenuItem openDirectoryItem;

  public LessonsMenu(Workbench workbench) {
    this.workbench = workbench;
    courseModel = workbench.getSession().getCourseModel();
    workbench
        .getWindow()
        .getScene()
        .getStylesheets()
        .add(Stylesheets.getUrl(LessonsMenu.class, "course.css"));
    KeyboardCommand findCommand =
        createCommand(CourseText.FIND, this::showLessonBrowser, "Shortcut+L");
    KeyboardCommand nextCommand =
        createCommand(
            CourseText.NEXT,
            () -> courseModel.openLessonAtOffset(1),
            "Shortcut+Close Bracket",
            "F7");
    KeyboardCommand previousCommand =
        createCommand(
            CourseText.PREVIOUS,
            () -> courseModel.openLessonAtOffset(-1),
            "Shortcut+Open Bracket",
            "Shift+F7");
    navigationItems =
        Stream.of(findCommand, nextCommand, previousCommand)
            .map(command -> workbench.addMenuCommand(command))
            .toList();
    openDirectoryItem =
        workbench.addMenuCommand(
            createCommand(CourseText.OPEN_DIRECTORY, this::chooseDirectory, "Shortcut+Shift+O"));
    menu =
        MenuFactory.createMenuButton(
            workbench.getLocalizer(), CourseText.MENU, navigationItems.toArray(MenuItem[]::new));
    menu.setOnShowing(event -> populateMenu());
    workbench.addToolbarItem(Workbench.ToolbarLocation.START, menu);
    workbench.addHeaderRow(new LessonBar(workbench.getSession(), previousCommand, nextCommand));
    courseModel
        .currentLessonProperty()
        .subscribe(
            lesson -> workbench.selectTab(lesson == null ? "console" : lesson.getPreferredTab()));
    courseModel.courseProperty().map(Course::problems).subscribe(this::reportProblems);
  }

  private static KeyboardCommand createCommand(
      TextKey nameKey, Runnable action, String... shortcuts) {
    return KeyboardCommand.of(CourseText.MENU, nameKey, action, shortcuts);
  }

  private void showLessonBrowser() {
    courseModel.reloadCourse();
    new LessonBrowser(workbench).showDialog();
  }

  private void reportProblems(List<Course.Problem> problems) {
    NotificationCenter notificationCenter = workbench.getSession().getNotificationCenter();
    notificationCenter.removeNotification(CourseText.PROBLEMS);
    if (!problems.isEmpty()) {
      notificationCenter.postNotification(
          UserNotification.of(
                  UserNotification.Severity.INFO,
                  courseModel.describeProblem(problems.getFirst()),
                  new UserNotification.Action(CourseText.PROBLEMS_SHOW, this::showLessonBrowser))
              .withTitle(CourseText.PROBLEMS.withArguments(problems.size())));
    }
  }

  private void populateMenu() {
    courseModel.reloadCourse();
    ObservableLocalizer localizer = workbench.getLocalizer();
    boolean noCurrentLesson = courseModel.currentLessonProperty().getValue() == null;
    navigationItems
        .get(1)
        .setDisable(!noCurrentLesson && courseModel.findLessonAtOffset(1).isEmpty());
    navigationItems
        .get(2)
        .setDisable(!noCurrentLesson && courseModel.findLessonAtOffset(-1).isEmpty());
    List<MenuItem> items = new ArrayList<>(navigationItems);
    items.add(new SeparatorMenuItem());
    items.addAll(createChapterMenus());
    items.addAll(List.of(new SeparatorMenuItem(), openDirectoryItem));
    if (courseModel.courseProperty().getValue().directory() != null) {
      items.add(
          MenuFactory.createMenuItem(
              localizer, CourseText.BUILT_IN, courseModel::openBuiltInCourse));
    }
    MenuItem clearProgressItem =
        MenuFactory.createMenuItem(
            localizer, CourseText.RESET_PROGRESS, courseModel::resetProgress);
    clearProgressItem.setDisable(
        courseModel.courseProperty().getValue().lessons().stream()
            .noneMatch(courseModel::isCompleted));
    items.add(clearProgressItem);
    menu.getItems().setAll(items);
    menu.setOnHidden(event -> navigationItems.forEach(item -> item.setDisable(false)));
  }

  private Collection<Menu> createChapterMenus() {
    Course course = courseModel.courseProperty().getValue();
    TextLocalizer localizer = workbench.getLocalizer().getCurrent();
    var menusByChapter = new LinkedHashMap<String, Menu>();
    for (Lesson lesson : course.lessons()) {
      var item =
          new CheckMenuItem(
              course.getLessonNumber(lesson) + ". " + lesson.getTitle(localizer.getLocale()));
      item.setMnemonicParsing(false);
      item.setSelected(courseModel.isCompleted(lesson));
      item.setOnAction(event -> courseModel.openLesson(lesson));
      String chapterName = course.getChapterTitle(lesson, localizer.getLocale());
      Menu chapterMenu =
          menusByChapter.computeIfAbsent(
              chapterName.isEmpty() ? localizer.getText(CourseText.MENU) : chapterName,
              menuText -> new Menu(menuText));
      chapterMenu.setMnemonicParsing(false);
      chapterMenu.getItems().add(item);
    }
    return menusByChapter.values();
  }

  private void chooseDirectory() {
    var chooser = new DirectoryChooser();
    chooser.setTitle(workbench.getLocalizer().getCurrent().getText(CourseText.OPEN_DIRECTORY));
    workbench
        .getSession()
        .getFileService()
        .getLastDirectory()
        .map(Path::toFile)
        .ifPresent(chooser::setInitialDirectory);
    File selectedDirectory = chooser.showDialog(workbench.getWindow());
    if (selectedDirectory != null) {
      courseModel.openDirectory(selectedDirectory.toPath());
    }
  }
}
