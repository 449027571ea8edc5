package dev.loopscope.replay;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.StepChange.CardAdded;
import dev.loopscope.trace.StepChange.CardDequeued;
import dev.loopscope.trace.StepChange.CardMoved;
import dev.loopscope.trace.StepChange.CardRemoved;
import dev.loopscope.trace.StepChange.CountdownStarted;
import dev.loopscope.trace.StepChange.FramePushed;
import dev.loopscope.trace.StepChange.FramesPopped;
import dev.loopscope.trace.StepChange.KeepAliveChanged;
import dev.loopscope.trace.StepChange.PhaseChanged;
import dev.loopscope.trace.StepChange.ScopesChanged;
import dev.loopscope.trace.StepChange.ThreadEnded;
import dev.loopscope.trace.StepChange.ThreadStarted;
import dev.loopscope.trace.VariableScope;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.PSortedMap;
import org.pcollections.PStack;
import org.pcollections.TreePMap;

/**
 * The state of one thread while steps are applied to it. Creating a snapshot is cheap, because the
 * large collections are persistent and shared.
 */
final class MutableThreadState {
  private final int threadId;
  private final Map<CardLocation, PSortedMap<Long, QueuedCard>> cardsByLocation =
      new EnumMap<>(CardLocation.class);
  private String name;
  private boolean hasEnded;
  private PStack<FrameSnapshot> frames;
  private PhaseChanged phaseChange;
  private @Nullable CardLocation runningJobQueue;
  private int jobCardId;
  private List<VariableScope> globalScopes;
  private List<LocalizableText> keepAliveReasons;

  MutableThreadState(ThreadSnapshot snapshot) {
    threadId = snapshot.id();
    cardsByLocation.putAll(snapshot.cardsByLocation());
    name = snapshot.name();
    hasEnded = snapshot.hasEnded();
    frames = snapshot.frames();
    phaseChange = snapshot.phaseChange();
    runningJobQueue = snapshot.runningJobQueue();
    jobCardId = snapshot.jobCardId();
    globalScopes = snapshot.globalScopes();
    keepAliveReasons = snapshot.keepAliveReasons();
  }

  ThreadSnapshot toSnapshot() {
    return new ThreadSnapshot(
        threadId,
        name,
        hasEnded,
        frames,
        Map.copyOf(cardsByLocation),
        phaseChange,
        runningJobQueue,
        jobCardId,
        globalScopes,
        keepAliveReasons);
  }

  boolean isStackEmpty() {
    return frames.isEmpty();
  }

  LoopPhase getPhase() {
    return phaseChange.phase();
  }

  int getJobCardId() {
    return jobCardId;
  }

  void apply(StepChange change) {
    switch (change) {
      case CardAdded(var card, var targetSlot) -> putCard(new QueuedCard(card, targetSlot, null));
      case CardMoved moved ->
          putCard(new QueuedCard(removeCard(moved.fromSlot()).card(), moved.toSlot(), null));
      case CardRemoved removed -> removeCard(removed.fromSlot());
      case CardDequeued dequeued -> dequeueCard(dequeued.fromSlot());
      case CountdownStarted countdown ->
          putCard(new QueuedCard(removeCard(countdown.slot()).card(), countdown.slot(), countdown));
      case FramePushed(var card) -> {
        updateTopFrameSpan(card.callSite());
        frames =
            frames.plus(
                new FrameSnapshot(
                    card,
                    card.sourceSpan().exists() ? card.sourceSpan() : card.callSite(),
                    List.of()));
      }
      case FramesPopped(var frameCount) -> frames = frames.subList(frameCount);
      case PhaseChanged newPhaseChange -> {
        phaseChange = newPhaseChange;
        runningJobQueue = null;
        jobCardId = 0;
      }
      case ScopesChanged(var frameId, var scopes) -> updateScopes(frameId, scopes);
      case KeepAliveChanged(var reasons) -> keepAliveReasons = reasons;
      case ThreadStarted started -> name = started.name();
      case ThreadEnded() -> {
        hasEnded = true;
        cardsByLocation.clear();
        frames = ConsPStack.empty();
      }
      default -> {} // Other changes apply to the run, not to a thread.
    }
  }

  /** Sets the current span of the top frame to {@code span}. */
  void updateTopFrameSpan(SourceSpan span) {
    if (span.exists() && !frames.isEmpty() && !frames.getFirst().span().equals(span)) {
      FrameSnapshot topFrame = frames.getFirst();
      frames = frames.subList(1).plus(new FrameSnapshot(topFrame.card(), span, topFrame.scopes()));
    }
  }

  private void dequeueCard(CardSlot sourceSlot) {
    Card card = removeCard(sourceSlot).card();
    if (frames.isEmpty()) {
      runningJobQueue = sourceSlot.location();
      jobCardId = card.id();
    }
    frames =
        frames.plus(
            new FrameSnapshot(
                card, card.sourceSpan().exists() ? card.sourceSpan() : card.callSite(), List.of()));
  }

  private void updateScopes(int frameId, List<VariableScope> scopes) {
    if (frameId == 0) {
      globalScopes = scopes;
      return;
    }
    int frameIndex = 0;
    for (FrameSnapshot frame : frames) {
      if (frame.card().id() == frameId) {
        frames = frames.with(frameIndex, new FrameSnapshot(frame.card(), frame.span(), scopes));
        return;
      }
      frameIndex++;
    }
  }

  private void putCard(QueuedCard queuedCard) {
    CardSlot slot = queuedCard.slot();
    cardsByLocation.put(
        slot.location(), getCardsAtSlotLocation(slot).plus(slot.order(), queuedCard));
  }

  private QueuedCard removeCard(CardSlot slot) {
    var cardsByOrder = getCardsAtSlotLocation(slot);
    QueuedCard queuedCard =
        Objects.requireNonNull(cardsByOrder.get(slot.order()), "slot contains no card");
    cardsByLocation.put(slot.location(), cardsByOrder.minus(slot.order()));
    return queuedCard;
  }

  private PSortedMap<Long, QueuedCard> getCardsAtSlotLocation(CardSlot slot) {
    return cardsByLocation.getOrDefault(slot.location(), TreePMap.empty());
  }
}
