import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The build steps that run after the jar is packaged. Maven runs this file in source-file mode from
 * the project root.
 *
 * <p>Both steps write class data sharing archives, which let a JVM memory-map its classes instead
 * of loading them. An archive is valid only for the JVM that created it and for jars with unchanged
 * modification times. A JVM ignores an invalid archive.
 */
public final class Packager {
  private static final Path TARGET_DIRECTORY = Path.of("target").toAbsolutePath();
  private static final Path TEMP_DIRECTORY = TARGET_DIRECTORY.resolve("packaging");
  private static final Path JDK_HOME = Path.of(System.getProperty("java.home"));
  private static final String JAR_NAME = "loopscope.jar";
  private static final String MAIN_CLASS = "dev.loopscope.cli.Main";
  private static final String APP_NAME = "Loopscope";

  private static final boolean IS_WINDOWS = System.getProperty("os.name").startsWith("Windows");
  private static final boolean IS_MAC = System.getProperty("os.name").startsWith("Mac");

  private static final String RUNTIME_MODULES =
      "java.desktop,java.logging,java.naming,java.sql,jdk.charsets,jdk.localedata,jdk.management,"
          + "jdk.unsupported,jdk.zipfs";

  /** Must be passed both to the JVM that creates an archive and to the JVM that uses it. */
  private static final String NATIVE_ACCESS_FLAG = "--enable-native-access=ALL-UNNAMED";

  private static final List<String> APP_JVM_FLAGS =
      List.of(
          NATIVE_ACCESS_FLAG,
          "-XX:SharedArchiveFile=$APPDIR/main.jsa",
          "-Xlog:disable",
          // A long trace uses half as much memory as with G1.
          "-XX:+UseSerialGC -Xms96m -Xmn32m",
          // The optimizing compiler would compete with the worker for a CPU core, for little gain.
          "-XX:TieredStopAtLevel=1");

  /** A class list is considered complete after its process loads no class for this duration. */
  private static final int IDLE_TIMEOUT_SECONDS = 2;

  private final Path javaExecutable;
  private final Path appDirectory;

  private Packager(Path javaHome, Path appDirectory) {
    javaExecutable = javaHome.resolve("bin/java");
    this.appDirectory = appDirectory;
  }

  /** {@code args} holds the build target, {@code jar} or {@code program}, and the version. */
  public static void main(String[] args) throws Exception {
    deleteRecursively(TEMP_DIRECTORY);
    Files.createDirectories(TEMP_DIRECTORY);
    new Packager(JDK_HOME, TARGET_DIRECTORY).archiveWorkerClasses();
    if (args[0].equals("program")) {
      buildAppImage(args[1]);
    }
  }

  private static void buildAppImage(String version) throws Exception {
    Path outputDirectory = TARGET_DIRECTORY.resolve("dist");
    deleteRecursively(outputDirectory);
    runCommand(createJpackageCommand(version, outputDirectory));
    Path imageDirectory = outputDirectory.resolve(IS_MAC ? APP_NAME + ".app" : APP_NAME);
    Path contentDirectory = imageDirectory.resolve(IS_MAC ? "Contents" : IS_WINDOWS ? "" : "lib");
    var imagePackager =
        new Packager(
            contentDirectory.resolve(IS_MAC ? "runtime/Contents/Home" : "runtime"),
            contentDirectory.resolve("app"));
    imagePackager.archiveWorkerClasses();
    imagePackager.archiveMainClasses();
    if (IS_MAC) {
      // Adding the archives invalidated jpackage's ad-hoc signature.
      runCommand(createCommand("codesign", "--force", "--sign", "-", imageDirectory));
    }
    System.out.println("Built " + imageDirectory);
  }

  private static ProcessBuilder createJpackageCommand(String version, Path outputDirectory)
      throws IOException {
    String iconFileName =
        IS_MAC ? "loopscope.icns" : IS_WINDOWS ? "loopscope.ico" : "loopscope-512.png";
    var command =
        createCommand(
            JDK_HOME.resolve("bin/jpackage"), "--type", "app-image", "--dest", outputDirectory);
    addArguments(
        command,
        "--name",
        APP_NAME,
        "--app-version",
        version,
        "--icon",
        "assets/icons/" + iconFileName);
    addArguments(
        command,
        "--input",
        copyApplicationFiles(),
        "--main-jar",
        JAR_NAME,
        "--add-modules",
        RUNTIME_MODULES);
    // The default options would also strip bin/java, which the worker runs on.
    addArguments(
        command, "--jlink-options", "--no-header-files --no-man-pages --include-locales=en,ko");
    APP_JVM_FLAGS.forEach(flags -> addArguments(command, "--java-options", flags));
    if (IS_WINDOWS) {
      // A Windows executable either always or never has a console, so add a second launcher.
      Path launcherProperties =
          Files.writeString(TEMP_DIRECTORY.resolve("console.properties"), "win-console=true");
      addArguments(command, "--add-launcher", "loopscope-cli=" + launcherProperties);
    }
    if (IS_MAC) {
      addArguments(command, "--mac-package-identifier", "dev.loopscope");
    }
    return command;
  }

  private static Path copyApplicationFiles() throws IOException {
    Path inputDirectory = TEMP_DIRECTORY.resolve("input");
    Files.createDirectories(inputDirectory.resolve("lib"));
    Files.copy(TARGET_DIRECTORY.resolve(JAR_NAME), inputDirectory.resolve(JAR_NAME));
    for (Path jar : findPaths(TARGET_DIRECTORY.resolve("lib"), ".jar")) {
      Files.copy(jar, inputDirectory.resolve(TARGET_DIRECTORY.relativize(jar)));
    }
    Path notices = Path.of("lib", "THIRD-PARTY-NOTICES.txt");
    Files.copy(TARGET_DIRECTORY.resolve(notices), inputDirectory.resolve(notices));
    return inputDirectory;
  }

