package dev.loopscope.replay.waterfall;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.causality.AsyncCall;
import dev.loopscope.replay.causality.CausalHistory;
import dev.loopscope.replay.causality.ExecutionRange;
import dev.loopscope.replay.causality.HostOperation;
import dev.loopscope.replay.causality.PromiseHistory;
import dev.loopscope.replay.causality.Reaction;
import dev.loopscope.replay.causality.TracePoint;
import dev.loopscope.replay.waterfall.RowOutcome.Status;
import dev.loopscope.text.LocalizableText;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.PromiseKind;
import dev.loopscope.trace.PromiseState;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Creates the rows of a run from its causal history, and links each to the row that started it. */
final class RowCollector {
  private static final Set<ReactionType> CALLBACK_TYPES =
      EnumSet.of(ReactionType.THEN, ReactionType.CATCH, ReactionType.FINALLY);

  private final Replay replay;
  private final CausalHistory history;
  private final RowOwners owners;
  private final RunPoint runEnd;

  private final List<RowNode> rows = new ArrayList<>();
  private final Map<Integer, RowNode> operationRowsByCardId = new HashMap<>();

  /** The creation of a row, or the assignment of a card, at {@code point}. */
  private record Registration(TracePoint point, Runnable action) {}

  private RowCollector(Replay replay) {
    this.replay = replay;
    history = CausalHistory.of(replay);
    owners = new RowOwners(history);

    int lastStepIndex = replay.getStepCount() - 1;
    runEnd = new RunPoint(lastStepIndex, replay.getStep(lastStepIndex).timeNanos());
  }

  /** Returns the rows of {@code replay} in start order. A row precedes its children. */
  static List<RowNode> collectRows(Replay replay) {
    if (replay.getStepCount() == 0) {
      return List.of();
    }
    var collector = new RowCollector(replay);
    collector.createRows();
    collector.history.getPromises().forEach(collector::addOperationResult);
    collector.history.getReactions().forEach(collector::addWait);
    ConsoleOutcomes.assignOutcomes(replay, collector.owners, collector.operationRowsByCardId);
    return collector.rows;
  }

  private void createRows() {
    var registrations = new ArrayList<Registration>();
    for (AsyncCall call : history.getAsyncCalls()) {
      registrations.add(new Registration(call.start(), () -> addAsyncCall(call)));
    }
    for (HostOperation operation : history.getOperations()) {
      registrations.add(new Registration(operation.start(), () -> addOperation(operation)));
    }
    for (Reaction reaction : history.getReactions()) {
      registrations.add(new Registration(reaction.registration(), () -> addReaction(reaction)));
    }
    // The sort merges three ordered runs, which takes linear time.
    registrations.sort(Comparator.comparingInt(registration -> registration.point().stepIndex()));
    registrations.forEach(registration -> registration.action().run());
  }

  private RowNode addRow(
      LocalizableText label, LocalizableText detail, SourceSpan span, TracePoint start) {
    var row = new RowNode(label, detail, span, start);
    row.parent = owners.findByPoint(start);
    rows.add(row);
    return row;
  }

  private void addAsyncCall(AsyncCall call) {
    SourceSpan span = call.start().span().exists() ? call.start().span() : call.functionSpan();
    RowNode row =
        addRow(LocalizableText.ofLiteral(call.label()), LocalizableText.EMPTY, span, call.start());
    owners.assignPromise(call.id(), row);
    call.executions().forEach(execution -> row.addRange(Activity.RUNNING, RunRange.of(execution)));
    row.unawaited = !history.getPromise(call.id()).isHandled();
    setPromiseOutcome(row, history.getPromise(call.id()));
  }

