package dev.loopscope.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopscope.TestRecorder;
import dev.loopscope.replay.ConsoleLine;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.replay.Replay;
import dev.loopscope.replay.SnapshotRange;
import dev.loopscope.replay.StepSnapshot;
import dev.loopscope.replay.TextLocalizer;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.ReactionType;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Verifies an explanation against the snapshots and steps of its replay, independently of the code
 * that produced it.
 */
public final class ExplanationOracle {
  private static final int MAX_LISTED_CAUSES = 4;

  private final Replay replay;
  private final List<StepSnapshot> snapshots = new ArrayList<>();
  private final Map<Integer, JobExecution> jobsByCardId = new HashMap<>();
  private final Map<Integer, Integer> addedStepByCardId = new HashMap<>();
  private final Map<Integer, Integer> lastMoveStepByCardId = new HashMap<>();
  private final Map<Integer, Long> deadlineNanosByCardId = new HashMap<>();
  private final Map<Integer, Long> delayMillisByCardId = new HashMap<>();

  public ExplanationOracle(Replay replay) {
    this.replay = replay;
    new SnapshotRange(replay, 0, replay.getStepCount()).forEach(this::indexSnapshot);
    replay.getJobExecutions().forEach(job -> jobsByCardId.put(job.card().id(), job));
  }

  private void indexSnapshot(StepSnapshot snapshot) {
    snapshots.add(snapshot);
    for (StepChange change : snapshot.step().changes()) {
      switch (change) {
        case StepChange.CardAdded(var card, var targetSlot) -> {
          addedStepByCardId.put(card.id(), snapshot.index());
          lastMoveStepByCardId.put(card.id(), snapshot.index());
          if (deadlineNanosByCardId.containsKey(card.parentId())) {
            deadlineNanosByCardId.put(card.id(), deadlineNanosByCardId.get(card.parentId()));
            delayMillisByCardId.put(card.id(), delayMillisByCardId.get(card.parentId()));
          } else if (card.kind() == Card.Kind.TIMER) {
            deadlineNanosByCardId.put(card.id(), snapshot.step().timeNanos());
          }
        }
        case StepChange.CardMoved(var cardId, var sourceSlot, var targetSlot)
            when sourceSlot.location() != targetSlot.location() ->
            lastMoveStepByCardId.put(cardId, snapshot.index());
        case StepChange.CountdownStarted countdown -> {
          deadlineNanosByCardId.put(countdown.cardId(), countdown.deadlineNanos());
          delayMillisByCardId.putIfAbsent(
              countdown.cardId(),
              Math.round(
                  UnitConversions.toMillis(countdown.deadlineNanos() - countdown.startNanos())));
        }
        default -> {}
      }
    }
  }

  /** Asserts that {@code explanation} is valid for {@code earlierLine} and {@code laterLine}. */
  public void assertValid(
      ConsoleLine earlierLine, ConsoleLine laterLine, OrderExplanation explanation) {
    for (ExplanationEntry entry : explanation.entries()) {
      assertThat(entry.stepIndex()).isBetween(0, replay.getStepCount() - 1);
    }
    if (explanation.selectedCardId() != 0 && explanation.rule() != SchedulingRule.REPORTED_AFTER) {
      assertThat(isCauseOf(explanation.selectedCardId(), earlierLine))
          .as("selectedCardId causes earlierLine")
          .isTrue();
    }
    if (explanation.competingCardId() != 0
        && explanation.competingCardId() != explanation.selectedCardId()) {
      assertThat(jobsByCardId.get(explanation.competingCardId()).stepIndex())
          .isBetween(earlierLine.stepIndex(), laterLine.stepIndex());
      boolean isIndirectCompetitor =
          explanation.competingCardId() != laterLine.cardId() && isPrintedDuringJob(laterLine);
      assertThat(
              isIndirectCompetitor
                  && isQueued(
                      laterLine.cardId(),
                      jobsByCardId
                          .getOrDefault(
                              explanation.selectedCardId(),
                              jobsByCardId.get(explanation.competingCardId()))
                          .stepIndex()))
          .as("competingCardId differs from the already queued card of laterLine")
          .isFalse();
    }
    assertThat(isRuleSatisfied(explanation, earlierLine, laterLine))
        .as("rule %s is satisfied", explanation.rule())
        .isTrue();
  }

