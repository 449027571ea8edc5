package dev.loopscope.ui.chrome;

import dev.loopscope.text.TextKey;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.StyleClasses;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The dialog that lists every command with its shortcuts. */
public final class ShortcutHelpDialog {
  private static final int COLUMN_COUNT = 3;

  private final Workbench workbench;
  private final ShortcutDispatcher shortcutDispatcher;
  private final KeyboardCommand openCommand =
      KeyboardCommand.of(UiText.KEYS_VIEW, UiText.KEYS_TITLE, this::showDialog, "F1");

  public ShortcutHelpDialog(Workbench workbench, ShortcutDispatcher shortcutDispatcher) {
    this.workbench = workbench;
    this.shortcutDispatcher = shortcutDispatcher;
    workbench.addCommand(openCommand);
  }

  public Button createButton() {
    return ControlFactory.setIconOnly(
        ControlFactory.createButton(workbench.getLocalizer(), openCommand), "keyboard");
  }

  private void showDialog() {
    var groups = new LinkedHashMap<TextKey, VBox>();
    for (KeyboardCommand command : shortcutDispatcher.getCommands()) {
      groups
          .computeIfAbsent(command.groupKey(), this::createGroup)
          .getChildren()
          .add(createRow(command));
    }
    List<VBox> columns =
        Stream.generate(() -> StyleClasses.withStyleClasses(new VBox(), "shortcut-column"))
            .limit(COLUMN_COUNT)
            .toList();
    for (VBox group : groups.values()) {
      Collections.min(columns, Comparator.comparingInt(ShortcutHelpDialog::countRows))
          .getChildren()
          .add(group);
    }
    var content =
        new VBox(
            ControlFactory.createLabel(workbench.getLocalizer(), UiText.KEYS_TITLE, "dialog-title"),
            StyleClasses.withStyleClasses(
                new HBox(columns.toArray(Node[]::new)), "shortcut-columns"),
            ControlFactory.createLabel(workbench.getLocalizer(), UiText.KEYS_FOOTER, "muted"));
    workbench.showOverlay(
        new ScrollPane(StyleClasses.withStyleClasses(content, "shortcut-dialog")));
  }

  private static int countRows(VBox column) {
    return column.getChildren().stream()
        .mapToInt(group -> ((VBox) group).getChildren().size())
        .sum();
  }

  private VBox createGroup(TextKey groupKey) {
    return StyleClasses.withStyleClasses(
        new VBox(ControlFactory.createLabel(workbench.getLocalizer(), groupKey, "heading")),
        "shortcut-group");
  }

  private Node createRow(KeyboardCommand command) {
    var row =
        new HBox(
            ControlFactory.createLabel(workbench.getLocalizer(), command.nameKey()),
            LayoutSupport.createSpacer());
    command.shortcuts().stream()
        .limit(2)
        .map(KeyboardCommand::formatKeyCombination)
        .distinct()
        .forEach(
            shortcutText ->
                row.getChildren()
                    .add(StyleClasses.withStyleClasses(new Label(shortcutText), "shortcut-key")));
    return StyleClasses.withStyleClasses(row, "shortcut-row");
  }
}
