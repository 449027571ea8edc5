package dev.loopscope.cli;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.ConsoleLine;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code run} command, which prints the console output of snippets. */
@Command(name = "run")
final class RunCommand implements Callable<Integer> {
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
      if (jsonOutput) {
        jsonWriter.writeRun(recordedFile);
      } else {
        printConsoleOutput(recordedFile, streams);
      }
      exitStatus = Math.max(exitStatus, recordedFile.getExitStatus());
    }
    return exitStatus;
  }

  private void printConsoleOutput(RecordedFile recordedFile, StandardStreams streams)
      throws IOException {
    if (files.size() > 1) {
      streams.err().println("==> " + recordedFile.file() + " <==");
    }
    for (ConsoleLine line : recordedFile.replay().getConsoleLines()) {
      streams.out().append(line.text()).append(line.level().equals("write") ? "" : "\n");
    }
    streams.out().flush();
    recordedFile.printDiagnostics(snippetOptions.getLocalizer(), streams.err());
  }
}
