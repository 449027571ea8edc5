package dev.loopscope.replay.findings;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A task of the main thread that waited for the thread after it was ready.
 *
 * @param endNanos when it ran or was cancelled, or when the run ended
 */
record LateCallback(Card card, long dueNanos, long endNanos, int endStepIndex, boolean hasRun) {
  private static final Set<CardLocation> TASK_QUEUES =
      EnumSet.of(
          CardLocation.TASK,
          CardLocation.ANIMATION_FRAME,
          CardLocation.TIMERS,
          CardLocation.PENDING,
          CardLocation.POLL,
          CardLocation.CHECK);

  /** The kinds of task that a user waits for, as opposed to a host's own bookkeeping. */
  private static final Set<Card.Kind> AWAITED_KINDS =
      EnumSet.of(
          Card.Kind.TIMER,
          Card.Kind.IMMEDIATE,
          Card.Kind.ANIMATION_FRAME,
          Card.Kind.INPUT,
          Card.Kind.MESSAGE,
          Card.Kind.NETWORK,
          Card.Kind.IO);

  /** Returns the tasks that waited at least {@code minDelayNanos}, earliest due first. */
  static List<LateCallback> findAll(Replay replay, long minDelayNanos) {
    var scanner = new Scanner(replay, minDelayNanos);
    for (int stepIndex = 0; stepIndex < replay.getStepCount(); stepIndex++) {
      TraceStep step = replay.getStep(stepIndex);
      if (step.threadId() == 0) {
        scanner.scanStep(stepIndex, step);
      }
    }
    List.copyOf(scanner.dueNanosByCardId.keySet())
        .forEach(cardId -> scanner.endWait(cardId, false));
    scanner.lateCallbacks.sort(Comparator.comparingLong(LateCallback::dueNanos));
    return scanner.lateCallbacks;
  }

  private static final class Scanner {
    private final Replay replay;
    private final long minDelayNanos;
    private final Map<Integer, Long> dueNanosByCardId = new LinkedHashMap<>();
    private final List<LateCallback> lateCallbacks = new ArrayList<>();
    private int stepIndex;
    private long nowNanos;

    Scanner(Replay replay, long minDelayNanos) {
      this.replay = replay;
      this.minDelayNanos = minDelayNanos;
    }

    void scanStep(int newStepIndex, TraceStep step) {
      stepIndex = newStepIndex;
      nowNanos = step.timeNanos();
      for (StepChange change : step.changes()) {
        switch (change) {
          case StepChange.CountdownStarted countdown ->
              dueNanosByCardId.put(countdown.cardId(), countdown.deadlineNanos());
          case StepChange.CardAdded added -> {
            // An interval's invocation takes over its deadline.
            Long parentDueNanos = dueNanosByCardId.get(added.card().parentId());
            if (parentDueNanos != null && parentDueNanos <= nowNanos) {
              dueNanosByCardId.remove(added.card().parentId());
              dueNanosByCardId.put(added.card().id(), parentDueNanos);
            }
            enterSlot(added.card().id(), added.slot());
          }
          case StepChange.CardMoved moved -> enterSlot(moved.cardId(), moved.toSlot());
          case StepChange.CardDequeued dequeued -> endWait(dequeued.cardId(), true);
          case StepChange.CardRemoved removed -> endWait(removed.cardId(), false);
          default -> {}
        }
      }
    }

    private void enterSlot(int cardId, CardSlot slot) {
      if (TASK_QUEUES.contains(slot.location())) {
        dueNanosByCardId.merge(cardId, nowNanos, Math::min);
      }
    }

    /** A built-in module's own task counts only if it delivers I/O, such as a connection. */
    private boolean isAwaited(Card card) {
      return AWAITED_KINDS.contains(card.kind())
          || replay.getCardTransitions(card.id()).stream()
              .anyMatch(transition -> transition.location() == CardLocation.POLL);
    }

    void endWait(int cardId, boolean hasRun) {
      Long dueNanos = dueNanosByCardId.remove(cardId);
      if (dueNanos != null && nowNanos - dueNanos >= minDelayNanos) {
        replay
            .findCard(cardId)
            .filter(this::isAwaited)
            .ifPresent(
                card ->
                    lateCallbacks.add(
                        new LateCallback(card, dueNanos, nowNanos, stepIndex, hasRun)));
      }
    }
  }
}
