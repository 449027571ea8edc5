package dev.loopscope.ui.model;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.Set;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Reports changes to a set of files. Its thread blocks while there are none. */
final class DirectoryWatcher {
  /** An editor saves a file in several operations, which are reported as one change. */
  private static final Duration DEBOUNCE_DELAY = Duration.ofMillis(100);

  private final Runnable onChange;
  private Set<Path> files = Set.of();
  private @Nullable WatchService service;

  /** Creates a watcher that runs {@code onChange} on the JavaFX application thread. */
  DirectoryWatcher(Runnable onChange) {
    this.onChange = onChange;
  }

  /** Watches {@code newFiles} instead of the previous ones. An empty set ends the thread. */
  void setFiles(Set<Path> newFiles) throws IOException {
    if (newFiles.equals(files)) {
      return;
    }
    files = newFiles;
    if (service != null) {
      service.close();
      service = null;
    }
    if (!newFiles.isEmpty()) {
      WatchService newService = FileSystems.getDefault().newWatchService();
      service = newService;
      for (Path file : newFiles) {
        file.resolveSibling("").register(newService, ENTRY_CREATE, ENTRY_MODIFY);
      }
      Thread.ofVirtual().name("directory-watcher").start(() -> reportChanges(newService, newFiles));
      Platform.runLater(onChange); // A file may have changed before it was watched.
    }
  }

  private void reportChanges(WatchService activeService, Set<Path> watchedFiles) {
    try {
      while (true) {
        WatchKey key = activeService.take();
        Thread.sleep(DEBOUNCE_DELAY);
        boolean hasChanged =
            key.pollEvents().stream()
                .anyMatch(
                    event ->
                        !(event.context() instanceof Path name)
                            || watchedFiles.contains(((Path) key.watchable()).resolve(name)));
        key.reset();
        if (hasChanged) {
          Platform.runLater(onChange);
        }
      }
    } catch (ClosedWatchServiceException | InterruptedException e) {
      // setFiles closed activeService.
    }
  }
}
