package dev.loopscope.cli;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.IndexedChange;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.snippet.Directive;
import dev.loopscope.text.CliText;
import dev.loopscope.text.FileText;
import dev.loopscope.text.PackageText;
import dev.loopscope.text.TextKey;
import dev.loopscope.trace.HttpExchange;
import dev.loopscope.trace.RunResult;
import dev.loopscope.trace.SourcePosition;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The completed recording of one file.
 *
 * @param file the file name as passed on the command line
 * @param elapsedNanos the wall-clock time from submitting the source to receiving the complete
 *     trace
 */
record RecordedFile(String file, Replay replay, long elapsedNanos) {
  /** Limits each kind of notice, because a race inside a loop would otherwise flood the output. */
  private static final int MAX_NOTICES = 10;

  RunResult getRunResult() {
    return requireNonNull(replay.getRunResult());
  }

  /** Returns the process exit status for this run. */
  int getExitStatus() {
    return getRunResult().outcome() == RunResult.Outcome.FINISHED ? Main.SUCCESS : Main.FAILURE;
  }

  /**
   * Returns the reason and source position of the failure, or empty if the run result has no
   * message.
   */
  Optional<String> formatResultMessage(TextLocalizer localizer) {
    return Optional.ofNullable(getRunResult().message())
        .map(message -> localizer.localizeStyled(message, replay).toPlainText())
        .map(
            cause ->
                getErrorPosition()
                    .map(
                        position ->
                            localizer.getText(
                                getRunResult().span().inMainFile()
                                    ? CliText.MESSAGE_WITH_POSITION
                                    : FileText.MESSAGE_IN_FILE,
                                position.line(),
                                position.column(),
                                cause,
                                getRunResult().span().file()))
                    .orElse(cause));
  }

  Optional<SourcePosition> getErrorPosition() {
    return Optional.of(getRunResult().span()).filter(SourceSpan::exists).map(this::getPosition);
  }

  SourcePosition getPosition(SourceSpan span) {
    return SourcePosition.of(replay.getSourceText(span.file()), span.start());
  }

  /** Returns the path of the file of {@code span}, with the directory prefix of {@code file}. */
  String resolveSourcePath(SourceSpan span) {
    return span.inMainFile() ? file : file.replaceFirst("[^/\\\\]*$", "") + span.file();
  }

  /**
   * Returns the notices that the window would display for the run: the missing resources and the
   * races.
   */
  List<String> formatNotices(TextLocalizer localizer) {
    Stream<String> missNotices =
        Stream.concat(
            replay.getMissingResources().stream()
                .map(IndexedChange::change)
                .map(missed -> formatMissNotice(missed, localizer)),
            replay.getSuggestedFixes().stream()
                .filter(fix -> fix.fixType() != StepChange.FixType.SEND_REQUEST)
                .map(fix -> formatFixNotice(fix, localizer)));
    Stream<String> raceNotices =
        replay.getRaces().stream()
            .map(IndexedChange::change)
            .map(raced -> formatRaceNotice(raced, localizer));
    return Stream.concat(missNotices.distinct().limit(MAX_NOTICES), raceNotices.limit(MAX_NOTICES))
        .toList();
  }

  /**
   * Prints the responses, the notices and the result message to {@code err}, each prefixed with
   * {@code file}.
   */
  void printDiagnostics(TextLocalizer localizer, PrintWriter err) {
    for (var ended : replay.getExchanges()) {
      err.println(file + ": " + formatExchange(ended.change().exchange(), localizer));
    }
    Stream.concat(
            formatNotices(localizer).stream(),
            formatResultMessage(localizer)
                .filter(message -> !replay.isResultMissingResource())
                .stream())
        .forEach(line -> err.println(file + ": " + line));
  }

  /**
   * Formats {@code exchange} on one line, with its body as a JSON string unless that is plain text.
   */
  private static String formatExchange(HttpExchange exchange, TextLocalizer localizer) {
    String body = exchange.body().strip();
    String bodyText =
        body.chars().anyMatch(Character::isISOControl) ? Directive.quoteArgument(body) : body;
    return "%s %s -> %s%s"
        .formatted(
            exchange.method(),
            exchange.target(),
            localizer.localizePlain(exchange.toResultText()),
            body.isEmpty() ? "" : ": " + bodyText);
  }

  private String formatFixNotice(StepChange.FixSuggested fix, TextLocalizer localizer) {
    String description = localizer.localizePlain(fix.message());
    return fix.fixType() == StepChange.FixType.EDIT_RESPONSE
        ? localizer.getText(
            CliText.MISSING_RESOURCE,
            description,
            formatDirectiveComment("fetch " + fix.argument()))
        : description;
  }

  private String formatMissNotice(StepChange.ResourceMissing missed, TextLocalizer localizer) {
    String description = localizer.localizeStyled(missed.description(), replay).toPlainText();
    if (!missed.packageSpec().isEmpty()) {
      return localizer.getText(PackageText.HOW_TO_INSTALL, description, missed.packageSpec());
    }
    return missed.directive().isEmpty()
        ? description
        : localizer.getText(
            CliText.MISSING_RESOURCE, description, formatDirectiveComment(missed.directive()));
  }

  private String formatRaceNotice(StepChange.RaceDetected raced, TextLocalizer localizer) {
    String reason = localizer.localizeStyled(raced.reason(), replay).toPlainText();
    TextKey messageKey = raced.flipped() ? CliText.FLIPPED : CliText.RACE;
    return localizer.getText(
        messageKey, reason, formatDirectiveComment("flip " + raced.raceNumber()));
  }

  /** Returns the comment line that adds {@code directive} to this snippet. */
  private String formatDirectiveComment(String directive) {
    String source = replay.getRequest().source();
    return Directive.appendTo(source, directive).substring(source.length()).strip();
  }
}
