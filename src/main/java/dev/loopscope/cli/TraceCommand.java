package dev.loopscope.cli;

import dev.loopscope.export.ExportException;
import dev.loopscope.export.MarkdownStepTable;
import dev.loopscope.export.StepRange;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.SnapshotRange;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.text.CliText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.io.Writer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The {@code trace} command, which prints every step of one snippet. */
@Command(name = "trace")
final class TraceCommand implements Callable<Integer> {
  /** The number of cards, summed over the steps, that is about 350 MB of JSON. */
  static final long MAX_JSON_CARD_COUNT = 5_000_000;

  @ParentCommand private Main main;

  @Option(names = "--format", paramLabel = "json|markdown", descriptionKey = "trace.format")
  private Format format = Format.MARKDOWN;

  @Option(
      names = {"--steps", "--step"},
      paramLabel = "N|N-M",
      descriptionKey = "export.steps")
  private @Nullable String steps;

  @Spec private CommandSpec spec;

  @Mixin private SnippetOptions snippetOptions;

  @Parameters(paramLabel = "FILE", descriptionKey = "trace.file")
  private String file;

  private enum Format {
    JSON,
    MARKDOWN
  }

  @Override
  public Integer call() throws IOException {
    StandardStreams streams = main.getStreams();
    TextLocalizer localizer = snippetOptions.getLocalizer();
    StepRange requestedRange = parseStepRange(localizer);
    RecordedFile recordedFile = snippetOptions.recordFile(file, streams.in(), main.getRecorder());
    Replay replay = recordedFile.replay();
    try {
      if (replay.getStepCount() > 0) {
        writeSteps(replay, requestedRange.clampTo(replay), localizer);
      }
    } catch (ExportException exception) {
      streams.err().println(localizer.localizePlain(exception.getLocalizableMessage()));
      return Main.FAILURE;
    }
    streams.out().flush();
    recordedFile.printDiagnostics(localizer, streams.err());
    return recordedFile.getExitStatus();
  }

  private StepRange parseStepRange(TextLocalizer localizer) {
    try {
      return steps == null ? StepRange.ALL : StepRange.parse(steps);
    } catch (ExportException exception) {
      throw new ParameterException(
          spec.commandLine(), localizer.localizePlain(exception.getLocalizableMessage()));
    }
  }

  private void writeSteps(Replay replay, StepRange range, TextLocalizer localizer)
      throws IOException, ExportException {
    Writer out = main.getStreams().out();
    if (format == Format.MARKDOWN) {
      new MarkdownStepTable(replay, localizer).write(range.first() - 1, range.last(), out);
      return;
    }
    var snapshots = new SnapshotRange(replay, range.first() - 1, range.last());
    checkJsonSize(snapshots);
    new JsonLinesWriter(out, localizer).writeSteps(snapshots);
  }

  /**
   * Throws if the output is too large. Each line lists every card, so the size can be quadratic.
   */
  private static void checkJsonSize(SnapshotRange snapshots) throws ExportException {
    long cardCount = 0;
    for (StepSnapshot snapshot : snapshots) {
      for (ThreadSnapshot thread : snapshot.threads()) {
        cardCount += thread.frames().size();
        for (CardLocation location : CardLocation.values()) {
          cardCount += thread.getCards(location).size();
        }
      }
      if (cardCount > MAX_JSON_CARD_COUNT && snapshot.index() > snapshots.startIndex()) {
        throw new ExportException(
            CliText.TRACE_TOO_LARGE,
            UnitConversions.formatCount(MAX_JSON_CARD_COUNT),
            snapshots.replay().getStepCount(),
            snapshots.startIndex() + 1,
            snapshot.index());
      }
    }
  }
}
