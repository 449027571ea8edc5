package dev.loopscope.view.diagram;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.DiagramText;
import dev.loopscope.text.ExploreText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.StepChange.RaceDetected;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Displays a badge for the races of a step and a control that flips each of them. */
final class RaceBar extends VBox {
  RaceBar() {
    getStyleClass().add("race-bar");
  }

  /**
   * Displays {@code races} and returns the badge text. There is no flip control if {@code onFlip}
   * is {@code null}, and no Explore link if {@code onExplore} is.
   */
  String showRaces(
      TextLocalizer localizer,
      List<RaceDetected> races,
      @Nullable IntConsumer onFlip,
      @Nullable Runnable onExplore) {
    var badge = new Label(formatBadgeText(localizer, races));
    badge.getStyleClass().add("race-badge");
    var header = new HBox(badge);
    header.getStyleClass().add("race-header");
    if (onExplore != null) {
      var exploreLink = new Hyperlink(localizer.getText(ExploreText.OPEN));
      exploreLink.getStyleClass().add("explore-link");
      exploreLink.setOnAction(
          event -> {
            exploreLink.setVisited(false);
            onExplore.run();
          });
      header.getChildren().add(exploreLink);
    }
    getChildren().setAll(header);
    if (onFlip != null) {
      ButtonBase flipControl =
          races.size() == 1
              ? createFlipButton(localizer, races.getFirst(), onFlip)
              : createFlipMenu(localizer, races, onFlip);
      flipControl.getStyleClass().add("flip-control");
      getChildren().add(flipControl);
    }
    return badge.getText();
  }

  private static String formatBadgeText(TextLocalizer localizer, List<RaceDetected> races) {
    return races.size() > 1
        ? localizer.getText(DiagramText.RACES, races.size())
        : localizer.getText(
            races.getFirst().flipped() ? DiagramText.RACE_FLIPPED : DiagramText.RACE);
  }

  private static Button createFlipButton(
      TextLocalizer localizer, RaceDetected race, IntConsumer onFlip) {
    var button =
        new Button(
            localizer.getText(race.flipped() ? DiagramText.RACE_RESTORE : DiagramText.RACE_FLIP));
    button.setOnAction(event -> onFlip.accept(race.raceNumber()));
    return button;
  }

  private static MenuButton createFlipMenu(
      TextLocalizer localizer, List<RaceDetected> races, IntConsumer onFlip) {
    var menu = new MenuButton(localizer.getText(DiagramText.RACES_MENU));
    for (RaceDetected race : races) {
      TextKey labelKey = race.flipped() ? DiagramText.RACES_RESTORE : DiagramText.RACES_FLIP;
      var item = new MenuItem(localizer.getText(labelKey, race.raceNumber()));
      item.setOnAction(event -> onFlip.accept(race.raceNumber()));
      menu.getItems().add(item);
    }
    return menu;
  }
}
