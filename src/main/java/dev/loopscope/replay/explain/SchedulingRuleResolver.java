package dev.loopscope.replay.explain;

import dev.loopscope.replay.CardTransition;
import dev.loopscope.replay.DisplayNames;
import dev.loopscope.replay.JobExecution;
import dev.loopscope.trace.Card;
import dev.loopscope.trace.CardLocation;
import dev.loopscope.trace.CardSlot;
import dev.loopscope.trace.HostType;
import dev.loopscope.trace.LoopPhase;
import dev.loopscope.trace.StepAnnotation;
import dev.loopscope.trace.StepChange;
import dev.loopscope.trace.UnitConversions;
import java.util.EnumSet;
import java.util.Optional;

/**
 * Determines the rule by which the event loop selected one job over a competing card, given that
 * card's location at the time.
 */
final class SchedulingRuleResolver {
  private final CausalityIndex causalityIndex;
  private final JobExecution job;
  private final CardHistory selected;
  private final CardHistory competitor;
  private final boolean isNode;

  SchedulingRuleResolver(CausalityIndex causalityIndex, JobExecution job, CardHistory competitor) {
    this.causalityIndex = causalityIndex;
    this.job = job;
    this.competitor = competitor;
    selected = causalityIndex.getHistory(job.card());
    isNode = causalityIndex.replay.getHostType() == HostType.NODE;
  }

  OrderExplanation resolveRule() {
    Optional<CardLocation> competitorQueue = competitor.findQueueAt(job.stepIndex());
    if (isCountdownTimer(selected)
        && isCountdownTimer(competitor)
        && competitor.getRegistration().stepIndex() < job.stepIndex()) {
      Optional<OrderExplanation> timerExplanation = compareTimers();
      if (timerExplanation.isPresent()) {
        return timerExplanation.get();
      }
    }
    return competitorQueue
        .map(
            location ->
                location == job.sourceQueue()
                    ? compareWithinQueue()
                    : compareAcrossQueues(location))
        .orElseGet(this::explainUnqueuedCompetitor);
  }

  /**
   * Returns the explanation for a tick or microtask that precedes a job that needs a loop
   * iteration.
   */
  OrderExplanation explainDrainPriority() {
    return createExplanation(
        job.sourceQueue() == CardLocation.NEXT_TICK
            ? SchedulingRule.TICK_FIRST
            : SchedulingRule.MICROTASK_FIRST);
  }

  private boolean isCountdownTimer(CardHistory history) {
    return history.isTimer() && !causalityIndex.isRequeued(history);
  }

  private Optional<OrderExplanation> compareTimers() {
    CausalityIndex.TimerSchedule selectedSchedule =
        causalityIndex.getTimerSchedule(selected, job.stepIndex());
    CausalityIndex.TimerSchedule competitorSchedule =
        causalityIndex.getTimerSchedule(competitor, job.stepIndex());
    String selectedDueTime = UnitConversions.formatDuration(selectedSchedule.dueNanos());
    String competitorDueTime = UnitConversions.formatDuration(competitorSchedule.dueNanos());
    if (selectedSchedule.dueNanos() > competitorSchedule.dueNanos()) {
      if (isNode && selectedSchedule.delayNanos() == competitorSchedule.delayNanos()) {
        return Optional.of(
            createExplanation(
                competitor.card().parentId() != 0
                    ? SchedulingRule.INTERVAL_RESTARTS
                    : SchedulingRule.TIMER_REFRESHED,
                UnitConversions.formatDuration(selectedSchedule.delayNanos())));
      }
      boolean isWithinLeeway =
          selectedSchedule.delayNanos() > 0
              && competitorSchedule.delayNanos() > selectedSchedule.delayNanos();
      return isNode || isWithinLeeway
          ? Optional.of(
              createExplanation(
                  isNode ? SchedulingRule.TIMER_LISTS : SchedulingRule.TIMER_LEEWAY,
                  selectedDueTime,
                  competitorDueTime))
          : Optional.empty();
    }
    boolean involvesInterval = selected.card().parentId() != 0 || competitor.card().parentId() != 0;
    if (selectedSchedule.delayNanos() == competitorSchedule.delayNanos()
        && (!involvesInterval || selectedDueTime.equals(competitorDueTime))) {
      boolean isMinimumDelay =
          isNode && selectedSchedule.delayNanos() == UnitConversions.NANOS_PER_MILLISECOND;
      return Optional.of(
          createExplanation(
              isMinimumDelay ? SchedulingRule.TIMER_MINIMUM_DELAY : SchedulingRule.TIMER_SET_FIRST,
              UnitConversions.formatDuration(selectedSchedule.delayNanos())));
    }
    return selectedDueTime.equals(competitorDueTime)
            && competitor.findQueueAt(job.stepIndex()).isPresent()
        ? Optional.empty()
        : Optional.of(
            createExplanation(SchedulingRule.TIMER_DUE, selectedDueTime, competitorDueTime));
  }

