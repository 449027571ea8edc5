package dev.loopscope.trace;

import com.fasterxml.jackson.core.JsonParser;
import dev.loopscope.text.LocalizableText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the steps that {@link StepWriter} encoded. */
final class StepReader {
  private static final List<StepWriter.ChangeTag> CHANGE_TAGS =
      List.of(StepWriter.ChangeTag.values());
  private static final List<CardLocation> LOCATIONS = List.of(CardLocation.values());
  private static final List<Card.Kind> CARD_KINDS = List.of(Card.Kind.values());
  private static final List<PromiseState> PROMISE_STATES = List.of(PromiseState.values());
  private static final List<PromiseKind> PROMISE_KINDS = List.of(PromiseKind.values());
  private static final List<ReactionType> REACTION_TYPES = List.of(ReactionType.values());

  private final JsonParser parser;
  private final List<Object> internedValues = new ArrayList<>();
  private final IdDeltaCodec cardIds = new IdDeltaCodec();
  private final IdDeltaCodec promiseIds = new IdDeltaCodec();
  private long stepNanos;

  StepReader(JsonParser parser) {
    this.parser = parser;
  }

  List<TraceStep> readSteps() throws IOException {
    var steps = new TraceStep[readInt()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = readStep();
    }
    return Arrays.asList(steps);
  }

  private TraceStep readStep() throws IOException {
    stepNanos += parser.nextLongValue(0);
    int threadId = readInt();
    LocalizableText caption = readText();
    int cardId = readCardId();
    SourceSpan span = readSpan();
    int spanIndex = readInt();
    SourceSpan topFrameSpan = spanIndex == StepWriter.SAME_SPAN ? span : readSpan(spanIndex);
    return new TraceStep(
        stepNanos, threadId, caption, cardId, span, topFrameSpan, readAnnotation(), readChanges());
  }

  private @Nullable StepAnnotation readAnnotation() throws IOException {
    int index = readInt();
    if (index == StepWriter.NO_ANNOTATION) {
      return null;
    }
    if (index == internedValues.size()) {
      parser.nextToken();
      internedValues.add(parser.readValueAs(StepAnnotation.class));
    }
    return (StepAnnotation) internedValues.get(index);
  }

  private List<StepChange> readChanges() throws IOException {
    var changes = new StepChange[readInt()];
    for (int i = 0; i < changes.length; i++) {
      changes[i] = readChange();
    }
    return List.of(changes);
  }

  private StepChange readChange() throws IOException {
    return switch (CHANGE_TAGS.get(readInt())) {
      case CARD_ADDED -> new StepChange.CardAdded(readCard(), readSlot());
      case CARD_MOVED -> new StepChange.CardMoved(readCardId(), readSlot(), readSlot());
      case CARD_DEQUEUED -> new StepChange.CardDequeued(readCardId(), readSlot());
      case FRAME_PUSHED -> new StepChange.FramePushed(readCard());
      case FRAMES_POPPED -> new StepChange.FramesPopped(readInt());
      case OUTPUT_PRINTED -> new StepChange.OutputPrinted(readString(), readString());
      case PROMISE_CREATED ->
          new StepChange.PromiseCreated(
              readPromiseId(),
              PROMISE_KINDS.get(readInt()),
              readString(),
              readSpan(),
              readPromiseId());
      case PROMISE_STATE_CHANGED -> readPromiseStateChange();
      case ASYNC_CALL_STARTED ->
          new StepChange.AsyncCallStarted(
              readPromiseId(),
              readSpan(),
              readString(),
              readInt() == 1,
              stepNanos + parser.nextLongValue(0));
      case DATA_BOUND -> {
        parser.nextToken();
        yield parser.readValueAs(StepChange.class);
      }
    };
  }

  private StepChange readPromiseStateChange() throws IOException {
    int promiseId = readPromiseId();
    PromiseState state = PROMISE_STATES.get(readInt());
    return new StepChange.PromiseStateChanged(
        promiseId,
        state,
        readString(),
        readSpan(),
        readCardId(),
        state == PromiseState.REJECTED ? readPromiseId() : 0);
  }

  private Card readCard() throws IOException {
    int id = readCardId();
    Card.Kind kind = CARD_KINDS.get(readInt());
    LocalizableText label = readText();
    LocalizableText origin = readText();
    SourceSpan sourceSpan = readSpan();
    SourceSpan callSite = readSpan();
    int parentId = readCardId();
    int targetPromiseId = readPromiseId();
    int typeIndex = readInt();
    ReactionType reactionType =
        typeIndex == StepWriter.NO_REACTION ? null : REACTION_TYPES.get(typeIndex);
    int promiseId = reactionType == null ? 0 : readPromiseId();
    String fetchDirective = kind == Card.Kind.NETWORK ? readString() : "";
    return new Card(
        id,
        kind,
        label,
        origin,
        sourceSpan,
        callSite,
        parentId,
        fetchDirective,
        reactionType,
        promiseId,
        targetPromiseId);
  }

  private int readCardId() throws IOException {
    return cardIds.decodeId(readInt());
  }

  private int readPromiseId() throws IOException {
    return promiseIds.decodeId(readInt());
  }

  private CardSlot readSlot() throws IOException {
    return new CardSlot(LOCATIONS.get(readInt()), parser.nextLongValue(0), readInt() == 1);
  }

  private LocalizableText readText() throws IOException {
    int index = readInt();
    if (index == internedValues.size()) {
      String key = readString();
      var arguments = new String[readInt()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = readString();
      }
      internedValues.add(new LocalizableText(key, List.of(arguments)));
    }
    return (LocalizableText) internedValues.get(index);
  }

  private SourceSpan readSpan() throws IOException {
    return readSpan(readInt());
  }

  private SourceSpan readSpan(int index) throws IOException {
    if (index == internedValues.size()) {
      internedValues.add(new SourceSpan(readString(), readInt(), readInt(), readInt()));
    }
    return (SourceSpan) internedValues.get(index);
  }

  private int readInt() throws IOException {
    return parser.nextIntValue(0);
  }

  private String readString() throws IOException {
    parser.nextToken();
    return parser.getText();
  }
}