  private void addReaction(Reaction reaction) {
    Card card = reaction.card();
    ExecutionRange execution = reaction.execution();
    RowNode owner;
    if (CALLBACK_TYPES.contains(reaction.type()) && reaction.targetPromiseId() != 0) {
      // The card is a hidden job if the promise had settled, and the callback was not for that
      // state.
      owner =
          addRow(
              LocalizableText.ofLiteral(reaction.type().name().toLowerCase(Locale.ROOT)),
              card.kind() == Card.Kind.HIDDEN ? LocalizableText.EMPTY : card.label(),
              card.getDisplaySpan(),
              reaction.registration());
      owners.assignPromise(reaction.targetPromiseId(), owner);
      setPromiseOutcome(owner, history.getPromise(reaction.targetPromiseId()));
      if (reaction.type() == ReactionType.CATCH
          && reaction.promiseId() != 0
          && history.getPromise(reaction.promiseId()).state() == PromiseState.FULFILLED
          && execution != null) {
        owner.outcome = RowOutcome.of(Status.SKIPPED);
      } else if (execution != null) {
        owner.addRange(Activity.RUNNING, RunRange.of(execution));
      }
    } else {
      RowNode targetRow = owners.findByPromise(reaction.targetPromiseId());
      owner = targetRow == null ? owners.findByPoint(reaction.registration()) : targetRow;
    }
    owners.assignCard(card.id(), owner);
    if (execution != null) {
      owners.assignCard(execution.cardId(), owner);
    }
  }

  private void addOperation(HostOperation operation) {
    Card card = operation.card();
    boolean isInternal =
        card.kind() == Card.Kind.MODULE
            || (card.kind() == Card.Kind.TASK && !card.getDisplaySpan().exists());
    RowNode owner =
        isInternal && !operation.usesPool()
            ? owners.findByPoint(operation.start())
            : addOperationRow(operation);
    owners.assignCard(card.id(), owner);
    operation.executions().forEach(execution -> owners.assignCard(execution.cardId(), owner));
  }

  private RowNode addOperationRow(HostOperation operation) {
    Card card = operation.card();
    boolean isNamedByLabel =
        !card.fetchDirective().isEmpty() || card.origin().equals(LocalizableText.EMPTY);
    boolean hasCallback =
        !isNamedByLabel && card.kind() != Card.Kind.SCRIPT && card.sourceSpan().exists();
    RowNode row =
        addRow(
            isNamedByLabel ? card.label() : card.origin(),
            hasCallback ? card.label() : getWorkerName(operation),
            card.kind() == Card.Kind.SCRIPT ? card.callSite() : card.getDisplaySpan(),
            operation.start());
    operationRowsByCardId.put(card.id(), row);
    boolean isOpen = addLocationRanges(row, card.id());
    for (ExecutionRange execution : operation.executions()) {
      if (execution.cardId() != card.id()) {
        addLocationRanges(row, execution.cardId());
        operationRowsByCardId.put(execution.cardId(), row);
      }
      row.addRange(Activity.RUNNING, RunRange.of(execution));
    }
    if (isOpen) {
      row.outcome = RowOutcome.of(Status.PENDING);
    } else if (operation.executions().isEmpty() && operation.completion() == null) {
      // Only a callback can be cancelled. A card with none, such as a socket, is merely finished.
      row.outcome =
          RowOutcome.of(
              hasCallback || card.kind() == Card.Kind.TIMER || isNamedByLabel
                  ? Status.CANCELLED
                  : Status.SUCCEEDED);
    }
    return row;
  }

  /**
   * Adds a range for each location of {@code cardId} other than the stack, and returns whether the
   * card is still in one at the last step.
   */
  private boolean addLocationRanges(RowNode row, int cardId) {
    List<CardTransition> transitions = replay.getCardTransitions(cardId);
    Activity activity = null;
    RunPoint start = RunPoint.START;
    for (CardTransition transition : transitions) {
      var point = new RunPoint(transition.stepIndex(), transition.nanos());
      if (activity != null) {
        row.addRange(activity, new RunRange(start, point));
      }
      activity = getActivity(transition.location());
      start = point;
    }
    if (activity != null) {
      row.addRange(activity, new RunRange(start, runEnd));
    }
    return activity != null;
  }