  /** Returns whether {@code line} is printed while its job is on the stack. */
  private boolean isPrintedDuringJob(ConsoleLine line) {
    return jobsByCardId.containsKey(line.cardId())
        && line.stepIndex() <= replay.getEndStepIndex(jobsByCardId.get(line.cardId()));
  }

  /**
   * Returns whether {@code cardId} printed {@code line}, or only ticks and microtasks ran between
   * the two.
   */
  private boolean isCauseOf(int cardId, ConsoleLine line) {
    int startStepIndex = jobsByCardId.get(cardId).stepIndex();
    return startStepIndex <= line.stepIndex()
        && streamJobsBetween(startStepIndex, line)
            .allMatch(
                job ->
                    job.sourceQueue().isDrainedAfterCallback()
                        || job.sourceQueue() == CardLocation.APIS);
  }

  private Stream<JobExecution> streamJobsBetween(int stepIndex, ConsoleLine line) {
    return replay.getJobExecutions().stream()
        .filter(
            job ->
                job.threadId() == line.threadId()
                    && job.stepIndex() > stepIndex
                    && job.stepIndex() <= line.stepIndex());
  }

  private boolean isRuleSatisfied(
      OrderExplanation explanation, ConsoleLine earlierLine, ConsoleLine laterLine) {
    JobExecution selectedJob = jobsByCardId.get(explanation.selectedCardId());
    JobExecution competingJob = jobsByCardId.get(explanation.competingCardId());
    return switch (explanation.rule()) {
      case THREADS -> earlierLine.threadId() != laterLine.threadId();
      case MESSAGE_ORDER ->
          earlierLine.threadId() != laterLine.threadId()
              && isReachedByMessages(earlierLine, laterLine);
      case RETURNED_PROMISE,
          ASYNC_RETURN,
          FINALLY_DELAY,
          PROMISE_ADOPTION,
          SKIPPED_HANDLER,
          COMBINATOR_DELAY ->
          isJobRuleSatisfied(SchedulingRule.QUEUE_ORDER, selectedJob, competingJob)
              && areHiddenJobCountsValid(explanation, selectedJob);
      case SAME_EXECUTION, CALLED_SYNCHRONOUSLY ->
          streamJobsBetween(earlierLine.stepIndex(), laterLine).findAny().isEmpty()
              && isPrintedDuringJob(laterLine);
      case EXIT_LAST ->
          getPhaseAt(explanation.getStepIndex()) == LoopPhase.EXIT
              && explanation.getStepIndex() > earlierLine.stepIndex();
      case LOOP_RESTARTED -> getPhaseAt(earlierLine.stepIndex()) == LoopPhase.EXIT;
      case BETWEEN_CALLBACKS -> !isPrintedDuringJob(earlierLine) && !isPrintedDuringJob(laterLine);
      case REPORTED_AFTER ->
          replay.getEndStepIndex(selectedJob) < laterLine.stepIndex()
              && streamJobsBetween(selectedJob.stepIndex(), laterLine).findAny().isEmpty();
      case REJECTION_CHECK ->
          snapshots.get(explanation.getStepIndex()).step().annotation()
                  instanceof StepAnnotation.RejectionReported
              && streamJobsBetween(earlierLine.stepIndex(), laterLine)
                  .allMatch(job -> job.sourceQueue().isDrainedAfterCallback());
      case UNDECIDED ->
          replay.getRaces().size() > 1; // A single race cannot exceed the search limit.
      case RACE ->
          replay.getRaces().stream()
              .anyMatch(race -> race.stepIndex() == explanation.getStepIndex());
      default -> isJobRuleSatisfied(explanation.rule(), selectedJob, competingJob);
    };
  }

  /** Returns whether a sequence of posts and receipts leads from one line to the other. */
  private boolean isReachedByMessages(ConsoleLine earlierLine, ConsoleLine laterLine) {
    var reachedThreadIds = new HashSet<>(List.of(earlierLine.threadId()));
    var postedIds = new HashSet<Integer>();
    for (StepSnapshot snapshot :
        snapshots.subList(earlierLine.stepIndex() + 1, laterLine.stepIndex() + 1)) {
      for (StepChange change : snapshot.step().changes()) {
        if (change instanceof StepChange.MessagePosted post
            && reachedThreadIds.contains(snapshot.step().threadId())) {
          postedIds.add(post.messageId());
        } else if (change instanceof StepChange.MessageReceived receipt
            && postedIds.contains(receipt.messageId())) {
          reachedThreadIds.add(snapshot.step().threadId());
        }
      }
    }
    return reachedThreadIds.contains(laterLine.threadId());
  }

