package dev.loopscope.replay;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.VariableScope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.PSortedMap;
import org.pcollections.PStack;
import org.pcollections.TreePMap;

/**
 * The state of one thread at one step.
 *
 * @param name a worker's name; empty for the main thread
 * @param frames the call stack, top first
 * @param phaseChange the most recent change of the event loop's phase
 * @param runningJobQueue the source queue of the running job or, if none is running, of the last
 *     job of this phase
 * @param jobCardId the ID of that job's card, or 0
 * @param keepAliveReasons the reasons that a Node process stays alive
 */
public record ThreadSnapshot(
    int id,
    String name,
    boolean hasEnded,
    PStack<FrameSnapshot> frames,
    Map<CardLocation, PSortedMap<Long, QueuedCard>> cardsByLocation,
    StepChange.PhaseChanged phaseChange,
    @Nullable CardLocation runningJobQueue,
    int jobCardId,
    List<VariableScope> globalScopes,
    List<LocalizableText> keepAliveReasons) {

  static ThreadSnapshot createInitial(int id, HostType hostType) {
    var phaseChange =
        new StepChange.PhaseChanged(
            hostType == HostType.NODE ? LoopPhase.MAIN : LoopPhase.TASK, 0, LocalizableText.EMPTY);
    return new ThreadSnapshot(
        id, "", false, ConsPStack.empty(), Map.of(), phaseChange, null, 0, List.of(), List.of());
  }

  /**
   * Returns the cards in {@code location}, which must not be the stack, head first. The
   * collection's size takes constant time, and its iterator is lazy.
   */
  public Collection<QueuedCard> getCards(CardLocation location) {
    return getCardsByOrder(location).values();
  }

  /** Returns the cards that wait on {@code promiseId}, in registration order. */
  public Collection<QueuedCard> getWaiters(int promiseId) {
    return getCardsByOrder(CardLocation.WAITING)
        .subMap(
            CardSlot.ofPromiseReaction(promiseId, 0).order(),
            CardSlot.ofPromiseReaction(promiseId + 1, 0).order())
        .values();
  }

  /** Returns the call stack, bottom first. */
  public List<FrameSnapshot> getCallStack() {
    return new ArrayList<>(frames).reversed();
  }

  public LoopPhase getPhase() {
    return phaseChange.phase();
  }

  PSortedMap<Long, QueuedCard> getCardsByOrder(CardLocation location) {
    return cardsByLocation.getOrDefault(location, TreePMap.empty());
  }
}
