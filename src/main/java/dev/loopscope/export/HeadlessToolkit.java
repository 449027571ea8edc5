package dev.loopscope.export;

import dev.loopscope.text.ExportText;
import dev.loopscope.view.theme.Theme;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;

/**
 * Starts JavaFX without a display, so that an export renders identically on a desktop and on a
 * server.
 */
public final class HeadlessToolkit {
  /**
   * JavaFX logs a warning when it is loaded from the class path, which GraalJS requires for all
   * libraries.
   */
  private static final Logger JAVAFX_LOGGER = Logger.getLogger("javafx");

  private HeadlessToolkit() {}

  /** Starts JavaFX, unless it is running already. */
  public static void start() throws ExportException {
    JAVAFX_LOGGER.setLevel(Level.SEVERE);
    System.setProperty("glass.platform", "Monocle");
    System.setProperty("monocle.platform", "Headless");
    System.setProperty("prism.order", "sw");
    try {
      Platform.startup(Theme::loadFonts);
    } catch (IllegalStateException e) {
      // JavaFX is already running.
    } catch (RuntimeException | LinkageError e) {
      throw new ExportException(ExportText.FAILED_DRAW, String.valueOf(e));
    }
  }
}
