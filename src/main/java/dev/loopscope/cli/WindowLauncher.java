package dev.loopscope.cli;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.SnippetReadException;
import dev.loopscope.snippet.SnippetReader;
import dev.loopscope.text.CliText;
import dev.loopscope.text.Language;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.ui.LoopscopeApp;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the window, or prints a one-line error message if it cannot be opened. */
final class WindowLauncher {
  private final StandardStreams streams;

  WindowLauncher(StandardStreams streams) {
    this.streams = streams;
  }

  /**
   * Opens the window with the optional {@code file}, and returns the exit status after the window
   * closes.
   */
  int openWindow(@Nullable String file) {
    try {
      Path path = file == null ? null : SnippetReader.parsePath(file);
      // A mistyped command name is also parsed as a file name and reaches this check.
      if (path != null && Files.notExists(path)) {
        return reportFailure(CliText.NO_SUCH_FILE.withArguments(path));
      }
      return isDisplayMissing()
          ? reportFailure(CliText.NO_DISPLAY.toText())
          : launchApplication(path);
    } catch (SnippetReadException e) {
      return reportFailure(e.getLocalizableMessage());
    }
  }

  private int launchApplication(@Nullable Path file) {
    try {
      LoopscopeApp.launchWindow(file);
      return Main.SUCCESS;
    } catch (UnsupportedOperationException e) {
      return reportFailure(CliText.CANNOT_OPEN.withArguments(String.valueOf(e.getMessage())));
    }
  }

  /**
   * Returns whether {@code DISPLAY} is required but unset. On Linux, JavaFX renders through X11 or
   * XWayland.
   */
  private static boolean isDisplayMissing() {
    return System.getProperty("os.name").equals("Linux")
        && System.getProperty("glass.platform") == null
        && requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty();
  }

  private int reportFailure(LocalizableText message) {
    streams.err().println(TextLocalizer.of(Language.SYSTEM).localizePlain(message));
    return Main.FAILURE;
  }
}
