package dev.loopscope.ui;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.ui.model.WindowSession;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and opens the main window. */
public final class LoopscopeApp {
  /**
   * JavaFX logs a warning when loaded from the class path, which GraalJS requires for all
   * libraries.
   */
  private static final Logger JAVAFX_LOGGER = Logger.getLogger("javafx");

  private LoopscopeApp() {}

  /**
   * Shows the main window and blocks until it is closed and all pending writes have completed.
   *
   * @param file the snippet or course to open, or null for the last draft, falling back to a lesson
   * @throws UnsupportedOperationException if there is no display
   */
  public static void launchWindow(@Nullable Path file) {
    JAVAFX_LOGGER.setLevel(Level.SEVERE);
    try (Recorder recorder = Recorder.start();
        DataDirectory dataDirectory = DataDirectory.createDefault()) {
      var windowClosed = new CompletableFuture<@Nullable Void>();
      Platform.startup(() -> showMainWindow(dataDirectory, recorder, file, windowClosed));
      try {
        windowClosed.join();
      } finally {
        Platform.exit();
      }
    }
  }

  private static void showMainWindow(
      DataDirectory dataDirectory,
      Recorder recorder,
      @Nullable Path file,
      CompletableFuture<@Nullable Void> windowClosed) {
    try {
      var session = new WindowSession(dataDirectory, recorder);
      session.openInitialDocument(file);
      var stage = new Stage();
      MainWindow.createAndShow(stage, session);
      stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> windowClosed.complete(null));
    } catch (RuntimeException | LinkageError error) {
      windowClosed.completeExceptionally(error);
    }
  }
}