  /** Archives the classes of the worker, which records the lessons while it is idle. */
  private void archiveWorkerClasses() throws Exception {
    Path classList = TEMP_DIRECTORY.resolve("worker.classes");
    var workerCommand =
        createClassListCommand(classList, "dev.loopscope.recorder.worker.WorkerMain");
    runUntilClassLoadingEnds(workerCommand.redirectInput(ProcessBuilder.Redirect.PIPE), classList);
    dumpArchive(appDirectory.resolve("lib/worker.jsa"), classList);
  }

  /** Archives the classes of the window and of the commands. */
  private void archiveMainClasses() throws Exception {
    Path windowClassList = TEMP_DIRECTORY.resolve("window.classes");
    Path traceClassList = TEMP_DIRECTORY.resolve("commands.classes");
    Path snippetFile =
        Files.writeString(TEMP_DIRECTORY.resolve("snippet.js"), "setTimeout(console.log)");
    runUntilClassLoadingEnds(createClassListCommand(windowClassList, MAIN_CLASS), windowClassList);
    var traceCommand =
        createClassListCommand(
            traceClassList, MAIN_CLASS, "trace", "--format", "json", snippetFile);
    runCommand(traceCommand.redirectOutput(ProcessBuilder.Redirect.DISCARD));
    Path exportClassList = TEMP_DIRECTORY.resolve("exports.classes");
    var exportCommand =
        createClassListCommand(
            exportClassList,
            MAIN_CLASS,
            "export",
            "-o",
            TEMP_DIRECTORY.resolve("slides.pdf"),
            snippetFile);
    runCommand(exportCommand.redirectOutput(ProcessBuilder.Redirect.DISCARD));
    dumpArchive(appDirectory.resolve("main.jsa"), windowClassList, traceClassList, exportClassList);
  }

  /**
   * Returns a command that runs a main class headless and writes each loaded class to {@code
   * classList}.
   */
  private ProcessBuilder createClassListCommand(Path classList, Object... mainClassAndArguments)
      throws IOException {
    deleteRecursively(classList);
    var command =
        createCommand(
            javaExecutable,
            "-XX:DumpLoadedClassList=" + classList,
            "-cp",
            appDirectory.resolve(JAR_NAME));
    addArguments(command, NATIVE_ACCESS_FLAG, "-Dsun.misc.unsafe.memory.access=allow");
    addArguments(
        command, "-Dglass.platform=Monocle", "-Dmonocle.platform=Headless", "-Dprism.order=sw");
    addArguments(command, mainClassAndArguments);
    command.environment().put("LOOPSCOPE_HOME", TEMP_DIRECTORY.resolve("home").toString());
    return command;
  }

  private static void runUntilClassLoadingEnds(ProcessBuilder command, Path classList)
      throws Exception {
    Process process = command.start();
    File classListFile = classList.toFile();
    for (long previousLength = -1; classListFile.length() > previousLength; ) {
      previousLength = classListFile.length();
      if (process.waitFor(IDLE_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        throw new IOException(
            "command exited before class loading ended: " + String.join(" ", command.command()));
      }
    }
    process.destroy();
    process.waitFor();
  }

  private void dumpArchive(Path archive, Path... classLists) throws Exception {
    deleteRecursively(archive);
    Path classList =
        Files.write(TEMP_DIRECTORY.resolve("merged.classes"), mergeClassLists(classLists));
    var command =
        createCommand(
            javaExecutable, "-Xshare:dump", "-Xlog:disable", "-cp", appDirectory.resolve(JAR_NAME));
    addArguments(
        command,
        NATIVE_ACCESS_FLAG,
        "-XX:+UseG1GC"); // Any collector can read the objects that G1 writes.
    // From JDK 24 on, an archive can hold its classes already linked (JEP 483).
    addArguments(command, "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+AOTClassLinking");
    addArguments(
        command, "-XX:SharedClassListFile=" + classList, "-XX:SharedArchiveFile=" + archive);
    runCommand(command);
    archive.toFile().setWritable(true); // Windows cannot delete a read-only file.
  }

  /**
   * Merges {@code classLists} without their class IDs, which start at 0 in each list, and without a
   * truncated last line.
   */
  private static Set<String> mergeClassLists(Path... classLists) throws IOException {
    var lines = new LinkedHashSet<String>();
    for (Path classList : classLists) {
      String text = Files.readString(classList);
      text.substring(0, text.lastIndexOf('\n'))
          .lines()
          .filter(line -> !line.contains(" source: "))
          .forEach(line -> lines.add(line.replaceFirst(" id: \\d+$", "")));
    }
    return lines;
  }

  private static ProcessBuilder createCommand(Object... arguments) {
    var command = new ProcessBuilder(new ArrayList<>()).inheritIO();
    addArguments(command, arguments);
    return command;
  }

  private static void addArguments(ProcessBuilder command, Object... arguments) {
    Stream.of(arguments).map(Object::toString).forEach(command.command()::add);
  }

  private static void runCommand(ProcessBuilder command) throws Exception {
    if (command.start().waitFor() != 0) {
      throw new IOException(
          "command exited with a nonzero status: " + String.join(" ", command.command()));
    }
  }

  private static List<Path> findPaths(Path directory, String suffix) throws IOException {
    try (Stream<Path> paths = Files.exists(directory) ? Files.walk(directory) : Stream.empty()) {
      return paths.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
    }
  }

  private static void deleteRecursively(Path rootPath) throws IOException {
    for (Path path : findPaths(rootPath, "").reversed()) {
      Files.delete(path);
    }
  }
}
