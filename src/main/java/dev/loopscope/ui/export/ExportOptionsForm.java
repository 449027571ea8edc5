package dev.loopscope.ui.export;

import dev.loopscope.export.ExportFormat;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.Language;
import dev.loopscope.text.TextKey;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.ui.export.ExportViewModel.StepSelection;
import dev.loopscope.ui.model.ObservableLocalizer;
import dev.loopscope.ui.workbench.ControlFactory;
import dev.loopscope.ui.workbench.Workbench;
import dev.loopscope.view.RunView;
import dev.loopscope.view.StyleClasses;
import dev.loopscope.view.theme.Theme;
import java.io.File;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** A form with one row of controls for each option of an {@link ExportViewModel}. */
final class ExportOptionsForm extends GridPane {
  private final Workbench workbench;
  private final ObservableLocalizer localizer;
  private final ExportViewModel viewModel;

  ExportOptionsForm(Workbench workbench, ExportViewModel viewModel) {
    this.workbench = workbench;
    this.viewModel = viewModel;
    localizer = workbench.getLocalizer();
    getStyleClass().add("options-form");
    Node themeSelector =
        createEnumSelector(viewModel.theme, List.of(Theme.values()), Theme::getNameKey);
    Node sizeSelector =
        ControlFactory.createSegmentedButton(
            viewModel.imageSize,
            ExportViewModel.IMAGE_SIZES,
            option -> new SimpleStringProperty(option.height() + "p"));
    ObservableValue<Boolean> isMarkdown =
        viewModel.format.map(format -> format == ExportFormat.MARKDOWN);
    Stream.of(themeSelector, sizeSelector).forEach(node -> node.disableProperty().bind(isMarkdown));

    addLabeledRow(
        ExportText.FORMAT,
        createEnumSelector(
            viewModel.format, List.of(ExportFormat.values()), ExportFormat::getNameKey));
    addLabeledRow(
        WaterfallText.VIEW,
        createEnumSelector(viewModel.view, List.of(RunView.values()), RunView::getNameKey));
    addLabeledRow(
        ExportText.STEPS,
        createEnumSelector(
            viewModel.stepSelection, List.of(StepSelection.values()), StepSelection::getNameKey),
        createRangeField());
    add(createKeyStepsCheckBox(), 1, getRowCount());
    addLabeledRow(ExportText.THEME, themeSelector);
    addLabeledRow(
        ExportText.LANGUAGE,
        createEnumSelector(
            viewModel.language, List.of(Language.ENGLISH, Language.KOREAN), Language::getNameKey));
    addLabeledRow(ExportText.SIZE, sizeSelector);
    addLabeledRow(
        ExportText.OUTPUT,
        createOutputField(),
        ControlFactory.createButton(
            localizer, ExportText.BROWSE, this::chooseOutputPath, "outlined"));
  }

  private void addLabeledRow(TextKey labelKey, Node... controls) {
    Label label = ControlFactory.createLabel(localizer, labelKey, "muted");
    label.setMinWidth(USE_PREF_SIZE);
    label.setLabelFor(controls[0]);
    addRow(getRowCount(), label, StyleClasses.withStyleClasses(new HBox(controls), "controls"));
  }

  private Node createRangeField() {
    TextField field = createTextField("export-range", viewModel.rangeText);
    field.promptTextProperty().bind(localizer.createTextBinding(ExportText.STEPS_EXAMPLE));
    field.accessibleTextProperty().bind(localizer.createTextBinding(ExportText.STEPS_RANGE));
    return field;
  }

  private Node createOutputField() {
    TextField field = createTextField("export-output", viewModel.outputPathText);
    HBox.setHgrow(field, Priority.ALWAYS);
    // Scrolls a long path to its end, so that the file name is visible.
    viewModel.outputPathText.subscribe(
        () -> {
          if (!field.isFocused()) {
            Platform.runLater(field::end);
          }
        });
    return field;
  }

  private static TextField createTextField(String id, StringProperty text) {
    var field = new TextField();
    field.setId(id);
    field.textProperty().bindBidirectional(text);
    return field;
  }

  private Node createKeyStepsCheckBox() {
    var checkBox = new CheckBox();
    checkBox.setId("export-key-steps");
    checkBox.textProperty().bind(localizer.createTextBinding(ExportText.KEY_ONLY));
    checkBox.selectedProperty().bindBidirectional(viewModel.keyStepsOnly);
    checkBox
        .disableProperty()
        .bind(viewModel.stepSelection.map(stepSelection -> stepSelection == StepSelection.CURRENT));
    return checkBox;
  }

  /**
   * Creates a segmented button that labels each option with the key from {@code nameKeyProvider}.
   */
  private <T> Node createEnumSelector(
      Property<T> selection, List<T> options, Function<T, TextKey> nameKeyProvider) {
    return ControlFactory.createSegmentedButton(
        selection, options, option -> localizer.createTextBinding(nameKeyProvider.apply(option)));
  }

  private void chooseOutputPath() {
    File enteredFile = new File(viewModel.outputPathText.get());
    File parentDirectory = enteredFile.getParentFile();
    File initialDirectory =
        parentDirectory != null && parentDirectory.isDirectory()
            ? parentDirectory
            : viewModel.getBaseDirectory().toFile();
    File selectedFile;
    if (viewModel.requiresOutputDirectory()) {
      var chooser = new DirectoryChooser();
      chooser.setInitialDirectory(initialDirectory);
      selectedFile = chooser.showDialog(workbench.getWindow());
    } else {
      var chooser = new FileChooser();
      chooser.setInitialDirectory(initialDirectory);
      chooser.setInitialFileName(enteredFile.getName());
      selectedFile = chooser.showSaveDialog(workbench.getWindow());
    }
    if (selectedFile != null) {
      viewModel.outputPathText.set(selectedFile.getPath());
    }
  }
}