  /**
   * Returns whether each cause starts at a hidden job on which the later job waited, the stated
   * costs add up to the number of such jobs, and the later job's other predecessors do not
   * outnumber those of {@code selectedJob}.
   */
  private boolean areHiddenJobCountsValid(OrderExplanation explanation, JobExecution selectedJob) {
    int laterCardId = Integer.parseInt(explanation.entries().getLast().text().arguments().get(1));
    List<Card> laterChain = getEnqueuingMicrotasks(jobsByCardId.get(laterCardId));
    List<Card> selectedChain = getEnqueuingMicrotasks(selectedJob);
    List<Integer> hiddenCardIds =
        laterChain.stream()
            .filter(card -> card.kind() == Card.Kind.HIDDEN && !selectedChain.contains(card))
            .map(Card::id)
            .toList();
    List<ExplanationEntry> causes =
        explanation.entries().subList(0, explanation.entries().size() - 1);
    int totalCost = causes.stream().mapToInt(ExplanationOracle::parseCost).sum();
    boolean hasUnlistedJobs =
        causes.size() == MAX_LISTED_CAUSES
            || laterChain.stream().anyMatch(card -> card.reactionType() == ReactionType.INTERNAL);
    return !causes.isEmpty()
        && causes.stream().allMatch(cause -> hiddenCardIds.contains(cause.causeCardId()))
        && (hasUnlistedJobs ? totalCost <= hiddenCardIds.size() : totalCost == hiddenCardIds.size())
        && laterChain.stream().filter(card -> card.kind() != Card.Kind.HIDDEN).count()
            <= selectedChain.size();
  }

  private static int parseCost(ExplanationEntry cause) {
    String count =
        TextLocalizer.ENGLISH
            .localizePlain(cause.text())
            .replaceFirst(".* costs (\\w+) more microtask.*", "$1");
    return count.equals("one") ? 1 : count.equals("two") ? 2 : Integer.parseInt(count);
  }

  /** Returns the microtask that queued {@code job}, the one that queued that, and so on. */
  private List<Card> getEnqueuingMicrotasks(JobExecution job) {
    var cards = new ArrayList<Card>();
    int enqueueIndex = lastMoveStepByCardId.get(job.card().id());
    for (JobExecution earlierJob : replay.getJobExecutions().reversed()) {
      if (earlierJob.threadId() == job.threadId() && earlierJob.stepIndex() < job.stepIndex()) {
        if (earlierJob.sourceQueue() != CardLocation.MICROTASK) {
          break;
        }
        if (earlierJob.stepIndex() <= enqueueIndex) {
          cards.add(earlierJob.card());
          enqueueIndex = lastMoveStepByCardId.get(earlierJob.card().id());
        }
      }
    }
    return cards;
  }

