package dev.loopscope.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs programs in the {@code node} on the {@code PATH}. */
final class NodeReferenceHost implements ReferenceHost {
  @Override
  public boolean isLiveComparisonEnabled() throws InterruptedException {
    try {
      return runProcess(new ProcessBuilder("node", "--version")).startsWith("v22.");
    } catch (IOException exception) {
      return false;
    }
  }

  @Override
  public HostType getHostType() {
    return HostType.NODE;
  }

  @Override
  public String runProgram(GeneratedProgram program) throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory("loopscope");
    Files.writeString(directory.resolve(program.name()), program.source());
    try {
      return runProcess(new ProcessBuilder("node", program.name()).directory(directory.toFile()));
    } finally {
      ReferenceHost.deleteRecursively(directory);
    }
  }

  @Override
  public String formatOutput(Replay replay) {
    RunResult runResult = replay.getRunResult();
    boolean ranToCompletion =
        runResult.outcome() == RunResult.Outcome.FINISHED
            || runResult.outcome() == RunResult.Outcome.CRASHED;
    return replay.getConsoleLines().stream()
            .filter(line -> line.level().equals("log"))
            .map(line -> line.text() + "\n")
            .collect(joining())
        + (ranToCompletion
            ? formatExitStatus(requireNonNullElse(runResult.exitCode(), 0))
            : TestRecorder.getResultMessage(replay));
  }

  private static String runProcess(ProcessBuilder command)
      throws IOException, InterruptedException {
    Process process = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8)
        + formatExitStatus(process.waitFor());
  }

  private static String formatExitStatus(int exitCode) {
    return "status " + exitCode;
  }
}
