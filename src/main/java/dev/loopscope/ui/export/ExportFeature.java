package dev.loopscope.ui.export;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.UiText;
import dev.loopscope.ui.model.KeyboardCommand;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.stage.WindowEvent;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Adds the Export button, which opens the export dialog and displays the export progress. */
public final class ExportFeature {
  private final Workbench workbench;
  private final ExportService exportService = new ExportService(this::onExportFinished);
  private @Nullable ExportDialog dialog;
  private Subscription overlaySubscription = Subscription.EMPTY;

  public ExportFeature(Workbench workbench) {
    this.workbench = workbench;
    var command =
        KeyboardCommand.of(UiText.FILE, ExportText.TITLE, this::openDialog, "Shortcut+Shift+E");
    Button button = ControlFactory.createButton(workbench.getLocalizer(), command);
    button.setId("export");
    button
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                this::getButtonText,
                workbench.getLocalizer().currentProperty(),
                exportService.runningProperty(),
                exportService.progressProperty()));
    workbench.addCommand(command);
    workbench.addToolbarItem(Workbench.ToolbarLocation.END, button);
    workbench
        .getWindow()
        .addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> exportService.cancelExport());
  }

  private String getButtonText() {
    TextLocalizer localizer = workbench.getLocalizer().getCurrent();
    return exportService.runningProperty().get()
        ? localizer.getText(ExportText.RUNNING, exportService.getProgressPercent())
        : localizer.getText(ExportText.TITLE);
  }

  private void openDialog() {
    workbench.getPlayback().pause();
    dialog =
        dialog == null
            ? new ExportDialog(workbench, exportService, () -> overlaySubscription.unsubscribe())
            : dialog;
    overlaySubscription = workbench.showOverlay(dialog);
    dialog.onOpened();
  }

  /**
   * Shows a warning or error in the dialog if it is open, next to the options that can fix it.
   * Otherwise posts {@code notification}.
   */
  private void onExportFinished(UserNotification notification) {
    if (dialog != null
        && dialog.isOpen()
        && notification.severity() != UserNotification.Severity.INFO) {
      dialog.showMessage(notification.severity(), notification.message());
    } else {
      overlaySubscription.unsubscribe();
      workbench.getSession().getNotificationCenter().postNotification(notification);
    }
  }
}
