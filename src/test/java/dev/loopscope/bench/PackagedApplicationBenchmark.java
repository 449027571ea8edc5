package dev.loopscope.bench;

import dev.loopscope.TestRecorder;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Benchmarks the packaged application, with a new process for each measurement. {@code EXECUTABLE}
 * is its path on Linux.
 */
record PackagedApplicationBenchmark(Path workDirectory) {
  private static final Path EXECUTABLE = Path.of("target/dist/Loopscope/bin/Loopscope");
  private static final int SCREEN_STABLE_MILLIS = 3_000;

  private record LaunchMeasurement(
      double startupMillis, double anonymousRssMegabytes, double totalRssMegabytes) {}

  void run() throws Exception {
    var startupTimesMillis = new double[5];
    for (int i = 0; i < startupTimesMillis.length; i++) {
      startupTimesMillis[i] = measureLaunch().startupMillis();
    }
    BenchmarkSupport.printRow(
        "Launch to a window with a playable sample",
        "1.5 s",
        "%.2f s".formatted(BenchmarkSupport.computePercentile(startupTimesMillis, 50) / 1000));
    benchmarkMemory(
        "The window's process, holding a million steps", BenchmarkSnippets.MILLION_STEPS);
    benchmarkMemory(
        "The same, with a finding", BenchmarkSnippets.createRejectedPromiseChain(170_000));
    benchmarkRunCommand("`run`, the quiz", BenchmarkSnippets.QUIZ);
    benchmarkRunCommand("`run`, a million steps", BenchmarkSnippets.MILLION_STEPS);
    benchmarkExport("pdf", "5 s");
    benchmarkExport("gif", "10 s, 3 MB");
  }

  private void benchmarkMemory(String workloadName, String source) throws Exception {
    LaunchMeasurement launch =
        measureLaunch(Files.writeString(workDirectory.resolve("million.js"), source).toString());
    BenchmarkSupport.printRow(
        workloadName,
        "300 MB",
        "%.0f MB of its own, %.0f MB with mapped files"
            .formatted(launch.anonymousRssMegabytes(), launch.totalRssMegabytes()));
  }

  private void benchmarkRunCommand(String workloadName, String source) throws Exception {
    Path sourceFile = Files.writeString(workDirectory.resolve("run.js"), source);
    BenchmarkSupport.printRow(
        workloadName + ", from a cold start",
        "",
        "%.2f s"
            .formatted(
                BenchmarkSupport.measureMedianMillis(
                        3, () -> BenchmarkSupport.executeCommand(EXECUTABLE, "run", sourceFile))
                    / 1000));
  }

  private void benchmarkExport(String format, String target) throws Exception {
    Path sourceFile =
        Files.writeString(workDirectory.resolve("fifty.js"), BenchmarkSnippets.FIFTY_STEPS);
    Path outputFile = workDirectory.resolve("fifty." + format);
    double medianMillis =
        BenchmarkSupport.measureMedianMillis(
            3,
            () ->
                BenchmarkSupport.executeCommand(
                    EXECUTABLE, "export", "--format", format, "--output", outputFile, sourceFile));
    BenchmarkSupport.printRow(
        "`export` of %d steps to %s"
            .formatted(
                TestRecorder.recordInBrowser(BenchmarkSnippets.FIFTY_STEPS).getStepCount(),
                format.toUpperCase(Locale.ROOT)),
        target,
        "%.1f s, %.1f MB".formatted(medianMillis / 1000, Files.size(outputFile) / 1e6));
  }

  /**
   * Launches the application and measures the time until the last change in a column of screen
   * pixels that crosses the timeline.
   */
  private LaunchMeasurement measureLaunch(String... arguments) throws Exception {
    var screenSize = Toolkit.getDefaultToolkit().getScreenSize();
    var pixelColumn = new Rectangle(screenSize.width * 3 / 5, 0, 1, screenSize.height);
    var robot = new Robot();
    var builder = new ProcessBuilder(EXECUTABLE.toString()).inheritIO();
    builder.command().addAll(List.of(arguments));
    builder
        .environment()
        .put("LOOPSCOPE_HOME", Files.createTempDirectory(workDirectory, "home").toString());
    int[] previousPixels = {};
    long startNanos = System.nanoTime();
    long lastChangeNanos = startNanos;
    Process process = builder.start();
    try {
      while (System.nanoTime() - lastChangeNanos < SCREEN_STABLE_MILLIS * 1_000_000L) {
        int[] currentPixels =
            robot.createScreenCapture(pixelColumn).getRGB(0, 0, 1, pixelColumn.height, null, 0, 1);
        lastChangeNanos =
            Arrays.equals(currentPixels, previousPixels) ? lastChangeNanos : System.nanoTime();
        previousPixels = currentPixels;
        robot.delay(20);
      }
      return new LaunchMeasurement(
          (lastChangeNanos - startNanos) / 1e6,
          BenchmarkSupport.readProcessMemoryMegabytes(process.pid(), "RssAnon"),
          BenchmarkSupport.readProcessMemoryMegabytes(process.pid(), "VmRSS"));
    } finally {
      process.destroy();
      process.waitFor();
    }
  }
}