  private boolean isJobRuleSatisfied(
      SchedulingRule rule, JobExecution selectedJob, JobExecution competingJob) {
    int selectedCardId = selectedJob.card().id();
    int competingCardId = competingJob.card().id();
    CardLocation competitorLocation = findLocation(competingJob.card(), selectedJob.stepIndex());
    boolean isCompetitorQueued = isQueued(competingCardId, selectedJob.stepIndex());
    boolean areBothTimers =
        Stream.of(selectedJob, competingJob).allMatch(job -> job.card().kind() == Card.Kind.TIMER);
    boolean isScheduledDuringJob =
        lastMoveStepByCardId.get(competingCardId) >= selectedJob.stepIndex()
            && isStepDuringJob(addedStepByCardId.get(competingCardId), selectedJob);
    boolean bypassesQueueOrder =
        isCompetitorQueued
            && competitorLocation == selectedJob.sourceQueue()
            && lastMoveStepByCardId.get(selectedCardId)
                >= lastMoveStepByCardId.get(competingCardId);
    boolean isSameIteration =
        getIterationAt(selectedJob.stepIndex()) == getIterationAt(competingJob.stepIndex());
    return switch (rule) {
      case SCRIPT_FIRST ->
          selectedJob.card().kind() == Card.Kind.SCRIPT
              && replay.getEndStepIndex(selectedJob) < competingJob.stepIndex();
      case RUN_TO_COMPLETION ->
          !isCompetitorQueued
              && (isStepDuringJob(getRegistrationStepIndex(competingJob.card()), selectedJob)
                  || isStepDuringJob(addedStepByCardId.get(competingCardId), selectedJob));
      case AWAIT_YIELDS -> isScheduledDuringJob && competingJob.card().kind() == Card.Kind.AWAIT;
      case SETTLED_BY ->
          competitorLocation == CardLocation.WAITING
              && isStepDuringJob(lastMoveStepByCardId.get(competingCardId), selectedJob);
      case PROMISE_PENDING ->
          competitorLocation == CardLocation.WAITING
              && lastMoveStepByCardId.get(competingCardId) > replay.getEndStepIndex(selectedJob);
      case QUEUE_ORDER ->
          isCompetitorQueued
              && competitorLocation == selectedJob.sourceQueue()
              && lastMoveStepByCardId.get(selectedCardId)
                  <= lastMoveStepByCardId.get(competingCardId);
      case MICROTASK_FIRST ->
          selectedJob.sourceQueue() == CardLocation.MICROTASK
              && !competingJob.sourceQueue().isDrainedAfterCallback()
              && competitorLocation != null;
      case TICK_FIRST ->
          selectedJob.sourceQueue() == CardLocation.NEXT_TICK
              && !competingJob.sourceQueue().isDrainedAfterCallback()
              && competitorLocation != null;
      case TICK_BEFORE_MICROTASK ->
          selectedJob.sourceQueue() == CardLocation.NEXT_TICK
              && competitorLocation == CardLocation.MICROTASK;
      case MICROTASKS_DRAIN ->
          selectedJob.sourceQueue() == CardLocation.MICROTASK
              && competitorLocation == CardLocation.NEXT_TICK;
      case MODULE_BODY ->
          selectedJob.sourceQueue() == CardLocation.MICROTASK
              && competitorLocation == CardLocation.NEXT_TICK
              && replay.getJobExecutions().getFirst().sourceQueue() == CardLocation.MICROTASK;
      case NO_CHECKPOINT ->
          !selectedJob.sourceQueue().isDrainedAfterCallback()
              && competitorLocation.isDrainedAfterCallback();
      case TIMER_DUE ->
          areBothTimers
              && deadlineNanosByCardId.get(selectedCardId)
                  <= deadlineNanosByCardId.get(competingCardId);
      case TIMER_SET_FIRST, TIMER_MINIMUM_DELAY ->
          areBothTimers
              && Objects.equals(
                  delayMillisByCardId.get(selectedCardId), delayMillisByCardId.get(competingCardId))
              && deadlineNanosByCardId.get(selectedCardId)
                  <= deadlineNanosByCardId.get(competingCardId);
      case TIMER_NOT_DUE ->
          competitorLocation == CardLocation.APIS
              && deadlineNanosByCardId.get(competingCardId) > selectedJob.nanos();
      case TIMER_LISTS ->
          areBothTimers
              && replay.getHostType() == HostType.NODE
              && !delayMillisByCardId
                  .get(selectedCardId)
                  .equals(delayMillisByCardId.get(competingCardId));
      case INTERVAL_RESTARTS ->
          areBothTimers
              && competingJob.card().parentId() != 0
              && delayMillisByCardId
                  .get(selectedCardId)
                  .equals(delayMillisByCardId.get(competingCardId));
      case TIMER_REFRESHED ->
          areBothTimers
              && deadlineNanosByCardId.get(selectedCardId)
                  > deadlineNanosByCardId.get(competingCardId);
      case IO_SOURCE_ORDER ->
          selectedJob.sourceQueue() == CardLocation.POLL && competitorLocation == CardLocation.POLL;
      case ONE_TASK -> isCompetitorQueued && selectedJob.sourceQueue() == CardLocation.APIS;
      case TIMER_LEEWAY ->
          areBothTimers
              && delayMillisByCardId.get(competingCardId) >= 32
              && deadlineNanosByCardId.get(selectedCardId)
                  > deadlineNanosByCardId.get(competingCardId);
      case DUE_WHILE_BUSY ->
          bypassesQueueOrder
              && !snapshots
                  .get(lastMoveStepByCardId.get(competingCardId))
                  .getActiveThread()
                  .frames()
                  .isEmpty();
      case PHASE_ORDER ->
          isCompetitorQueued
              && competitorLocation != selectedJob.sourceQueue()
              && !competitorLocation.isDrainedAfterCallback()
              && !selectedJob.sourceQueue().isDrainedAfterCallback();
      case CHECK_COMES_NEXT ->
          selectedJob.sourceQueue() == CardLocation.CHECK
              && competitorLocation == CardLocation.APIS
              && delayMillisByCardId.get(competingCardId) == 1;
      case CLOSE_ORDER -> bypassesQueueOrder && competitorLocation == CardLocation.CLOSE;
      case INPUT_FIRST -> bypassesQueueOrder && selectedJob.card().kind() == Card.Kind.INPUT;
      case PRIORITY, STARVED ->
          bypassesQueueOrder
              && TestRecorder.getCaption(replay, selectedJob.stepIndex())
                  .contains("ahead of older");
      case FRAME_DUE ->
          selectedJob.phase() == LoopPhase.RENDER && competitorLocation == CardLocation.TASK;
      case FRAME_NOT_DUE ->
          selectedJob.phase() != LoopPhase.RENDER
              && competitorLocation == CardLocation.ANIMATION_FRAME;
      case FRAME_STAGES ->
          selectedJob.phase() == LoopPhase.RENDER && competingJob.phase() == LoopPhase.RENDER;
      case IDLE_LAST ->
          competitorLocation == CardLocation.IDLE && selectedJob.sourceQueue() != CardLocation.IDLE;
      case OBSERVER_BATCH ->
          selectedJob.phase() == LoopPhase.MICROTASK
              && Stream.of(selectedJob, competingJob)
                  .anyMatch(job -> job.sourceQueue() == CardLocation.APIS);
      case REPORTED_FIRST -> replay.getEndStepIndex(selectedJob) < competingJob.stepIndex();
      case LISTENER_ORDER, EVENT_ORDER ->
          isSameIteration && !selectedJob.sourceQueue().isDrainedAfterCallback();
      case BETWEEN_LISTENERS ->
          isSameIteration
              && selectedJob.phase() == LoopPhase.MICROTASK
              && competingJob.phase() != LoopPhase.MICROTASK;
      case PAGE_ORDER ->
          Stream.of(selectedJob, competingJob)
              .anyMatch(job -> job.card().kind() == Card.Kind.SCRIPT);
      case POOL_FULL ->
          !isCompetitorQueued
              && replay.getCardTransitions(competingCardId).stream()
                  .anyMatch(transition -> transition.location() == CardLocation.POOL_QUEUE);
      case NOT_READY ->
          !isCompetitorQueued
              && getRegistrationStepIndex(competingJob.card()) <= selectedJob.stepIndex();
      case NOT_YET_CREATED -> competitorLocation == null;
      default -> false;
    };
  }