  private static @Nullable Activity getActivity(@Nullable CardLocation location) {
    return switch (location) {
      case null -> null;
      case STACK -> null;
      case APIS, POOL -> Activity.HOST;
      case WAITING -> Activity.PAUSED;
      default -> Activity.QUEUED;
    };
  }

  /** Makes {@code promise} the result of an operation that was started with it and settled it. */
  private void addOperationResult(PromiseHistory promise) {
    TracePoint settlement = promise.settlement();
    if (settlement == null
        || (promise.kind() != PromiseKind.HOST && promise.kind() != PromiseKind.CONSTRUCTOR)) {
      return;
    }
    RowNode row = operationRowsByCardId.get(settlement.jobCardId());
    if (row != null
        && row.start.jobCardId() == promise.creation().jobCardId()
        && promise.creation().jobCardId() != settlement.jobCardId()) {
      operationRowsByCardId.remove(settlement.jobCardId());
      row.unawaited = !promise.isHandled();
      setPromiseOutcome(row, promise);
    }
  }

  private void setPromiseOutcome(RowNode row, PromiseHistory promise) {
    TracePoint settlement = promise.settlement();
    row.end = RunPoint.getLater(row.end, settlement == null ? runEnd : RunPoint.of(settlement));
    if (settlement == null) {
      row.outcome = RowOutcome.of(Status.PENDING);
    } else if (promise.state() == PromiseState.REJECTED) {
      row.outcome = RowOutcome.of(Status.FAILED, promise.value());
    } else {
      row.outcome =
          RowOutcome.of(
              Status.SUCCEEDED, promise.value().equals("undefined") ? "" : promise.value());
    }
  }

  private void addWait(Reaction reaction) {
    boolean isAwait = reaction.type() == ReactionType.AWAIT;
    RowNode targetRow = owners.findByPromise(reaction.targetPromiseId());
    // An await with no row for its target is at the top level, or in an async generator.
    RowNode row =
        targetRow == null && isAwait ? owners.findByCard(reaction.card().id()) : targetRow;
    if (row == null || (targetRow == null && reaction.targetPromiseId() != 0)) {
      return;
    }
    TracePoint wakeUp = reaction.wakeUp();
    ExecutionRange execution = reaction.execution();
    RunPoint start = RunPoint.of(reaction.registration());
    RunPoint queuedPoint = wakeUp == null ? runEnd : RunPoint.of(wakeUp);
    row.addRange(Activity.PAUSED, new RunRange(start, queuedPoint));
    row.addRange(
        Activity.QUEUED,
        new RunRange(queuedPoint, execution == null ? runEnd : RunRange.of(execution).start()));
    if (execution == null) {
      row.outcome = RowOutcome.of(Status.PENDING);
    } else if (targetRow == null) {
      row.addRange(Activity.RUNNING, RunRange.of(execution));
    }
    int promiseId = reaction.promiseId();
    boolean wasWoken = wakeUp != null && wakeUp.stepIndex() > start.stepIndex();
    row.waits.add(
        promiseId == 0
            ? new RowNode.Wait(reaction, "", List.of(), null)
            : new RowNode.Wait(
                reaction,
                history.getPromise(promiseId).label(),
                owners.findAwaitedRows(promiseId),
                wasWoken ? owners.findSettler(promiseId) : null));
  }

  /** Returns the name of the worker whose script {@code operation} is, or empty for any other. */
  private LocalizableText getWorkerName(HostOperation operation) {
    TracePoint start = operation.start();
    return operation.card().kind() == Card.Kind.SCRIPT && start.threadId() != 0
        ? LocalizableText.ofLiteral(replay.getSnapshot(start.stepIndex()).getActiveThread().name())
        : LocalizableText.EMPTY;
  }
}