  private OrderExplanation compareWithinQueue() {
    CardTransition selectedEnqueue = selected.findEnqueueTransition().orElseThrow();
    CardTransition competitorEnqueue = competitor.findEnqueueTransition().orElseThrow();
    if (job.sourceQueue() == CardLocation.CLOSE
        && selectedEnqueue.stepIndex() >= competitorEnqueue.stepIndex()) {
      return createExplanation(SchedulingRule.CLOSE_ORDER);
    }
    if (selectedEnqueue.stepIndex() <= competitorEnqueue.stepIndex()) {
      OrderExplanation explanation =
          createExplanation(
              SchedulingRule.QUEUE_ORDER, DisplayNames.getLocationName(job.sourceQueue()));
      return competitor.findFirstTransitionTo(CardLocation.WAITING).isPresent()
              && competitor.getRegistration().stepIndex() < selectedEnqueue.stepIndex()
          ? explanation.withLeadingEntry(
              CausalChainBuilder.createEnqueueEntry(causalityIndex, competitor, competitorEnqueue))
          : explanation;
    }
    if (isNode && job.sourceQueue() != CardLocation.TIMERS) {
      return createExplanation(SchedulingRule.IO_SOURCE_ORDER);
    }
    if (isNode) {
      return createExplanation(
          SchedulingRule.TIMER_LISTS, formatDueTime(selected), formatDueTime(competitor));
    }
    if (job.card().kind() == Card.Kind.INPUT) {
      return createExplanation(SchedulingRule.INPUT_FIRST);
    }
    if (causalityIndex.findSlot(competitor, competitorEnqueue).filter(CardSlot::due).isPresent()
        && isSameTask(selectedEnqueue, competitorEnqueue)) {
      return createExplanation(SchedulingRule.DUE_WHILE_BUSY);
    }
    boolean isStarved =
        causalityIndex.replay.getStep(job.stepIndex()).annotation()
            instanceof StepAnnotation.StarvedTaskDequeued;
    return createExplanation(isStarved ? SchedulingRule.STARVED : SchedulingRule.PRIORITY);
  }

  private boolean isSameTask(CardTransition firstTransition, CardTransition secondTransition) {
    return causalityIndex.getPhaseChangeAt(firstTransition.stepIndex()).iteration()
        == causalityIndex.getPhaseChangeAt(secondTransition.stepIndex()).iteration();
  }

  private OrderExplanation compareAcrossQueues(CardLocation competitorQueue) {
    if (job.sourceQueue().isDrainedAfterCallback()) {
      return switch (competitorQueue) {
        case MICROTASK -> createExplanation(SchedulingRule.TICK_BEFORE_MICROTASK);
        case NEXT_TICK ->
            createExplanation(
                isInModuleBodyCheckpoint()
                    ? SchedulingRule.MODULE_BODY
                    : SchedulingRule.MICROTASKS_DRAIN);
        default -> explainDrainPriority();
      };
    }
    if (job.phase() == LoopPhase.MICROTASK) {
      return createExplanation(SchedulingRule.OBSERVER_BATCH);
    }
    if (competitorQueue.isDrainedAfterCallback()) {
      return createExplanation(
          SchedulingRule.NO_CHECKPOINT, DisplayNames.getLocationName(competitorQueue));
    }
    if (!CardHistory.isQueue(job.sourceQueue()) && job.phase() != LoopPhase.RENDER) {
      return createExplanation(SchedulingRule.ONE_TASK);
    }
    if (isNode) {
      return createExplanation(
          SchedulingRule.PHASE_ORDER,
          DisplayNames.getLocationName(job.sourceQueue()),
          DisplayNames.getLocationName(competitorQueue));
    }
    if (competitorQueue == CardLocation.IDLE) {
      return createExplanation(SchedulingRule.IDLE_LAST);
    }
    if (job.phase() == LoopPhase.RENDER) {
      return createExplanation(
          competitorQueue == CardLocation.ANIMATION_FRAME
              ? SchedulingRule.FRAME_STAGES
              : SchedulingRule.FRAME_DUE);
    }
    return createExplanation(
        competitorQueue == CardLocation.ANIMATION_FRAME
            ? SchedulingRule.FRAME_NOT_DUE
            : SchedulingRule.ONE_TASK);
  }

