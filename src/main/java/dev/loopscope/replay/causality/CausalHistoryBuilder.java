package dev.loopscope.replay.causality;

import static java.util.Objects.requireNonNull;

import dev.loopscope.replay.Replay;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.TraceStep;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the causal history from the steps of a run, in one pass. */
final class CausalHistoryBuilder {
  final List<RejectionReport> rejectionReports = new ArrayList<>();

  /** By promise id minus 1. A frame can refer to its promise before the creation is recorded. */
  private final List<PromiseEntry> promises = new ArrayList<>();

  private final List<CardEntry> cards = new ArrayList<>();

  /** By card id. A successor or an invocation has the entry of its parent, and a frame has null. */
  private final List<@Nullable CardEntry> cardsById = new ArrayList<>();

  private final Replay replay;
  private final Map<String, String> labels = new HashMap<>();

  private final Map<Integer, Deque<StackFrame>> stacksByThreadId = new HashMap<>();
  private Deque<StackFrame> stack = new ArrayDeque<>();
  private int stepIndex = -1;
  private int threadId;
  private long nanos;

  /** The job that was running before the current step, or 0. */
  private int previousJobCardId;

  /** The job that left the stack last. Its promise jobs are added just after that. */
  private int lastJobCardId;

  private static final class PromiseEntry {
    int promiseId;
    PromiseKind kind = PromiseKind.HOST;
    String label = "";
    @Nullable TracePoint creationPoint;
    StepChange.@Nullable AsyncCallStarted asyncCall;
    StepChange.@Nullable PromiseStateChanged lastChange;
    @Nullable TracePoint settlement;
    int adoptedPromiseId;
    boolean isHandled;
    final List<ExecutionRange> executions = new ArrayList<>(0);
  }

  private static final class CardEntry {
    final Card card;
    final TracePoint start;
    boolean usesPool;
    @Nullable TracePoint poolStart;
    @Nullable TracePoint completion;
    @Nullable TracePoint removal;
    final List<ExecutionRange> executions = new ArrayList<>(1);

    CardEntry(Card card, TracePoint start) {
      this.card = card;
      this.start = start;
    }
  }

  private final class StackFrame {
    final int cardId;
    final int startStepIndex = stepIndex;
    final long startNanos = nanos;

    /** The innermost job at or below this frame, or 0. */
    final int jobCardId;

    /** The async call that runs in this frame, or 0. */
    int ownCallId;

    /** The innermost async call below this frame, or 0. */
    final int outerCallId = getAsyncCallId();

    StackFrame(int cardId, int ownCallId) {
      this.cardId = cardId;
      this.ownCallId = ownCallId;
      jobCardId = findCard(cardId) != null ? cardId : getJobCardId();
    }
  }

  CausalHistoryBuilder(Replay replay) {
    this.replay = replay;
  }

  void addStep(TraceStep step) {
    stepIndex++;
    nanos = step.timeNanos();
    threadId = step.threadId();
    stack = stacksByThreadId.computeIfAbsent(threadId, unused -> new ArrayDeque<>());
    for (StepChange change : step.changes()) {
      // The frame changes of a step come first, and may already pop or cover the job's frame.
      if (change instanceof StepChange.AsyncCallStarted start
          && start.isJobCallback()
          && !stack.isEmpty()) {
        stack.getFirst().ownCallId = start.promiseId();
      }
    }
    previousJobCardId = getJobCardId();
    step.changes().forEach(this::applyChange);
  }

  /** Ends the executions that are still on a stack when the run ends. */
  void endExecutions() {
    for (Deque<StackFrame> threadStack : stacksByThreadId.values()) {
      stack = threadStack;
      popFrames(stack.size());
    }
  }

