package dev.loopscope.bench;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.storage.DataDirectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Benchmarks the recorder, the window and the packaged application. The arguments select among the
 * suites {@code recorder}, {@code window}, {@code program} and {@code worker}.
 */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] args) throws Exception {
    Set<String> suites =
        Set.copyOf(
            args.length == 0 ? List.of("recorder", "window", "program", "worker") : List.of(args));
    Path workDirectory = Files.createTempDirectory(Path.of("target"), "bench");
    BenchmarkSupport.printRow("Work", "Target", "Result");
    BenchmarkSupport.printRow("---", "---", "---");
    if (suites.contains("program")) {
      new PackagedApplicationBenchmark(workDirectory).run();
    }
    if (suites.contains("recorder")) {
      try (Recorder recorder = Recorder.start()) {
        new RecorderBenchmark(recorder, workDirectory).run();
        new ExplorationBenchmark(recorder).run();
      }
    }
    if (suites.contains("window")) {
      try (Recorder recorder = Recorder.start();
          DataDirectory dataDirectory = new DataDirectory(workDirectory)) {
        new WindowBenchmark(recorder, dataDirectory).run();
      }
    }
    if (suites.contains("worker")) {
      new WorkerLifetimeBenchmark(workDirectory).run();
    }
  }
}
