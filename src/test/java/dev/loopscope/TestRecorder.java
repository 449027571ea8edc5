package dev.loopscope;

import static java.util.stream.Collectors.joining;

import dev.loopscope.recorder.Recorder;
import dev.loopscope.recorder.worker.SnippetRunner;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.ReplayBuilder;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.snippet.ProjectDirectory;
import dev.loopscope.storage.DataDirectory;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.RecordingRequest;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records snippets in-process for tests. {@code main} prints the steps of each file argument. */
public final class TestRecorder {
  private static Recorder sharedRecorder;

  private TestRecorder() {}

  /**
   * Returns the recorder whose worker process all tests share. The worker exits with the test JVM.
   */
  public static synchronized Recorder getSharedRecorder() {
    if (sharedRecorder == null) {
      sharedRecorder = Recorder.start();
    }
    return sharedRecorder;
  }

  public static Replay recordRequest(RecordingRequest request) {
    var builder = new ReplayBuilder(request);
    Path directory = request.directory() == null ? null : Path.of(request.directory());
    new SnippetRunner(
            request, new ProjectDirectory(directory, DataDirectory.findPackageDirectory()), builder)
        .run();
    return builder.build();
  }

  public static Replay recordInBrowser(String source) {
    return recordRequest(RecordingRequest.of("snippet.js", source, HostType.BROWSER));
  }

  public static Replay recordInNode(String source) {
    return recordRequest(RecordingRequest.of("snippet.js", source, HostType.NODE));
  }

  /** Returns all step changes of {@code type} in {@code replay}, in order. */
  public static <T extends StepChange> List<T> getChanges(Replay replay, Class<T> type) {
    return IntStream.range(0, replay.getStepCount())
        .mapToObj(replay::getStep)
        .flatMap(step -> step.changes().stream())
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** Returns the text of each console entry. */
  public static List<String> getConsoleLines(Replay replay) {
    return replay.getConsoleLines().stream().map(ConsoleLine::text).toList();
  }

  /** Formats the output of {@code replay} in the {@code .out} file format. */
  public static String formatOutput(Replay replay) {
    String consoleText =
        replay.getConsoleLines().stream()
            .map(
                line ->
                    line.level().equals("write")
                        ? line.text()
                        : (line.level().equals("uncaught") ? "<uncaught>" : line.text()) + "\n")
            .collect(joining());
    RunResult.Outcome outcome = replay.getRunResult().outcome();
    boolean ranToCompletion =
        outcome == RunResult.Outcome.FINISHED || outcome == RunResult.Outcome.CRASHED;
    return ranToCompletion
        ? consoleText
        : consoleText + "(" + outcome.getId() + ": " + getResultMessage(replay) + ")";
  }

  public static String getResultMessage(Replay replay) {
    LocalizableText message = replay.getRunResult().message();
    return message == null
        ? ""
        : TextLocalizer.ENGLISH.localizeStyled(message, replay).toPlainText();
  }

  public static String getCaption(Replay replay, int stepIndex) {
    return TextLocalizer.ENGLISH
        .localizeCaption(replay, replay.getSnapshot(stepIndex))
        .toPlainText();
  }

  public static List<String> getCaptions(Replay replay) {
    return IntStream.range(0, replay.getStepCount())
        .mapToObj(stepIndex -> getCaption(replay, stepIndex))
        .toList();
  }

  /**
   * Returns the labels of the cards at {@code location} on the active thread of {@code snapshot}.
   */
  public static List<String> getCardLabels(StepSnapshot snapshot, CardLocation location) {
    ThreadSnapshot thread = snapshot.getActiveThread();
    Stream<Card> cards =
        location == CardLocation.STACK
            ? thread.getCallStack().stream().map(FrameSnapshot::card)
            : thread.getCards(location).stream().map(QueuedCard::card);
    return cards.map(card -> TextLocalizer.ENGLISH.localizePlain(card.label())).toList();
  }

  /**
   * Formats the non-empty panes of {@code snapshot}, such as {@code stack[script, setTimeout]
   * task[ring]}.
   */
  public static String formatPanes(StepSnapshot snapshot) {
    return Arrays.stream(CardLocation.values())
        .filter(location -> !getCardLabels(snapshot, location).isEmpty())
        .map(location -> location.getId() + getCardLabels(snapshot, location))
        .collect(joining(" "));
  }

  /** Returns the formatted panes of each step of {@code replay}. */
  public static List<String> formatPanesByStep(Replay replay) {
    return IntStream.range(0, replay.getStepCount())
        .mapToObj(stepIndex -> formatPanes(replay.getSnapshot(stepIndex)))
        .toList();
  }

  public static void main(String[] files) throws IOException {
    for (String file : files) {
      Replay replay =
          recordRequest(RecordingRequest.of(file, Files.readString(Path.of(file)), null));
      for (int stepIndex = 0;
          stepIndex < Math.min(replay.getStepCount(), Integer.getInteger("steps", 150));
          stepIndex++) {
        TraceStep step = replay.getStep(stepIndex);
        String panes = formatPanes(replay.getSnapshot(stepIndex));
        System.out.printf(
            "%d L%d %s %s %s  ## %s%n",
            stepIndex,
            step.span().line(),
            UnitConversions.formatDuration(step.timeNanos()),
            replay.getSnapshot(stepIndex).getActiveThread().getPhase().getId(),
            TextLocalizer.ENGLISH
                .localizeCaption(replay, replay.getSnapshot(stepIndex))
                .toPlainText(),
            panes.substring(0, Math.min(200, panes.length())));
      }
      System.out.println(
          replay.getStepCount()
              + " steps, "
              + replay.getRunResult().outcome()
              + " "
              + getResultMessage(replay));
    }
  }
}
