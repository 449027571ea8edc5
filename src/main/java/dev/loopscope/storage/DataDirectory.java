package dev.loopscope.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The application's data directory and the single thread that writes to disk. */
public final class DataDirectory implements AutoCloseable {
  private final Path path;
  private final ExecutorService ioExecutor =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("storage-io").daemon().factory());
  private volatile Consumer<IOException> failureHandler = exception -> {};

  /** A disk operation. */
  public interface IoTask {
    void run() throws IOException;
  }

  public DataDirectory(Path path) {
    this.path = path;
  }

  public static DataDirectory createDefault() {
    return new DataDirectory(findDefaultPath());
  }

  static Path findDefaultPath() {
    return findPath(
        System.getProperty("os.name"), Path.of(System.getProperty("user.home")), System.getenv());
  }

  /**
   * Returns the directory that {@code LOOPSCOPE_HOME} names in {@code environment}, or else the
   * application data directory of {@code osName}. The result is always absolute.
   */
  static Path findPath(String osName, Path home, Map<String, String> environment) {
    String overridePath = environment.getOrDefault("LOOPSCOPE_HOME", "");
    if (!overridePath.isEmpty()) {
      return Path.of(overridePath).toAbsolutePath();
    }
    if (osName.startsWith("Mac")) {
      return home.resolve("Library/Application Support/Loopscope");
    }
    boolean isWindows = osName.startsWith("Windows");
    Path base = Path.of(environment.getOrDefault(isWindows ? "APPDATA" : "XDG_DATA_HOME", ""));
    if (!base.isAbsolute()) {
      base = home.resolve(isWindows ? "AppData/Roaming" : ".local/share");
    }
    return base.resolve(isWindows ? "Loopscope/data" : "loopscope");
  }

  public Path getPath() {
    return path;
  }

  /** Sets the {@code handler} that is called on the I/O thread when a task fails. */
  public void setOnFailure(Consumer<IOException> handler) {
    failureHandler = handler;
  }

  /** Runs {@code task} on the I/O thread, after all previously submitted tasks. */
  public void submitTask(IoTask task) {
    ioExecutor.execute(
        () -> {
          try {
            task.run();
          } catch (IOException e) {
            failureHandler.accept(e);
          }
        });
  }

  /** Blocks until all previously submitted tasks have completed. */
  public void waitForPendingTasks() {
    CompletableFuture.runAsync(() -> {}, ioExecutor).join();
  }

  /** Blocks until all pending writes have completed. */
  @Override
  public void close() {
    ioExecutor.close();
  }

  /** Returns the directory whose {@code node_modules} has the packages that Loopscope installed. */
  public static Path findPackageDirectory() {
    return findDefaultPath().resolve("packages");
  }
}
