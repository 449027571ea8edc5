package dev.loopscope.ui.export;

import dev.loopscope.export.ExportException;
import dev.loopscope.export.ExportFormat;
import dev.loopscope.export.ExportOptions;
import dev.loopscope.export.ImageSize;
import dev.loopscope.export.SlideStyle;
import dev.loopscope.export.StepRange;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.Language;
import dev.loopscope.text.TextKey;
import dev.loopscope.ui.model.WindowSession;
import dev.loopscope.view.RunView;
import dev.loopscope.view.theme.Theme;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The options selected in the export dialog. It contains no controls. */
final class ExportViewModel {
  static final List<ImageSize> IMAGE_SIZES =
      List.of(new ImageSize(960, 540), ImageSize.HD, ImageSize.FULL_HD, new ImageSize(3840, 2160));

  final Property<ExportFormat> format;
  final Property<StepSelection> stepSelection = new SimpleObjectProperty<>(StepSelection.ALL);
  final StringProperty rangeText = new SimpleStringProperty("");
  final BooleanProperty keyStepsOnly = new SimpleBooleanProperty();
  final Property<RunView> view = new SimpleObjectProperty<>(RunView.LOOP);
  final Property<Theme> theme = new SimpleObjectProperty<>(Theme.DARK);
  final Property<Language> language = new SimpleObjectProperty<>(Language.ENGLISH);
  final Property<ImageSize> imageSize = new SimpleObjectProperty<>(ImageSize.FULL_HD);
  final StringProperty outputPathText = new SimpleStringProperty("");

  private final WindowSession session;
  private String baseName = "";
  private String fileNameSuffix = "";

  /** The steps to export. */
  enum StepSelection {
    ALL,
    CURRENT,
    RANGE;

    TextKey getNameKey() {
      return switch (this) {
        case ALL -> ExportText.STEPS_ALL;
        case CURRENT -> ExportText.STEPS_CURRENT;
        case RANGE -> ExportText.STEPS_RANGE;
      };
    }
  }

  ExportViewModel(WindowSession session) {
    this.session = session;
    format =
        session
            .getPreferences()
            .createPersistentProperty(
                "exportFormat", List.of(ExportFormat.values()), ExportFormat.PDF);
    format.subscribe(
        newFormat -> {
          imageSize.setValue(newFormat.getDefaultSize());
          boolean isStillImage = newFormat == ExportFormat.PNG;
          if (stepSelection.getValue()
              == (isStillImage ? StepSelection.ALL : StepSelection.CURRENT)) {
            stepSelection.setValue(isStillImage ? StepSelection.CURRENT : StepSelection.ALL);
          }
          updateFileNameSuffix();
        });
    stepSelection.subscribe(this::updateFileNameSuffix);
    rangeText.subscribe(() -> stepSelection.setValue(StepSelection.RANGE));
    session.runViewProperty().subscribe(view::setValue);
    session.getPreferences().themeProperty().subscribe(theme::setValue);
    session
        .getLocalizer()
        .currentProperty()
        .subscribe(
            localizer ->
                language.setValue(
                    localizer.getLocale().equals(Locale.KOREAN)
                        ? Language.KOREAN
                        : Language.ENGLISH));
  }

  /** Returns the properties that the export options depend on. */
  List<Observable> getOptionProperties() {
    return List.of(
        format,
        view,
        stepSelection,
        rangeText,
        keyStepsOnly,
        theme,
        language,
        imageSize,
        outputPathText);
  }

  /** Derives the default output path from the document name and the current step. */
  void suggestOutputPath() {
    String newBaseName =
        session.getDocument().nameProperty().getValue().replaceFirst("\\.[^.]*$", "");
    if (!newBaseName.equals(baseName)) {
      baseName = newBaseName;
      fileNameSuffix = "";
      outputPathText.set(getBaseDirectory() + File.separator + baseName);
    }
    updateFileNameSuffix();
  }

  SlideStyle createSlideStyle() {
    return new SlideStyle(
        view.getValue(),
        theme.getValue(),
        TextLocalizer.of(language.getValue()),
        imageSize.getValue());
  }

  StepRange getSelectedStepRange() throws ExportException {
    return switch (stepSelection.getValue()) {
      case ALL -> StepRange.ALL;
      case CURRENT -> StepRange.ofSingleStep(session.getPlayback().getStepIndex() + 1);
      case RANGE -> rangeText.get().isBlank() ? StepRange.ALL : StepRange.parse(rangeText.get());
    };
  }

  ExportOptions createExportOptions() throws ExportException {
    var options =
        new ExportOptions(
            format.getValue(),
            resolveOutputPath(),
            getSelectedStepRange(),
            keyStepsOnly.get(),
            createSlideStyle());
    if (requiresOutputDirectory()
        && !options.isDirectoryOutput()
        && options.stepRange().equals(StepRange.ALL)) {
      throw new ExportException(ExportText.INVALID_SINGLE_IMAGE, options.output());
    }
    options.validateOutput(session.getDocument().getFile());
    return options;
  }

  boolean requiresOutputDirectory() {
    return format.getValue() == ExportFormat.PNG
        && stepSelection.getValue() != StepSelection.CURRENT;
  }

  /**
   * Resolves {@code outputPathText}. A relative path is resolved against the directory of the last
   * opened snippet.
   */
  Path resolveOutputPath() throws ExportException {
    String enteredPath = outputPathText.get().strip();
    if (enteredPath.isEmpty()) {
      throw new ExportException(ExportText.INVALID_OUTPUT);
    }
    try {
      boolean isHomeRelative = enteredPath.startsWith("~/");
      return isHomeRelative
          ? getHomeDirectory().resolve(enteredPath.substring(2))
          : getBaseDirectory().resolve(enteredPath);
    } catch (InvalidPathException e) {
      throw new ExportException(ExportText.INVALID_PATH, enteredPath);
    }
  }

  Path getBaseDirectory() {
    return session.getFileService().getLastDirectory().orElseGet(ExportViewModel::getHomeDirectory);
  }

  private static Path getHomeDirectory() {
    return Path.of(System.getProperty("user.home"));
  }

  /**
   * Updates the file name suffix to match the format and step selection, preserving the remainder
   * of the path.
   */
  private void updateFileNameSuffix() {
    String extension = "." + format.getValue().getExtension();
    String newSuffix =
        requiresOutputDirectory()
            ? "-steps"
            : format.getValue() == ExportFormat.PNG
                ? "-step-" + (session.getPlayback().getStepIndex() + 1) + extension
                : extension;
    if (!newSuffix.equals(fileNameSuffix)) {
      outputPathText.set(
          outputPathText.get().replaceFirst("(" + Pattern.quote(fileNameSuffix) + "|\\.\\w+)?$", "")
              + newSuffix);
      fileNameSuffix = newSuffix;
    }
  }
}
