package dev.loopscope.ui.chrome;

import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.PlaybackController;
import dev.loopscope.ui.model.PlaybackPosition;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The playback buttons, above the timeline. */
public final class PlaybackControls extends VBox {
  private static final TextKey COMMAND_GROUP_KEY = UiText.KEYS_PLAYBACK;

  private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");

  /** The width below which the buttons hide their labels. */
  private static final double MIN_LABELED_WIDTH_EM = 52;

  /** A replay with more steps uses the short position label, because the long one would not fit. */
  private static final int MAX_STEPS_FOR_LONG_LABEL = 999;

  private final WindowSession session;
  private final PlaybackController playback;
  private final ObservableLocalizer localizer;
  private final List<KeyboardCommand> commands = new ArrayList<>();
  private final HBox toolbar = StyleClasses.withStyleClasses(new HBox(), "toolbar");
  private final Label positionLabel = StyleClasses.withStyleClasses(new Label(), "position-label");
  private final Button playButton;

  public PlaybackControls(WindowSession session, Node timeline) {
    this.session = session;
    playback = session.getPlayback();
    localizer = session.getLocalizer();
    getStyleClass().addAll("panel", "playback-controls");
    setMinHeight(USE_PREF_SIZE);
    playButton =
        createButton("play", UiText.PLAYBACK_PLAY, this::togglePlayback, "Space", "Shortcut+Enter");
    Button stepForwardButton =
        createButton(
            "step-forward",
            UiText.PLAYBACK_STEP,
            playback::stepForward,
            "Right",
            "Page Down",
            "F10");
    Button stepBackwardButton =
        createButton(
            "step-backward", UiText.PLAYBACK_BACK, playback::stepBackward, "Left", "Page Up");
    Button nextCallbackButton =
        createButton(
            "next-callback",
            UiText.PLAYBACK_NEXT,
            playback::skipToNextCallback,
            "N",
            "Shift+Right");
    Button firstStepButton =
        ControlFactory.setIconOnly(
            createButton("first-step", UiText.PLAYBACK_START, () -> playback.seekToStep(0), "Home"),
            "first-step");
    Button lastStepButton =
        ControlFactory.setIconOnly(
            createButton(
                "last-step",
                UiText.PLAYBACK_END,
                () -> playback.seekToStep(playback.getStepCount()),
                "End"),
            "last-step");

    addCommand(UiText.PLAYBACK_BREAKPOINT, session.getBreakpoints()::runToNextBreakpoint, "F8");
    addCommand(UiText.PLAYBACK_FASTER, () -> playback.adjustSpeed(1), "Close Bracket");
    addCommand(UiText.PLAYBACK_SLOWER, () -> playback.adjustSpeed(-1), "Open Bracket");
    addCommand(UiText.PLAYBACK_FLIP, session::flipNearestRace, "F");

    playButton.getStyleClass().addAll("primary", "play-button");
    playButton
        .textProperty()
        .bind(
            playback
                .playingProperty()
                .flatMap(
                    playing ->
                        localizer.createTextBinding(playing ? UiText.PAUSE : UiText.RESUME)));
    playButton
        .graphicProperty()
        .bind(
            playback
                .playingProperty()
                .map(playing -> ControlFactory.createIcon(playing ? "pause" : "play")));
    toolbar
        .getChildren()
        .addAll(
            firstStepButton,
            stepBackwardButton,
            playButton,
            stepForwardButton,
            nextCallbackButton,
            lastStepButton,
            createSpeedMenu());
    getChildren()
        .addAll(
            StyleClasses.withStyleClasses(
                new HBox(toolbar, LayoutSupport.createSpacer(), positionLabel), "toolbar"),
            timeline);
    Runnable updateNarrowState =
        () ->
            pseudoClassStateChanged(
                NARROW, getWidth() < MIN_LABELED_WIDTH_EM * positionLabel.getFont().getSize());
    // A pseudo-class change during a layout pass is not rendered until the next scene change.
    widthProperty().subscribe((oldValue, newValue) -> Platform.runLater(updateNarrowState));
    positionLabel
        .fontProperty()
        .subscribe((oldValue, newValue) -> Platform.runLater(updateNarrowState));
    playback.positionProperty().subscribe(this::updatePositionLabel);
    localizer
        .currentProperty()
        .subscribe(newLocalizer -> updatePositionLabel(playback.positionProperty().getValue()));
  }

  public List<KeyboardCommand> getCommands() {
    return commands;
  }

  public void addToolbarItem(Node item) {
    toolbar.getChildren().add(item);
  }

  /** Focuses the play button, so that unmodified keys control playback. */
  public void focusPlayButton() {
    playButton.requestFocus();
  }

  private void togglePlayback() {
    focusPlayButton();
    session.getRecording().runWhenUpToDate(playback::togglePlayback);
  }

  private KeyboardCommand addCommand(TextKey nameKey, Runnable action, String... shortcuts) {
    commands.add(KeyboardCommand.of(COMMAND_GROUP_KEY, nameKey, action, shortcuts));
    return commands.getLast();
  }

  /** Creates a button and its command. {@code buttonId} is also the name of its icon. */
  private Button createButton(
      String buttonId, TextKey labelKey, Runnable action, String... shortcuts) {
    Button button = ControlFactory.createButton(localizer, addCommand(labelKey, action, shortcuts));
    button.setId(buttonId);
    button.setGraphic(ControlFactory.createIcon(buttonId));
    return button;
  }

  private Node createSpeedMenu() {
    MenuButton menu =
        StyleClasses.withStyleClasses(
            MenuFactory.createMenuButton(localizer, UiText.SPEED_NAME), "muted");
    menu.textProperty()
        .bind(
            playback
                .speedProperty()
                .flatMap(speed -> localizer.createTextBinding(UiText.SPEED, formatSpeed(speed))));
    menu.getItems()
        .addAll(
            MenuFactory.createRadioMenuItems(
                playback.speedProperty(),
                PlaybackController.SPEEDS,
                speed -> localizer.createTextBinding(UiText.SPEED, formatSpeed(speed))));
    menu.setPopupSide(Side.TOP);
    return menu;
  }

  private static String formatSpeed(double speed) {
    return BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString();
  }

  private void updatePositionLabel(@Nullable PlaybackPosition position) {
    if (position == null) {
      positionLabel.setText("");
      return;
    }
    RunResult runResult = position.replay().getRunResult();
    boolean isLastStep = position.getStepIndex() == position.replay().getStepCount() - 1;
    TextKey messageKey =
        runResult == null
            ? UiText.POSITION_GROWING
            : position.replay().getStepCount() > MAX_STEPS_FOR_LONG_LABEL
                ? UiText.POSITION_SHORT
                : isLastStep && runResult.outcome() == RunResult.Outcome.FINISHED
                    ? UiText.POSITION_FINISHED
                    : UiText.POSITION;
    positionLabel.setText(
        localizer
            .getCurrent()
            .getText(
                messageKey,
                UnitConversions.formatCount(position.getStepIndex() + 1L),
                UnitConversions.formatCount(position.replay().getStepCount())));
  }
}