  private void applyChange(StepChange change) {
    switch (change) {
      case StepChange.CardAdded(var card, var slot) ->
          // The replay already holds an equal card.
          addCard(replay.findCard(card.id()).orElse(card), slot.location());
      case StepChange.CardMoved moved ->
          moveCard(getCard(moved.cardId()), moved.toSlot().location());
      case StepChange.CardRemoved removed -> {
        CardEntry entry = getCard(removed.cardId());
        if (entry.card.id() == removed.cardId()) {
          entry.removal = createPoint();
        }
      }
      case StepChange.CardDequeued dequeued -> {
        CardEntry entry = getCard(dequeued.cardId());
        moveCard(entry, CardLocation.STACK);
        stack.push(new StackFrame(dequeued.cardId(), getResumedCallId(entry.card)));
      }
      case StepChange.FramePushed(var frame) ->
          stack.push(
              new StackFrame(
                  frame.id(),
                  frame.kind() == Card.Kind.FUNCTION
                      ? frame.targetPromiseId()
                      : getResumedCallId(frame)));
      case StepChange.FramesPopped(var frameCount) -> popFrames(frameCount);
      case StepChange.ThreadEnded() -> popFrames(stack.size());
      case StepChange.PromiseCreated creation -> {
        PromiseEntry promise = getPromise(creation.promiseId());
        promise.promiseId = creation.promiseId();
        promise.kind = creation.kind();
        promise.label = labels.computeIfAbsent(creation.label(), label -> label);
        promise.creationPoint =
            new TracePoint(
                stepIndex,
                threadId,
                nanos,
                creation.callSite(),
                stack.isEmpty() ? previousJobCardId : getJobCardId(),
                creation.asyncCallId());
      }
      case StepChange.AsyncCallStarted start -> getPromise(start.promiseId()).asyncCall = start;
      case StepChange.PromiseStateChanged changed -> {
        PromiseEntry promise = getPromise(changed.promiseId());
        promise.lastChange = changed;
        promise.settlement =
            changed.state() == PromiseState.FOLLOWING ? null : createSettlementPoint(changed);
      }
      case StepChange.PromiseHandled(var promiseId) -> getPromise(promiseId).isHandled = true;
      case StepChange.RejectionUnhandled(var promiseId) ->
          rejectionReports.add(new RejectionReport(promiseId, createPoint()));

      default -> {} // Other changes have no cause to record.
    }
  }

  private void addCard(Card card, CardLocation location) {
    CardEntry entry = findCard(card.parentId());
    if (entry == null) {
      // The step of an await is recorded after its frame is popped.
      int resumedCallId = getResumedCallId(card);
      entry =
          new CardEntry(
              card,
              new TracePoint(
                  stepIndex,
                  threadId,
                  nanos,
                  card.callSite(),
                  stack.isEmpty() && card.reactionType() != null ? lastJobCardId : getJobCardId(),
                  resumedCallId == 0 ? getAsyncCallId() : resumedCallId));
      cards.add(entry);
      if (card.promiseId() != 0) {
        getPromise(card.promiseId()).isHandled = true;
      }
      if (card.reactionType() == ReactionType.ADOPTION && card.targetPromiseId() != 0) {
        getPromise(card.targetPromiseId()).adoptedPromiseId = card.promiseId();
      }
    }
    while (cardsById.size() <= card.id()) {
      cardsById.add(null);
    }
    cardsById.set(card.id(), entry);
    moveCard(entry, location);
  }

  private void moveCard(CardEntry entry, CardLocation location) {
    switch (location) {
      case APIS, WAITING -> {}
      case POOL_QUEUE -> entry.usesPool = true;
      case POOL -> {
        entry.usesPool = true;
        entry.poolStart = entry.poolStart == null ? createPoint() : entry.poolStart;
      }
      default -> {
        if (entry.completion == null) {
          entry.completion = entry.start.stepIndex() == stepIndex ? entry.start : createPoint();
        }
      }
    }
  }

  private void popFrames(int frameCount) {
    for (int i = 0; i < frameCount; i++) {
      StackFrame frame = stack.pop();
      boolean isJob = frame.cardId == frame.jobCardId;
      if (isJob || frame.ownCallId != 0) {
        var range =
            new ExecutionRange(
                frame.cardId, frame.startStepIndex, stepIndex, frame.startNanos, nanos);
        if (isJob) {
          getCard(frame.cardId).executions.add(range);
          lastJobCardId = frame.cardId;
        }
        if (frame.ownCallId != 0) {
          getPromise(frame.ownCallId).executions.add(range);
        }
      }
    }
  }

  /**
   * Returns the point of {@code change}, which is the end of its job if that has left the stack.
   */
  private TracePoint createSettlementPoint(StepChange.PromiseStateChanged change) {
    int jobCardId = change.jobCardId();
    CardEntry job = findCard(jobCardId);
    boolean hasJobEnded = job != null && jobCardId != getJobCardId() && !job.executions.isEmpty();
    int asyncCallId =
        getPromise(change.promiseId()).asyncCall != null
            ? change.promiseId()
            : hasJobEnded ? 0 : getAsyncCallId();
    long settlementNanos =
        hasJobEnded ? requireNonNull(job).executions.getLast().endNanos() : nanos;
    // A host's promise counts as created when the snippet first sees it, which can be after it
    // settled.
    TracePoint creation = getPromise(change.promiseId()).creationPoint;
    return new TracePoint(
        stepIndex,
        threadId,
        creation == null ? settlementNanos : Math.max(settlementNanos, creation.nanos()),
        change.span(),
        jobCardId,
        asyncCallId);
  }

