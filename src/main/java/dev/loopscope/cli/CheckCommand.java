package dev.loopscope.cli;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.findings.BugFinder;
import dev.loopscope.replay.findings.Finding;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.SourcePosition;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code check} command, which prints the findings of snippets. */
@Command(name = "check")
final class CheckCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--json", descriptionKey = "run.json")
  private boolean jsonOutput;

  @Mixin private SnippetOptions snippetOptions;

  @Parameters(arity = "1..*", paramLabel = "FILE", descriptionKey = "run.files")
  private List<String> files;

  @Override
  public Integer call() throws IOException {
    StandardStreams streams = main.getStreams();
    Recorder recorder = main.getRecorder();
    var jsonWriter = new JsonLinesWriter(streams.out(), snippetOptions.getLocalizer());
    int exitStatus = Main.SUCCESS;
    for (String file : files) {
      RecordedFile recordedFile = snippetOptions.recordFile(file, streams.in(), recorder);
      Replay replay = recordedFile.replay();
      List<Finding> findings =
          BugFinder.searchForBugs(
                  replay, BugFinder.findBugs(replay), request -> recordVariant(request, recorder))
              .join();
      if (jsonOutput) {
        jsonWriter.writeFindings(recordedFile, findings);
      } else {
        printFindings(recordedFile, findings, streams);
      }
      exitStatus =
          Math.max(exitStatus, findings.isEmpty() ? recordedFile.getExitStatus() : Main.FAILURE);
    }
    return exitStatus;
  }

  private static CompletableFuture<Replay> recordVariant(
      RecordingRequest request, Recorder recorder) {
    var builder = new ReplayBuilder(request);
    return recorder.recordSnippet(request, builder).thenApplyAsync(result -> builder.build());
  }

  private void printFindings(
      RecordedFile recordedFile, List<Finding> findings, StandardStreams streams)
      throws IOException {
    TextLocalizer localizer = snippetOptions.getLocalizer();
    Replay replay = recordedFile.replay();
    for (Finding finding : findings) {
      SourcePosition position = recordedFile.getPosition(finding.span());
      streams
          .out()
          .append(recordedFile.resolveSourcePath(finding.span()))
          .append(":" + position.line() + ":" + position.column() + ": ")
          .append(
              localizer
                  .localizeStyled(finding.message(), replay)
                  .toPlainText()
                  .replaceAll("\\R", " "))
          .append(" [" + finding.rule().getId() + "]\n");
    }
    streams.out().flush();
    recordedFile
        .formatResultMessage(localizer)
        .ifPresent(message -> streams.err().println(recordedFile.file() + ": " + message));
  }
}
