package dev.loopscope.export;

import dev.loopscope.replay.Replay;
import dev.loopscope.text.ExportText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The content, format and destination of an export.
 *
 * @param output the output file, or the output directory for one PNG per step
 * @param keyStepsOnly whether to export only the steps that {@link
 *     dev.loopscope.replay.KeyStepFilter} accepts, and the first and last steps of {@code
 *     stepRange}
 */
public record ExportOptions(
    ExportFormat format, Path output, StepRange stepRange, boolean keyStepsOnly, SlideStyle style) {
  /** Returns whether {@code output} is a directory of PNG files. */
  public boolean isDirectoryOutput() {
    return format == ExportFormat.PNG
        && (Files.isDirectory(output) || ExportFormat.of(output).isEmpty());
  }

  /**
   * Rejects inconsistent options before the export starts.
   *
   * @param snippetFile the source file of the run, or {@code null}
   */
  public void validateOutput(@Nullable Path snippetFile) throws ExportException {
    if (isDirectoryOutput()) {
      return;
    }
    if (ExportFormat.of(output).filter(extensionFormat -> extensionFormat != format).isPresent()) {
      throw new ExportException(ExportText.INVALID_EXTENSION, output, format.getExtension());
    }
    if (format == ExportFormat.PNG
        && stepRange.first() != stepRange.last()
        && !stepRange.equals(StepRange.ALL)) {
      throw new ExportException(ExportText.INVALID_SINGLE_IMAGE, output);
    }
    if (snippetFile != null && isOutputFile(snippetFile)) {
      throw new ExportException(ExportText.INVALID_SNIPPET, output);
    }
  }

  /**
   * Returns the steps of {@code replay} to export. For a single PNG, this is the last step of the
   * range.
   */
  public StepRange resolveStepRange(Replay replay) throws ExportException {
    StepRange range = stepRange.clampTo(replay);
    return format == ExportFormat.PNG && !isDirectoryOutput()
        ? StepRange.ofSingleStep(range.last())
        : range;
  }

  private boolean isOutputFile(Path file) {
    try {
      return Files.isSameFile(file, output);
    } catch (IOException e) {
      return false; // The file or the output does not exist.
    }
  }
}
