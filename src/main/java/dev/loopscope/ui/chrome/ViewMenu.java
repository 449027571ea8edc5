package dev.loopscope.ui.chrome;

import dev.loopscope.text.Language;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.UserPreferences;
import dev.loopscope.ui.workbench.MenuFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.theme.Theme;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The View menu: theme, language, zoom and reduced motion. */
public final class ViewMenu {
  private final Workbench workbench;
  private final UserPreferences preferences;

  public ViewMenu(Workbench workbench) {
    this.workbench = workbench;
    preferences = workbench.getSession().getPreferences();
    ObservableLocalizer localizer = workbench.getLocalizer();
    MenuButton menu = MenuFactory.createMenuButton(localizer, UiText.VIEW);
    List<MenuItem> items = menu.getItems();
    items.addAll(
        MenuFactory.createRadioMenuItems(
            preferences.themeProperty(),
            List.of(Theme.values()),
            theme -> localizer.createTextBinding(theme.getNameKey())));
    items.add(new SeparatorMenuItem());
    items.add(
        workbench.addMenuCommand(
            createCommand(
                UiText.VIEW_ZOOM_IN,
                () -> preferences.adjustZoom(1),
                "Shortcut+Equals",
                "Shortcut+Add",
                "Shortcut+Plus",
                "Shortcut+Shift+Equals")));
    items.add(
        workbench.addMenuCommand(
            createCommand(
                UiText.VIEW_ZOOM_OUT,
                () -> preferences.adjustZoom(-1),
                "Shortcut+Minus",
                "Shortcut+Subtract")));
    items.add(
        workbench.addMenuCommand(
            createCommand(
                UiText.VIEW_ZOOM_RESET,
                () -> preferences.zoomProperty().setValue(1.0),
                "Shortcut+0")));
    items.add(createReducedMotionItem());
    items.add(new SeparatorMenuItem());
    items.addAll(
        MenuFactory.createRadioMenuItems(
            preferences.languageProperty(),
            List.of(Language.values()),
            language -> localizer.createTextBinding(language.getNameKey())));
    workbench.addCommand(createCommand(UiText.VIEW_THEME, this::toggleTheme, "Shortcut+Shift+T"));
    workbench.addCommand(
        createCommand(UiText.VIEW_LANGUAGE, this::toggleLanguage, "Shortcut+Shift+L"));
    workbench.addToolbarItem(Workbench.ToolbarLocation.END, menu);
  }

  private MenuItem createReducedMotionItem() {
    var item = new CheckMenuItem();
    item.textProperty()
        .bind(workbench.getLocalizer().createTextBinding(UiText.VIEW_REDUCED_MOTION));
    item.selectedProperty().bindBidirectional(preferences.reducedMotionProperty());
    return item;
  }

  private void toggleTheme() {
    preferences
        .themeProperty()
        .setValue(preferences.themeProperty().getValue() == Theme.DARK ? Theme.LIGHT : Theme.DARK);
  }

  private void toggleLanguage() {
    boolean isKorean = workbench.getLocalizer().getCurrent().getLocale().equals(Locale.KOREAN);
    preferences.languageProperty().setValue(isKorean ? Language.ENGLISH : Language.KOREAN);
  }

  private static KeyboardCommand createCommand(
      TextKey nameKey, Runnable action, String... shortcuts) {
    return KeyboardCommand.of(UiText.KEYS_VIEW, nameKey, action, shortcuts);
  }
}
