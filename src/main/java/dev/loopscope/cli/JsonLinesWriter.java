package dev.loopscope.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.loopscope.export.MarkdownStepTable;
import dev.loopscope.replay.AsyncCallerFinder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.FrameSnapshot;
import dev.loopscope.replay.QueuedCard;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.SnapshotRange;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.replay.findings.Finding;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HttpExchange;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import dev.loopscope.trace.UnitConversions;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Writes runs and steps as JSON Lines. The fields are documented in docs/command-line.md. */
final class JsonLinesWriter {
  private final JsonGenerator generator;
  private final TextLocalizer localizer;

  /** The file name of the snippet whose run or steps are being written. */
  private String mainFileName = "";

  JsonLinesWriter(Writer out, TextLocalizer localizer) throws IOException {
    generator = new JsonFactory().setRootValueSeparator("").createGenerator(out);
    this.localizer = localizer;
  }

  void writeRun(RecordedFile recordedFile) throws IOException {
    mainFileName = recordedFile.replay().getRequest().toBaseName();
    generator.writeStartObject();
    generator.writeStringField("file", recordedFile.file());
    generator.writeStringField("host", recordedFile.replay().getHostType().getId());
    writeRunResult(recordedFile);
    generator.writeNumberField("steps", recordedFile.replay().getStepCount());
    writeMillisField("millis", recordedFile.elapsedNanos());
    generator.writeArrayFieldStart("console");
    for (ConsoleLine line : recordedFile.replay().getConsoleLines()) {
      writeConsoleEntry(line.level(), line.text());
    }
    generator.writeEndArray();
    writeResponses(recordedFile.replay());
    writeNotices(recordedFile.formatNotices(localizer));
    writeEndLine();
    generator.flush();
  }

  void writeFindings(RecordedFile recordedFile, List<Finding> findings) throws IOException {
    mainFileName = recordedFile.replay().getRequest().toBaseName();
    generator.writeStartObject();
    generator.writeStringField("file", recordedFile.file());
    writeRunResult(recordedFile);
    generator.writeArrayFieldStart("findings");
    for (Finding finding : findings) {
      writeFinding(recordedFile, finding);
    }
    generator.writeEndArray();
    writeEndLine();
    generator.flush();
  }

  private void writeFinding(RecordedFile recordedFile, Finding finding) throws IOException {
    Replay replay = recordedFile.replay();
    SourcePosition position = recordedFile.getPosition(finding.span());
    generator.writeStartObject();
    generator.writeStringField("rule", finding.rule().getId());
    generator.writeStringField("file", getFileName(finding.span()));
    generator.writeNumberField("line", position.line());
    generator.writeNumberField("column", position.column());
    generator.writeNumberField("step", finding.stepIndex() + 1);
    generator.writeStringField(
        "message", localizer.localizeStyled(finding.message(), replay).toPlainText());
    generator.writeStringField(
        "fix", localizer.localizeStyled(finding.fix(), replay).toPlainText());
    generator.writeNumberField("count", finding.occurrenceCount());
    generator.writeArrayFieldStart("evidence");
    for (Finding.Evidence evidence : finding.evidence()) {
      generator.writeStartObject();
      writeLocation(evidence.span());
      generator.writeNumberField("step", evidence.stepIndex() + 1);
      generator.writeStringField(
          "message", localizer.localizeStyled(evidence.text(), replay).toPlainText());
      generator.writeEndObject();
    }
    generator.writeEndArray();
    generator.writeFieldName("directives");
    generator.writeArray(
        finding.directives().toArray(String[]::new), 0, finding.directives().size());
    generator.writeEndObject();
  }

  void writeSteps(SnapshotRange snapshots) throws IOException {
    Replay replay = snapshots.replay();
    mainFileName = replay.getRequest().toBaseName();
    List<CardLocation> queues = MarkdownStepTable.getQueueLocations(replay);
    for (StepSnapshot snapshot : snapshots) {
      generator.writeStartObject();
      writeStepFields(replay, snapshot);
      writePanes(replay, snapshot.getMainThread(), queues);
      writeWorkers(replay, snapshot, queues);
      writeEndLine();
    }
    generator.flush();
  }

  private void writeRunResult(RecordedFile recordedFile) throws IOException {
    generator.writeStringField("outcome", recordedFile.getRunResult().outcome().getId());
    generator.writeStringField("message", recordedFile.formatResultMessage(localizer).orElse(null));
    SourcePosition position = recordedFile.getErrorPosition().orElse(null);
    if (position != null) {
      generator.writeStringField("errorFile", getFileName(recordedFile.getRunResult().span()));
      generator.writeNumberField("line", position.line());
      generator.writeNumberField("column", position.column());
    }
    Integer exitCode = recordedFile.getRunResult().exitCode();
    if (exitCode != null) {
      generator.writeNumberField("exitCode", exitCode);
    }
  }

