package dev.loopscope.export;

import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.TextKey;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The file formats to which a run can be exported. */
public enum ExportFormat {
  PNG("png"),
  GIF("gif"),
  PDF("pdf"),
  MARKDOWN("md");

  private final String extension;

  ExportFormat(String extension) {
    this.extension = extension;
  }

  /** Returns the format that matches the extension of {@code file}, if any. */
  public static Optional<ExportFormat> of(Path file) {
    String fileExtension = SnippetReader.getExtension(String.valueOf(file.getFileName()));
    return Stream.of(values()).filter(format -> format.extension.equals(fileExtension)).findFirst();
  }

  public String getExtension() {
    return extension;
  }

  /**
   * Returns HD for GIF, which targets the web, and full HD for the other formats, which target a
   * projector.
   */
  public ImageSize getDefaultSize() {
    return this == GIF ? ImageSize.HD : ImageSize.FULL_HD;
  }

  public TextKey getNameKey() {
    return switch (this) {
      case PNG -> ExportText.FORMAT_PNG;
      case GIF -> ExportText.FORMAT_GIF;
      case PDF -> ExportText.FORMAT_PDF;
      case MARKDOWN -> ExportText.FORMAT_MARKDOWN;
    };
  }

  public TextKey getDescriptionKey() {
    return switch (this) {
      case PNG -> ExportText.ABOUT_PNG;
      case GIF -> ExportText.ABOUT_GIF;
      case PDF -> ExportText.ABOUT_PDF;
      case MARKDOWN -> ExportText.ABOUT_MARKDOWN;
    };
  }
}
