package dev.loopscope.ui.export;

import static java.util.Objects.requireNonNull;

import dev.loopscope.export.ExportException;
import dev.loopscope.export.ExportFormat;
import dev.loopscope.export.ExportOptions;
import dev.loopscope.export.StepRange;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.UiText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.model.UserNotification;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.LayoutSupport;
import dev.loopscope.view.RunView;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.StyledTextRenderer;
import dev.loopscope.view.Stylesheets;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextFlow;

/** The export dialog: the options form and a preview, above a progress bar and the buttons. */
final class ExportDialog extends VBox {
  private final Workbench workbench;
  private final WindowSession session;
  private final ExportService exportService;
  private final ExportViewModel viewModel;
  private final ExportPreview preview;
  private final TextFlow messageFlow = StyleClasses.withStyleClasses(new TextFlow(), "message");
  private final Button startButton;
  private final Button cancelButton;

  ExportDialog(Workbench workbench, ExportService exportService, Runnable closeAction) {
    this.workbench = workbench;
    this.exportService = exportService;
    session = workbench.getSession();
    viewModel = new ExportViewModel(session);
    preview = new ExportPreview(session);
    ObservableLocalizer localizer = session.getLocalizer();
    startButton =
        ControlFactory.createButton(localizer, ExportText.START, this::startExport, "primary");
    startButton.setId("export-start");
    startButton.setDefaultButton(true);
    startButton.textProperty().unbind();
    cancelButton =
        ControlFactory.createButton(
            localizer, ExportText.CANCEL, exportService::cancelExport, "outlined");
    cancelButton.setId("export-cancel");
    var form = new ExportOptionsForm(workbench, viewModel);
    form.disableProperty().bind(exportService.runningProperty());
    preview.accessibleTextProperty().bind(localizer.createTextBinding(ExportText.PREVIEW));

    getStyleClass().add("export-dialog");
    getStylesheets().add(Stylesheets.getUrl(ExportDialog.class, "export.css"));
    getChildren()
        .addAll(
            ControlFactory.createLabel(localizer, ExportText.TITLE, "dialog-title"),
            StyleClasses.withStyleClasses(new HBox(form, preview), "body"),
            createFooter(
                ControlFactory.createButton(localizer, UiText.CLOSE, closeAction, "outlined")));
    viewModel.getOptionProperties().forEach(option -> option.subscribe(this::validateOptions));
    session.getRecording().busyProperty().subscribe((oldValue, busy) -> validateOptions());
    localizer.currentProperty().subscribe((oldValue, newValue) -> validateOptions());
    exportService.runningProperty().subscribe(this::updateButtons);
  }

  private Node createFooter(Button closeButton) {
    var progressBar = new ProgressBar();
    progressBar.progressProperty().bind(exportService.progressProperty());
    progressBar.visibleProperty().bind(exportService.runningProperty());
    progressBar.setMaxWidth(Double.MAX_VALUE);
    messageFlow.visibleProperty().bind(exportService.runningProperty().not());
    var statusPane =
        StyleClasses.withStyleClasses(new StackPane(new VBox(messageFlow), progressBar), "status");
    statusPane.setPrefWidth(0);
    HBox.setHgrow(statusPane, Priority.ALWAYS);
    return StyleClasses.withStyleClasses(
        new HBox(statusPane, closeButton, cancelButton, startButton), "footer");
  }

  boolean isOpen() {
    return getScene() != null;
  }

  /** Synchronizes the dialog with the current document and playback position. */
  void onOpened() {
    viewModel.suggestOutputPath();
    validateOptions();
    (exportService.runningProperty().get() ? cancelButton : startButton).requestFocus();
  }

  void showMessage(UserNotification.Severity severity, LocalizableText message) {
    StyledTextRenderer.setContent(
        messageFlow, session.getLocalizer().getCurrent().localizeStyled(message));
    for (UserNotification.Severity candidateSeverity : UserNotification.Severity.values()) {
      String pseudoClassName = candidateSeverity.name().toLowerCase(Locale.ROOT);
      messageFlow.pseudoClassStateChanged(
          PseudoClass.getPseudoClass(pseudoClassName), candidateSeverity == severity);
    }
  }

  private void updateButtons(boolean running) {
    LayoutSupport.setVisibleAndManaged(cancelButton, running);
    LayoutSupport.setVisibleAndManaged(startButton, !running);
    if (isOpen()) {
      (running ? cancelButton : startButton).requestFocus();
    }
  }

  /**
   * Validates the options and shows a summary or the validation error. Returns the options if the
   * export can start.
   */
  private Optional<ExportOptions> validateOptions() {
    Replay replay = session.getPlayback().replayProperty().getValue();
    ExportOptions options = null;
    boolean overwritesOutput = false;
    if (!isOpen() || replay == null || session.getRecording().busyProperty().get()) {
      showMessage(UserNotification.Severity.INFO, ExportText.WAITING.toText());
    } else {
      try {
        updatePreview(replay);
        options = viewModel.createExportOptions();
        overwritesOutput = showOptionsSummary(options);
      } catch (ExportException exception) {
        showMessage(UserNotification.Severity.ERROR, exception.getLocalizableMessage());
      }
    }
    startButton.setDisable(options == null);
    startButton.setText(
        session
            .getLocalizer()
            .getCurrent()
            .getText(overwritesOutput ? ExportText.REPLACE : ExportText.START));
    return Optional.ofNullable(options);
  }

  private void updatePreview(Replay replay) throws ExportException {
    // The preview would reveal the answer to a prediction quiz.
    LayoutSupport.setVisibleAndManaged(
        preview, replay.getStepCount() > 0 && !session.outputHiddenProperty().get());
    StepRange range = viewModel.getSelectedStepRange().clampTo(replay);
    int stepIndex =
        Math.clamp(session.getPlayback().getStepIndex(), range.first() - 1, range.last() - 1);
    preview.showStep(replay, stepIndex, viewModel.format.getValue(), viewModel.createSlideStyle());
  }

  /** Shows a summary of {@code options} and returns whether the output path already exists. */
  private boolean showOptionsSummary(ExportOptions options) {
    boolean outputExists = Files.exists(options.output());
    if (outputExists) {
      showMessage(
          UserNotification.Severity.WARNING,
          (options.isDirectoryOutput() ? ExportText.EXISTS_DIRECTORY : ExportText.EXISTS).toText());
    } else {
      showMessage(
          UserNotification.Severity.INFO,
          (options.format() == ExportFormat.MARKDOWN && options.style().view() == RunView.WATERFALL
                  ? WaterfallText.ABOUT_TABLE
                  : options.format().getDescriptionKey())
              .toText());
    }
    return outputExists;
  }

  private void startExport() {
    if (!exportService.runningProperty().get()) {
      validateOptions()
          .ifPresent(
              options ->
                  exportService.startExport(
                      requireNonNull(workbench.getPlayback().replayProperty().getValue()),
                      options));
    }
  }
}
