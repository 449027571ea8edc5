package dev.loopscope.ui.chrome;

import dev.loopscope.replay.Replay;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.RunNotifications;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** A column of notification banners, each with its action buttons. */
public final class NotificationList extends VBox {
  /** The time after which a floating {@code INFO} notification is dismissed. */
  private static final Duration INFO_DISPLAY_DURATION = Duration.seconds(10);

  private final WindowSession session;
  private final ObservableList<UserNotification> notifications;

  private NotificationList(WindowSession session, ObservableList<UserNotification> notifications) {
    this.session = session;
    this.notifications = notifications;
    getStyleClass().add("notification-list");
    setMinHeight(USE_PREF_SIZE);
    notifications.subscribe(this::rebuildBanners);
    session.getLocalizer().currentProperty().subscribe(newLocalizer -> rebuildBanners());
  }

  /**
   * Creates the list of notifications about the run. {@code sourceNavigator} shows a span in the
   * editor.
   */
  public static NotificationList createForRun(
      WindowSession session, Consumer<SourceSpan> sourceNavigator) {
    return new NotificationList(
        session, new RunNotifications(session, sourceNavigator).getNotifications());
  }

  /**
   * Creates the list of file and settings notifications, which floats over a corner of the window.
   */
  public static NotificationList createFloating(WindowSession session) {
    ObservableList<UserNotification> postedNotifications =
        session.getNotificationCenter().getNotifications();
    var notificationList =
        StyleClasses.withStyleClasses(
            new NotificationList(session, postedNotifications), "floating");
    notificationList.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    notificationList.setPickOnBounds(false);
    StackPane.setAlignment(notificationList, Pos.BOTTOM_LEFT);
    var dismissTimer = new PauseTransition(INFO_DISPLAY_DURATION);
    dismissTimer.setOnFinished(
        event ->
            postedNotifications.removeIf(
                notification -> notification.severity() == UserNotification.Severity.INFO));
    postedNotifications.subscribe(dismissTimer::playFromStart);
    return notificationList;
  }

  private void rebuildBanners() {
    getChildren().setAll(notifications.stream().map(this::createBanner).toList());
    LayoutSupport.setVisibleAndManaged(this, !notifications.isEmpty());
  }

  private Node createBanner(UserNotification notification) {
    ObservableLocalizer localizer = session.getLocalizer();
    Replay replay = session.getPlayback().replayProperty().getValue();
    var textBox =
        new VBox(
            StyledTextRenderer.createTextFlow(
                replay == null
                    ? localizer.getCurrent().localizeStyled(notification.message())
                    : localizer.getCurrent().localizeStyled(notification.message(), replay)));
    if (!notification.title().equals(LocalizableText.EMPTY)) {
      textBox
          .getChildren()
          .addFirst(
              StyleClasses.withStyleClasses(
                  new Label(localizer.getCurrent().localizePlain(notification.title())),
                  "heading"));
    }
    textBox.setPrefWidth(0);
    HBox.setHgrow(textBox, Priority.ALWAYS);
    var banner =
        StyleClasses.withStyleClasses(
            new HBox(textBox), "banner", notification.severity().name().toLowerCase(Locale.ROOT));
    var actionBox = StyleClasses.withStyleClasses(new VBox(), "actions");
    for (UserNotification.Action action : notification.actions()) {
      Button button =
          ControlFactory.createButton(
              localizer, action.textKey(), () -> runAction(notification, action), "outlined");
      button.setMaxWidth(Double.MAX_VALUE);
      actionBox.getChildren().add(button);
    }
    Button closeButton =
        ControlFactory.createButton(
            localizer, UiText.CLOSE, () -> notifications.remove(notification));
    banner.getChildren().addAll(actionBox, ControlFactory.setIconOnly(closeButton, "close"));
    return banner;
  }

  /**
   * Removes {@code notification} from the notification center and runs {@code action}. A
   * notification about the run is instead removed when the replay changes.
   */
  private void runAction(UserNotification notification, UserNotification.Action action) {
    session.getNotificationCenter().getNotifications().remove(notification);
    action.handler().run();
  }
}
