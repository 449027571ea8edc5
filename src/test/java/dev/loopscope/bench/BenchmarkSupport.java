package dev.loopscope.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Takes measurements, and prints them as the rows of a Markdown table. */
final class BenchmarkSupport {
  private BenchmarkSupport() {}

  interface Workload {
    void run() throws Exception;
  }

  static double measureMillis(Workload workload) throws Exception {
    long startNanos = System.nanoTime();
    workload.run();
    return (System.nanoTime() - startNanos) / 1e6;
  }

  static double measureMedianMillis(int runCount, Workload workload) throws Exception {
    var samples = new double[runCount];
    for (int i = 0; i < runCount; i++) {
      samples[i] = measureMillis(workload);
    }
    return computePercentile(samples, 50);
  }

  static double computePercentile(double[] values, int percent) {
    return Arrays.stream(values).sorted().toArray()[(values.length - 1) * percent / 100];
  }

  /** Returns the used heap in megabytes after a garbage collection. */
  static double measureHeapMegabytes() {
    var memoryBean = java.lang.management.ManagementFactory.getMemoryMXBean();
    memoryBean.gc();
    return memoryBean.getHeapMemoryUsage().getUsed() / 1e6;
  }

  /**
   * Returns the memory field {@code fieldName}, such as {@code VmRSS}, of Linux's {@code
   * /proc/<pid>/status} in megabytes.
   */
  static double readProcessMemoryMegabytes(long pid, String fieldName) throws IOException {
    String statusText = Files.readString(Path.of("/proc/" + pid + "/status"));
    return Long.parseLong(statusText.replaceFirst("(?s).*" + fieldName + ":\\s*(\\d+).*", "$1"))
        * 1024
        / 1e6;
  }

  /** Runs {@code command}, waits for it to exit and asserts that its exit code is 0. */
  static void executeCommand(Object... command) throws Exception {
    List<String> commandLine = Arrays.stream(command).map(String::valueOf).toList();
    int exitCode =
        new ProcessBuilder(commandLine)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor();
    assertThat(exitCode).as("exit code of %s", commandLine).isZero();
  }

  static void printRow(String workloadName, String target, String result) {
    System.out.println("| " + workloadName + " | " + target + " | " + result + " |");
  }
}
