package dev.loopscope.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopscope.snippet.PackageNames;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.PackageText;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the user's {@code npm} to install packages, with no shell and with their scripts off. */
public final class PackageInstaller {
  private static final List<String> NPM_ARGUMENTS =
      List.of(
          "install",
          "--ignore-scripts",
          "--no-bin-links",
          "--no-audit",
          "--no-fund",
          "--no-update-notifier",
          "--color=false",
          "--global=false",
          "--prefix=.",
          "--fetch-retries=1",
          "--fetch-retry-mintimeout=1000",
          "--loglevel=http",
          "--");

  private static final Pattern ERROR_LINE = Pattern.compile("npm (?:error|ERR!) (code )?(.+)");
  private static final Set<String> NOT_FOUND_CODES = Set.of("E404", "ETARGET", "ENOVERSIONS");
  private static final Set<String> NETWORK_CODES =
      Set.of(
          """
          ENOTFOUND EAI_AGAIN ECONNREFUSED ECONNRESET ETIMEDOUT ERR_SOCKET_TIMEOUT ENETUNREACH \
          EHOSTUNREACH ENOTCACHED\
          """
              .split(" "));

  private final String npmCommand;
  private final Path directory;
  private volatile @Nullable Process runningProcess;

  /** Creates an installer that runs {@code npmCommand} in {@code directory}. */
  public PackageInstaller(String npmCommand, Path directory) {
    this.npmCommand = npmCommand;
    this.directory = directory;
  }

  public static PackageInstaller createDefault() {
    return new PackageInstaller(
        System.getProperty("os.name").startsWith("Windows") ? "npm.cmd" : "npm",
        DataDirectory.findPackageDirectory());
  }

  public Path getDirectory() {
    return directory;
  }

  /**
   * Installs {@code specs}, such as {@code vue@2}, and blocks until npm exits. {@code
   * progressListener} receives the number of downloads: 0 once npm has started, then each new
   * count.
   */
  public synchronized void installPackages(List<String> specs, IntConsumer progressListener)
      throws PackageInstallException {
    for (String spec : specs) {
      if (!PackageNames.isInstallable(spec)) {
        throw new PackageInstallException(PackageText.INVALID_NAME.withArguments(spec));
      }
    }
    String names = String.join(" ", specs);
    try {
      Files.createDirectories(directory);
      Process process = startNpm(specs);
      runningProcess = process;
      process.getOutputStream().close();
      progressListener.accept(0);
      NpmError error = readOutput(process, progressListener);
      int exitStatus = process.onExit().join().exitValue();
      if (exitStatus != 0) {
        throw new PackageInstallException(error.describeFailure(names, exitStatus));
      }
    } catch (IOException e) {
      throw new PackageInstallException(PackageText.NPM_FAILED.withArguments(names, e.toString()));
    } finally {
      runningProcess = null;
    }
  }

  /** Ends a running npm, which makes {@link #installPackages} throw. Any thread may call it. */
  public void cancelInstallation() {
    Process process = runningProcess;
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private Process startNpm(List<String> specs) throws PackageInstallException {
    var command = new ArrayList<>(List.of(npmCommand));
    command.addAll(NPM_ARGUMENTS);
    command.addAll(specs);
    try {
      return new ProcessBuilder(command)
          .directory(directory.toFile())
          .redirectErrorStream(true)
          .start();
    } catch (IOException e) {
      throw new PackageInstallException(PackageText.NO_NPM.toText());
    }
  }

  private static NpmError readOutput(Process process, IntConsumer progressListener)
      throws IOException {
    String code = "";
    String firstMessage = "";
    int downloadCount = 0;
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        Matcher errorLine = ERROR_LINE.matcher(line);
        if (line.startsWith("npm http fetch GET 200")) {
          progressListener.accept(++downloadCount);
        } else if (errorLine.matches() && errorLine.group(1) != null) {
          code = errorLine.group(2);
        } else if (errorLine.matches() && firstMessage.isEmpty()) {
          firstMessage = errorLine.group(2);
        }
      }
    }
    return new NpmError(code, firstMessage);
  }

  /** The error code and the first line of the message that npm printed. Either may be empty. */
  private record NpmError(String code, String message) {
    LocalizableText describeFailure(String names, int exitStatus) {
      if (NETWORK_CODES.contains(code)) {
        return PackageText.NO_NETWORK.withArguments(names);
      }
      if (NOT_FOUND_CODES.contains(code)) {
        return PackageText.NOT_IN_REGISTRY.withArguments(names);
      }
      String detail = (code + " " + message).strip();
      return PackageText.NPM_FAILED.withArguments(
          names, detail.isEmpty() ? "exit " + exitStatus : detail);
    }
  }
}
