package dev.loopscope.recorder;

import dev.loopscope.recorder.protocol.WorkerMessage;
import dev.loopscope.recorder.worker.WorkerMain;
import dev.loopscope.trace.ResourceLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** The parent's handle to a {@link WorkerMain} process. */
final class WorkerProcess {

  private static final List<String> JVM_FLAGS =
      List.of(
          "-Xmx" + ResourceLimits.MAX_HEAP_MB + "m",

          // The serial collector, the default on a small machine, takes 40 s to throw
          // OutOfMemoryError.
          "-XX:+UseG1GC",
          // Standard output carries messages, so the JVM must not write to it.
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable",
          // A killed JVM would leave its performance data file in the temporary directory.
          "-XX:-UsePerfData",
          // With less inlining, C2 finishes the interpreter's many small methods sooner. That
          // speeds up
          // the first recordings after launch, and long ones too.
          "-XX:FreqInlineSize=100",
          "-XX:MaxInlineLevel=6",
          "-XX:InlineSmallCode=1000",
          // Without these intrinsics, Math uses fdlibm on every processor, as V8 does.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:DisableIntrinsic=_dsin,_dcos,_dtan,_dexp,_dlog,_dlog10,_dpow",
          "--enable-native-access=ALL-UNNAMED",
          "-Dsun.misc.unsafe.memory.access=allow");

  /**
   * Removed from the worker's environment: options for other Java programs could override the
   * limits or write to the pipe.
   */
  private static final Set<String> JVM_OPTION_ENV_VARIABLES =
      Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** The time for which a worker that has sent no step is assumed to be loading the engine. */
  private static final Duration MAX_ENGINE_LOAD_TIME = Duration.ofSeconds(3);

  private final Process process;
  private final DataInputStream inputStream;
  private final DataOutputStream outputStream;
  private final long startNanos = System.nanoTime();
  private volatile boolean engineLoaded;

  /** Performs the writes, which can block, so that callers never do. */
  private final ExecutorService writeExecutor =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("worker-message-writer").daemon().factory());

  WorkerProcess() throws IOException {
    var builder = new ProcessBuilder(buildCommand());
    builder.environment().keySet().removeAll(JVM_OPTION_ENV_VARIABLES);
    process = builder.start();
    Thread.ofPlatform().name("worker-stderr").daemon().start(this::logStandardError);
    inputStream = new DataInputStream(process.getInputStream());
    outputStream = new DataOutputStream(process.getOutputStream());
    writeExecutor.execute(WorkerMessage::warmUpCodec);
  }

  static List<String> buildCommand() {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_FLAGS);
    findSharedArchiveFlag().ifPresent(command::add);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), WorkerMain.class.getName()));
    return command;
  }

  /**
   * Returns the JVM flag for the class data sharing archive that the build writes to {@code lib/},
   * if it exists.
   */
  private static Optional<String> findSharedArchiveFlag() {
    String jarPath = System.getProperty("java.class.path").split(File.pathSeparator, 2)[0];
    return Optional.of(Path.of(jarPath).resolveSibling("lib/worker.jsa"))
        .filter(Files::exists)
        .map(archivePath -> "-XX:SharedArchiveFile=" + archivePath);
  }

  /**
   * Sends a message asynchronously. If the worker has exited, {@link #receiveMessage} reports the
   * failure.
   */
  void sendMessage(WorkerMessage.Kind kind, Object payload) {
    try {
      writeExecutor.execute(() -> writeMessage(WorkerMessage.of(kind, payload)));
    } catch (RejectedExecutionException e) {
      killProcess();
    }
  }

  private void writeMessage(WorkerMessage message) {
    try {
      message.write(outputStream);
    } catch (IOException e) {
      killProcess();
    }
  }

  WorkerMessage receiveMessage() throws IOException {
    WorkerMessage message = WorkerMessage.read(inputStream);
    if (message.getKind() == WorkerMessage.Kind.CHUNK) {
      engineLoaded = true;
    }
    return message;
  }

  /**
   * Returns the remaining time allowed for loading the engine. Killing the worker during this time
   * would only restart the loading.
   */
  Duration getRemainingLoadTime() {
    return engineLoaded
        ? Duration.ZERO
        : MAX_ENGINE_LOAD_TIME.minusNanos(System.nanoTime() - startNanos);
  }

  ProcessHandle getProcessHandle() {
    return process.toHandle();
  }

  /** Kills the process. Messages that it has already sent can still be received. */
  void killProcess() {
    getProcessHandle().destroyForcibly();
    writeExecutor.shutdown();
  }

  /** Waits for the exit of a worker whose pipe has closed, and returns its exit status. */
  int waitForExit() {
    // Allow an exiting worker 1 s, so that the forced kill does not replace its exit status.
    process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    writeExecutor.shutdown();
    return process.destroyForcibly().onExit().join().exitValue();
  }

  boolean isEngineLoaded() {
    return engineLoaded;
  }

  /** Returns the CPU time of the process, or zero if the system does not report it. */
  Duration getCpuTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private void logStandardError() {
    try (var reader = process.errorReader()) {
      reader.lines().forEach(InternalErrors.LOG::appendEntry);
    } catch (IOException | UncheckedIOException e) {
      // The stream is closed when the process is destroyed.
    }
  }
}
