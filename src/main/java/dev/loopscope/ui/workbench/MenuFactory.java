package dev.loopscope.ui.workbench;

import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.view.StyleClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Region;

/** Creates menus and menu items whose text follows the current language. */
public final class MenuFactory {
  private MenuFactory() {}

  public static MenuButton createMenuButton(
      ObservableLocalizer localizer, TextKey textKey, MenuItem... items) {
    var menuButton = StyleClasses.withStyleClasses(new MenuButton("", null, items), "flat-button");
    menuButton.textProperty().bind(localizer.createTextBinding(textKey));
    menuButton.setMinWidth(Region.USE_PREF_SIZE);
    return menuButton;
  }

  public static MenuItem createMenuItem(
      ObservableLocalizer localizer, TextKey textKey, Runnable action) {
    var item = new MenuItem();
    item.textProperty().bind(localizer.createTextBinding(textKey));
    item.setOnAction(event -> action.run());
    return item;
  }

  /** Creates a menu item for {@code command}, with its first shortcut as the accelerator. */
  static MenuItem createMenuItem(ObservableLocalizer localizer, KeyboardCommand command) {
    MenuItem item = createMenuItem(localizer, command.nameKey(), command.action());
    item.setAccelerator(command.shortcuts().getFirst());
    return item;
  }

  /** Creates one radio menu item per option, synchronized with {@code selection}. */
  public static <T> List<RadioMenuItem> createRadioMenuItems(
      Property<T> selection, List<T> options, Function<T, ObservableValue<String>> labelFactory) {
    var toggleGroup = new ToggleGroup();
    var items = new ArrayList<RadioMenuItem>();
    for (T option : options) {
      var item = new RadioMenuItem();
      item.textProperty().bind(labelFactory.apply(option));
      item.setToggleGroup(toggleGroup);
      item.setOnAction(event -> selection.setValue(option));
      selection.subscribe(newValue -> item.setSelected(option.equals(newValue)));
      items.add(item);
    }
    return items;
  }
}
