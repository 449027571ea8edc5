package dev.loopscope.loop;

import static java.util.Objects.requireNonNull;

import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scheduled callback and the card that represents it. Changes to the card are included in the
 * agent's next step.
 */
public final class Job {
  final Runnable action;
  final int generation;

  /**
   * The length of the chain of microtasks or ticks, each queued by the previous, ending in this
   * job.
   */
  final int microtaskDepth;

  Map<Object, Object> asyncContext;
  @Nullable StepAnnotation dequeueAnnotation;
  private final Agent agent;
  private final Card card;
  private @Nullable CardSlot slot;

  Job(Agent agent, Card card, Runnable action) {
    this.agent = agent;
    this.card = card;
    this.action = action;
    generation = agent.getJobRunner().taskChainDepth + 1;
    microtaskDepth = agent.getJobRunner().microtaskChainDepth + 1;
    asyncContext = agent.getAsyncContext().getStores();
  }

  public Card getCard() {
    return card;
  }

  public int getId() {
    return card.id();
  }

  /** Returns the card's slot, or null if the job is new, dequeued or removed. */
  public @Nullable CardSlot getSlot() {
    return slot;
  }

  /** Moves the card to the end of {@code location}. */
  public Job moveTo(CardLocation location) {
    return moveTo(new CardSlot(location, agent.allocateSortKey(), false));
  }

  public Job moveTo(CardSlot targetSlot) {
    if (!isUntraced()) {
      agent
          .getStepRecorder()
          .addChange(
              slot == null
                  ? new StepChange.CardAdded(card, targetSlot)
                  : new StepChange.CardMoved(getId(), slot, targetSlot));
      slot = targetSlot;
    }
    return this;
  }

  /** Starts a countdown on the card, in its current slot, from now until {@code deadlineNanos}. */
  public Job startCountdown(long deadlineNanos) {
    agent
        .getStepRecorder()
        .addChange(
            new StepChange.CountdownStarted(
                getId(), requireNonNull(slot), agent.getClock().getNanos(), deadlineNanos));
    return this;
  }

  /** Sets the {@code annotation} of the step that dequeues this job. */
  public Job annotateDequeue(StepAnnotation annotation) {
    dequeueAnnotation = annotation;
    return this;
  }

  /** Removes the card without running the job. */
  public void removeCard() {
    if (slot != null) {
      agent.getStepRecorder().addChange(new StepChange.CardRemoved(getId(), slot));
      slot = null;
    }
  }

  /**
   * Creates a job, with no slot, for one invocation of this persistent card, such as an interval or
   * a listener.
   */
  public Job createInvocation(Runnable invocationAction) {
    return createSuccessor(
        card.kind(), card.label(), card.origin(), card.sourceSpan(), invocationAction);
  }

  /**
   * Creates a child job, with no slot, that inherits this job's call site, promises and async
   * context but has its own {@code kind} and {@code label}.
   */
  public Job createSuccessor(
      Card.Kind kind,
      LocalizableText label,
      LocalizableText origin,
      SourceSpan sourceSpan,
      Runnable successorAction) {
    int cardId = agent.getTraceBuffer().allocateCardId();
    var job =
        new Job(
            agent,
            new Card(
                cardId,
                kind,
                label,
                origin,
                sourceSpan,
                card.callSite(),
                getId(),
                "",
                card.reactionType(),
                card.promiseId(),
                card.targetPromiseId()),
            successorAction);
    job.asyncContext = asyncContext;
    return job;
  }

  /** Returns whether this is an internal job with no card. */
  public boolean isUntraced() {
    return card.id() == 0;
  }

  CardSlot releaseSlot() {
    CardSlot previousSlot =
        requireNonNull(slot, "slot is null: a job must have a location before it runs");
    slot = null;
    return previousSlot;
  }
}
