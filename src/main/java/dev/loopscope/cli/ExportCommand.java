package dev.loopscope.cli;

import dev.loopscope.export.ExportException;
import dev.loopscope.export.ExportFormat;
import dev.loopscope.export.ExportJob;
import dev.loopscope.export.ExportOptions;
import dev.loopscope.export.HeadlessToolkit;
import dev.loopscope.export.ImageSize;
import dev.loopscope.export.SlideStyle;
import dev.loopscope.export.StepRange;
import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.RunView;
import dev.loopscope.view.theme.Theme;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The {@code export} command, which writes one snippet's run as images, slides or a table. */
@Command(name = "export")
final class ExportCommand implements Callable<Integer> {
  /** An export that takes less than this interval prints no progress. */
  private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(4);

  @ParentCommand private Main main;
  @Spec private CommandSpec spec;

  @Option(names = "--format", paramLabel = "png|gif|pdf|markdown", descriptionKey = "export.format")
  private @Nullable ExportFormat format;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "PATH",
      descriptionKey = "export.output")
  private Path output;

  @Option(
      names = {"--steps", "--step"},
      paramLabel = "N|N-M",
      descriptionKey = "export.steps")
  private @Nullable String steps;

  @Option(names = "--key-steps", descriptionKey = "export.keySteps")
  private boolean keyStepsOnly;

  @Option(names = "--view", paramLabel = "loop|waterfall", descriptionKey = "export.view")
  private RunView view = RunView.LOOP;

  @Option(names = "--theme", paramLabel = "dark|light", descriptionKey = "export.theme")
  private Theme theme = Theme.DARK;

  @Option(names = "--size", paramLabel = "WIDTHxHEIGHT", descriptionKey = "export.size")
  private @Nullable String size;

  @Mixin private SnippetOptions snippetOptions;

  @Parameters(paramLabel = "FILE", descriptionKey = "trace.file")
  private String file;

  private long lastProgressNanos;

  @Override
  public Integer call() throws IOException {
    StandardStreams streams = main.getStreams();
    TextLocalizer localizer = snippetOptions.getLocalizer();
    ExportOptions exportOptions = createExportOptions(localizer);
    var recordingFuture = CompletableFuture.supplyAsync(this::recordFile);
    try {
      if (exportOptions.format() != ExportFormat.MARKDOWN) {
        HeadlessToolkit.start();
      }
      RecordedFile recordedFile = recordingFuture.join();
      recordedFile.printDiagnostics(localizer, streams.err());
      if (recordedFile.replay().getStepCount() > 0
          || recordedFile.getExitStatus() == Main.SUCCESS) {
        writeExport(recordedFile.replay(), exportOptions);
      }
      return recordedFile.getExitStatus();
    } catch (ExportException exception) {
      streams.err().println(localizer.localizePlain(exception.getLocalizableMessage()));
    } catch (CancellationException e) {
      streams.printDiagnostic(localizer, ExportText.CANCELLED);
    }
    return Main.FAILURE;
  }

  /**
   * Records the file and closes the worker, whose warm-up would otherwise compete with rendering
   * for a CPU core.
   */
  private RecordedFile recordFile() {
    try (Recorder recorder = main.getRecorder()) {
      return snippetOptions.recordFile(file, main.getStreams().in(), recorder);
    }
  }

  private ExportOptions createExportOptions(TextLocalizer localizer) {
    try {
      if (output.toString().isEmpty() || output.toString().equals(SnippetOptions.STANDARD_INPUT)) {
        throw new ExportException(ExportText.INVALID_OUTPUT);
      }
      ExportFormat resolvedFormat =
          Optional.ofNullable(format)
              .or(() -> ExportFormat.of(output))
              .orElseThrow(() -> new ExportException(ExportText.INVALID_FORMAT, output));
      var style =
          new SlideStyle(
              view,
              theme,
              localizer,
              size == null ? resolvedFormat.getDefaultSize() : ImageSize.parse(size));
      StepRange range = steps == null ? StepRange.ALL : StepRange.parse(steps);
      var exportOptions = new ExportOptions(resolvedFormat, output, range, keyStepsOnly, style);
      exportOptions.validateOutput(SnippetReader.parsePath(file));
      return exportOptions;
    } catch (ExportException exception) {
      throw new ParameterException(
          spec.commandLine(), localizer.localizePlain(exception.getLocalizableMessage()));
    } catch (SnippetReadException exception) {
      throw new ParameterException(
          spec.commandLine(), localizer.localizePlain(exception.getLocalizableMessage()));
    }
  }

  private void writeExport(Replay replay, ExportOptions exportOptions)
      throws ExportException, IOException {
    TextLocalizer localizer = exportOptions.style().localizer();
    lastProgressNanos = System.nanoTime();
    LocalizableText summary =
        new ExportJob(
                replay,
                exportOptions,
                (completedCount, totalCount) ->
                    reportProgress(localizer, completedCount, totalCount))
            .write();
    Writer out = main.getStreams().out();
    out.append(localizer.localizePlain(summary)).append('\n');
    if (steps == null
        && exportOptions.format() == ExportFormat.PNG
        && !exportOptions.isDirectoryOutput()) {
      out.append(localizer.getText(ExportText.DONE_LAST_STEP)).append('\n');
    }
    out.flush();
  }

  private void reportProgress(TextLocalizer localizer, int completedCount, int totalCount) {
    if (System.nanoTime() - lastProgressNanos >= PROGRESS_INTERVAL_NANOS
        && completedCount < totalCount) {
      lastProgressNanos = System.nanoTime();
      main.getStreams()
          .printDiagnostic(
              localizer,
              ExportText.PROGRESS,
              UnitConversions.formatCount(completedCount),
              UnitConversions.formatCount(totalCount));
    }
  }
}
