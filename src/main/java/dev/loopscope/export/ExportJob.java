package dev.loopscope.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.replay.KeyStepFilter;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.waterfall.Waterfall;
import dev.loopscope.storage.AtomicFile;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.trace.UnitConversions;
import dev.loopscope.view.RunView;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Exports one run. No output file is modified until the export is complete. */
public final class ExportJob {
  /** An export of this many images takes about 15 minutes and gigabytes of storage. */
  private static final int MAX_IMAGE_COUNT = 10_000;

  private final Replay replay;
  private final ExportOptions options;
  private final ProgressListener progressListener;
  private final CompletableFuture<@Nullable Void> completion = new CompletableFuture<>();
  private volatile boolean cancelled;
  private volatile Future<?> pendingFrame = completion.copy();

  /** Is notified on the exporting thread after each step is written. */
  public interface ProgressListener {
    void onProgress(int completedCount, int totalCount);
  }

  private interface TextProducer {
    void writeText(Writer out) throws IOException;
  }

  public ExportJob(Replay replay, ExportOptions options, ProgressListener progressListener) {
    this.replay = replay;
    this.options = options;
    this.progressListener = progressListener;
  }

  /**
   * Writes the export and returns a summary message. Image formats require that JavaFX is running
   * and that the caller is not on the JavaFX thread.
   *
   * @throws CancellationException if the job is cancelled, which also happens on JVM shutdown
   */
  public LocalizableText write() throws ExportException {
    var shutdownHook = new Thread(this::cancelAndWait);
    Runtime.getRuntime().addShutdownHook(shutdownHook);
    try {
      int[] stepIndices = selectStepIndices();
      if (options.style().view() == RunView.WATERFALL) {
        // Builds and caches the waterfall on this thread, so that the JavaFX thread does not have
        // to.
        Waterfall waterfall = Waterfall.of(replay);
        if (options.format() == ExportFormat.MARKDOWN) {
          writeWaterfallTable(waterfall, stepIndices[stepIndices.length - 1]);
          return WaterfallText.EXPORTED.withArguments(options.output());
        }
      }
      if (options.format() == ExportFormat.MARKDOWN) {
        writeTable(stepIndices);
      } else {
        writeImages(stepIndices);
      }
      return stepIndices.length == 1
          ? ExportText.DONE_ONE.withArguments(stepIndices[0] + 1, options.output())
          : ExportText.DONE.withArguments(
              UnitConversions.formatCount(stepIndices.length), options.output());
    } catch (IOException e) {
      String reason = options.style().localizer().localizePlain(AtomicFile.describeFailure(e));
      throw new ExportException(ExportText.FAILED_WRITE, options.output(), reason);
    } finally {
      completion.complete(null);
      removeShutdownHook(shutdownHook);
    }
  }

  /** Cancels the export within one frame. May be called from any thread. */
  public void cancel() {
    cancelled = true;
    pendingFrame.cancel(false);
  }

  private void cancelAndWait() {
    cancel();
    completion.join();
  }

  private static void removeShutdownHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down, and this hook cancelled the export.
    }
  }

  /** Returns the 0-based indices of the steps to export. */
  private int[] selectStepIndices() throws ExportException {
    StepRange range = options.resolveStepRange(replay);
    int firstIndex = range.first() - 1;
    int lastIndex = range.last() - 1;
    return IntStream.rangeClosed(firstIndex, lastIndex)
        .filter(
            i ->
                !options.keyStepsOnly()
                    || i == firstIndex
                    || i == lastIndex
                    || KeyStepFilter.isKeyStep(replay.getStep(i)))
        .toArray();
  }

  private void writeTable(int[] stepIndices) throws IOException {
    var table = new MarkdownStepTable(replay, options.style().localizer());
    writeTextFile(
        out ->
            table.write(
                stepIndices[0],
                stepIndices[stepIndices.length - 1] + 1,
                stepIndex -> filterStepAndReportProgress(stepIndices, stepIndex),
                out));
  }

  private void writeWaterfallTable(Waterfall waterfall, int stepIndex) throws IOException {
    var table = new MarkdownWaterfallTable(options.style().localizer());
    writeTextFile(
        out -> {
          for (var lines = table.streamLines(waterfall, stepIndex).iterator(); lines.hasNext(); ) {
            throwIfCancelled();
            out.append(lines.next()).append('\n');
          }
        });
  }

  private void writeTextFile(TextProducer producer) throws IOException {
    try (var file = new AtomicFile(options.output())) {
      try (Writer out = new OutputStreamWriter(file.openOutputStream(), UTF_8)) {
        producer.writeText(out);
      }
      throwIfCancelled();
      file.commitChanges();
    }
  }

  /**
   * Returns whether {@code stepIndex} is in {@code stepIndices}. The table calls this for each step
   * in order, so it also reports progress.
   */
  private boolean filterStepAndReportProgress(int[] stepIndices, int stepIndex) {
    throwIfCancelled();
    int position = Arrays.binarySearch(stepIndices, stepIndex);
    if (position >= 0) {
      progressListener.onProgress(position + 1, stepIndices.length);
    }
    return position >= 0;
  }

  private void writeImages(int[] stepIndices) throws IOException, ExportException {
    if (stepIndices.length > MAX_IMAGE_COUNT) {
      throw new ExportException(
          ExportText.INVALID_TOO_MANY_STEPS,
          UnitConversions.formatCount(stepIndices.length),
          UnitConversions.formatCount(MAX_IMAGE_COUNT));
    }
    var renderer =
        new FrameRenderer(
            replay, stepIndices, options.style(), options.format() == ExportFormat.GIF);
    // The JavaFX thread renders each frame while this thread encodes the previous one.
    Future<RenderedFrame> frameFuture = renderer.requestNextFrame();
    try (FrameEncoder encoder = createEncoder()) {
      for (int completedCount = 0; completedCount < stepIndices.length; ) {
        RenderedFrame frame = awaitFrame(frameFuture);
        completedCount += frame.intermediate() ? 0 : 1;
        frameFuture =
            completedCount < stepIndices.length ? renderer.requestNextFrame() : frameFuture;
        encoder.addFrame(frame);
        progressListener.onProgress(completedCount, stepIndices.length);
      }
      throwIfCancelled();
      encoder.commit();
    }
  }

  private FrameEncoder createEncoder() throws IOException {
    return switch (options.format()) {
      case GIF -> new GifEncoder(options.output());
      case PDF ->
          new PdfEncoder(
              options.output(), replay.getRequest().fileName(), options.style().localizer());
      default ->
          options.isDirectoryOutput()
              ? PngEncoder.forDirectory(options.output(), replay.getStepCount())
              : PngEncoder.forFile(options.output());
    };
  }

  private RenderedFrame awaitFrame(Future<RenderedFrame> frameFuture) throws ExportException {
    pendingFrame = frameFuture;
    throwIfCancelled();
    try {
      return frameFuture.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ExportException exportException
          ? exportException
          : new ExportException(ExportText.FAILED_DRAW, String.valueOf(e.getCause()));
    }
  }

  private void throwIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }
}
