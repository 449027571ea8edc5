package dev.loopscope.trace;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.loopscope.text.LocalizableText;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes steps as a flat stream of values for {@link StepReader}. The change types that occur
 * millions of times in a long run are encoded manually, which is several times faster than data
 * binding. A repeated {@link LocalizableText}, {@link SourceSpan} or {@link StepAnnotation} is
 * written as an index, so the decoded steps share one instance. Ids and times are written as
 * differences.
 */
final class StepWriter {
  /** The tag that identifies the encoding of a change. */
  enum ChangeTag {
    CARD_ADDED,
    CARD_MOVED,
    CARD_DEQUEUED,
    FRAME_PUSHED,
    FRAMES_POPPED,
    OUTPUT_PRINTED,
    PROMISE_CREATED,
    PROMISE_STATE_CHANGED,
    ASYNC_CALL_STARTED,
    DATA_BOUND
  }

  /** Replaces the index of an annotation in a step that has none. */
  static final int NO_ANNOTATION = -1;

  /** Replaces the index of a {@code topFrameSpan} that equals the step's {@code span}. */
  static final int SAME_SPAN = -1;

  /** Replaces the ordinal of the {@code reactionType} of a card that has none. */
  static final int NO_REACTION = -1;

  private final JsonGenerator generator;
  private final Map<Object, Integer> internedIndexes = new HashMap<>(StepChunk.MAX_STEPS);
  private final IdDeltaCodec cardIds = new IdDeltaCodec();
  private final IdDeltaCodec promiseIds = new IdDeltaCodec();
  private long stepNanos;

  StepWriter(JsonGenerator generator) {
    this.generator = generator;
  }

  void writeSteps(List<TraceStep> steps) throws IOException {
    generator.writeNumber(steps.size());
    for (TraceStep step : steps) {
      generator.writeNumber(step.timeNanos() - stepNanos);
      stepNanos = step.timeNanos();
      generator.writeNumber(step.threadId());
      writeText(step.caption());
      writeCardId(step.cardId());
      writeSpan(step.span());
      if (step.topFrameSpan().equals(step.span())) {
        generator.writeNumber(SAME_SPAN);
      } else {
        writeSpan(step.topFrameSpan());
      }
      writeAnnotation(step.annotation());
      generator.writeNumber(step.changes().size());
      for (StepChange change : step.changes()) {
        writeChange(change);
      }
    }
  }

  private void writeAnnotation(@Nullable StepAnnotation annotation) throws IOException {
    if (annotation == null) {
      generator.writeNumber(NO_ANNOTATION);
    } else if (writeReference(annotation)) {
      generator.writeObject(annotation);
    }
  }

  private void writeChange(StepChange change) throws IOException {
    switch (change) {
      case StepChange.CardAdded(var card, var slot) ->
          writeEnum(ChangeTag.CARD_ADDED).writeCard(card).writeSlot(slot);
      case StepChange.CardMoved(var cardId, var fromSlot, var toSlot) ->
          writeEnum(ChangeTag.CARD_MOVED).writeCardId(cardId).writeSlot(fromSlot).writeSlot(toSlot);
      case StepChange.CardDequeued(var cardId, var fromSlot) ->
          writeEnum(ChangeTag.CARD_DEQUEUED).writeCardId(cardId).writeSlot(fromSlot);
      case StepChange.FramePushed(var frame) -> writeEnum(ChangeTag.FRAME_PUSHED).writeCard(frame);
      case StepChange.FramesPopped(var frameCount) ->
          writeEnum(ChangeTag.FRAMES_POPPED).writeNumber(frameCount);
      case StepChange.OutputPrinted(var level, var text) ->
          writeEnum(ChangeTag.OUTPUT_PRINTED).writeString(level).writeString(text);
      case StepChange.PromiseCreated creation ->
          writeEnum(ChangeTag.PROMISE_CREATED)
              .writePromiseId(creation.promiseId())
              .writeEnum(creation.kind())
              .writeString(creation.label())
              .writeSpan(creation.callSite())
              .writePromiseId(creation.asyncCallId());
      case StepChange.PromiseStateChanged changed -> {
        writeEnum(ChangeTag.PROMISE_STATE_CHANGED)
            .writePromiseId(changed.promiseId())
            .writeEnum(changed.state())
            .writeString(changed.value())
            .writeSpan(changed.span())
            .writeCardId(changed.jobCardId());
        if (changed.state() == PromiseState.REJECTED) {
          writePromiseId(changed.rejectionSourceId());
        }
      }
      case StepChange.AsyncCallStarted call ->
          writeEnum(ChangeTag.ASYNC_CALL_STARTED)
              .writePromiseId(call.promiseId())
              .writeSpan(call.functionSpan())
              .writeString(call.callingBuiltIn())
              .writeNumber(call.isJobCallback() ? 1 : 0)
              .writeNumber(call.startNanos() - stepNanos);
      default -> writeEnum(ChangeTag.DATA_BOUND).generator.writeObject(change);
    }
  }

  private StepWriter writeCard(Card card) throws IOException {
    writeCardId(card.id())
        .writeEnum(card.kind())
        .writeText(card.label())
        .writeText(card.origin())
        .writeSpan(card.sourceSpan())
        .writeSpan(card.callSite())
        .writeCardId(card.parentId())
        .writePromiseId(card.targetPromiseId())
        .writeNumber(card.reactionType() == null ? NO_REACTION : card.reactionType().ordinal());
    if (card.reactionType() != null) {
      writePromiseId(card.promiseId());
    }
    return card.kind() == Card.Kind.NETWORK ? writeString(card.fetchDirective()) : this;
  }

  private StepWriter writeCardId(int cardId) throws IOException {
    return writeNumber(cardIds.encodeId(cardId));
  }

  private StepWriter writePromiseId(int promiseId) throws IOException {
    return writeNumber(promiseIds.encodeId(promiseId));
  }

  private StepWriter writeSlot(CardSlot slot) throws IOException {
    return writeEnum(slot.location()).writeNumber(slot.order()).writeNumber(slot.due() ? 1 : 0);
  }

  private StepWriter writeText(LocalizableText text) throws IOException {
    if (writeReference(text)) {
      writeString(text.key()).writeNumber(text.arguments().size());
      for (String argument : text.arguments()) {
        writeString(argument);
      }
    }
    return this;
  }

  private StepWriter writeSpan(SourceSpan span) throws IOException {
    return writeReference(span)
        ? writeString(span.file())
            .writeNumber(span.line())
            .writeNumber(span.start())
            .writeNumber(span.end())
        : this;
  }

  /**
   * Writes the index of {@code value}. Returns true if {@code value} is new, in which case it has
   * the next unused index and the caller must write its fields.
   */
  private boolean writeReference(Object value) throws IOException {
    int nextIndex = internedIndexes.size();
    Integer existingIndex = internedIndexes.putIfAbsent(value, nextIndex);
    writeNumber(existingIndex == null ? nextIndex : existingIndex);
    return existingIndex == null;
  }

  private StepWriter writeEnum(Enum<?> value) throws IOException {
    return writeNumber(value.ordinal());
  }

  private StepWriter writeNumber(long value) throws IOException {
    generator.writeNumber(value);
    return this;
  }

  private StepWriter writeString(String value) throws IOException {
    generator.writeString(value);
    return this;
  }
}
