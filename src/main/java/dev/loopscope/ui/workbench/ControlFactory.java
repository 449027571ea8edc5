package dev.loopscope.ui.workbench;

import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.view.StyleClasses;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.controlsfx.control.SegmentedButton;

/**
 * Creates the styled labels, buttons, icons and tooltips of the window. Their text follows the
 * current language.
 */
public final class ControlFactory {

  private ControlFactory() {}

  public static Label createLabel(
      ObservableLocalizer localizer, TextKey textKey, String... styleClasses) {
    var label = new Label();
    label.textProperty().bind(localizer.createTextBinding(textKey));
    return StyleClasses.withStyleClasses(label, styleClasses);
  }

  /** Creates a flat button. The style classes {@code outlined} and {@code primary} emphasize it. */
  public static Button createButton(
      ObservableLocalizer localizer, TextKey textKey, Runnable action, String... styleClasses) {
    var button = StyleClasses.withStyleClasses(new Button(), "flat-button");
    button.textProperty().bind(localizer.createTextBinding(textKey));
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(event -> action.run());
    return StyleClasses.withStyleClasses(button, styleClasses);
  }

  /** Creates a button for {@code command}, with its first shortcut in the tooltip. */
  public static Button createButton(ObservableLocalizer localizer, KeyboardCommand command) {
    Button button = createButton(localizer, command.nameKey(), command.action());
    installTooltip(
        button,
        localizer
            .createTextBinding(command.nameKey())
            .map(
                commandName ->
                    commandName
                        + "  ("
                        + KeyboardCommand.formatKeyCombination(command.shortcuts().getFirst())
                        + ")"));
    return button;
  }

  /**
   * Makes {@code button} display only the stylesheet icon {@code iconName}. Screen readers still
   * read its text.
   */
  public static <T extends Labeled> T setIconOnly(T button, String iconName) {
    button.setGraphic(createIcon(iconName));
    button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    return StyleClasses.withStyleClasses(button, "icon-only");
  }

  public static Region createIcon(String iconName) {
    return StyleClasses.withStyleClasses(new Region(), "shape-icon", iconName);
  }

  /**
   * Creates one toggle button per option. The button for the value of {@code selection} is always
   * selected.
   */
  public static <T> SegmentedButton createSegmentedButton(
      Property<T> selection, List<T> options, Function<T, ObservableValue<String>> labelFactory) {
    var segmentedButton =
        StyleClasses.withStyleClasses(new SegmentedButton(), "segmented-selector");
    segmentedButton.setMinWidth(Region.USE_PREF_SIZE);
    for (T option : options) {
      var button = StyleClasses.withStyleClasses(new ToggleButton(), "flat-button");
      button.textProperty().bind(labelFactory.apply(option));
      button.setMinWidth(Region.USE_PREF_SIZE);
      segmentedButton.getButtons().add(button);
      button.setOnAction(event -> button.setSelected(true));
      selection.subscribe(newValue -> button.setSelected(option.equals(newValue)));
      button
          .selectedProperty()
          .subscribe(
              (wasSelected, selected) -> {
                if (selected) {
                  selection.setValue(option);
                }
              });
    }
    return segmentedButton;
  }

  /** Installs a tooltip on {@code control}, created lazily on the first mouse-enter event. */
  public static void installTooltip(Control control, ObservableValue<String> text) {
    control.addEventHandler(
        MouseEvent.MOUSE_ENTERED,
        event -> {
          if (control.getTooltip() == null) {
            var tooltip = new Tooltip();
            tooltip.textProperty().bind(text);
            control.setTooltip(tooltip);
          }
        });
  }
}