  private int getRegistrationStepIndex(Card card) {
    return addedStepByCardId.getOrDefault(card.parentId(), addedStepByCardId.get(card.id()));
  }

  private boolean isStepDuringJob(int stepIndex, JobExecution job) {
    return stepIndex >= job.stepIndex()
        && replay.getJobExecutions().stream()
            .noneMatch(
                nextJob ->
                    nextJob.threadId() == job.threadId()
                        && nextJob.stepIndex() > job.stepIndex()
                        && nextJob.stepIndex() <= stepIndex);
  }

  /**
   * Returns whether {@code cardId} is, at {@code stepIndex}, in the queue that it is later dequeued
   * from.
   */
  private boolean isQueued(int cardId, int stepIndex) {
    CardLocation sourceQueue = jobsByCardId.get(cardId).sourceQueue();
    return sourceQueue != CardLocation.APIS && lastMoveStepByCardId.get(cardId) <= stepIndex;
  }

  /** Returns the location of {@code card}, or else of its parent card, at {@code stepIndex}. */
  private CardLocation findLocation(Card card, int stepIndex) {
    return Stream.of(card.id(), card.parentId())
        .flatMap(
            cardId ->
                snapshots.get(stepIndex).getActiveThread().cardsByLocation().values().stream()
                    .flatMap(cardsByOrder -> cardsByOrder.values().stream())
                    .filter(queuedCard -> queuedCard.card().id() == cardId))
        .map(queuedCard -> queuedCard.slot().location())
        .findFirst()
        .orElse(null);
  }

  private LoopPhase getPhaseAt(int stepIndex) {
    return snapshots.get(stepIndex).getActiveThread().getPhase();
  }

  private int getIterationAt(int stepIndex) {
    return snapshots.get(stepIndex).getActiveThread().phaseChange().iteration();
  }
}
