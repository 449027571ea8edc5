package dev.loopscope.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loopscope.recorder.Recorder;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.explore.DistinctOutput;
import dev.loopscope.replay.explore.Exploration;
import dev.loopscope.replay.explore.LineOrder;
import dev.loopscope.replay.explore.OutputExplorer;
import dev.loopscope.replay.explore.SearchLimits;
import dev.loopscope.text.ExploreText;
import dev.loopscope.trace.RunResult;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code explore} command, which prints each distinct output that a snippet's races allow. */
@Command(name = "explore")
final class ExploreCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--json", descriptionKey = "explore.json")
  private boolean jsonOutput;

  @Mixin private SnippetOptions snippetOptions;

  @Parameters(paramLabel = "FILE", descriptionKey = "trace.file")
  private String file;

  @Override
  public Integer call() throws IOException {
    StandardStreams streams = main.getStreams();
    Recorder recorder = main.getRecorder();
    RecordedFile recordedFile = snippetOptions.recordFile(file, streams.in(), recorder);
    Exploration exploration =
        OutputExplorer.exploreOutputs(
                recordedFile.replay(),
                request ->
                    CompletableFuture.completedFuture(
                        SnippetOptions.recordRequest(request, recorder)),
                SearchLimits.EXPLORATION,
                progress -> {})
            .join();
    if (jsonOutput) {
      streams.out().append(createJson(exploration).toString()).append('\n');
    } else if (recordedFile.replay().getStepCount() > 0) {
      printExploration(exploration, streams.out());
    }
    streams.out().flush();
    recordedFile
        .formatResultMessage(snippetOptions.getLocalizer())
        .ifPresent(message -> streams.err().println(file + ": " + message));
    return recordedFile.getRunResult().outcome() == RunResult.Outcome.CRASHED
        ? Main.SUCCESS
        : recordedFile.getExitStatus();
  }

  private ObjectNode createJson(Exploration exploration) {
    var mapper = new ObjectMapper();
    ObjectNode root =
        mapper
            .createObjectNode()
            .put("complete", exploration.isComplete())
            .put("status", exploration.status().name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .put("scheduleCount", exploration.scheduleCount());
    ArrayNode outputs = root.putArray("outputs");
    for (DistinctOutput output : exploration.outputs()) {
      ObjectNode outputNode = outputs.addObject();
      outputNode.set("console", mapper.valueToTree(output.lines()));
      outputNode.set("directives", mapper.valueToTree(output.schedule().toDirectives()));
      outputNode.put("outcome", output.runResult().outcome().getId());
    }
    return root.set(
        "orderedLines", mapper.valueToTree(new LineOrder(exploration.outputs()).findChains()));
  }

  private void printExploration(Exploration exploration, Writer out) throws IOException {
    TextLocalizer localizer = snippetOptions.getLocalizer();
    int outputNumber = 0;
    for (DistinctOutput output : exploration.outputs()) {
      out.append(localizer.getText(ExploreText.OUTPUT, ++outputNumber))
          .append(" (" + localizer.localizePlain(output.schedule().describeDirectives()) + ")\n");
      String text =
          output.lines().stream()
              .map(line -> line.text() + (line.level().equals("write") ? "" : "\n"))
              .collect(Collectors.joining());
      out.append((text.isEmpty() ? localizer.getText(ExploreText.NO_LINES) : text).indent(2))
          .append('\n');
    }
    if (exploration.outputs().size() > 1) {
      List<String> chains = new LineOrder(exploration.outputs()).formatChains();
      out.append(localizer.localizePlain(exploration.describeLineOrder()))
          .append('\n')
          .append(
              (chains.isEmpty()
                      ? localizer.getText(ExploreText.NONE_ORDERED)
                      : String.join("\n", chains))
                  .indent(2))
          .append('\n');
    }
    out.append(localizer.localizePlain(exploration.describeCounts()))
        .append(". ")
        .append(localizer.localizePlain(exploration.describeStatus()))
        .append('\n');
  }
}
