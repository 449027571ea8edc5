package dev.loopscope.differential;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A real JavaScript host that Loopscope is compared with. */
interface ReferenceHost extends AutoCloseable {
  /**
   * A generated program. The extension of {@code name} distinguishes a module or a page from a
   * script.
   */
  record GeneratedProgram(String name, String source) {}

  HostType getHostType();

  /** Returns whether the test suite also runs programs on the real host on this machine. */
  boolean isLiveComparisonEnabled() throws InterruptedException;

  /** Runs {@code program} on the real host and returns its output. */
  String runProgram(GeneratedProgram program) throws IOException, InterruptedException;

  /** Runs {@code program} {@code runCount} times, and returns the run count of each output. */
  default Map<String, Integer> countOutputs(GeneratedProgram program, int runCount)
      throws IOException, InterruptedException {
    var runCountsByOutput = new LinkedHashMap<String, Integer>();
    for (int runIndex = 0; runIndex < runCount; runIndex++) {
      runCountsByOutput.merge(runProgram(program), 1, Integer::sum);
    }
    return runCountsByOutput;
  }

  /** Records {@code program} on Loopscope's model of this host. */
  default Replay simulateProgram(GeneratedProgram program) {
    return TestRecorder.recordRequest(
        RecordingRequest.of(program.name(), program.source(), getHostType()));
  }

  /** Formats the output of {@code replay} in the format of {@link #runProgram}. */
  default String formatOutput(Replay replay) {
    return TestRecorder.formatOutput(replay);
  }

  @Override
  default void close() {}

  /** Deletes {@code directory} and every file that a real host left in it. */
  static void deleteRecursively(Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException exception) {
      throw new UncheckedIOException(exception);
    }
  }
}