  private void writeResponses(Replay replay) throws IOException {
    if (replay.getExchanges().isEmpty()) {
      return;
    }
    generator.writeArrayFieldStart("responses");
    for (var ended : replay.getExchanges()) {
      HttpExchange exchange = ended.change().exchange();
      generator.writeStartObject();
      generator.writeStringField("method", exchange.method());
      generator.writeStringField("url", exchange.target());
      generator.writeStringField(
          "outcome", exchange.outcome().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      if (exchange.status() != 0) {
        generator.writeNumberField("status", exchange.status());
      }
      generator.writeStringField("body", exchange.body());
      writeMillisField("timeMs", exchange.startNanos());
      writeMillisField("durationMs", exchange.durationNanos());
      generator.writeEndObject();
    }
    generator.writeEndArray();
  }

  private void writeNotices(List<String> notices) throws IOException {
    if (!notices.isEmpty()) {
      generator.writeFieldName("notices");
      generator.writeArray(notices.toArray(String[]::new), 0, notices.size());
    }
  }

  private void writeStepFields(Replay replay, StepSnapshot snapshot) throws IOException {
    TraceStep step = snapshot.step();
    generator.writeNumberField("step", snapshot.index() + 1);
    writeLocation(step.span());
    writeMillisField("timeMs", step.timeNanos());
    generator.writeStringField(
        "caption", localizer.localizeCaption(replay, snapshot).toPlainText());
    generator.writeArrayFieldStart("printed");
    for (StepChange change : step.changes()) {
      if (change instanceof StepChange.OutputPrinted(var level, var text)) {
        writeConsoleEntry(level, text);
      }
    }
    generator.writeEndArray();
    writeRaces(replay, step);
  }

  private void writeRaces(Replay replay, TraceStep step) throws IOException {
    var races = step.changes().stream().filter(StepChange.RaceDetected.class::isInstance).toList();
    if (races.isEmpty()) {
      return;
    }
    generator.writeArrayFieldStart("races");
    for (StepChange change : races) {
      var race = (StepChange.RaceDetected) change;
      generator.writeStartObject();
      generator.writeNumberField("number", race.raceNumber());
      generator.writeBooleanField("flipped", race.flipped());
      generator.writeStringField(
          "reason", localizer.localizeStyled(race.reason(), replay).toPlainText());
      generator.writeEndObject();
    }
    generator.writeEndArray();
  }

  private void writeWorkers(Replay replay, StepSnapshot snapshot, List<CardLocation> queues)
      throws IOException {
    List<ThreadSnapshot> threads = snapshot.threads();
    if (threads.size() == 1) {
      return;
    }
    generator.writeNumberField("thread", snapshot.step().threadId());
    generator.writeArrayFieldStart("workers");
    for (ThreadSnapshot worker : threads.subList(1, threads.size())) {
      generator.writeStartObject();
      generator.writeNumberField("thread", worker.id());
      generator.writeStringField("name", worker.name());
      generator.writeBooleanField("ended", worker.hasEnded());
      writePanes(replay, worker, queues);
      generator.writeEndObject();
    }
    generator.writeEndArray();
  }

  private void writePanes(Replay replay, ThreadSnapshot thread, List<CardLocation> queues)
      throws IOException {
    generator.writeStringField("phase", thread.getPhase().getId());
    generator.writeArrayFieldStart(CardLocation.STACK.getId());
    for (FrameSnapshot frame : thread.getCallStack()) {
      writeStartCard(
          frame.card().id(),
          frame.card().label(),
          frame.card().origin(),
          frame.span().exists() ? frame.span() : frame.card().getDisplaySpan());
      generator.writeEndObject();
    }
    generator.writeEndArray();
    generator.writeArrayFieldStart("asyncCallers");
    for (AsyncCallerFinder.AsyncCaller caller :
        AsyncCallerFinder.findAsyncCallers(thread).reversed()) {
      Card card = caller.card();
      writeStartCard(card.id(), caller.getLabel(replay), card.origin(), card.getDisplaySpan());
      generator.writeEndObject();
    }
    generator.writeEndArray();
    writePane(thread, CardLocation.APIS);
    writePane(thread, CardLocation.WAITING);
    generator.writeObjectFieldStart("queues");
    for (CardLocation queue : queues) {
      writePane(thread, queue);
    }
    generator.writeEndObject();
  }

  private void writePane(ThreadSnapshot thread, CardLocation location) throws IOException {
    generator.writeArrayFieldStart(location.getId());
    for (QueuedCard queuedCard : thread.getCards(location)) {
      writeStartCard(
          queuedCard.card().id(),
          queuedCard.label(),
          queuedCard.origin(),
          queuedCard.card().getDisplaySpan());
      if (queuedCard.countdown() != null) {
        writeMillisField("untilMs", queuedCard.countdown().deadlineNanos());
      }
      if (queuedCard.slot().due()) {
        generator.writeBooleanField("due", true);
      }
      generator.writeEndObject();
    }
    generator.writeEndArray();
  }

  private void writeStartCard(
      int cardId, LocalizableText label, LocalizableText origin, SourceSpan span)
      throws IOException {
    generator.writeStartObject();
    generator.writeNumberField("id", cardId);
    generator.writeStringField("label", localizer.localizePlain(label));
    writeLocation(span);
    generator.writeStringField("origin", localizer.localizePlain(origin));
  }

  private void writeConsoleEntry(String level, String text) throws IOException {
    generator.writeStartObject();
    generator.writeStringField("level", level);
    generator.writeStringField("text", text);
    generator.writeEndObject();
  }

  private String getFileName(SourceSpan span) {
    return span.inMainFile() ? mainFileName : span.file();
  }

  private void writeLocation(SourceSpan span) throws IOException {
    generator.writeStringField("file", span.exists() ? getFileName(span) : null);
    generator.writeFieldName("line");
    if (span.exists()) {
      generator.writeNumber(span.line());
    } else {
      generator.writeNull();
    }
  }

  /** Writes {@code nanos} as milliseconds, with microsecond precision. */
  private void writeMillisField(String fieldName, long nanos) throws IOException {
    generator.writeFieldName(fieldName);
    generator.writeNumber(
        BigDecimal.valueOf(nanos / UnitConversions.NANOS_PER_MICROSECOND, 3)
            .stripTrailingZeros()
            .toPlainString());
  }

  private void writeEndLine() throws IOException {
    generator.writeEndObject();
    generator.writeRaw('\n');
  }
}