  private TracePoint createPoint() {
    return new TracePoint(
        stepIndex, threadId, nanos, SourceSpan.NONE, getJobCardId(), getAsyncCallId());
  }

  private int getJobCardId() {
    return stack.isEmpty() ? 0 : stack.getFirst().jobCardId;
  }

  private int getAsyncCallId() {
    StackFrame frame = stack.peek();
    return frame == null ? 0 : frame.ownCallId == 0 ? frame.outerCallId : frame.ownCallId;
  }

  /** Returns the async call that {@code card} resumes, or 0. */
  private int getResumedCallId(Card card) {
    return card.reactionType() == ReactionType.AWAIT
            && card.targetPromiseId() != 0
            && getPromise(card.targetPromiseId()).asyncCall != null
        ? card.targetPromiseId()
        : 0;
  }

  private @Nullable CardEntry findCard(int cardId) {
    return cardId < cardsById.size() ? cardsById.get(cardId) : null;
  }

  private CardEntry getCard(int cardId) {
    return requireNonNull(findCard(cardId), "cardId was never added");
  }

  private PromiseEntry getPromise(int promiseId) {
    while (promises.size() < promiseId) {
      promises.add(new PromiseEntry());
    }
    return promises.get(promiseId - 1);
  }

  List<PromiseHistory> buildPromises() {
    return promises.stream()
        .takeWhile(entry -> entry.creationPoint != null)
        .map(CausalHistoryBuilder::buildPromise)
        .toList();
  }

  private static PromiseHistory buildPromise(PromiseEntry entry) {

    StepChange.PromiseStateChanged change = entry.lastChange;
    return new PromiseHistory(
        entry.promiseId,
        entry.kind,
        entry.label,
        requireNonNull(entry.creationPoint),
        entry.adoptedPromiseId,
        change == null ? PromiseState.PENDING : change.state(),
        change == null ? "" : change.value(),
        entry.settlement,
        change == null ? 0 : change.rejectionSourceId(),
        entry.isHandled);
  }

  List<AsyncCall> buildAsyncCalls() {
    return promises.stream()
        .filter(entry -> entry.asyncCall != null)
        .map(this::buildAsyncCall)
        .toList();
  }

  private AsyncCall buildAsyncCall(PromiseEntry entry) {
    StepChange.AsyncCallStarted call = requireNonNull(entry.asyncCall);
    TracePoint creation = requireNonNull(entry.creationPoint);
    var start =
        new TracePoint(
            creation.stepIndex(),
            creation.threadId(),
            call.startNanos(),
            creation.span(),
            creation.jobCardId(),
            creation.asyncCallId());
    var executions = new ArrayList<>(entry.executions);
    CardEntry firstJob = executions.isEmpty() ? null : findCard(executions.getFirst().cardId());
    if (executions.isEmpty()
        || (firstJob != null && getResumedCallId(firstJob.card) == call.promiseId())) {
      // The first run was folded, so it has no frame.
      executions.addFirst(
          new ExecutionRange(
              0, start.stepIndex(), start.stepIndex(), start.nanos(), start.nanos()));
    }
    return new AsyncCall(
        call.promiseId(),
        entry.label,
        call.functionSpan(),
        call.callingBuiltIn(),
        call.isJobCallback(),
        start,
        List.copyOf(executions));
  }

  List<Reaction> buildReactions() {
    return cards.stream()
        .filter(entry -> entry.card.reactionType() != null)
        .map(
            entry ->
                new Reaction(
                    entry.card,
                    requireNonNull(entry.card.reactionType()),
                    entry.start,
                    findWakeUp(entry),
                    entry.executions.isEmpty() ? null : entry.executions.getFirst()))
        .toList();
  }

  /**
   * Returns when a reaction was queued. If it had to wait, the cause is its promise's settlement.
   */
  private @Nullable TracePoint findWakeUp(CardEntry reaction) {
    TracePoint queued = reaction.completion;
    TracePoint settlement =
        reaction.card.promiseId() == 0 ? null : getPromise(reaction.card.promiseId()).settlement;
    return queued == null || settlement == null || queued.equals(reaction.start)
        ? queued
        : new TracePoint(
            queued.stepIndex(),
            queued.threadId(),
            queued.nanos(),
            settlement.span(),
            settlement.jobCardId(),
            settlement.asyncCallId());
  }

  List<HostOperation> buildOperations() {
    return cards.stream()
        .filter(entry -> entry.card.reactionType() == null && entry.card.kind() != Card.Kind.HIDDEN)
        .map(
            entry ->
                new HostOperation(
                    entry.card,
                    entry.start,
                    entry.usesPool,
                    entry.poolStart,
                    entry.completion,
                    entry.removal,
                    List.copyOf(entry.executions)))
        .toList();
  }
}