  /**
   * Returns whether the job belongs to the microtask checkpoint that evaluates an ES module's body.
   */
  private boolean isInModuleBodyCheckpoint() {
    return causalityIndex
        .streamJobsBackward(job.stepIndex(), job.threadId())
        .takeWhile(earlierJob -> earlierJob.sourceQueue() == CardLocation.MICROTASK)
        .anyMatch(earlierJob -> earlierJob.card().kind() == Card.Kind.SCRIPT);
  }

  private OrderExplanation explainUnqueuedCompetitor() {
    CardTransition registration = competitor.getRegistration();
    if (registration.stepIndex() > job.stepIndex()) {
      boolean isRegisteredAtExit =
          causalityIndex.getPhaseChangeAt(registration.stepIndex()).phase() == LoopPhase.EXIT;
      return isRegisteredAtExit && job.phase() != LoopPhase.EXIT
          ? OrderExplanation.of(
              SchedulingRule.EXIT_LAST,
              selected.getCardId(),
              competitor.getCardId(),
              registration.stepIndex(),
              CardLocation.STACK)
          : createExplanation(
              SchedulingRule.NOT_YET_CREATED, UnitConversions.formatDuration(registration.nanos()));
    }
    if (!competitor.waitsForHost()) {
      return createExplanation(SchedulingRule.PROMISE_PENDING);
    }
    if (competitor.isTimer()) {
      CausalityIndex.TimerSchedule schedule =
          causalityIndex.getTimerSchedule(competitor, job.stepIndex());
      if (schedule.delayNanos() <= UnitConversions.NANOS_PER_MILLISECOND && isCheckPhaseNext()) {
        return createExplanation(SchedulingRule.CHECK_COMES_NEXT);
      }
      if (schedule.dueNanos() > job.nanos()) {
        return createExplanation(
            SchedulingRule.TIMER_NOT_DUE,
            UnitConversions.formatDuration(job.nanos()),
            UnitConversions.formatDuration(schedule.dueNanos()));
      }
    }
    boolean waitedForPoolThread =
        selected.findFirstTransitionTo(CardLocation.POOL).isPresent()
            && competitor
                .findFirstTransitionTo(CardLocation.POOL_QUEUE)
                .filter(transition -> transition.stepIndex() < job.stepIndex())
                .isPresent()
            && selected.findFirstTransitionTo(CardLocation.POOL_QUEUE).isEmpty();
    return waitedForPoolThread
        ? createExplanation(SchedulingRule.POOL_FULL)
        : createExplanation(SchedulingRule.NOT_READY, UnitConversions.formatDuration(job.nanos()));
  }

  /**
   * Returns whether both jobs were scheduled in this loop iteration, after its timers were checked.
   */
  private boolean isCheckPhaseNext() {
    if (job.sourceQueue() != CardLocation.CHECK) {
      return false;
    }
    StepChange.PhaseChanged registrationPhaseChange =
        causalityIndex.getPhaseChangeAt(competitor.getRegistration().stepIndex());
    return registrationPhaseChange.iteration()
            == causalityIndex.getPhaseChangeAt(job.stepIndex()).iteration()
        && EnumSet.of(LoopPhase.TIMERS, LoopPhase.PENDING, LoopPhase.POLL)
            .contains(registrationPhaseChange.phase());
  }

  private String formatDueTime(CardHistory timerHistory) {
    return UnitConversions.formatDuration(
        causalityIndex.getTimerSchedule(timerHistory, job.stepIndex()).dueNanos());
  }

  private OrderExplanation createExplanation(SchedulingRule rule, Object... details) {
    return OrderExplanation.of(
        rule,
        selected.getCardId(),
        competitor.getCardId(),
        job.stepIndex(),
        job.sourceQueue(),
        details);
  }
}
