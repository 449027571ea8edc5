package dev.loopscope.replay.waterfall;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.text.WaterfallText;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.List;

/** Describes a row in sentences. It reveals nothing that happens after the given step. */
public final class RowDescriber {
  private RowDescriber() {}

  /**
   * Returns the sentences about the state and the latest wait of {@code row} at {@code stepIndex}.
   */
  public static List<LocalizableText> describeRow(
      Waterfall waterfall, WaterfallRow row, int stepIndex) {
    if (!row.hasStartedAt(stepIndex)) {
      return List.of(WaterfallText.STATE_NOT_STARTED.withArguments(row.label()));
    }
    var sentences = new ArrayList<LocalizableText>();
    sentences.add(describeState(row, stepIndex));
    List<PromiseWait> waits = row.getWaitsAt(stepIndex);
    if (!waits.isEmpty()) {
      sentences.add(describeWait(waterfall, waits.getLast(), stepIndex));
    }
    if (row.hasEndedAt(stepIndex) && !row.outcome().value().isEmpty()) {
      WaterfallText key =
          switch (row.outcome().status()) {
            case FAILED -> WaterfallText.STATE_ERROR;
            case PRINTED -> WaterfallText.STATE_PRINTED;
            default -> WaterfallText.STATE_RESULT;
          };
      sentences.add(key.withArguments(row.outcome().value()));
    }
    if (row.unawaited()) {
      sentences.add(WaterfallText.STATE_UNAWAITED.toText());
    }
    return sentences;
  }

  private static LocalizableText describeState(WaterfallRow row, int stepIndex) {
    String startTime = UnitConversions.formatDuration(row.lifetime().start().nanos());
    String endTime = UnitConversions.formatDuration(row.lifetime().end().nanos());
    RowOutcome.Status status =
        row.hasEndedAt(stepIndex) ? row.outcome().status() : RowOutcome.Status.PENDING;
    WaterfallText key =
        switch (status) {
          case PENDING -> WaterfallText.STATE_STARTED;
          case FAILED -> WaterfallText.STATE_FAILED;
          case CANCELLED -> WaterfallText.STATE_CANCELLED;
          case SUCCEEDED, PRINTED, SKIPPED -> WaterfallText.STATE_ENDED;
        };
    return key.withArguments(row.label(), startTime, endTime);
  }

  private static LocalizableText describeWait(
      Waterfall waterfall, PromiseWait wait, int stepIndex) {
    RunPoint wakeUp = wait.wakeUp();
    if (wait.promiseLabel().isEmpty()) {
      return WaterfallText.WAIT_VALUE.toText();
    }
    if (wakeUp == null || wakeUp.stepIndex() > stepIndex) {
      return WaterfallText.WAIT_PENDING.withArguments(wait.promiseLabel());
    }
    if (wakeUp.stepIndex() == wait.start().stepIndex()) {
      return WaterfallText.WAIT_SETTLED.withArguments(wait.promiseLabel());
    }
    String duration = UnitConversions.formatDuration(wakeUp.nanos() - wait.start().nanos());
    if (wait.wakerRow() == WaterfallRow.NONE) {
      return WaterfallText.WAIT_ENDED.withArguments(wait.promiseLabel(), duration);
    }
    LocalizableText wakerLabel = waterfall.rows().get(wait.wakerRow()).label();
    return wakerLabel.equals(LocalizableText.ofLiteral(wait.promiseLabel()))
        ? WaterfallText.WAIT_ENDED.withArguments(wait.promiseLabel(), duration)
        : WaterfallText.WAIT_WOKEN.withArguments(wait.promiseLabel(), duration, wakerLabel);
  }
}
