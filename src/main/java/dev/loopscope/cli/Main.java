package dev.loopscope.cli;

import static java.util.Objects.requireNonNullElse;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.text.CliText;
import dev.loopscope.text.Language;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The entry point. With no command, it opens the window. */
@Command(
    name = "loopscope",
    resourceBundle = "dev.loopscope.cli.help",
    subcommands = {
      RunCommand.class,
      TraceCommand.class,
      ExploreCommand.class,
      CheckCommand.class,
      ExportCommand.class,
      InstallCommand.class
    },
    versionProvider = Main.ManifestVersionProvider.class,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    scope = ScopeType.INHERIT)
public final class Main implements Callable<Integer> {
  static final int SUCCESS = CommandLine.ExitCode.OK;
  static final int FAILURE = CommandLine.ExitCode.SOFTWARE;

  private final StandardStreams streams;
  private final Supplier<Recorder> recorderSupplier;

  @Parameters(arity = "0..1", paramLabel = "FILE", descriptionKey = "window.file")
  private @Nullable String file;

  private Main(StandardStreams streams, Supplier<Recorder> recorderSupplier) {
    this.streams = streams;
    this.recorderSupplier = recorderSupplier;
  }

  public static void main(String[] args) throws IOException {
    if (Utf8Relauncher.isRelaunchNeeded()) {
      System.exit(Utf8Relauncher.relaunchProgram(args.length));
    }
    UnsafeWarningSuppressor.suppressWarning();
    StandardStreams streams = StandardStreams.ofCurrentProcess();
    // Skip the argument parser if there are no arguments: its initialization delays the window by
    // about 200 ms.
    System.exit(
        args.length == 0
            ? new WindowLauncher(streams).openWindow(null)
            : parseAndExecute(streams, args));
  }

  private static int parseAndExecute(StandardStreams streams, String[] args) {
    if (args.length == 1) {
      return executeCommandLine(streams, Recorder::start, args);
    }
    // The arguments are probably a command and its file. Start the worker first, because it
    // initializes more slowly than the parser.
    try (Recorder prestartedRecorder = Recorder.start()) {
      return executeCommandLine(streams, () -> prestartedRecorder, args);
    }
  }

  /** Runs one command line, and returns its exit status. */
  static int executeCommandLine(
      StandardStreams streams, Supplier<Recorder> recorderSupplier, String... args) {
    return new CommandLine(new Main(streams, recorderSupplier))
        .setOut(new PrintWriter(streams.out(), true))
        .setErr(streams.err())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (exception, arguments) -> handleParameterException(exception, streams))
        .setExecutionExceptionHandler(
            (exception, commandLine, parseResult) -> handleExecutionException(exception, streams))
        .execute(args);
  }

  @Override
  public Integer call() {
    return new WindowLauncher(streams).openWindow(file);
  }

  StandardStreams getStreams() {
    return streams;
  }

  /** Returns the recorder for this invocation. Its worker exits with the process. */
  Recorder getRecorder() {
    return recorderSupplier.get();
  }

  private static int handleParameterException(
      ParameterException exception, StandardStreams streams) {
    CommandLine commandLine = exception.getCommandLine();
    streams.err().println(exception.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(exception, streams.err());
    streams.printDiagnostic(
        TextLocalizer.of(Language.SYSTEM),
        CliText.SEE_HELP,
        commandLine.getCommandSpec().qualifiedName());
    return CommandLine.ExitCode.USAGE;
  }

  private static int handleExecutionException(Exception exception, StandardStreams streams)
      throws Exception {
    if (!(exception instanceof IOException)) {
      throw exception;
    }
    // A consumer such as `head` closes the pipe early. A broken pipe is not reported.
    String errorMessage = String.valueOf(exception.getMessage());
    if (!errorMessage.contains("pipe")) {
      streams.printDiagnostic(
          TextLocalizer.of(Language.SYSTEM), CliText.CANNOT_WRITE, errorMessage);
    }
    return FAILURE;
  }

  /** Reads the version that the build wrote into the jar's manifest. */
  static final class ManifestVersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"Loopscope " + requireNonNullElse(version, "(not packaged)")};
    }
  }
}
