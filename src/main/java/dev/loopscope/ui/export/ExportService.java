package dev.loopscope.ui.export;

import dev.loopscope.export.ExportException;
import dev.loopscope.export.ExportJob;
import dev.loopscope.export.ExportOptions;
import dev.loopscope.replay.Replay;
import dev.loopscope.text.ExportText;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.ui.model.UserNotification;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;

/**
 * Runs one export at a time on a background thread. Call its methods on the JavaFX application
 * thread.
 */
final class ExportService {
  private static final double PERCENT_SCALE = 100;

  private final BooleanProperty running = new SimpleBooleanProperty();
  private final DoubleProperty progress = new SimpleDoubleProperty();
  private final Consumer<UserNotification> onFinished;
  private Runnable cancelAction = () -> {};

  /** Creates the service. {@code onFinished} receives the result notification of each export. */
  ExportService(Consumer<UserNotification> onFinished) {
    this.onFinished = onFinished;
  }

  ReadOnlyBooleanProperty runningProperty() {
    return running;
  }

  /** The export progress, from 0 to 1. */
  ReadOnlyDoubleProperty progressProperty() {
    return progress;
  }

  int getProgressPercent() {
    return (int) Math.round(PERCENT_SCALE * progress.get());
  }

  void startExport(Replay replay, ExportOptions options) {
    var lastReportedPercent = new AtomicInteger();
    var exportJob =
        new ExportJob(
            replay,
            options,
            (completedCount, totalCount) -> {
              int percent = (int) (PERCENT_SCALE * completedCount / totalCount);
              if (lastReportedPercent.getAndSet(percent) != percent) {
                Platform.runLater(() -> progress.set(percent / PERCENT_SCALE));
              }
            });
    cancelAction = exportJob::cancel;
    progress.set(0);
    running.set(true);
    Thread.ofPlatform()
        .name("export")
        .daemon()
        .uncaughtExceptionHandler(
            (thread, error) ->
                finishExport(
                    UserNotification.Severity.ERROR, ExportText.FAILED.withArguments(error)))
        .start(() -> runExportJob(exportJob));
  }

  void cancelExport() {
    cancelAction.run();
  }

  private void runExportJob(ExportJob exportJob) {
    try {
      finishExport(UserNotification.Severity.INFO, exportJob.write());
    } catch (CancellationException e) {
      finishExport(UserNotification.Severity.WARNING, ExportText.CANCELLED.toText());
    } catch (ExportException exception) {
      finishExport(UserNotification.Severity.ERROR, exception.getLocalizableMessage());
    }
  }

  private void finishExport(UserNotification.Severity severity, LocalizableText message) {
    Platform.runLater(
        () -> {
          cancelAction = () -> {};
          running.set(false);
          onFinished.accept(UserNotification.of(severity, message));
        });
  }
}
