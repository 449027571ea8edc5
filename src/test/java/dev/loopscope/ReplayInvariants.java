package dev.loopscope;

import dev.loopscope.replay.Replay;
import dev.loopscope.replay.SequentialSnapshots;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.replay.ThreadSnapshot;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Asserts the invariants that hold at every step of every run, in one pass over the steps. */
public final class ReplayInvariants {
  private final TextLocalizer koreanLocalizer = new TextLocalizer(Locale.KOREAN);
  private final Replay replay;
  private final Map<Integer, ThreadCardIds> cardIdsByThread = new HashMap<>();

  /** The number of frames and slots, in all threads, that contain each card ID. */
  private final Map<Integer, Integer> occurrenceCounts = new HashMap<>();

  private long previousNanos;

  private record ThreadCardIds(Deque<Integer> stack, Map<CardSlot, Integer> bySlot) {}

  private ReplayInvariants(Replay replay) {
    this.replay = replay;
  }

  public static void assertInvariants(Replay replay) {
    SequentialSnapshots.forEachSnapshot(replay, new ReplayInvariants(replay)::checkStep);
  }

  private void checkStep(StepSnapshot snapshot) {
    TraceStep step = snapshot.step();
    checkInvariant(
        !koreanLocalizer.localizeCaption(replay, snapshot).toPlainText().isBlank(),
        "Korean caption is not blank",
        snapshot);
    checkInvariant(step.timeNanos() >= previousNanos, "timeNanos does not decrease", snapshot);
    previousNanos = step.timeNanos();
    ThreadCardIds cardIds =
        cardIdsByThread.computeIfAbsent(
            step.threadId(), threadId -> new ThreadCardIds(new ArrayDeque<>(), new HashMap<>()));
    step.changes().forEach(change -> applyChange(change, cardIds));
    for (StepChange change : step.changes()) {
      switch (change) {
        case StepChange.CardAdded added -> checkUniqueId(added.card(), snapshot);
        case StepChange.FramePushed pushed -> checkUniqueId(pushed.frame(), snapshot);
        case StepChange.CardDequeued(var cardId, var sourceSlot)
            when sourceSlot.location() == CardLocation.TASK ->
            checkTaskStart(cardId, snapshot);
        default -> {}
      }
    }
  }

  private void applyChange(StepChange change, ThreadCardIds cardIds) {
    switch (change) {
      case StepChange.CardAdded(var card, var slot) -> {
        cardIds.bySlot().put(slot, card.id());
        occurrenceCounts.merge(card.id(), 1, Integer::sum);
      }
      case StepChange.FramePushed(var frame) -> {
        cardIds.stack().push(frame.id());
        occurrenceCounts.merge(frame.id(), 1, Integer::sum);
      }
      case StepChange.CardMoved moved ->
          cardIds.bySlot().put(moved.toSlot(), cardIds.bySlot().remove(moved.fromSlot()));
      case StepChange.CardDequeued dequeued ->
          cardIds.stack().push(cardIds.bySlot().remove(dequeued.fromSlot()));
      case StepChange.CardRemoved removed ->
          removeOccurrence(cardIds.bySlot().remove(removed.fromSlot()));
      case StepChange.FramesPopped(var frameCount) -> {
        for (int i = 0; i < frameCount; i++) {
          removeOccurrence(cardIds.stack().pop());
        }
      }
      case StepChange.ThreadEnded() -> {
        cardIds.stack().forEach(this::removeOccurrence);
        cardIds.bySlot().values().forEach(this::removeOccurrence);
        cardIds.stack().clear();
        cardIds.bySlot().clear();
      }
      default -> {}
    }
  }

  private void removeOccurrence(int cardId) {
    occurrenceCounts.computeIfPresent(cardId, (id, count) -> count == 1 ? null : count - 1);
  }

  private void checkUniqueId(Card card, StepSnapshot snapshot) {
    checkInvariant(
        occurrenceCounts.getOrDefault(card.id(), 0) <= 1, "card IDs are unique", snapshot);
  }

  private void checkTaskStart(int cardId, StepSnapshot snapshot) {
    ThreadSnapshot thread = snapshot.getActiveThread();
    checkInvariant(
        thread.frames().size() == 1 && thread.frames().getFirst().card().id() == cardId,
        "call stack contains only the started task",
        snapshot);
    checkInvariant(
        thread.getCards(CardLocation.MICROTASK).isEmpty(),
        "microtask queue is empty when a task starts",
        snapshot);
  }

  private static void checkInvariant(boolean isSatisfied, String invariant, StepSnapshot snapshot) {
    if (!isSatisfied) {
      throw new AssertionError(
          "step %d violates '%s': %s".formatted(snapshot.index(), invariant, snapshot.step()));
    }
  }
}
