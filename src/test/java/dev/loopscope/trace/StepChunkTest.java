package dev.loopscope.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.text.CoreText;
import dev.loopscope.text.LocalizableText;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepChunkTest {
  @Test
  void preservesStepsThroughEncodingAndDecoding() {
    var span = new SourceSpan(2, 10, 20);
    var card =
        new Card(
            7,
            Card.Kind.TIMER,
            LocalizableText.ofLiteral("울림"),
            CoreText.CALL.withArguments(1, ""),
            span,
            SourceSpan.NONE,
            3);
    var waitingSlot = CardSlot.ofPromiseReaction(9, 7);
    var dueSlot = new CardSlot(CardLocation.TASK, Long.MAX_VALUE / 2, true);
    List<StepChange> changes =
        List.of(
            new StepChange.CardAdded(card, waitingSlot),
            new StepChange.CardMoved(7, waitingSlot, dueSlot),
            new StepChange.CountdownStarted(7, dueSlot, 1, 2),
            new StepChange.PagePainted(),
            new StepChange.CardAdded(
                new Card(
                    8, Card.Kind.NETWORK, card.label(), card.origin(), span, span, 0, "/a 200"),
                dueSlot),
            new StepChange.CardDequeued(7, dueSlot),
            new StepChange.FramePushed(card),
            new StepChange.FramesPopped(2),
            new StepChange.OutputPrinted("log", "x".repeat(70_000)),
            new StepChange.PromiseCreated(9, PromiseKind.THEN, "then", span, 4),
            new StepChange.AsyncCallStarted(9, span, "forEach", true, 3),
            new StepChange.PromiseHandled(9),
            new StepChange.RejectionUnhandled(9),
            new StepChange.PromiseStateChanged(9, PromiseState.REJECTED, "'no'", span, 5, 2),
            new StepChange.CardRemoved(7, dueSlot));
    List<TraceStep> steps =
        List.of(
            new TraceStep(
                5_000_000_000L,
                1,
                CoreText.CALL.withArguments(1, ""),
                7,
                span,
                span,
                new StepAnnotation.ListenerCalled("click"),
                changes),
            new TraceStep(
                1,
                0,
                LocalizableText.EMPTY,
                0,
                span,
                new SourceSpan(3, 21, 22),
                new StepAnnotation.Folded(),
                List.of()),
            new TraceStep(
                2,
                0,
                LocalizableText.EMPTY,
                0,
                span,
                new SourceSpan(3, 21, 22),
                new StepAnnotation.Folded(),
                List.of()),
            new TraceStep(
                0, 0, LocalizableText.EMPTY, 0, SourceSpan.NONE, SourceSpan.NONE, null, List.of()));
    assertThat(StepChunk.of(steps).decodeSteps()).isEqualTo(steps);
  }
}
