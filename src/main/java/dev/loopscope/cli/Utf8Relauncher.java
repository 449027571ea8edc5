package dev.loopscope.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs the program again in a UTF-8 locale. On Linux a JVM encodes file names and arguments as the
 * locale at its start does, so under {@code LANG=C} it cannot use any path outside ASCII.
 */
final class Utf8Relauncher {
  private static final String MARKER_PROPERTY = "loopscope.relaunched";

  private Utf8Relauncher() {}

  static boolean isRelaunchNeeded() {
    return "ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))
        && System.getProperty(MARKER_PROPERTY) == null;
  }

  /**
   * Runs the program with the last {@code argumentCount} arguments of this process, and returns its
   * exit status.
   */
  static int relaunchProgram(int argumentCount) throws IOException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-D" + MARKER_PROPERTY));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(readRawArguments(argumentCount));
    // ProcessBuilder would encode the arguments as ASCII, so the shell expands them from escapes.
    String script =
        command.stream()
            .map(Utf8Relauncher::escapeBytes)
            .collect(Collectors.joining(" ", "exec ", ""));
    var builder = new ProcessBuilder("/bin/sh", "-c", script).inheritIO();
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    return process.onExit().join().exitValue();
  }

  /**
   * Returns the arguments with one character for each byte. Those passed to {@code main} have lost
   * the bytes outside ASCII.
   */
  private static List<String> readRawArguments(int argumentCount) throws IOException {
    List<String> words =
        List.of(Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0", -1));
    int endIndex = words.size() - 1;
    return words.subList(endIndex - argumentCount, endIndex);
  }

  /** Returns a shell word that expands to {@code bytes}, whatever they are. */
  static String escapeBytes(String bytes) {
    if (bytes.matches("[\\w./:=+,-]+")) {
      return bytes;
    }
    return bytes
        .chars()
        .mapToObj(value -> "\\" + Integer.toOctalString(value & 0xFF))
        .collect(Collectors.joining("", "\"$(printf '", "')\""));
  }
}
